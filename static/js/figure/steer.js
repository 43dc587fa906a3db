// Turning and zooming a Space by mouse, touch, wheel and keyboard.

const DEGREES_PER_PX = 0.4;
const KEYS = {
  ArrowLeft: (space) => space.turnBy(-6, 0),
  ArrowRight: (space) => space.turnBy(6, 0),
  ArrowUp: (space) => space.turnBy(0, -6),
  ArrowDown: (space) => space.turnBy(0, 6),
  "+": (space) => space.zoomBy(1.2),
  "=": (space) => space.zoomBy(1.2),
  "-": (space) => space.zoomBy(1 / 1.2),
  Home: (space) => space.resetCamera(),
};

export function steer(space) {
  const { host } = space;
  const fingers = new Map();
  /** Whether a lone finger has yet to show, by moving sideways, that it does not mean to scroll. */
  let mayScroll = false;
  const spread = () => {
    const [a, b] = [...fingers.values()];
    return Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
  };

  // WebKit would select the page's text during a drag.
  space.listen("selectstart", (event) => event.preventDefault());
  // One finger may scroll the page up and down, but two belong to the figure.
  const pinch = (event) => event.touches.length > 1 && event.cancelable && event.preventDefault();
  for (const type of ["touchstart", "touchmove"]) space.listen(type, pinch, { passive: false });

  space.listen("pointerdown", (event) => {
    if (event.button) return;
    mayScroll = event.pointerType === "touch" && !fingers.size;
    host.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
  });
  space.listen("pointermove", ({ pointerId, clientX, clientY }) => {
    if (!fingers.has(pointerId)) return;
    const [x, y] = fingers.get(pointerId);
    if (mayScroll && Math.abs(clientX - x) <= Math.max(4, Math.abs(clientY - y))) return;
    mayScroll = false;
    const apart = fingers.size > 1 && spread();
    fingers.set(pointerId, [clientX, clientY]);
    if (apart) space.zoomBy(spread() / apart);
    else space.turnBy((clientX - x) * DEGREES_PER_PX, (clientY - y) * DEGREES_PER_PX);
  });
  for (const type of ["pointerup", "pointercancel"])
    space.listen(type, ({ pointerId }) => fingers.delete(pointerId));
  space.listen("dblclick", () => space.resetCamera());

  // A plain wheel scrolls whatever can scroll: the page around an iframe, or a long panel.
  const zoom = (event) => {
    const body = host.closest(".body");
    const scrolls =
      host.closest("[data-chrome=bare]") || !body || body.scrollHeight > body.clientHeight + 1;
    if (scrolls && !event.ctrlKey) return;
    event.preventDefault();
    space.zoomBy(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 500));
  };
  space.listen("wheel", zoom, { passive: false });

  space.listen("keydown", (event) => {
    if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key](space);
  });
}
