// The details of what is selected: a layer, a group, a tensor, or the model as a whole.

import { counted, html } from "./elements.js";
import { kindsIn, percent, titleOf } from "./labels.js";
import { outward } from "./model.js";

const MOST_LISTED = 200;
const MOST_BLAMED = 15;

const KEYS = [
  ["↑ ↓", "the previous or next box"],
  ["→ ← Enter", "unfold and fold"],
  ["Shift + arrows", "pan, as dragging and scrolling do"],
  ["+ − 0", "zoom, as Ctrl + scrolling does; fit"],
  ["/ O Esc", "search; the outline; this page"],
];

/** What follows the # in a link to a layer, a group or a tensor. */
export function fragmentOf(target) {
  return `${target.description ? "layer" : target.children ? "group" : "tensor"}=${encodeURIComponent(target.name)}`;
}

function errorText(error) {
  return Number.isFinite(error) ? error.toPrecision(2) : "an overflow";
}

function anchor(target, text, follow) {
  const click = (event) => {
    event.preventDefault();
    follow();
  };
  return html("a", { href: `#${fragmentOf(target)}`, click }, text);
}

export function linkTo(view, target, text = target.name) {
  return anchor(target, text, () => view.reveal(target));
}

function section(title, items, make, wrapper = "div") {
  if (items.length === 0) return null;
  const rest = items.length - MOST_LISTED;
  return [
    html("h3", {}, title),
    html(wrapper, {}, items.slice(0, MOST_LISTED).map(make)),
    rest > 0 && html("p", { class: "quiet" }, `and ${rest} more`),
  ];
}

/** `make` gives each item's term and its description. */
function table(title, items, make = (pair) => pair) {
  const row = ([term, description]) => [html("dt", {}, term), html("dd", {}, description)];
  return section(title, items, (item, i) => row(make(item, i)), "dl");
}

function code(text) {
  return html("code", {}, text);
}

function finding(tone, ...content) {
  return html("div", { class: `finding ${tone}` }, content);
}

function typeOf({ formulas }, value) {
  return code(
    formulas.phrase(value.type) + (value.contents < 0 ? "" : ` = ${formulas.phrase(value.contents)}`),
  );
}

function faultOf(view, { severity, code: name, message, layer }, namesLayer) {
  const place = namesLayer && layer && [" at ", linkTo(view, layer)];
  return finding(severity, html("strong", {}, `${severity}[${name}]`), place, html("p", {}, message));
}

function changeOf({ edit, details }, place) {
  return finding(
    edit,
    html("strong", {}, edit),
    " ",
    place,
    details.map((line) => html("p", {}, code(line))),
  );
}

function costOf({ formulas }, macs, isAll) {
  const share = formulas.share({ macs });
  const amount = code((isAll || macs < 0 ? "" : "at least ") + formulas.amount(macs));
  return table("Cost", [
    ["MACs", amount],
    ...(share > 0
      ? [["share", percent(share) + (formulas.value(macs) === null ? ", with open dims at 256" : "")]]
      : []),
  ]);
}

function slotsOf(view, title, values, names) {
  return table(title, values, (value, slot) => [
    names[slot] || String(slot),
    value ? [linkTo(view, value), html("br"), typeOf(view, value)] : "omitted",
  ]);
}

function pathTo(view, box) {
  const groups = [...outward(box)].filter((each) => each.parent && each.kind !== "repeat").reverse();
  const steps = groups.map((each, i) => [i > 0 && " › ", linkTo(view, each.layer ?? each, each.label)]);
  return steps.length > 0 && html("p", {}, "in ", steps);
}

function layerDetails(view, layer) {
  const { description } = layer;
  return [
    html("h2", {}, description.title),
    html("p", {}, linkTo(view, layer)),
    pathTo(view, layer.box.parent),
    layer.isAside &&
      html("p", {}, "It computes a constant or a shape for ", linkTo(view, layer.box.layer), "."),
    layer.change && changeOf(layer.change),
    layer.faults.map((fault) => faultOf(view, fault, false)),
    layer.refusal && finding("refused", `Not on ${view.model.backend}: ${layer.refusal}`),
    layer.error && finding("costly", `Error added: ${errorText(layer.error)}`),
    table("Fields", description.fields, ([name, value]) => [name, code(value)]),
    slotsOf(view, "Inputs", layer.inputs, description.inputs),
    slotsOf(view, "Outputs", layer.outputs, description.outputs),
    view.formulas.text(layer.macs) !== "0" && costOf(view, layer.macs, true),
    table("ONNX nodes", layer.nodes, ([operator, name]) => [operator, name || layer.name]),
  ];
}

function kindsOf(box) {
  const counts = kindsIn(box);
  return table(counted(box.layerCount, "layer"), counts, ([title, count]) => [String(count), title]);
}

function groupDetails(view, group) {
  const sizes = group.isUniform ? "with the same fields and types" : "but with other fields or types";
  return [
    html("h2", {}, titleOf(group)),
    pathTo(view, group.parent),
    group.kind === "repeat" && html("p", {}, `The same operations, wired alike, ${sizes}.`),
    group.fault && faultOf(view, group.fault, true),
    group.refused > 0 &&
      finding("refused", `${counted(group.refused, "layer")} not on ${view.model.backend}`),
    group.macs !== undefined && costOf(view, group.macs, !group.lacksMacs),
    kindsOf(group),
  ];
}

function valueDetails(view, value) {
  const row = (layer) => [layer.description.title, linkTo(view, layer)];
  return [
    html("h2", {}, value.name),
    html("p", { class: "quiet" }, value.isOutput ? "output" : value.role),
    html("p", {}, typeOf(view, value)),
    table("Made by", value.producer ? [value.producer] : [], row),
    table("Read by", [...new Set(value.readers)], row),
  ];
}

function diffDetails(view) {
  const changeRow = (change) => {
    const side = change.edit === "removed" ? 0 : 1;
    const layer = view.models[side].layers[change.layers[side]];
    return changeOf(change, [
      anchor(layer, layer.name, () => view.reveal(layer, side)),
      ` (${layer.description.title})`,
    ]);
  };
  return [
    html("h3", {}, "Differences"),
    html("p", {}, view.diff.verdict),
    view.diff.interface.map((line) => finding("changed", code(line))),
    section("Layers", view.diff.changes, changeRow),
  ];
}

function modelDetails(view) {
  const { model, formulas } = view;
  const endRow = (value) => [linkTo(view, value), typeOf(view, value)];
  const totalRow = ({ name, formula, isComplete, isBytes }) => {
    const amount = formulas.amount(formula, isBytes);
    return [
      name,
      amount.length > 160 ? "a long formula; type the sizes" : code((isComplete ? "" : "≥ ") + amount),
    ];
  };
  return [
    view.diff && diffDetails(view),
    section("Faults", model.faults, (fault) => faultOf(view, fault, true)),
    section(`Not on ${model.backend}`, model.refusals ?? [], ([id, reason]) =>
      finding("refused", linkTo(view, model.layers[id]), html("p", {}, reason)),
    ),
    table("Error added", model.errors.slice(0, MOST_BLAMED), ({ layer, error }) => [
      linkTo(view, layer),
      errorText(error),
    ]),
    table("Totals", model.totals, totalRow),
    table("Keys", KEYS),
    table("Inputs", model.root.inputs, endRow),
    table("Outputs", model.root.outputs, endRow),
    section("Assumes", model.assumptions, (text) => html("p", {}, text)),
  ];
}

export function detailsOf(view, target) {
  if (!target) return modelDetails(view);
  return [
    html(
      "p",
      { class: "back" },
      html("button", { type: "button", click: () => view.select(null) }, "‹ Model"),
    ),
    target.description
      ? layerDetails(view, target)
      : target.children
        ? groupDetails(view, target)
        : valueDetails(view, target),
  ];
}
