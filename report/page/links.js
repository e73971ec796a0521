// What is drawn inside an open group: edges between its children, and ports for what enters and leaves it.

import { layerBoxes } from "./model.js";

/** With more ports on one side, those that serve the same children become one, by type if that is enough. */
const MOST_PORTS = 6;
/** A value that more children read, such as a mask, gets an edge to the first. The others name it. */
const MOST_READERS = 6;

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

/** `served` gives each value the places of the children that it comes from or goes to. */
function portsFor(served, isInput) {
  const isEnd = (value) => (isInput ? !value.producer : Boolean(value.isOutput));
  const bundled = (keyOf) => {
    const ports = new Map();
    for (const [value, places] of served) {
      const make = () => ({ isPort: true, isInput, isEnd: isEnd(value), places, values: [] });
      entryOf(ports, keyOf(value, `${isEnd(value)} ${[...places]}`), make).values.push(value);
    }
    return [...ports.values()];
  };
  const choices = [(value) => value, (value, use) => `${use} ${value.type}`, (_, use) => use].map(bundled);
  return choices.find((ports) => ports.length <= MOST_PORTS) ?? choices.at(-1);
}

function crossings(group) {
  const placeOf = new Map();
  group.children.forEach((child, place) => {
    for (const box of layerBoxes(child)) placeOf.set(box.layer, place);
  });
  const entering = new Map(group.inputs?.map((value) => [value, new Set()]));
  const leaving = new Map(group.outputs?.map((value) => [value, new Set()]));
  const inner = new Map();
  for (const [layer, place] of placeOf) {
    for (const value of layer.inputs.filter((input) => input?.flows)) {
      const source = placeOf.get(value.producer);
      if (source !== place)
        entryOf(source === undefined ? entering : inner, value, () => new Set()).add(place);
    }
    for (const value of layer.outputs.filter(Boolean)) {
      if (value.isOutput || value.readers.some((reader) => !reader.isAside && !placeOf.has(reader)))
        entryOf(leaving, value, () => new Set()).add(place);
    }
  }
  return { placeOf, entering, leaving, inner };
}

/**
 * Each link has `from`, `to` and its `values`. `named` has, for some children, the values that it `reads` and
 * `gives` without an edge.
 */
export function linksOf(group) {
  const links = new Map();
  const named = new Map();
  if (group.layer) return { ports: [], links: [], named };

  const namedBy = (place) => entryOf(named, group.children[place], () => ({ reads: [], gives: [] }));
  const link = (from, to, value) => {
    const targets = entryOf(links, from, () => new Map());
    entryOf(targets, to, () => ({ from, to, values: [] })).values.push(value);
  };
  const linkReaders = (from, places, value) => {
    [...places].forEach((place, order) => {
      if (from && (order === 0 || places.size <= MOST_READERS)) link(from, group.children[place], value);
      else namedBy(place).reads.push(value);
    });
  };
  const { placeOf, entering, leaving, inner } = crossings(group);
  const [inputs, outputs] = [portsFor(entering, true), portsFor(leaving, false)];
  for (const side of [inputs, outputs]) {
    const ends = side.filter((port) => port.isEnd).length;
    const hasRoom = side.length <= MOST_PORTS && (group.kind !== "repeat" || ends <= 1);
    for (const port of side) {
      // A port for each block's own cache would crowd the frame. The model's ends are drawn at its top level.
      port.isAtFrame = group.kind !== "graph" && (!port.isEnd || hasRoom);
      port.isDrawn = port.isAtFrame || group.kind === "graph";
    }
  }
  for (const port of inputs) {
    for (const value of port.values) linkReaders(port.isDrawn && port, port.places, value);
  }
  for (const [value, places] of inner)
    linkReaders(group.children[placeOf.get(value.producer)], places, value);
  for (const port of outputs) {
    for (const value of port.values) {
      const place = placeOf.get(value.producer);
      // A graph may hand an input straight on.
      const from = group.children[place] ?? inputs.find((each) => each.values.includes(value));
      if (!port.isDrawn) namedBy(place).gives.push(value);
      else if (from) link(from, port, value);
    }
  }
  const ports = [...inputs, ...outputs].filter((port) => port.isDrawn);
  return { ports, links: [...links.values()].flatMap((targets) => [...targets.values()]), named };
}
