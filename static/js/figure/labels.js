// Places each label beside its mark, where it covers no other label and as few strokes as it can.

import { clipSegment, inside, mix } from "./clip.js";

const DIRECTIONS = [
  [1, -1],
  [0, -1],
  [1, 0],
  [-1, -1],
  [1, 1],
  [-1, 0],
  [0, 1],
  [-1, 1],
];
const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();

export function textWidth(text, font) {
  const key = font + text;
  if (!widths.has(key)) {
    if (widths.size > 4000) widths.clear();
    ruler.font = font;
    widths.set(key, ruler.measureText(text).width);
  }
  return widths.get(key);
}

/** Symbols are set as in the formulas; words and numbers in the page's own face. */
function typeFor(mark, look) {
  const symbol =
    !mark.plain && !mark.fixed && !/\p{L}{3}|\p{Script=Han}|^[−\d.]{2}/u.test(mark.label);
  const size = Math.round((mark.minor ? (symbol ? 13 : 11.5) : symbol ? 17 : 13) * look.scale);
  // Some serif faces print a hat over the top of β instead of above it.
  const family = symbol && !mark.label.includes("\u0302") ? look.serif : look.sans;
  const style = symbol ? "italic" : "normal";
  const weight = mark.minor || mark.plain ? 400 : 600;
  return { size, font: `${style} ${weight} ${size}px ${family}` };
}

/** The point at a share of a polyline's length. */
function along(run, share) {
  const lengths = run
    .slice(1)
    .map((point, i) => Math.hypot(point[0] - run[i][0], point[1] - run[i][1]));
  let left = share * lengths.reduce((a, b) => a + b);
  for (const [i, length] of lengths.entries()) {
    if (left <= length) return mix(run[i], run[i + 1], length ? left / length : 0);
    left -= length;
  }
  return run.at(-1);
}

function* candidates({ mark, run }, [halfWidth, halfHeight], scale) {
  if (mark.fixed)
    return yield { centre: [run[0][0] - (mark.flush ? halfWidth : 0), run[0][1]], cost: 0 };
  const at = mark.at ?? 1;
  const isPoint = run[0] === run.at(-1);
  // A label that names a region, and not a point, may move aside by its own width.
  if (mark.kind === "label" && mark.plain)
    for (const step of [0, 1, -1, 2, -2, 3, -3])
      yield { centre: [run[0][0] + step * halfWidth, run[0][1]], cost: 0.7 * Math.abs(step) };
  const shifts = isPoint ? [0] : [0, -0.12, 0.12, -0.22, 0.22, ...(at > 0.8 ? [-0.45] : [])];
  const gaps = [mark.kind === "dots" ? (mark.size ?? 4) + 3 : 6, 20];
  for (const gap of gaps.map((px) => px * scale)) {
    for (const shift of shifts.filter((by) => at + by >= 0 && at + by <= 1)) {
      const [x, y] = along(run, at + shift);
      for (const [order, [dx, dy]] of DIRECTIONS.entries()) {
        const reach = dx && dy ? 0.6 * gap : gap;
        const centre = [x + dx * (halfWidth + reach), y + dy * (halfHeight + reach)];
        yield { centre, cost: 0.05 * order + 6 * Math.abs(shift) + gap / (4 * scale) };
      }
    }
  }
}

const overlap = ([a, b], [c, d]) => a[0] < d[0] && c[0] < b[0] && a[1] < d[1] && c[1] < b[1];
const DOT_PX = 6;

/** What it costs to write over a stroke, or over a dot, which would be hidden altogether. */
function covering(run, box) {
  const [[x, y], last] = [run[0], run.at(-1)];
  if (run[0] !== last)
    return run.some((point, i) => i && clipSegment(run[i - 1], point, box)) ? 4 : 0;
  return overlap(box, [
    [x - DOT_PX, y - DOT_PX],
    [x + DOT_PX, y + DOT_PX],
  ])
    ? 6
    : 0;
}

/** Text shapes for `labels`, kept within `frame`. The boxes that they take are added to `taken`. */
export function placeLabels(labels, strokes, taken, frame, look) {
  const shapes = [];
  const rank = ({ mark }) => (mark.fixed ? 0 : mark.minor ? 2 : 1);
  for (const label of labels.toSorted((a, b) => rank(a) - rank(b))) {
    const { mark } = label;
    const { size, font } = typeFor(mark, look);
    const half = [textWidth(mark.label, font) / 2 + 2, 0.68 * size];
    let best = { cost: Number.POSITIVE_INFINITY };
    for (let { centre, cost } of candidates(label, half, look.scale)) {
      if (cost >= best.cost) continue;
      if (mark.fixed && (!mark.minor || (mark.flush && inside(label.run[0], frame))))
        centre = centre.map((v, k) =>
          Math.max(frame[0][k] + half[k] + 0.1, Math.min(frame[1][k] - half[k] - 0.1, v)),
        );
      const box = [-1, 1].map((sign) => centre.map((value, k) => value + sign * half[k]));
      if (!box.every((point) => inside(point, frame)) || taken.some((other) => overlap(box, other)))
        continue;
      if (!mark.fixed)
        for (const run of strokes)
          if (cost < best.cost && run !== label.run) cost += covering(run, box);
      if (!mark.fixed && label.run[0] !== label.run.at(-1)) cost += 3 * covering(label.run, box);
      if (cost < best.cost) best = { cost, centre, box };
    }
    if (!best.box || (mark.minor && best.cost > 9)) continue;
    taken.push(best.box);
    shapes.push({
      tag: "text",
      text: mark.label,
      x: best.centre[0].toFixed(1),
      y: (best.centre[1] + 0.34 * size).toFixed(1),
      style: `font:${font}`,
      fill: look.colours[mark.ink ?? mark.colour],
      "text-anchor": "middle",
      ...(!mark.fixed &&
        !mark.plain && {
          stroke: look.colours.paper,
          "stroke-width": 3,
          "stroke-opacity": 0.75,
          "paint-order": "stroke",
        }),
    });
  }
  return shapes;
}
