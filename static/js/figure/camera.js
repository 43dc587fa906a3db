// An orthographic camera. A shot is {azimuth, elevation, centre, scale}: scale is px per unit.

import { mix } from "./clip.js";
import { clamp, dot } from "./vectors.js";

const MARGINS = [26, 24];
/** A floor's corners carry no labels, so they may come closer to the frame. */
const FLOOR_MARGINS = [8, 26];

export const anglesOf = ([x, y, z]) => ({
  azimuth: Math.atan2(y, x),
  elevation: Math.atan2(z, Math.hypot(x, y)),
});

/** The unit vectors toward the viewer, to the right of the screen, and up it. */
export function axesOf({ azimuth, elevation }) {
  const [ca, sa, ce, se] = [
    Math.cos(azimuth),
    Math.sin(azimuth),
    Math.cos(elevation),
    Math.sin(elevation),
  ];
  return { eye: [ca * ce, sa * ce, se], right: [-sa, ca, 0], up: [-ca * se, -sa * se, ce] };
}

/** Where `points` lie along the screen's right, its up and the line of sight, seen from `centre`. */
function spansOf(points, centre, angles, units) {
  const { right, up, eye } = axesOf(angles);
  const offsets = points.map((point) => point.map((value, k) => (value - centre[k]) / units[k]));
  return [right, up, eye].map((axis) => {
    const along = offsets.map((offset) => dot(offset, axis));
    const [low, high] = [Math.min(...along), Math.max(...along)];
    return { axis, middle: (low + high) / 2, length: high - low };
  });
}

const moved = (centre, spans, shifts, units) =>
  centre.map(
    (value, k) =>
      value + units[k] * shifts.reduce((sum, shift, i) => sum + spans[i].axis[k] * shift, 0),
  );

const roomIn = (size, margins, typeScale) =>
  size.map((px, k) => Math.max(px / 2, px - 2 * margins[k] * typeScale));

/** The closest shot from the camera's direction that holds its points. */
function shoot({ eye, fit, keep }, units, size, typeScale) {
  const angles = anglesOf(eye);
  const spans = spansOf(fit, fit[0], angles, units);
  const least = 0.05 * Math.max(...spans.map(({ length }) => length)) || 1;
  const room = roomIn(size, keep?.length ? FLOOR_MARGINS : MARGINS, typeScale);
  const scale = Math.min(...room.map((px, k) => px / Math.max(spans[k].length, least)));
  const middles = spans.map(({ middle }) => middle);
  return { ...angles, centre: moved(fit[0], spans, middles, units), scale };
}

/** The first of `cameras` that draws what it needs large enough, or else the last. To do so, a
 * camera may move closer as long as its `keep` points stay in view. */
export function choose(cameras, units, size, typeScale) {
  for (const [index, camera] of cameras.entries()) {
    const { detail, keep = [], cut = [], needs: [length, px] = [0, 0] } = camera;
    const shot = { ...shoot(camera, units, size, typeScale), detail, keep, cut };
    const isLast = index === cameras.length - 1;
    if (length * shot.scale >= px || (isLast && !keep.length)) return shot;
    const closer = { ...shot, scale: px / length };
    if (keep.length && keeping(closer, 1, units, size, typeScale).scale === closer.scale)
      return closer;
    // In a very small figure, the last camera gives up all but its first two points.
    if (isLast) return { ...closer, keep: keep.slice(0, 2) };
  }
}

/** `shot`, moved and drawn back as little as will keep its `keep` points in view, then zoomed. */
export function keeping(shot, zoom, units, size, typeScale) {
  if (!shot.keep.length) return { ...shot, scale: shot.scale * zoom };
  const spans = spansOf(shot.keep, shot.centre, shot, units);
  const room = roomIn(size, MARGINS, typeScale);
  const scale = Math.min(shot.scale, ...room.map((px, k) => px / spans[k].length));
  const shifts = room.map((px, k) => {
    const spare = Math.max(0, px / scale - spans[k].length) / 2;
    return spans[k].middle - clamp(spans[k].middle, [-spare, spare]);
  });
  const centre = moved(shot.centre, spans, shifts, units);
  const focus = mix(shot.keep[0], shot.keep[1], 0.5);
  return { ...shot, centre: mix(focus, centre, Math.min(1, zoom ** -2)), scale: scale * zoom };
}

export function projector(shot, units, [width, height]) {
  const { right, up } = axesOf(shot);
  return (point) => {
    const offset = point.map((value, k) => ((value - shot.centre[k]) / units[k]) * shot.scale);
    return [width / 2 + dot(offset, right), height / 2 - dot(offset, up)];
  };
}

/** A share of the way between two shots. The centre moves in step with the width of the view. */
export function between(from, to, share) {
  const scale = from.scale * (to.scale / from.scale) ** share;
  const widths = 1 / to.scale - 1 / from.scale;
  const gone = Math.abs(widths * to.scale) < 1e-6 ? share : (1 / scale - 1 / from.scale) / widths;
  const turn = Math.atan2(Math.sin(to.azimuth - from.azimuth), Math.cos(to.azimuth - from.azimuth));
  return {
    azimuth: from.azimuth + share * turn,
    elevation: from.elevation + share * (to.elevation - from.elevation),
    centre: from.centre.map((value, k) => value + gone * (to.centre[k] - value)),
    scale,
  };
}
