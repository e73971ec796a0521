// Draws a layout as SVG.

import { colourOf } from "./colours.js";
import { svg } from "./elements.js";
import { boxLines, edgeLines, frameTitle, portLines, summaryOf, titleOf } from "./labels.js";
import { BAR_HEIGHT, LINE_HEIGHT } from "./layout.js";

function textBlock(lines, x, middle) {
  const top = middle - (lines.length * LINE_HEIGHT) / 2;
  return lines.map(([text, style], i) =>
    svg("text", { x, y: top + (i + 0.78) * LINE_HEIGHT, class: style }, text),
  );
}

/** It leaves and meets each point upright. */
function curveThrough(points) {
  const steps = points.slice(1).map(({ x, y }, i) => {
    const middle = (points[i].y + y) / 2;
    return `C${points[i].x} ${middle} ${x} ${middle} ${x} ${y}`;
  });
  return `M${points[0].x} ${points[0].y}${steps.filter((_, i) => points[i].y !== points[i + 1].y).join("")}`;
}

export class Scene {
  /** Where each box that is in sight lies, in the order of reading. */
  places = new Map();

  /** `view` has the formulas, the colouring and the selection, and is told of clicks. */
  constructor(view) {
    this.view = view;
  }

  draw(layout, left = 0, top = 0) {
    const nodes = layout.nodes.map((node) => {
      const [x, y] = [node.x - node.width / 2, node.y - node.height / 2];
      const place = { x: left + x, y: top + y, width: node.width, height: node.height };
      if (!node.item.isPort) this.places.set(node.item, place);
      const parts = node.item.isPort
        ? this.#port(node)
        : node.inner
          ? this.#frame(node, place)
          : this.#box(node);
      return svg("g", { transform: `translate(${x} ${y})` }, parts);
    });
    return [nodes, layout.edges.map((edge) => this.#edge(edge))];
  }

  #item(box, style, ...parts) {
    const { tone, strength } = colourOf(box, this.view);
    const isSelected = box === this.view.selectedBox;
    const attributes = {
      class: [style, tone, isSelected && "selected"].filter(Boolean).join(" "),
      style: strength && `--strength: ${strength}`,
      role: "treeitem",
      "aria-label": box.layer?.name ?? box.name,
      "aria-selected": isSelected,
      "aria-expanded": box.children.length > 0 ? style === "frame" : undefined,
      click: () => this.view.press(box),
    };
    return svg("g", attributes, svg("title", {}, box.layer?.name ?? titleOf(box)), parts);
  }

  #box({ item, named, width, height }) {
    const behind = item.kind === "repeat" ? [8, 4] : [];
    return this.#item(
      item,
      "box",
      behind.map((offset) => svg("rect", { x: offset, y: offset / 2, width, height, rx: 7 })),
      svg("rect", { class: "border", width, height, rx: 7 }),
      textBlock(boxLines(item, named, this.view.formulas), width / 2, height / 2),
    );
  }

  #frame({ item, inner, width, height }, place) {
    const y = BAR_HEIGHT * 0.68;
    const frame = this.#item(
      item,
      "frame",
      svg("rect", { class: "border", width, height, rx: 7 }),
      svg("rect", { class: "bar", width, height: BAR_HEIGHT, rx: 7 }),
      svg("text", { class: "title", x: 10, y }, frameTitle(item)),
      svg(
        "text",
        { class: "quiet", x: width - 10, y, "text-anchor": "end" },
        summaryOf(item, this.view.formulas),
      ),
    );
    return [frame, this.draw(inner, place.x, place.y)];
  }

  #port({ item, width, height }) {
    return svg(
      "g",
      { class: item.isEnd ? "box port end" : "box port", click: () => this.view.select(item.values[0]) },
      svg(
        "title",
        {},
        item.values
          .slice(0, 40)
          .map((value) => value.name)
          .join("\n"),
      ),
      svg("rect", { width, height, rx: height / 2 }),
      textBlock(portLines(item), width / 2, height / 2),
    );
  }

  #edge(edge) {
    const { selected, selectedBox, formulas } = this.view;
    const isNear = edge.from === selectedBox || edge.to === selectedBox || edge.values.includes(selected);
    return svg(
      "g",
      { class: isNear ? "edge near" : "edge", click: () => this.view.select(edge.values[0]) },
      svg("title", {}, edge.values[0].name),
      svg("path", { d: edge.routes.map(curveThrough).join("") }),
      textBlock(edgeLines(edge, formulas), edge.x - edge.width / 2, edge.y),
    );
  }
}
