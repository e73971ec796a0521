import { colouringsFor } from "./colours.js";
import { byId, fill, html } from "./elements.js";
import { attachKeys, ZOOM_STEP } from "./keys.js";
import { attachSearch } from "./search.js";
import { Viewer } from "./viewer.js";

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

function attachControls(view) {
  const clicks = {
    theme: switchTheme,
    "zoom-in": () => view.camera.zoom(ZOOM_STEP),
    "zoom-out": () => view.camera.zoom(1 / ZOOM_STEP),
    fit: () => view.fit(),
    reset: () => view.showOutline(),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

  const colourings = colouringsFor(view.models.at(-1), Boolean(view.diff));
  fill(
    byId("colouring"),
    colourings.map(([value, label]) => html("option", { value }, label)),
  );
  view.colouring = byId("colouring").value;
  byId("colouring").addEventListener("change", ({ target }) => {
    view.colouring = target.value;
    view.draw();
  });
  byId("side").hidden = !view.diff;
  byId("side").addEventListener("change", ({ target }) => view.showModel(Number(target.value)));
}

function start(data) {
  document.title = byId("title").textContent = data.title;
  const view = new Viewer(data);
  attachControls(view);
  attachSearch(view);
  attachKeys(view);
  view.showModel(view.models.length - 1);
  window.addEventListener("hashchange", () => view.follow(location.hash.slice(1)));
  if (!view.follow(location.hash.slice(1))) view.showFirstFinding();
}

start(JSON.parse(byId("data").textContent));
