// Dragging a point over a Space's floor, by mouse, touch or keys. This only finds the place on the
// floor under the pointer. The point itself moves when its next mark arrives.

import { edgesOf, placeOn } from "./slab.js";
import { clamp, distance, dot, minus, plus } from "./vectors.js";

const REACH_PX = { mouse: 14, other: 26 };
const SNAP_PX = { mouse: 8, other: 12 };
/** A step is longer than the snap, so one press leaves it, and short enough never to pass over it. */
const KEY_PX = 10;
const KEYS_REST_MS = 500;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How far along each of the floor's two edges a shift on the screen leads. Where the floor is a
 * rail, or is seen nearly edge-on, the point moves only along the edge that looks longer. */
function sharesOf(shift, [u, v], isRail) {
  const area = u[0] * v[1] - u[1] * v[0];
  if (!isRail && Math.abs(area) > 0.02 * (dot(u, u) + dot(v, v)))
    return [shift[0] * v[1] - shift[1] * v[0], shift[1] * u[0] - shift[0] * u[1]].map(
      (part) => part / area,
    );
  if (isRail || dot(u, u) >= dot(v, v)) return [dot(shift, u) / (dot(u, u) || 1), 0];
  return [0, dot(shift, v) / dot(v, v)];
}

/** The point of the floor that lies `shift` px from `from` on screen. It stops at the floor's edge,
 * unless `from` was beyond that already. */
function slide(from, shift, floor, toScreen) {
  const { start, edges } = edgesOf(floor);
  const seen = edges.map((edge) => minus(toScreen(plus(start, edge)), toScreen(start)));
  return sharesOf(shift, seen, floor.rank === 1).reduce((point, share, k) => {
    const now = placeOn(floor, from)[k];
    return plus(point, edges[k], clamp(share, [Math.min(0, -now), Math.max(0, 1 - now)]));
  }, from);
}

/** Let the live mark that has a `handle` be dragged. It snaps to the anchor named `snapsTo`.
 * `moved(point, from)` is called with the place wanted and the place where the drag began. */
export function makeDraggable(space, { snapsTo, moved, released }) {
  const { host } = space;
  /** {from, shift}, with the `pointer` and where it was `pressed` unless the keys are in use. */
  let drag = null;
  let resting;
  const position = () => space.pen && space.floor && space.handle?.p[0];
  const kindOf = ({ pointerType }) => (pointerType === "mouse" ? "mouse" : "other");
  const isNear = (event) =>
    position() &&
    distance(space.pen.toScreen(position()), space.locate(event)) <=
      REACH_PX[kindOf(event)] * space.look.scale;

  function follow(snapPx) {
    if (!position()) return;
    const { toScreen } = space.pen;
    const point = slide(drag.from, drag.shift, space.floor, toScreen);
    const target = space.spec.marks.find((mark) => mark.point === snapsTo)?.p[0];
    const snaps = target && distance(toScreen(point), toScreen(target)) <= snapPx;
    moved(snaps ? target : point, drag.from);
    return minus(toScreen(point), toScreen(drag.from));
  }

  function end() {
    clearTimeout(resting);
    if (drag) released();
    drag = null;
  }

  // These listeners come before those that turn the scene, and keep its events from them.
  const first = { capture: true, passive: false };
  const listen = (type, listener) => space.listen(type, listener, first);
  // A finger on the handle must not scroll the page.
  listen("touchstart", (event) => isNear(event.touches[0]) && event.preventDefault());
  listen("pointerdown", (event) => {
    if (event.button || drag?.pressed || !isNear(event)) return;
    event.stopImmediatePropagation();
    end();
    host.setPointerCapture(event.pointerId);
    drag = { from: position(), pointer: event.pointerId, pressed: space.locate(event) };
  });
  listen("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    drag.shift = minus(space.locate(event), drag.pressed);
    follow(SNAP_PX[kindOf(event)]);
  });
  for (const type of ["pointerup", "pointercancel"])
    listen(type, ({ pointerId }) => drag?.pointer === pointerId && end());

  // Presses that follow one another are one drag, so that none is lost while a reply is awaited.
  listen("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (event.target === host || !ARROWS[event.key] || !isPlain || !position() || drag?.pressed)
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
    drag ??= { from: position(), shift: [0, 0] };
    drag.shift = plus(drag.shift, ARROWS[event.key], event.shiftKey ? 1 : KEY_PX);
    drag.shift = follow(event.shiftKey ? 0.75 : SNAP_PX.mouse);
    clearTimeout(resting);
    resting = setTimeout(end, KEYS_REST_MS);
  });
  listen("focusout", () => drag?.pressed || end());
  space.ended.signal.addEventListener("abort", end);
  // A screen reader does not look inside an image for something to operate.
  host.setAttribute("role", "group");
}
