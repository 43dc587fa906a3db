// The floor as a slab: its faces and their colours, which are the same in SVG and in WebGL.

import { mix } from "./clip.js";
import { plus } from "./vectors.js";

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
