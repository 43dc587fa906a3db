// Places each label beside its mark, where it covers no other label and as few strokes as it can.

import { clipSegment, inside, mix } from "./clip.js";
import { clamp, distance, plus } from "./vectors.js";

/** Crossing one stroke costs 4; see `covering`. */
const NOTE_WORTH = 2.6;
const NARROW_PX = 420;
const MOST_MINOR_COST = 9;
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
  if (mark.kind === "label" && mark.plain && !mark.side)
    for (const step of [0, 0.5, -0.5, 1, -1, 2, -2, 3, -3])
      for (const down of [0, -0.7, 0.7, 2])
        yield {
          centre: plus(run[0], [step * halfWidth, down * halfHeight]),
          cost: 0.7 * Math.abs(step) + 0.4 * Math.abs(down),
        };
  const shifts = isPoint ? [0] : [0, -0.12, 0.12, -0.22, 0.22, ...(at > 0.8 ? [-0.45] : [])];
  const gaps = [mark.kind === "dots" ? (mark.size ?? 4) + 3 : 6, 11, 20];
  for (const gap of gaps.map((px) => px * scale)) {
    for (const shift of shifts.filter((by) => at + by >= 0 && at + by <= 1)) {
      const [x, y] = along(run, at + shift);
      for (const [order, [dx, dy]] of DIRECTIONS.entries()) {
        const reach = dx && dy ? 0.6 * gap : gap;
        const centre = [x + dx * (halfWidth + reach), y + dy * (halfHeight + reach)];
        const astray = mark.side ? Math.hypot(dx - mark.side[0], dy - mark.side[1]) : 0;
        yield {
          centre,
          cost: astray + 0.05 * order + (mark.side ? 14 : 6) * Math.abs(shift) + gap / (4 * scale),
        };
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

const boxAround = (centre, half) => [-1, 1].map((sign) => plus(centre, half, sign));
const pushedInto = ([low, high], centre, half) =>
  centre.map((value, k) => clamp(value, [low[k] + half[k] + 0.1, high[k] - half[k] - 0.1]));

/** The cheapest free place for a label that is `half` × 2 in size. It has no `box` if none is. */
function bestPlace(label, half, { strokes, taken, frame, scale }) {
  const { mark, run } = label;
  let best = { cost: Number.POSITIVE_INFINITY };
  for (let { centre, cost } of candidates(label, half, scale)) {
    if (cost >= best.cost) continue;
    if (mark.side || (mark.fixed && (!mark.minor || (mark.flush && inside(run[0], frame))))) {
      const wanted = centre;
      centre = pushedInto(frame, centre, half);
      cost += distance(wanted, centre) / 40;
    }
    const box = boxAround(centre, half);
    if (!box.every((point) => inside(point, frame)) || taken.some((other) => overlap(box, other)))
      continue;
    if (!mark.fixed) {
      for (const other of strokes)
        if (cost < best.cost && other !== run) cost += covering(other, box);
      if (mark.kind !== "label" && (mark.side || run[0] !== run.at(-1)))
        cost += 3 * covering(run, box);
    }
    if (cost < best.cost) best = { cost, centre, box };
  }
  return best;
}

/** The nearest place that covers no other label, for a label that must be shown and has no room
 * beside its mark. In a figure that is full, it is written over the others. */
function lastResort({ mark, run }, half, { taken, frame }) {
  const home = run[0] === run.at(-1) ? run[0] : along(run, mark.at ?? 1);
  const places = [];
  for (let down = -12; down <= 12; down++)
    for (let right = -4; right <= 4; right++)
      places.push(pushedInto(frame, plus(home, [(right * half[0]) / 2, down * half[1]]), half));
  places.sort((a, b) => distance(a, home) - distance(b, home));
  const isFree = (centre) => !taken.some((other) => overlap(boxAround(centre, half), other));
  const centre = places.find(isFree) ?? places[0];
  return { centre, box: boxAround(centre, half) };
}

/** Text shapes for `labels`, kept within `frame`. The boxes that they take are added to `taken`.
 * Only a `minor` label, or a label's `note`, is ever left out. */
export function placeLabels(labels, strokes, taken, frame, look) {
  const shapes = [];
  const room = { strokes, taken, frame, scale: look.scale };
  const rank = ({ mark }) => (mark.fixed ? 0 : mark.minor ? 3 : mark.kind === "label" ? 2 : 1);
  const noteFont = `400 ${Math.round(12.5 * look.scale)}px ${look.sans}`;
  for (const label of [...labels].sort((a, b) => rank(a) - rank(b))) {
    const { mark } = label;
    const { size, font } = typeFor(mark, look);
    const width = textWidth(mark.label, font);
    const half = [width / 2 + 2, 0.68 * size];
    const noteWidth = mark.note ? textWidth(mark.note, noteFont) + 0.3 * size : 0;
    const bare = bestPlace(label, half, room);
    // The name of a region gives way in a narrow figure, where the objects need the room.
    const spare =
      mark.kind !== "label" || !mark.plain || frame[1][0] - frame[0][0] > NARROW_PX * look.scale;
    const wide = mark.note && spare && bestPlace(label, [half[0] + noteWidth / 2, half[1]], room);
    const noted = wide?.box && wide.cost < bare.cost + NOTE_WORTH;
    let place = noted ? wide : bare;
    if (mark.minor && place.cost > MOST_MINOR_COST) continue;
    if (!place.box) place = lastResort(label, half, room);
    taken.push(place.box);
    const write = (text, x, textFont) => ({
      tag: "text",
      text,
      x: x.toFixed(1),
      y: (place.centre[1] + 0.34 * size).toFixed(1),
      style: `font:${textFont}`,
      fill: look.colours[mark.ink ?? mark.colour],
      "text-anchor": "middle",
      ...(!mark.fixed &&
        !mark.plain && {
          stroke: look.colours.paper,
          "stroke-width": 3,
          "stroke-opacity": 0.6,
          "paint-order": "stroke",
        }),
    });
    const [x] = place.centre;
    shapes.push(write(mark.label, noted ? x - noteWidth / 2 : x, font));
    if (noted) shapes.push(write(mark.note, x + width / 2 + 0.15 * size, noteFont));
  }
  return shapes;
}
