// Finds groups, layers and tensors by name or kind.

import { byId, fill, html } from "./elements.js";

const MOST_FOUND = 50;

function* entriesOf(model) {
  for (const group of model.groups) yield { target: group, name: group.name, kind: group.kind };
  for (const layer of model.layers) {
    const operators = layer.nodes.map(([operator]) => operator).join(" ");
    yield { target: layer, name: layer.name, kind: layer.description.title, more: operators };
  }
  for (const value of model.values) {
    if (value.name !== value.producer?.name) yield { target: value, name: value.name, kind: "tensor" };
  }
}

/** Those that have every word: first the one with that name, and last the constants and shapes. */
function matchesOf(model, query) {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const found = [];
  for (const entry of entriesOf(model)) {
    const known = `${entry.name} ${entry.kind} ${entry.more ?? ""}`.toLowerCase();
    if (words.every((word) => known.includes(word))) found.push(entry);
  }
  const rank = ({ name, target }) => (name === query ? 0 : target.isAside ? 2 : 1);
  return found.sort((a, b) => rank(a) - rank(b));
}

export function attachSearch(view) {
  const [input, list] = [byId("search"), byId("found")];
  let matches = [];
  let current = 0;

  const choose = (entry) => {
    byId("canvas").focus();
    view.reveal(entry.target);
  };
  const show = () => {
    const rows = matches.slice(0, MOST_FOUND).map((entry, i) => {
      const attributes = { class: i === current ? "current" : "", click: () => choose(entry) };
      return html(
        "li",
        attributes,
        html("span", {}, entry.name),
        html("span", { class: "quiet" }, entry.kind),
      );
    });
    const rest = matches.length === 0 ? "Nothing found" : `${matches.length - rows.length} more`;
    fill(
      list,
      rows,
      (rows.length === 0 || matches.length > rows.length) && html("li", { class: "quiet" }, rest),
    );
    list.hidden = input.value.trim() === "";
    rows[current]?.scrollIntoView({ block: "nearest" });
  };
  const find = () => {
    matches = matchesOf(view.model, input.value);
    current = 0;
    show();
  };

  input.addEventListener("input", find);
  input.addEventListener("focus", find);
  input.addEventListener("blur", () => {
    list.hidden = true;
  });
  // A press on the list must not take the focus, or the list would be gone before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && matches[current]) choose(matches[current]);
    if (event.key === "Escape") byId("canvas").focus();
    if (!step) return;
    event.preventDefault();
    current = Math.max(0, Math.min(current + step, matches.length - 1, MOST_FOUND - 1));
    show();
  });
}
