// The β sliders and their boxes. `beta` is the truth: a slider shows the nearest step to it.

import { delegate, glide } from "../dom.js";
import { adjust, refresh, remember } from "../store/lab.js";
import { on, param, state } from "../store/state.js";

const GLIDE_MS = 900;
let beta = [];
let ranges = [];
let boxes = [];
let stopGlide = () => {};

export const getBeta = () => [...beta];

/** Move to `next`. Under a pivot, the intercept's track moves along with what the slopes add. */
export function setBeta(next) {
  stopGlide();
  move(next);
}

function move(next) {
  const { pivot, means } = state.payload.sliders;
  if (pivot) slide(ranges[0], -means.reduce((sum, mean, j) => sum + mean * (next[j] - beta[j]), 0));
  const before = beta;
  beta = next;
  for (const j of beta.keys()) if (beta[j] !== before[j]) display(j);
  adjust({ beta: beta.join() });
}

const tidy = (value) => Number(value.toPrecision(14));

function slide(range, by) {
  if (by) [range.min, range.max] = [range.min, range.max].map((end) => tidy(Number(end) + by));
}

function display(j) {
  const [range, value] = [ranges[j], beta[j]];
  const steps = (end) => Math.ceil(Math.abs(value - end) / range.step) * range.step;
  if (value < range.min) range.min = tidy(range.min - steps(range.min));
  if (value > range.max) range.max = tidy(Number(range.max) + steps(range.max));
  range.value = value;
  const digits = Math.max(6, Math.ceil(Math.log10(Math.abs(value) / range.step + 1)) + 1);
  if (boxes[j].valueAsNumber !== value)
    boxes[j].value = Number(value.toPrecision(Math.min(digits, 17)));
}

function setOne(j, value, carry) {
  const { pivot, means } = state.payload.sliders;
  const next = beta.with(j, value);
  if (pivot && carry && j > 0) next[0] = tidy(beta[0] - means[j] * (value - beta[j]));
  setBeta(next);
}

delegate("input", "[type=range][data-beta]", (range) =>
  setOne(Number(range.dataset.beta), range.valueAsNumber, true),
);

// A typed value changes that coefficient alone, so that a whole β can be typed in any order.
delegate("input", "[data-exact]", ({ dataset, valueAsNumber }) => {
  if (Number.isFinite(valueAsNumber)) setOne(Number(dataset.exact), valueAsNumber, false);
});
delegate("change", "[data-exact]", async (box) => {
  if (!Number.isFinite(box.valueAsNumber)) return display(Number(box.dataset.exact));
  // Typing may have stretched a track; the server lays it out again around the answer.
  refresh();
});

export async function reveal() {
  if (param("reveal") !== "1") await refresh({ reveal: "1", beta: beta.join() });
  const [from, { best }] = [beta, state.payload.sliders];
  stopGlide();
  stopGlide = glide(GLIDE_MS, (share) => {
    move(share < 1 ? from.map((value, j) => value + share * (best[j] - value)) : [...best]);
    // Without a β of its own, a revealed lab stays on the best fit as the points change.
    if (share === 1) remember({ beta: null });
  });
}
delegate("click", "#reveal", reveal);

on("render", ({ before }) => {
  if (before.payload.study !== state.payload.study || param("reveal") !== "1") stopGlide();
  ranges = [...document.querySelectorAll("[type=range][data-beta]")];
  boxes = [...document.querySelectorAll("[data-exact]")];
  beta = param("beta")
    ? param("beta").replaceAll("−", "-").split(",").map(Number)
    : [...state.payload.sliders.beta];
  for (const j of beta.keys()) display(j);
});
