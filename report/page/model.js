// A model as report/src/page/page_model.cpp writes it, with its ids turned into references.

const SEVERITIES = ["note", "warning", "error"];

/** The box, and then each box around it. */
export function* outward(box) {
  for (let each = box; each; each = each.parent) yield each;
}

/** The boxes of the layers in a box, but not of those in their subgraphs. */
export function* layerBoxes(box) {
  if (box.layer) yield box;
  else for (const child of box.children) yield* layerBoxes(child);
}

export class Model {
  /** `changes` is for a page that shows a difference, and `side` says which of its two models this is. */
  constructor(data, changes, side) {
    Object.assign(this, data);
    this.dims = data.dims.map(({ name, low, high }) => ({ name, low: BigInt(low), high: BigInt(high) }));
    this.values = data.values.map(([name, role, isAside, type, contents]) => {
      return { name, role, isAside, type, contents, readers: [] };
    });
    this.layers = data.layers.map((layer) => this.#readLayer(layer));
    this.groups = [];
    this.#readBox(this.root, null);
    // A value has an edge unless it is a constant or a shape, which the box that reads it lists.
    for (const value of this.values) value.flows = value.producer ? !value.producer.isAside : !value.isAside;
    for (const finding of [...this.requirements, ...this.faults]) finding.layer = this.layers[finding.layer];
    for (const fault of this.faults) this.#markFault(fault);
    for (const [id, reason] of this.refusals ?? []) this.#markRefusal(this.layers[id], reason);
    this.errors = data.errors.map(([id, error]) => this.#markError(this.layers[id], Number(error)));
    for (const change of changes) this.#markChange(this.layers[change.layers[side]], change);
  }

  #readLayer([name, description, inputs, outputs, macs, nodes]) {
    const layer = { name, macs, nodes, description: this.descriptions[description], faults: [] };
    layer.inputs = inputs.map((id) => this.values[id]);
    layer.outputs = outputs.map((id) => this.values[id]);
    for (const input of layer.inputs) input?.readers.push(layer);
    for (const output of layer.outputs.filter(Boolean)) output.producer = layer;
    return layer;
  }

  #readBox(box, parent) {
    Object.assign(box, { parent, layer: this.layers[box.layer], children: box.children ?? [], refused: 0 });
    if (box.layer) box.layer.box = box;
    else if (parent) this.groups.push(box);
    for (const id of box.asides ?? []) Object.assign(this.layers[id], { box, isAside: true });
    if (box.kind === "graph") {
      box.inputs = box.inputs.map((id) => this.values[id]).filter((value) => !value.isAside);
      box.outputs = box.outputs.map((id) => this.values[id]);
      for (const output of box.outputs) output.isOutput = true;
    }
    box.layerCount = box.layer ? 1 : 0;
    for (const child of box.children) box.layerCount += this.#readBox(child, box).layerCount;
    return box;
  }

  #markFault(fault) {
    fault.layer?.faults.push(fault);
    const rank = (each) => SEVERITIES.indexOf(each?.severity);
    for (const box of outward(fault.layer?.box)) {
      if (rank(fault) > rank(box.fault)) box.fault = fault;
    }
  }

  #markRefusal(layer, reason) {
    layer.refusal = reason;
    for (const box of outward(layer.box)) ++box.refused;
  }

  #markError(layer, error) {
    layer.error ??= error;
    for (const box of outward(layer.box)) box.error = Math.max(box.error ?? 0, error);
    return { layer, error };
  }

  #markChange(layer, change) {
    if (!layer) return;
    layer.change = change;
    for (const box of outward(layer.box)) {
      const isOwn = box === layer.box && !layer.isAside;
      box.edit = isOwn ? change.edit : (box.edit ?? "changed");
    }
  }
}
