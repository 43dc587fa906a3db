// Still marks to Plotly traces.
//
// WebGL has only float32, so points are first moved to the camera's centre and scaled until half
// the figure's height is 1. That keeps a residual a billionth of y exact.

import { clipLine, clipPolygon, clipSegment, inside } from "./clip.js";
import { headLength, pointsOf, strokesOf } from "./marks.js";
import { edgeColour, facesOf } from "./slab.js";
import { ball, joined, polygon, tube } from "./solids.js";
import { distance, minus, plus, unit } from "./vectors.js";

export const EXTENT = 8;
const CUBE = [-0.99, 0.99].map((end) => Array(3).fill(end * EXTENT));
/** The floor and its grid are sunk a little, so that they do not cut the vectors lying on them. */
const SUNK_PX = { floor: 1.6, grid: 0.9 };
const UNLIT = { lighting: { ambient: 1, diffuse: 0, specular: 0, fresnel: 0 } };
/** Plotly places the light relative to the screen: this is above, to the left and in front. */
const LIT = {
  lighting: {
    ambient: 0.76,
    diffuse: 0.42,
    specular: 0.9,
    roughness: 0.35,
    fresnel: 0.1,
    vertexnormalsepsilon: 0,
    facenormalsepsilon: 0,
  },
  lightposition: { x: -6e4, y: 8e4, z: -400 },
};

/** Whether Plotly draws this mark. Dashes, rings and faint lines look better in SVG. */
export function isSolid({ kind, dash, hollow, width, alpha, fill, sizes, p }) {
  if (dash || hollow || sizes || typeof p?.[0] === "string") return false;
  // One translucent face makes Plotly draw everything three times, so a mere tint is left to SVG.
  if (kind === "area") return !width && (fill ?? 0.2) > 0.15;
  if (kind === "dots") return p.length > 1;
  if (kind === "surface" || kind === "slab") return true;
  return ["line", "lines", "segments", "arrow"].includes(kind) && !alpha;
}

const columns = (rows, names = "xyz") =>
  Object.fromEntries([...names].map((name, k) => [name, rows.map((row) => row?.[k] ?? null)]));

const mesh = ({ points, faces }, style) => ({
  type: "mesh3d",
  ...columns(points),
  ...columns(faces, "ijk"),
  ...style,
});

const strokes = (runs, color, width) => ({
  type: "scatter3d",
  mode: "lines",
  ...columns(runs.flatMap((points) => clipLine(points, CUBE)).flatMap((run) => [...run, null])),
  line: { color, width: 2 * width },
});

// Each takes a mark and a `kit`: `place(point)` in the cube, the length `px` there of one pixel,
// the mark's `color` and the `look`.

function slab(mark, { place, look }) {
  const faces = facesOf(mark, look).map(({ corners, colour }) => ({
    ...polygon(clipPolygon(corners.map(place), CUBE)),
    colour,
  }));
  const facecolor = faces.flatMap((face) => face.faces.map(() => face.colour));
  return [
    mesh(joined(faces), { ...UNLIT, facecolor, opacity: mark.fill }),
    strokes([[...mark.p, mark.p[0]].map(place)], edgeColour(mark, look), 1.2 * look.scale),
  ];
}

function area(mark, { place, color }) {
  const corners = clipPolygon(pointsOf(mark.p).map(place), CUBE);
  return mesh(polygon(corners), { ...UNLIT, color, opacity: mark.fill ?? 0.2 });
}

function surface(mark, { place, color }) {
  const within = (point) => (inside(point, CUBE) ? point : null);
  const rows = mark.paths.map((row) => columns(pointsOf(row).map(place).map(within)));
  return {
    type: "surface",
    ...Object.fromEntries([..."xyz"].map((name) => [name, rows.map((row) => row[name])])),
    colorscale: [0, 1].map((end) => [end, color]),
    showscale: false,
    opacity: mark.fill ?? 0.5,
    lighting: { ambient: 0.75, diffuse: 0.5, specular: 0.05 },
  };
}

/** Plotly's own markers are traced from a glyph, whose size depends on the fonts installed. */
function dots(mark, { place, px, color, look }) {
  const centres = pointsOf(mark.p).map(place);
  const radius = (mark.size ?? 4) * look.scale * px;
  const rings = centres.length > 400 ? 2 : centres.length > 60 ? 4 : 7;
  const balls = centres.filter((at) => inside(at, CUBE)).map((at) => ball(at, radius, rings));
  return mesh(joined(balls), { ...LIT, color, opacity: mark.alpha });
}

function lines(mark, { place, px, color, look }) {
  const runs = strokesOf(mark).map((points) => points.map(place));
  const width = (mark.width ?? 2) * look.scale;
  const isRod = mark.kind === "line" && runs[0].length === 2 && mark.width >= 3;
  if (mark.kind !== "arrow" && !isRod) return strokes(runs, color, width);
  const ends = clipSegment(...runs[0], CUBE);
  if (!ends || !distance(...ends)) return [];
  const head = Math.min(headLength(mark) * look.scale * px, 0.7 * distance(...ends));
  return mesh(tube(...ends, (width * px) / 2, isRod ? 0 : head), { ...LIT, color });
}

const KINDS = { slab, area, surface, dots };

/** `shot` is the camera's, with the figure's `units`; `height` is the figure's, in px. */
export function tracesOf(marks, shot, height, look) {
  const px = 2 / height;
  const toCube = (point) =>
    minus(point, shot.centre).map((value, k) => (value / shot.units[k]) * shot.scale * px);
  const drop = marks.find(({ kind }) => kind === "slab")?.drop ?? [0, 0, -shot.units[2]];
  const down = unit(drop.map((value, k) => value / shot.units[k]));
  return marks.flatMap((mark) => {
    const place = (point) => plus(toCube(point), down, (SUNK_PX[mark.colour] ?? 0) * px);
    const kit = { place, px, look, color: look.colours[mark.colour] };
    return [(KINDS[mark.kind] ?? lines)(mark, kit)]
      .flat()
      .filter((trace) => trace.type !== "mesh3d" || trace.i.length)
      .map((trace) => ({ ...trace, name: mark.name, hoverinfo: "skip" }));
  });
}
