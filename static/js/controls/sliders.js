// The β sliders and their boxes. The store's β is exact, and a slider shows the nearest step to it.

import { delegate } from "../dom.js";
import { slideTo } from "../store/beta.js";
import { getBeta, on, refresh, reveal, setBeta, state } from "../store/index.js";

let [ranges, boxes] = [[], []];
/** The β that the controls show, by which only those that have changed are touched. */
let displayed = [];
/** The box that is being typed in. Nothing else writes to it, since "-" or "1.0" is not yet whole. */
let typing = null;

const tidy = (value) => Number(value.toPrecision(14));

function display(j, value) {
  const range = ranges[j];
  const steps = (end) => Math.ceil(Math.abs(value - end) / range.step) * range.step;
  if (value < range.min) range.min = tidy(range.min - steps(range.min));
  if (value > range.max) range.max = tidy(Number(range.max) + steps(range.max));
  range.value = value;
  const digits = Math.max(6, Math.ceil(Math.log10(Math.abs(value) / range.step + 1)) + 1);
  if (boxes[j] !== typing && boxes[j].valueAsNumber !== value)
    boxes[j].value = Number(value.toPrecision(Math.min(digits, 17)));
}

function follow() {
  const [beta, { pivot, means }] = [getBeta(), state.payload.sliders];
  // Under a pivot, the intercept's track moves along with what the slopes add.
  const added = displayed.reduce((sum, old, j) => sum + means[j] * (beta[j] - old), 0);
  if (pivot && added) {
    const [track] = ranges;
    [track.min, track.max] = [track.min, track.max].map((end) => tidy(Number(end) - added));
  }
  for (const [j, value] of beta.entries()) if (value !== displayed[j]) display(j, value);
  displayed = beta;
}
on("change", follow);

on("render", ({ changes }) => {
  if (changes.dragging) return;
  ranges = [...document.querySelectorAll("[type=range][data-beta]")];
  boxes = [...document.querySelectorAll("[data-exact]")];
  displayed = [];
  follow();
  // A new table or model has a β of its own, to which the number that is being typed is added.
  const [j, beta] = [boxes.indexOf(typing), getBeta()];
  if (j < 0 || !Number.isFinite(typing.valueAsNumber) || typing.valueAsNumber === beta[j]) return;
  beta[j] = typing.valueAsNumber;
  queueMicrotask(() => setBeta(beta));
});

function setOne(j, value, carriesIntercept) {
  const [beta, { pivot, means }] = [getBeta(), state.payload.sliders];
  if (pivot && carriesIntercept && j > 0) beta[0] = tidy(beta[0] - means[j] * (value - beta[j]));
  beta[j] = value;
  slideTo(beta);
}

// These hear the event on its way down, so that β is in the store when the form sends it.
const FIRST = { capture: true };
const slide = ({ dataset, valueAsNumber }) => setOne(Number(dataset.beta), valueAsNumber, true);
delegate("input", "[type=range][data-beta]", slide, FIRST);

// A typed value changes that coefficient alone, so that a whole β can be typed in any order.
function type(box) {
  typing = box;
  if (Number.isFinite(box.valueAsNumber))
    setOne(Number(box.dataset.exact), box.valueAsNumber, false);
}
delegate("input", "[data-exact]", type, FIRST);
delegate("focusout", "[data-exact]", () => {
  typing = null;
});

delegate("change", "[data-exact]", ({ dataset: { exact }, valueAsNumber }) => {
  typing = null;
  if (!Number.isFinite(valueAsNumber)) return display(Number(exact), getBeta()[exact]);
  // Typing may have stretched a track; the server lays it out again around the answer.
  refresh();
});
delegate("submit", "#sliders", (_, event) => event.preventDefault());
delegate("click", "#reveal", reveal);
