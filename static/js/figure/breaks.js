// In a close-up the origin is far away, so the vectors that start there are broken off, with the
// two slashes that mark a broken axis.

import { mix } from "./clip.js";
import { path } from "./svg.js";
import { dot, minus, plus, unit } from "./vectors.js";

const isOrigin = (point) => Array.isArray(point) && point.every((value) => value === 0);

/** A list with the part of `mark` that lies beyond `cut`; see `Camera.cut` in drawing/figure.py. */
export function breakOff(mark, [on, within]) {
  const reversed = mark.kind === "line" && isOrigin(mark.p.at(-1));
  const points = reversed ? [...mark.p].reverse() : mark.p;
  if (!["line", "arrow", "area", "dots"].includes(mark.kind) || !isOrigin(points[0])) return [mark];
  if (mark.kind === "dots") return points.length > 1 ? [mark] : [];
  const depth = (point) => dot(minus(point, on), minus(within, on));
  const crossing = (inner, outer) =>
    mix(inner, outer, depth(inner) / (depth(inner) - depth(outer)));
  const first = points.findIndex((point) => depth(point) > 0);
  if (first < 1) return [];
  const p = [crossing(points[first], points[first - 1]), ...points.slice(first)];
  if (mark.kind !== "area") return [{ ...mark, p, broken: true }];
  return [{ ...mark, p: depth(p.at(-1)) > 0 ? [...p, crossing(p.at(-1), points[0])] : p }];
}

/** The slashes at the start of a broken stroke, and the dots in which it trails off. */
export function breakShapes([tail, next], stroke, width, scale) {
  const back = unit(minus(tail, next));
  const at = (px) => plus(tail, back, px * scale);
  const slant = plus([back[1], -back[0]], back, 0.45);
  const slash = (px) => [-7, 7].map((end) => plus(at(px), slant, end * scale));
  const fading = [0.6, 0.35, 0.15].map((opacity, k) => ({
    d: path([[at(7 + 9 * k), at(13 + 9 * k)]]),
    "stroke-width": width * scale,
    "stroke-opacity": opacity,
  }));
  const slashes = { d: path([slash(0), slash(6)]), "stroke-width": 1.6 * scale };
  return [...fading, slashes].map((shape) => ({ ...shape, stroke, fill: "none" }));
}
