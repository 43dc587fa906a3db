// Dragging the scatter's line. The server turns where it is held, and how far it has risen, into β.

import { figures } from "../figure/figures.js";
import { pointsOf } from "../figure/marks.js";
import { grab, letGo } from "../store/index.js";

const KEY_STEP_PX = 6;
/** Presses that follow one another more closely than this add up to one drag. */
const KEY_PAUSE_MS = 600;

const cloud = () => figures.get("cloud");
const canGrab = () => cloud()?.pen && document.querySelector("#points[data-grab]");
const lines = () =>
  cloud()
    .live.filter(({ name }) => name === "line")
    .map(({ p }) => pointsOf(p, cloud().pen.series));

/** How far a place is from a line that runs from left to right, in px. */
function distance([x, y], corners) {
  const after = corners.findIndex(([across]) => across > x);
  if (after < 1) return Infinity;
  const [[x0, y0], [x1, y1]] = [corners[after - 1], corners[after]];
  const slope = (y1 - y0) / (x1 - x0);
  return Math.abs(y0 + slope * (x - x0) - y) / Math.hypot(1, slope) || 0;
}

/** The nearest line within `reach` px of a pointer, as its index and its gap in px, or null. */
export function lineAt(event, reach) {
  if (!canGrab()) return null;
  const defined = (corner) => corner.every(Number.isFinite);
  const gaps = lines().map((line) =>
    distance(cloud().locate(event), line.filter(defined).map(cloud().pen.toScreen)),
  );
  const gap = Math.min(...gaps);
  return gap <= reach ? { index: gaps.indexOf(gap), gap } : null;
}

/** Take hold of a line. Returns the function that follows the pointer from then on. */
export function holdLine(index, event) {
  const [x, y] = cloud().toData(event);
  return (later) => grab("scatter", [index, x, cloud().toData(later)[1] - y]);
}

let [lift, turn, pause] = [0, 0, null];

/** Up and down raise the first line; left and right turn it. Says whether there is such a line. */
export function nudgeLine([right, up], times) {
  if (!canGrab()) return false;
  const step = (times * KEY_STEP_PX) / Math.abs(cloud().scales[1]);
  [lift, turn] = [lift + up * step, turn - right * step];
  const [start, end] = [0, -1].map((k) => lines()[0].at(k)[0]);
  const [a, b] = [0.15, 0.85].map((share) => start + share * (end - start));
  grab("scatter", [0, a, lift - turn, b, lift + turn]);
  clearTimeout(pause);
  pause = setTimeout(() => {
    [lift, turn] = [0, 0];
    letGo();
  }, KEY_PAUSE_MS);
  return true;
}
