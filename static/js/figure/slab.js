// The floor as a slab: its faces, which are the same in SVG and in WebGL, and places on it.

import { mix } from "./clip.js";
import { dot, minus, plus } from "./vectors.js";

/** How far an extension reaches past its point, as a share of the floor. */
const APRON = 0.08;

const channels = (colour) =>
  colour
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);
export const blend = (a, b, share) =>
  `rgb(${mix(channels(a), channels(b), share).map(Math.round).join()})`;

export const edgeColour = (mark, { colours }) => blend(colours[mark.colour], colours.muted, 0.5);

/** The four sides and then the top, each as {corners, colour}. */
export function facesOf(mark, { colours }) {
  const top = mark.p;
  const base = colours[mark.colour];
  const sides = top.map((corner, k) => {
    const next = top[(k + 1) % top.length];
    return {
      corners: [corner, next, plus(next, mark.drop), plus(corner, mark.drop)],
      colour: blend(base, blend(colours.fit, colours.muted, 0.5), k % 2 ? 0.48 : 0.3),
    };
  });
  return [...sides, { corners: top, colour: blend(base, colours.paper, 0.15) }];
}

/** The floor's first corner, and its edges from there to the right and to the front. */
export function edgesOf({ p: [start, right, , front] }) {
  return { start, edges: [right, front].map((end) => minus(end, start)) };
}

/** A point's place along each edge of the floor: from 0 to 1 if it lies on the piece drawn. */
export function placeOn(floor, point) {
  const { start, edges } = edgesOf(floor);
  return edges.map((edge) => dot(minus(point, start), edge) / dot(edge, edge));
}

/** Faint strips that carry the floor on to a point beyond its edge, which would else seem to float. */
export function extension(floor, point) {
  const { start, edges } = edgesOf(floor);
  const [across, deep] = placeOn(floor, point).map((share) => {
    const margin = Math.min(APRON, 2 * Math.max(0, -share, share - 1));
    return share < 0 ? [share - margin, 0] : share > 1 + 1e-9 ? [1, share + margin] : null;
  });
  const wide = [Math.min(0, across?.[0] ?? 0), Math.max(1, across?.[1] ?? 1)];
  const strip = ([a, b], [c, d]) => ({
    kind: "area",
    p: [
      [a, c],
      [b, c],
      [b, d],
      [a, d],
    ].map(([u, v]) => plus(plus(start, edges[0], u), edges[1], v)),
    colour: "fit",
    fill: floor.rank === 1 ? 0.2 : 0.07,
    name: "beyond",
  });
  return [across && strip(across, [0, 1]), deep && strip(wide, deep)].filter(Boolean);
}
