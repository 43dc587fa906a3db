// Drawing samples: one at a time by ticks, or a long run in strides that show its progress.

import { delegate, glide } from "../dom.js";
import { figures } from "../figure/figures.js";
import { adjust, getBeta, on, param, refresh, remember } from "../store/index.js";

const GLIDE_MS = 280;
const SLOWEST_MS = 900;
const FASTEST_MS = 90;
const PROGRESS_AFTER_MS = 300;
const byId = (name) => document.getElementById(`sampling-${name}`);
const setting = (name) => Number(byId("player")?.dataset[name]);

/** A short run's samples are live marks, so a tick can add one. A long run needs a refresh. */
const stepping = () => setting("reps") <= setting("steps");
/** How many samples have been drawn. */
const drawn = () => (stepping() ? Number(param("reps")) : setting("reps"));

/** The long run or the playback that is under way. Starting another ends it. */
let job = null;

function start(next) {
  job = next;
  showJob();
  return next;
}

function showJob() {
  if (!byId("player")) {
    job = null;
    return;
  }
  byId("play").setAttribute("aria-pressed", job !== null);
  const hidden = !(job?.target && performance.now() - job.began > PROGRESS_AFTER_MS);
  Object.assign(byId("progress"), { hidden, max: job?.target ?? 1, value: setting("reps") });
}
on("render", showJob);
on("refused", () => start(null));

function step() {
  return drawn() < setting("steps") ? adjust({ reps: drawn() + 1 }) : refresh({ reps: 1 });
}

async function play() {
  const mine = start({});
  while (job === mine) {
    await step();
    if (drawn() >= setting("steps")) break;
    const pause = Math.max(FASTEST_MS, SLOWEST_MS * 0.88 ** drawn());
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  if (job === mine) start(null);
}

/** The same seed gives the same first samples, so each stride carries on from the last. */
async function growTo(target, from) {
  const mine = start({ target, began: performance.now() });
  for (let reps = from; job === mine; ) {
    reps = Math.min(target, reps + setting("stride"));
    await refresh({ reps });
    if (job === mine && (reps === target || setting("reps") < reps)) start(null);
  }
}

delegate("click", "#sampling-step", () => {
  start(null);
  step();
});
delegate("click", "#sampling-play", () => (job ? start(null) : play()));
delegate("click", "[data-sampling-target]", ({ dataset }) =>
  growTo(Number(dataset.samplingTarget), drawn()),
);
delegate("click", "#sampling-mine", () => refresh(() => ({ truth: getBeta().join() })));
delegate("input", "#sampling-size", ({ valueAsNumber }) =>
  refresh({ n: Number(Math.round(10 ** valueAsNumber).toPrecision(2)) }),
);

// Changing a switch or the tab starts a long run again, so that run is also asked for in strides.
function restart() {
  const target = job?.target ?? setting("reps");
  if (target <= setting("stride")) return;
  remember({ reps: setting("stride") });
  setTimeout(() => growTo(target, 0));
}
const early = { capture: true };
delegate("click", "#body-sampling [data-set]:not(#sampling-setup)", restart, early);
delegate("change", "#body-sampling :is(select, [type=text])[data-sends=refresh]", restart, early);

// The newest sample glides from where the one before it was.
const before = new Map();
let stopGlide = () => {};

function between(from, to, share) {
  const p = to.p.map((point, i) =>
    point.map((value, k) => value + (1 - share) * ((from.p[i]?.[k] ?? value) - value)),
  );
  return { ...to, p };
}

on("render", () => {
  stopGlide();
  before.clear();
});

on("live", ({ marks }) => {
  stopGlide();
  const moves = [];
  for (const [name, now] of Object.entries(marks)) {
    if (!name.startsWith("sampling-")) continue;
    const [from, to] = [before.get(name), now.filter(({ glides }) => glides)];
    before.set(name, to);
    if (from?.length !== to.length || JSON.stringify(from) === JSON.stringify(to)) continue;
    const at = (share) =>
      now.map((mark) => (mark.glides ? between(from[to.indexOf(mark)], mark, share) : mark));
    moves.push((share) => figures.get(name)?.move(at(share)));
  }
  const move = (share) => {
    for (const one of moves) one(share);
  };
  if (!moves.length) return;
  move(0);
  stopGlide = glide(job && drawn() > 10 ? FASTEST_MS : GLIDE_MS, move);
});

for (const [name, { live }] of figures)
  before.set(
    name,
    live.filter(({ glides }) => glides),
  );
