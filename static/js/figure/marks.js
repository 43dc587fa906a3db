// Marks (see webapp/drawing/marks.py) to shapes on the screen.
//
// A `pen` has `toScreen(point)`, the `box` to clip to, the `look`, the named `series`, and
// `pxPerUnit`. Drawing collects `shapes`, the `strokes` that labels avoid, and `labels`.

import { breakShapes } from "./breaks.js";
import { clipLine, clipPolygon, inside, mix } from "./clip.js";
import { blend, edgeColour, facesOf } from "./slab.js";
import { path, spot } from "./svg.js";
import { distance, minus } from "./vectors.js";

const MOST_OBSTACLES = 60;
const MOST_APART = 24;
/** Browsers measure elements in float32, which loses a small one that lies farther out. */
const FARTHEST_PX = 1e6;
export const headLength = (mark) => 5 + 2.6 * (mark.width ?? 2);

/** A mark's points, given outright or as names of series. Missing coordinates become NaN. */
export function pointsOf(given, series) {
  if (typeof given[0] !== "string")
    return given.map((point) => point.map((value) => value ?? Number.NaN));
  const columns = given.map((name) => series[name] ?? []);
  return columns[0].map((_, i) => columns.map((column) => column[i] ?? Number.NaN));
}
export const valuesOf = (given, series) => (typeof given === "string" ? series[given] : given);

/** The polylines of any mark made of strokes. */
export function strokesOf(mark, series) {
  if (mark.paths) return mark.paths.map((points) => pointsOf(points, series));
  const points = pointsOf(mark.p, series);
  if (mark.q) return pointsOf(mark.q, series).map((end, i) => [points[i], end]);
  return [mark.kind === "area" ? [...points, points[0]] : points];
}

const hasAny = (list) => list.length > 0;
const onScreen = (given, pen) => pointsOf(given, pen.series).map(pen.toScreen);

function stroke(mark, { look }, width = mark.width ?? 2) {
  const thick = width * look.scale;
  return {
    stroke: look.colours[mark.colour],
    "stroke-width": thick,
    "stroke-dasharray": mark.dash ? `${3 + 2.5 * thick} ${2 + 1.5 * thick}` : undefined,
  };
}

const fill = (mark, { look }, opacity) => ({
  fill: look.colours[mark.colour],
  "fill-opacity": mark.fill ?? opacity,
});

// A browser draws a lone segment or rectangle by formula, and any other path by sampling, which
// takes far longer without a graphics card. So a few are a shape each, and only many share a path.
const apart = (outlines, paint) =>
  outlines.length > MOST_APART
    ? [{ d: outlines.join(""), class: "crowded", ...paint }]
    : outlines.map((d) => ({ d, ...paint }));

/** The formula for dashes needs a level segment, so it is drawn level and then turned into place. */
function turned([from, to]) {
  const [dx, dy] = [0, 1].map((k) => to[k] - from[k]);
  return {
    d: `M0 0L${spot([Math.hypot(dx, dy), 0])}`,
    transform: `translate(${spot(from)}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  };
}

function runsOf(mark, pen) {
  return strokesOf(mark, pen.series).flatMap((points) =>
    clipLine(points.map(pen.toScreen), pen.box),
  );
}

function strokeRuns(runs, mark, pen) {
  const paint = { fill: "none", ...stroke(mark, pen) };
  if (mark.dash && runs.length <= MOST_APART && runs.every((run) => run.length === 2))
    return runs.map((run) => ({ ...turned(run), ...paint }));
  return apart(
    runs.map((run) => path([run])),
    paint,
  );
}

function lines(mark, pen) {
  const runs = runsOf(mark, pen);
  return { runs, body: strokeRuns(runs, mark, pen) };
}

function arrow(mark, pen) {
  const [tail, tip] = onScreen(mark.p, pen);
  const length = Math.hypot(tip[0] - tail[0], tip[1] - tail[1]);
  const head = Math.min(headLength(mark) * pen.look.scale, 0.7 * length);
  if (!inside(tip, pen.box) || !(length > 0.5)) return lines(mark, pen);
  const base = mix(tip, tail, head / length);
  const side = (sign) => [
    base[0] + sign * 0.38 * (tip[1] - base[1]),
    base[1] - sign * 0.38 * (tip[0] - base[0]),
  ];
  return {
    runs: runsOf(mark, pen),
    body: strokeRuns(clipLine([tail, mix(base, tip, 0.1)], pen.box), mark, pen),
    trim: { d: path([[tip, side(1), side(-1)]], "Z"), fill: pen.look.colours[mark.colour] },
  };
}

/** A point on the screen, or one in the same direction if it is too far out to be measured. */
function measurable(point, { box }) {
  const middle = mix(...box, 0.5);
  const [cx, cy] = mix(middle, point, Math.min(1, FARTHEST_PX / distance(middle, point)));
  return { tag: "circle", cx, cy };
}

function anchor(mark, pen) {
  const place = measurable(onScreen(mark.p, pen)[0], pen);
  return { runs: [], body: { ...place, r: 1, fill: "none", "data-point": mark.point } };
}

/** Only the sides that face the viewer are drawn. They wind the same way on screen as the top. */
function slab(mark, pen) {
  const faces = facesOf(mark, pen.look).map(({ corners, colour }) => {
    const [a, b, c] = corners.map(pen.toScreen);
    const [u, v] = [minus(b, a), minus(c, a)];
    const clipped = clipPolygon(corners.map(pen.toScreen), pen.box);
    const paint = { fill: colour, "fill-opacity": mark.fill };
    return { winding: u[0] * v[1] - u[1] * v[0], d: path([clipped].filter(hasAny), "Z"), paint };
  });
  const top = faces.pop();
  const edge = { stroke: edgeColour(mark, pen.look), "stroke-width": 1.2 * pen.look.scale };
  const sides = faces.filter(({ winding }) => winding * top.winding <= 0);
  return {
    runs: [],
    body: { d: top.d, ...top.paint, ...edge },
    outline: { d: top.d, fill: "none" },
    trim: sides.map(({ d, paint }) => ({ d, ...paint })),
  };
}

function dots(mark, pen) {
  const sizes = valuesOf(mark.sizes, pen.series);
  const radius = (i) => (sizes?.[i] ?? mark.size ?? 4) * pen.look.scale;
  const centres = onScreen(mark.p, pen);
  const paint = mark.hollow
    ? { fill: "none", ...stroke(mark, pen, mark.width ?? 1.5) }
    : fill(mark, pen, 1);
  const runs = centres
    .filter((centre) => inside(centre, pen.box))
    .map((centre) => [centre, centre]);
  if (centres.length === 1 && centres[0].every(Number.isFinite)) {
    const rim = mark.hollow ? {} : { stroke: pen.look.colours.paper, "stroke-width": 1.5 };
    const handle = mark.handle && { tabindex: 0, role: "button", "aria-label": mark.handle };
    const place = measurable(centres[0], pen);
    return { runs, body: { ...place, r: radius(0), ...paint, ...rim, ...handle } };
  }
  if (!sizes && !mark.hollow) {
    const blob = { stroke: paint.fill, "stroke-width": 2 * radius(0), "stroke-linecap": "round" };
    return {
      runs,
      body: apart(
        runs.map(([centre]) => `M${spot(centre)}h.01`),
        blob,
      ),
    };
  }
  const disc = ([x, y], r) =>
    `M${spot([x - r, y])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  const discs = centres.flatMap((centre, i) =>
    inside(centre, pen.box) ? disc(centre, radius(i)) : [],
  );
  return { runs, body: apart(discs, paint) };
}

function area(mark, pen) {
  const corners = clipPolygon(onScreen(mark.p, pen), pen.box);
  const outline = mark.width ? stroke(mark, pen) : {};
  const middle = [0, 1].map(
    (k) => corners.reduce((sum, corner) => sum + corner[k], 0) / corners.length,
  );
  return {
    runs: corners.length && mark.label ? [[middle, middle]] : [],
    body: { d: path(corners.length ? [corners] : [], "Z"), ...fill(mark, pen, 0.2), ...outline },
  };
}

function rectangles(mark, pen, opposite) {
  const [low, high] = pen.box;
  const clamp = (point) => point.map((value, k) => Math.max(low[k], Math.min(high[k], value)));
  const ends = onScreen(mark.q, pen);
  const pieces = onScreen(mark.p, pen).map((start, i) => {
    const [a, b] = [clamp(start), clamp(opposite(start, ends[i]))];
    const [from, to] = [Math.min, Math.max].map((pick) => [pick(a[0], b[0]), pick(a[1], b[1])]);
    return Number.isNaN(to[0] + to[1])
      ? ""
      : `M${spot(from)}L${spot([to[0], from[1]])}L${spot(to)}L${spot([from[0], to[1]])}Z`;
  });
  const outline =
    mark.width === 0
      ? {}
      : {
          ...stroke(mark, pen, mark.width ?? 1),
          "stroke-opacity": 0.45,
          "stroke-linejoin": "miter",
        };
  return { runs: [], body: apart(pieces, { ...fill(mark, pen, 0.5), ...outline }) };
}

// A square opens toward the middle of the frame, so that it stays in view.
const squares = (mark, pen) =>
  rectangles(mark, pen, ([x, y], [, end]) => [
    x + Math.abs(end - y) * (2 * x < pen.box[0][0] + pen.box[1][0] ? 1 : -1),
    end,
  ]);

/** In space the mark is larger and tinted, since it is seen at a slant. */
function corner(mark, pen) {
  const [vertex, ...ends] = pointsOf(mark.p, pen.series);
  const style = { width: 1.6, ...(vertex.length > 2 ? { size: 23, fill: 0.16 } : {}), ...mark };
  const lengths = ends.map((end) => distance(end, vertex));
  const wanted = ((style.size ?? 15) * pen.look.scale) / pen.pxPerUnit;
  const side = Math.min(wanted, 0.45 * Math.min(...lengths));
  const [a, b] = ends.map((end, i) => mix(vertex, end, side / lengths[i]));
  const far = a.map((value, k) => value + b[k] - vertex[k]);
  const drawn = lines({ ...style, p: [a, far, b] }, pen);
  if (!style.fill) return drawn;
  return { ...drawn, trim: area({ ...style, width: 0, p: [vertex, a, far, b] }, pen).body };
}

/** A moving sheet is a net of lines, which is quick to draw. A still one is shaded piece by piece. */
function surface(mark, pen) {
  const { paths } = mark;
  const across = paths[0].map((_, j) => paths.map((row) => row[j]));
  if (!mark.fill)
    return { ...lines({ ...mark, width: 0.6, paths: [...paths, ...across] }, pen), runs: [] };
  const rows = paths.map((row) => onScreen(row, pen));
  const { colours } = pen.look;
  const body = rows.slice(1).flatMap((row, i) => {
    const pieces = row.slice(1).map((point, j) => [row[j], point, rows[i][j + 1], rows[i][j]]);
    const isFront = ([a, b, c]) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
    return [false, true].map((front) => ({
      d: path(
        pieces.filter((piece) => isFront(piece) === front && piece.flat().every(Number.isFinite)),
        "Z",
      ),
      fill: blend(colours[mark.colour], colours.paper, (0.3 * i) / rows.length),
      "fill-opacity": mark.fill,
    }));
  });
  return { runs: [], body };
}

function cells(mark, pen) {
  const shades = new Map();
  for (const [i, row] of mark.values.entries()) {
    for (const [j, value] of row.entries()) {
      const shade = Math.round(Math.max(-1, Math.min(1, value ?? 0)) * 24);
      if (!shades.has(shade)) shades.set(shade, { p: [], q: [] });
      shades.get(shade).p.push([j - 0.5, 0.5 - i]);
      shades.get(shade).q.push([j + 0.5, -0.5 - i]);
    }
  }
  const bodies = [...shades].flatMap(([shade, corners]) => {
    const style = {
      colour: shade < 0 ? mark.negative : mark.colour,
      fill: ((mark.fill ?? 1) * Math.abs(shade)) / 24,
      width: 0,
    };
    const { body } = boxes({ ...corners, ...style }, pen);
    return body.map((shape) => ({ ...shape, "shape-rendering": "crispEdges" }));
  });
  return { runs: [], body: bodies };
}

function label(mark, pen) {
  const [point] = onScreen(mark.p, pen);
  return { runs: inside(point, pen.box) ? [[point, point]] : [], body: [] };
}

const boxes = (mark, pen) => rectangles(mark, pen, (_, end) => end);

const KINDS = {
  line: lines,
  lines,
  segments: lines,
  arrow,
  dots,
  area,
  slab,
  boxes,
  squares,
  corner,
  surface,
  cells,
  label,
  anchor,
};

/** Unlike `opacity`, this needs no buffer of its own. */
const faded = (shape, alpha) =>
  Object.fromEntries(
    ["fill-opacity", "stroke-opacity"].map((name) => [name, alpha * (shape[name] ?? 1)]),
  );

/** `elsewhere(mark)` says that WebGL draws the mark, which leaves only its label and its break. */
export function drawMarks(marks, pen, elsewhere = () => false) {
  const result = { shapes: [], strokes: [], labels: [] };
  for (const mark of marks) {
    if (mark.kind === "series") continue;
    const solid = elsewhere(mark);
    if (solid && !mark.label && (mark.paths || mark.p.length > MOST_OBSTACLES)) continue;
    const { runs, body, outline = [], trim = [] } = KINDS[mark.kind](mark, pen);
    const add = (parts, name) => {
      for (const part of [parts].flat())
        result.shapes.push({
          tag: "path",
          ...part,
          ...(mark.alpha && faded(part, mark.alpha)),
          "data-mark": name,
        });
    };
    add(solid ? outline : body, mark.name);
    if (!solid) add(trim);
    if (mark.broken && runs.length)
      add(breakShapes(runs[0], pen.look.colours[mark.colour], mark.width ?? 2, pen.look.scale));
    const inTheWay = mark.kind !== "label" && !["grid", "floor", "rule"].includes(mark.colour);
    if (inTheWay && runs.length <= MOST_OBSTACLES) result.strokes.push(...runs);
    if (mark.label && runs.length)
      result.labels.push({ mark, run: runs.reduce((a, b) => (b.length >= a.length ? b : a)) });
  }
  return result;
}
