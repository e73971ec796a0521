// The text of boxes, ports and edges. A line is its text and its style.

import { counted } from "./elements.js";
import { layerBoxes } from "./model.js";

const LONGEST_LINE = 46;
const MOST_LINES = 4;

function head(text) {
  return text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE - 1)}…` : text;
}

/** The end of a name tells more than its start. */
function tail(name, most = LONGEST_LINE) {
  return name.length > most ? `…${name.slice(1 - most)}` : name;
}

function namesOf(values) {
  return tail(values[0].name, 30) + (values.length > 1 ? ` and ${values.length - 1} more` : "");
}

function someLines(texts, style) {
  const shown = texts.length > MOST_LINES ? [...texts.slice(0, MOST_LINES - 1), "…"] : texts;
  return shown.map((text) => [head(text), style]);
}

function flowed(words) {
  const lines = [];
  for (const word of words) {
    if (lines.length > 0 && lines.at(-1).length + word.length < LONGEST_LINE)
      lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

export function titleOf(box) {
  if (box.layer) return box.layer.description.title;
  return box.kind === "repeat" ? `${box.copies} × ${box.label}` : box.label || "graph";
}

function countKinds(box, counts = new Map()) {
  if (box.layer) counts.set(titleOf(box), (counts.get(titleOf(box)) ?? 0) + 1);
  for (const child of box.children) countKinds(child, counts);
  return counts;
}

/** Each kind of layer in a box, with its count; the most frequent first. */
export function kindsIn(box) {
  return [...countKinds(box)].sort((a, b) => b[1] - a[1]);
}

/** A name that Strata made up says nothing, so such a group lists its kinds: first those that compute. */
function gistOf(box) {
  const computing = [...layerBoxes(box)].filter((each) => each.macs !== undefined).map(titleOf);
  return head([...new Set([...computing, ...kindsIn(box).map(([title]) => title)])].slice(0, 3).join(", "));
}

export function percent(share) {
  return share < 0.001 ? "<0.1%" : `${(share * 100).toFixed(share < 0.1 ? 1 : 0)}%`;
}

/** "58 layers · 1.2 G MACs", or their share while they are a formula. */
export function summaryOf(box, formulas) {
  const layers = counted(box.layerCount, "layer");
  if (box.macs === undefined) return layers;
  const least = box.lacksMacs ? "≥ " : "";
  if (formulas.value(box.macs) !== null) return `${layers} · ${least}${formulas.amount(box.macs)} MACs`;
  const known = formulas.model.root.lacksMacs ? "known " : "";
  return `${layers} · ${percent(formulas.share(box))} of ${known}MACs`;
}

function layerLines(box, formulas) {
  const { description, inputs } = box.layer;
  const constants = inputs
    .filter((value) => value && !value.flows)
    .map((value) => formulas.phrase(value.contents < 0 ? value.type : value.contents));
  return [
    [tail(box.label, 34), "quiet"],
    ...someLines(flowed(description.telling), ""),
    ...someLines(flowed(constants.map((each, i) => (i + 1 < constants.length ? `${each},` : each))), "quiet"),
  ];
}

export function boxLines(box, named, formulas) {
  const lines = [[(box.children.length > 0 ? "▸ " : "") + tail(titleOf(box)), "title"]];
  if (box.layer) lines.push(...layerLines(box, formulas));
  if (box.kind === "part" || box.kind === "block") lines.push([gistOf(box), ""]);
  if (box.children.length > 0) lines.push([summaryOf(box, formulas), "quiet"]);
  for (const [verb, values] of Object.entries(named ?? {})) {
    if (values.length > 0) lines.push([`also ${verb} ${namesOf(values)}`, "quiet"]);
  }
  if (box.fault) lines.push([`${box.fault.severity}[${box.fault.code}]`, "toned"]);
  return lines;
}

export function frameTitle(box) {
  return `▾ ${tail(titleOf(box))}`;
}

export function portLines(port) {
  return [[namesOf(port.values), port.isEnd ? "" : "quiet"]];
}

export function edgeLines(link, formulas) {
  const counts = new Map();
  for (const { type } of link.values) counts.set(type, (counts.get(type) ?? 0) + 1);
  const texts = [...counts].map(([type, count]) => (count > 1 ? `${count} × ` : "") + formulas.phrase(type));
  return texts
    .slice(0, MOST_LINES)
    .map((text) => [text.length > 2 * LONGEST_LINE ? head(text) : text, "quiet"]);
}
