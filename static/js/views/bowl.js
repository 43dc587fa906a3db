// Moving β on the bowl's contours by pointer or keyboard, and the trail that it leaves.

import { delegate, readJson } from "../dom.js";
import { figures } from "../figure/figures.js";
import { getBeta, on, refresh, setBeta, state } from "../store/index.js";

const CONTOURS = "#bowl-contours";
const LONGEST_TRAIL = 300;
const STEPS_PER_KEY = 10;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** The plane that is drawn: {pair, held, directions, steps}, or null without a bowl. */
let handle = null;
let trails = new Map();
let drawnFor;
let downhill;

const theta = () => handle.pair.map((j) => getBeta()[j]);

/** Set the two coefficients. The others stay, or go where the server's `directions` carry them. */
function moveTo(target) {
  const { pair, held, directions } = handle;
  const from = held ? getBeta() : state.payload.sliders.best;
  const [a, b] = pair.map((j, k) => target[k] - from[j]);
  const beta = from.map((value, j) => value + directions[j][0] * a + directions[j][1] * b);
  setBeta(beta.with(pair[0], target[0]).with(pair[1], target[1]));
}

const snap = (value, step) => Number((Math.round(value / step) * step).toPrecision(15));

function follow(host, event) {
  const figure = figures.get(host.id);
  const [x, y] = figure.locate(event);
  const inside = x >= 0 && y >= 0 && x <= host.clientWidth && y <= host.clientHeight;
  if (figure.pen && inside)
    moveTo(figure.toData(event).map((value, k) => snap(value, handle.steps[k])));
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
  for (const name of ["bowl-contours", "bowl-surface"]) figures.get(name)?.sketch([]);
});

/** Once a slider or a key is let go, a β or a bottom that has left the picture is framed again. */
function reframe() {
  const figure = figures.get("bowl-contours") ?? figures.get("bowl-surface");
  if (!figure?.pen) return;
  const [low, high] = figure.pen.frame;
  const lost = figure.live
    .filter(({ kind, name }) => kind === "dots" && (name === "beta" || name === "bottom"))
    .some(({ p }) => figure.pen.toScreen(p[0]).some((px, k) => px < low[k] || px > high[k]));
  if (lost) refresh();
}
delegate("pointerup", "[type=range][data-beta]", reframe);
delegate("keyup", `[type=range][data-beta], ${CONTOURS}`, reframe);

function setUp() {
  const given = document.getElementById("bowl")?.dataset.handle;
  handle = given ? JSON.parse(given) : null;
  const plane = handle && [state.payload.study, handle.pair].join();
  if (plane !== drawnFor) trails = new Map();
  drawnFor = plane;
}

function extendTrails({ marks }) {
  downhill = marks.bowl?.[0].values;
  for (const name of ["bowl-contours", "bowl-surface"]) {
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
