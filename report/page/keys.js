import { byId } from "./elements.js";

const PAN_STEP = 80;
const PAN_KEYS = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [1, 0], ArrowRight: [-1, 0] };
export const ZOOM_STEP = 1.25;

function actionFor(view, { key, shiftKey, target }) {
  if (shiftKey && PAN_KEYS[key]) return () => view.camera.pan(...PAN_KEYS[key].map((way) => way * PAN_STEP));
  // Enter belongs to a link or a button that has the focus.
  if (key === "Enter" && target.closest("a, button")) return undefined;
  const box = view.isInSight(view.selectedBox) ? view.selectedBox : undefined;
  const leave = () => box.parent.parent && view.reveal(box.parent.layer ?? box.parent);
  return {
    ArrowDown: () => view.step(1),
    ArrowUp: () => view.step(-1),
    ArrowRight: () => box && view.press(box, true),
    ArrowLeft: () => box && (view.layouts.isOpen(box) ? view.press(box, false) : leave()),
    Enter: () => box && view.press(box),
    Escape: () => view.select(null),
    "+": () => view.camera.zoom(ZOOM_STEP),
    "=": () => view.camera.zoom(ZOOM_STEP),
    "-": () => view.camera.zoom(1 / ZOOM_STEP),
    0: () => view.fit(),
    o: () => view.showOutline(),
    "/": () => byId("search").select(),
  }[key];
}

export function attachKeys(view) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select")) return;
    const action = actionFor(view, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
