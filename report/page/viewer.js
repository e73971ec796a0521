// The state of the page, and all that can be done to it.

import { Camera } from "./camera.js";
import { byId, fill } from "./elements.js";
import { Formulas } from "./formulas.js";
import { Layouts } from "./layout.js";
import { Model, outward } from "./model.js";
import { detailsOf, fragmentOf } from "./panel.js";
import { Scene } from "./scene.js";
import { SizeFields } from "./sizes.js";

/** The outline opens groups until it has about this many boxes. */
const OUTLINE_BOXES = 28;
const READABLE_SCALE = 0.85;

/** The box that stands for a group, a layer or a tensor. */
function boxOf(target) {
  if (!target || target.children) return target;
  return (target.description ? target : (target.producer ?? target.readers[0]))?.box;
}

/** A repeat stays one box, and so does what is small beside the whole. */
function staysClosed(box) {
  const whole = [...outward(box)].at(-1);
  return box.kind === "repeat" || (whole.layerCount > OUTLINE_BOXES && box.layerCount * 8 < whole.layerCount);
}

/** Opens the largest groups first, as far as the scene stays within this width. */
function outlineOf(model, width) {
  const layouts = new Layouts(model);
  const closed = [...model.root.children];
  let count = layouts.countIn(model.root);
  while (closed.length > 0) {
    const box = closed.sort((a, b) => a.layerCount - b.layerCount).pop();
    if (box.children.length === 0 || staysClosed(box) || count + layouts.countIn(box) > OUTLINE_BOXES)
      continue;
    const widthBefore = layouts.of(model.root).width;
    layouts.setOpen(box, true);
    if (layouts.of(model.root).width > Math.max(width, widthBefore) && model.root.children.length > 1) {
      layouts.setOpen(box, false);
      continue;
    }
    count += layouts.countIn(box);
    closed.push(...box.children);
  }
  return layouts;
}

export class Viewer {
  camera = new Camera(byId("canvas"), byId("scene"));
  /** A layer, a group, a tensor, or null for the model. */
  selected = null;
  #fields = new SizeFields(this);
  #layouts = new Map();
  #places = new Map();

  constructor({ models, diff }) {
    this.diff = diff;
    this.models = models.map((model, side) => new Model(model, diff?.changes ?? [], side));
  }

  get selectedBox() {
    return boxOf(this.selected);
  }

  get layouts() {
    return this.#layouts.get(this.model);
  }

  /** Shows the only model, or one of the two of a difference. */
  showModel(side) {
    this.model = this.models[side];
    this.selected = null;
    const readableWidth = this.camera.canvas.clientWidth / READABLE_SCALE;
    if (!this.layouts) this.#layouts.set(this.model, outlineOf(this.model, readableWidth));
    byId("side").value = side;
    byId("facts").textContent = this.model.facts;
    this.#fields.showFields();
    this.resize();
    this.fit(READABLE_SCALE);
  }

  showOutline() {
    this.#layouts.delete(this.model);
    this.showModel(this.models.indexOf(this.model));
    this.select(null);
  }

  fit(leastScale) {
    this.camera.fit(this.layouts.of(this.model.root), leastScale);
  }

  /** Takes the sizes that have been typed. */
  resize() {
    this.formulas = new Formulas(this.model, this.#fields.sizes());
    const broken = this.model.requirements.filter((each) => this.formulas.holds(each) === false);
    this.broken = new Set(broken.flatMap(({ layer }) => [...outward(layer?.box)]));
    this.#fields.showFindings();
    this.draw();
  }

  draw() {
    const scene = new Scene(this);
    fill(byId("scene"), scene.draw(this.layouts.of(this.model.root)));
    this.#places = scene.places;
    fill(byId("details"), detailsOf(this, this.selected));
  }

  select(target) {
    this.selected = target;
    this.draw();
    // A page inside a notebook has no address of its own.
    if (location.protocol !== "about:")
      history.replaceState(null, "", `#${target ? fragmentOf(target) : ""}`);
  }

  /** Selects it, opens the groups around it, and brings it into sight. */
  reveal(target, side = this.models.indexOf(this.model)) {
    if (this.models[side] !== this.model) this.showModel(side);
    const box = boxOf(target);
    for (const group of outward(box?.parent)) this.layouts.setOpen(group, true);
    this.select(target);
    if (!this.#places.has(box)) return;
    this.camera.zoom(Math.max(1, READABLE_SCALE / this.camera.scale));
    this.camera.show(this.#places.get(box));
  }

  /** Selects a box in sight, and folds or unfolds it in its place. */
  press(box, opens = !this.layouts.isOpen(box)) {
    const before = this.#places.get(box);
    this.layouts.setOpen(box, opens);
    this.select(box.layer ?? box);
    const after = this.#places.get(box);
    const { scale } = this.camera;
    this.camera.pan(
      (before.x + before.width / 2 - after.x - after.width / 2) * scale,
      (before.y - after.y) * scale,
    );
    if (box.children.length > 0) this.camera.show(after);
  }

  /** Selects the box that is so many further on. */
  step(distance) {
    const boxes = [...this.#places.keys()];
    const box = boxes[Math.max(0, Math.min(boxes.indexOf(this.selectedBox) + distance, boxes.length - 1))];
    if (box) this.reveal(box.layer ?? box);
  }

  /** Goes to what a link's fragment names, and tells whether there is such a thing. */
  follow(fragment) {
    const [[kind, name] = []] = new URLSearchParams(fragment);
    for (const model of this.models.toReversed()) {
      const list = new Map(
        Object.entries({ layer: model.layers, group: model.groups, tensor: model.values }),
      ).get(kind);
      const target = list?.find((each) => each.name === name);
      if (!target) continue;
      this.reveal(target, this.models.indexOf(model));
      return true;
    }
    return false;
  }

  /** Opens the way to the first error or difference, and leaves the list of them in the panel. */
  showFirstFinding() {
    const error = this.model.faults.find((fault) => fault.severity === "error" && fault.layer);
    const changed = this.diff?.changes.find((change) => change.edit !== "removed");
    const layer = error?.layer ?? this.model.layers[changed?.layers[1]];
    if (!layer) return;
    this.reveal(layer);
    this.select(null);
  }

  isInSight(box) {
    return this.#places.has(box);
  }
}
