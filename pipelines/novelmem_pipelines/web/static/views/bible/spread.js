// Lays a graph out to fill its frame at life size, so that no name is shrunk or lies on another.
const MARGIN = { x: 80, y: 46 };
const GAP = 12;

export function spread(graph) {
  const [width, height] = [graph.width() - 2 * MARGIN.x, graph.height() - 2 * MARGIN.y];
  const boundingBox = { x1: 0, y1: 0, w: width, h: height };
  graph.layout({ name: "circle", fit: false, boundingBox }).run();
  graph
    .layout({
      name: "cose",
      fit: false,
      animate: false,
      randomize: false,
      boundingBox,
      idealEdgeLength: () => 70,
      nodeRepulsion: () => 60000,
      gravity: 2,
      componentSpacing: 60,
    })
    .run();
  part(graph.nodes());
  hideCrowded(graph);
  graph.fit(undefined, 24);
  if (graph.zoom() > 1) graph.zoom(1).center();
}

/** A tie's word gives way to a name, and to the word of a stronger tie. */
function hideCrowded(graph) {
  const taken = graph.nodes().map((node) => node.boundingBox({ includeLabels: true }));
  graph.edges(".stated").forEach((edge) => {
    const [{ x, y }, half] = [edge.midpoint(), 3.5 * edge.data("label").length + 6];
    const box = { x1: x - half, x2: x + half, y1: y - 6, y2: y + 6 };
    const touches = (other) =>
      box.x1 < other.x2 && other.x1 < box.x2 && box.y1 < other.y2 && other.y1 < box.y2;
    if (taken.some(touches)) edge.addClass("crowded");
    else taken.push(box);
  });
}

/** Pushes apart any two nodes whose names touch, along the shorter way out. */
function part(nodes) {
  const boxes = nodes.map((node) => {
    const { x1, y1, w, h } = node.boundingBox({ includeLabels: true });
    return { node, w, h, x: x1 + w / 2, y: y1 + h / 2, from: { x: x1 + w / 2, y: y1 + h / 2 } };
  });
  for (let round = 0, moved = true; moved && round < 300; round++) {
    moved = false;
    for (const [at, one] of boxes.entries()) {
      for (const other of boxes.slice(at + 1)) {
        const overlap = {
          x: (one.w + other.w) / 2 + GAP - Math.abs(one.x - other.x),
          y: (one.h + other.h) / 2 + GAP - Math.abs(one.y - other.y),
        };
        if (overlap.x < 0.5 || overlap.y < 0.5) continue;
        const axis = overlap.x < overlap.y ? "x" : "y";
        const push = ((one[axis] < other[axis] ? -1 : 1) * overlap[axis]) / 2;
        one[axis] += push;
        other[axis] -= push;
        moved = true;
      }
    }
  }
  for (const { node, x, y, from } of boxes) node.shift({ x: x - from.x, y: y - from.y });
}
