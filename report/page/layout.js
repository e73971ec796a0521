// Has dagre place the children of each open group. An open child is one large node to its parent, so a click
// lays out only the groups around it. Text is measured as formulas, so that typing a size moves nothing.

import { Formulas } from "./formulas.js";
import { boxLines, edgeLines, frameTitle, portLines, summaryOf } from "./labels.js";
import { linksOf } from "./links.js";
import { outward } from "./model.js";

export const LINE_HEIGHT = 14;
export const BAR_HEIGHT = 26;
const FRAME_MARGIN = 14;

const ruler = document.createElement("canvas").getContext("2d");

function widthOf([text, style]) {
  ruler.font = `${style === "title" ? "600 13px" : "11px"} system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function sizeOf(lines, sideways, upright) {
  return {
    width: Math.max(...lines.map(widthOf)) + 2 * sideways,
    height: lines.length * LINE_HEIGHT + 2 * upright,
  };
}

/** The points of an edge, which runs straight through each rank so that it cuts no tall neighbour. */
function routeOf(from, to, bends, rankHeights) {
  const down = to.y >= from.y ? 1 : -1;
  const reach = (point) => (down * (rankHeights.get(Math.round(point.y)) ?? 0)) / 2;
  const toward = (node, bend) =>
    node.x + Math.max(-0.4, Math.min(0.4, (bend.x - node.x) / node.width / 3)) * node.width;
  const [start, end] = [toward(from, bends[0]), toward(to, bends.at(-1))];
  return [
    { x: start, y: from.y + (down * from.height) / 2 },
    { x: start, y: from.y + reach(from) },
    ...bends.flatMap((bend) => [-1, 1].map((side) => ({ x: bend.x, y: bend.y + side * reach(bend) }))),
    { x: end, y: to.y - reach(to) },
    { x: end, y: to.y - (down * to.height) / 2 },
  ];
}

function portOf(node, value, isInput) {
  return node.inner?.nodes.find(
    ({ item }) => item.isAtFrame && item.isInput === isInput && item.values.includes(value),
  );
}

/** Leads the two points at one end of a route to a port in a frame. */
function meetPort([outer, beside], frame, port, side) {
  outer.x = beside.x = frame.x - frame.width / 2 + port.x;
  outer.y = frame.y - frame.height / 2 + port.y + (side * port.height) / 2;
}

/** The route once for each pair of ports that the edge's values use. */
function branchesOf(route, from, to, values) {
  const branches = [];
  for (const value of to.y > from.y ? values : []) {
    const [start, end] = [portOf(from, value, false), portOf(to, value, true)];
    if (branches.some((each) => each.start === start && each.end === end)) continue;
    const points = route.map((point) => ({ ...point }));
    if (start) meetPort(points, from, start, 1);
    if (end) meetPort(points.toReversed(), to, end, -1);
    branches.push({ start, end, points });
  }
  return branches.length > 0 ? branches.map(({ points }) => points) : [route];
}

function runDagre(nodes, edges) {
  const graph = new dagre.graphlib.Graph().setGraph({ ranksep: 30, nodesep: 24, edgesep: 14 });
  const ids = new Map(nodes.map((node, id) => [node.item, `n${id}`]));
  for (const node of nodes) graph.setNode(ids.get(node.item), node);
  for (const edge of edges) graph.setEdge(ids.get(edge.from), ids.get(edge.to), edge);
  // Heavy edges to an unseen node above and one below keep the ports in the outermost ranks.
  for (const { item } of nodes.filter((node) => node.item.isAtFrame)) {
    const anchor = item.isInput ? "above" : "below";
    graph.setNode(anchor, { width: 1, height: 1 });
    graph.setEdge(...(item.isInput ? [anchor, ids.get(item)] : [ids.get(item), anchor]), { weight: 20 });
  }
  if (nodes.length > 0) dagre.layout(graph);

  const nodeOf = new Map(nodes.map((node) => [node.item, node]));
  const rankHeights = new Map();
  for (const { y, height } of [...nodes, ...edges])
    rankHeights.set(Math.round(y), Math.max(rankHeights.get(Math.round(y)) ?? 0, height));
  for (const edge of edges) {
    const [from, to] = [nodeOf.get(edge.from), nodeOf.get(edge.to)];
    edge.routes = branchesOf(routeOf(from, to, edge.points.slice(1, -1), rankHeights), from, to, edge.values);
  }
}

/** Moves all into a frame at the origin, and gives the frame's size. */
function enclose(nodes, edges, top, leastWidth) {
  const things = [...nodes, ...edges, ...edges.flatMap((edge) => edge.routes.flat())];
  const span = (axis, extent) => {
    const reach = (sign) =>
      things.reduce((most, it) => Math.max(most, sign * it[axis] + (it[extent] ?? 0) / 2), -1e9);
    return things.length > 0 ? [-reach(-1), reach(1)] : [0, 0];
  };
  const [left, right] = span("x", "width");
  const [high, low] = span("y", "height");
  const width = Math.max(right - left + 2 * FRAME_MARGIN, leastWidth);
  for (const thing of things) {
    thing.x += (width - left - right) / 2;
    thing.y += top + FRAME_MARGIN - high;
  }
  return { width, height: low - high + top + 2 * FRAME_MARGIN };
}

/** Which groups of a model are open, and where everything in them is. */
export class Layouts {
  #open = new Set();
  #links = new Map();
  #done = new Map();

  constructor(model) {
    this.formulas = new Formulas(model);
  }

  isOpen(box) {
    return this.#open.has(box);
  }

  setOpen(box, isOpen) {
    if (box.children.length === 0 || this.isOpen(box) === isOpen) return;
    if (isOpen) this.#open.add(box);
    else this.#open.delete(box);
    for (const each of outward(box)) this.#done.delete(each);
  }

  /** The boxes and ports that opening the group would show. */
  countIn(group) {
    return group.children.length + this.#linksOf(group).ports.length;
  }

  /** Its size, its `nodes` with their centres, and its `edges`. The node of an open child has that as `inner`. */
  of(group) {
    if (!this.#done.has(group)) this.#done.set(group, this.#layOut(group));
    return this.#done.get(group);
  }

  #linksOf(group) {
    if (!this.#links.has(group)) this.#links.set(group, linksOf(group));
    return this.#links.get(group);
  }

  #nodeOf(item, named) {
    if (item.isPort) return { item, ...sizeOf(portLines(item), 12, 4) };
    if (!this.isOpen(item)) return { item, named, ...sizeOf(boxLines(item, named, this.formulas), 14, 7) };
    const inner = this.of(item);
    return { item, inner, width: inner.width, height: inner.height };
  }

  #layOut(group) {
    const { ports, links, named } = this.#linksOf(group);
    const nodes = [...group.children, ...ports].map((item) => this.#nodeOf(item, named.get(item)));
    const edges = links.map((link) => {
      return { ...link, ...sizeOf(edgeLines(link, this.formulas), 0, 0), labelpos: "r", labeloffset: 6 };
    });
    runDagre(nodes, edges);
    const bar = widthOf([frameTitle(group), "title"]) + widthOf([summaryOf(group, this.formulas)]) + 48;
    return { nodes, edges, ...enclose(nodes, edges, group.parent ? BAR_HEIGHT : 0, group.parent ? bar : 0) };
  }
}
