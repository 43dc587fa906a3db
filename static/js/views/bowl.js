// Moving β on the bowl's contours by pointer or keyboard, and the trail that it leaves.

import { delegate, readJson } from "../dom.js";
import { figures } from "../figure/figures.js";
import { getBeta, on, refresh, setBeta, state } from "../store/index.js";

const CONTOURS = "#bowl-contours";
const LONGEST_TRAIL = 300;
const SNAP_PX = 9;
const REFRAME_AFTER_MS = 350;
const FIGURES = ["bowl-contours", "bowl-surface"];
const STEPS_PER_KEY = 10;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** The plane that is drawn: {pair, held, directions, steps, valley}, or null without a bowl. */
let handle = null;
/** By figure, the points that β has passed through. */
let trails = new Map();
/** The fit and the pair of coefficients to which the trails belong. */
let drawnFor;
/** From the latest tick: where the Downhill button leads, and the bowl's lowest point. */
let downhill;
let bottom;

const theta = () => handle.pair.map((j) => getBeta()[j]);

/** Set the two coefficients. The others stay, or go where the server's `directions` carry them. */
function moveTo(target) {
  const { pair, held, directions } = handle;
  const from = held ? getBeta() : state.payload.sliders.best;
  const [a, b] = pair.map((j, k) => target[k] - from[j]);
  const beta = from.map((value, j) => value + directions[j][0] * a + directions[j][1] * b);
  [beta[pair[0]], beta[pair[1]]] = target;
  setBeta(beta);
}

const snap = (value, step) => Number((Math.round(value / step) * step).toPrecision(15));

/** The two coefficients under the pointer. It snaps to the bottom and to the floor of a narrow
 * valley, which can be far smaller than a pixel. */
function aimedAt(figure, event) {
  const [x, y] = figure.locate(event);
  const [x0, y0] = figure.pen.toScreen(bottom);
  if (Math.hypot(x - x0, y - y0) <= SNAP_PX) return bottom;
  if (handle.valley) {
    const along = (share) => bottom.map((value, k) => value + share * handle.valley[k]);
    const [x1, y1] = figure.pen.toScreen(along(1));
    const share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
    const [u, v] = figure.pen.toScreen(along(share));
    if (Math.hypot(x - u, y - v) <= SNAP_PX) return along(share);
  }
  return figure.toData(event).map((value, k) => snap(value, handle.steps[k]));
}

function follow(host, event) {
  const figure = figures.get(host.id);
  const [x, y] = figure.locate(event);
  const inside = x >= 0 && y >= 0 && x <= host.clientWidth && y <= host.clientHeight;
  if (figure.pen && inside) moveTo(aimedAt(figure, event));
}

delegate("pointerdown", CONTOURS, (host, event) => {
  if (event.button) return;
  host.setPointerCapture(event.pointerId);
  follow(host, event);
});
delegate("pointermove", CONTOURS, (host, event) => {
  if (host.hasPointerCapture(event.pointerId)) follow(host, event);
});

delegate("keydown", CONTOURS, (_, event) => {
  const arrow = ARROWS[event.key];
  if (!arrow || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const count = event.shiftKey ? 1 : STEPS_PER_KEY;
  const moved = (value, k) => snap(value + arrow[k] * count * handle.steps[k], handle.steps[k]);
  moveTo(theta().map((value, k) => (arrow[k] ? moved(value, k) : value)));
});

delegate("click", "#bowl-downhill", () => downhill?.every(Number.isFinite) && moveTo(downhill));
delegate("click", "#bowl-clear", () => {
  trails = new Map();
  for (const name of FIGURES) figures.get(name)?.sketch([]);
});

/** Whether β or the bottom is drawn outside the figure's frame. */
function isOutOfFrame(figure) {
  if (!figure?.pen) return false;
  const [low, high] = figure.pen.frame;
  return figure.live
    .filter(({ kind, name }) => kind === "dots" && (name === "beta" || name === "bottom"))
    .some(({ p }) =>
      figure.pen
        .toScreen(p[0])
        .slice(0, 2)
        .some((px, k) => px < low[k] || px > high[k]),
    );
}

// However β was moved, once it rests outside a picture the server frames that picture again.
let resting;
let framedFor;
function reframeSoon() {
  clearTimeout(resting);
  resting = setTimeout(() => {
    if (document.querySelector("#app :active")) return reframeSoon();
    const beta = getBeta().join();
    if (!handle || beta === framedFor || !FIGURES.some((name) => isOutOfFrame(figures.get(name))))
      return;
    framedFor = beta;
    refresh();
  }, REFRAME_AFTER_MS);
}
on("live", reframeSoon);

function setUp() {
  const given = document.getElementById("bowl")?.dataset.handle;
  handle = given ? JSON.parse(given) : null;
  const plane = handle && [state.payload.study, handle.pair].join();
  if (plane !== drawnFor) trails = new Map();
  drawnFor = plane;
  framedFor = getBeta().join();
}

function extendTrails({ marks }) {
  [downhill, bottom] = (marks.bowl ?? []).map(({ values }) => values);
  for (const name of FIGURES) {
    const point = marks[name]?.find((mark) => mark.name === "beta").p[0];
    if (!point) continue;
    const trail = (trails.get(name) ?? []).slice(1 - LONGEST_TRAIL);
    if (trail.at(-1)?.join() !== point.join()) trail.push(point);
    trails.set(name, trail);
    const line = { kind: "line", p: trail, colour: "trial", width: 2, alpha: 0.4, name: "trail" };
    figures.get(name)?.sketch(trail.length > 1 ? [line] : []);
  }
}

on("render", setUp);
on("live", extendTrails);
setUp();
extendTrails(readJson("moves"));
