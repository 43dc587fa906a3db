// "Copy as LaTeX", and snapping the sliders to β̂ so that the gradient can reach exactly zero.

import { delegate, readJson } from "../dom.js";
import { getBeta, on, setBeta, state } from "../store/index.js";

let numbers = readJson("moves").tex;
const part = (name) => document.getElementById(`equations-${name}`);

const source = () =>
  part("copy").dataset.latex.replace(/\\live\{([\w.]+)\}/g, (_, key) => numbers[key]);

/** The text is also shown, selected, for a page that may not use the clipboard. */
async function copy(box) {
  box.focus();
  box.setSelectionRange(0, box.value.length, "backward");
  // The older command needs no permission, so it also works over plain HTTP and in an iframe.
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return false;
  }
}

delegate("click", "#equations-copy", async () => {
  const [box, status] = [part("latex"), part("status")];
  Object.assign(box, { value: source(), hidden: false });
  status.textContent = status.dataset[(await copy(box)) ? "copied" : "selected"];
});

on("live", ({ tex }) => {
  numbers = tex;
  // What was copied no longer matches the page.
  if (part("latex")?.hidden === false && part("latex").value !== source()) {
    part("latex").hidden = true;
    part("status").textContent = "";
  }
});

// A slider moves in round steps, and β̂ usually lies between two of them. So when every slider is
// within half a step of β̂, β is set to β̂ itself.
const SLIDER = "[type=range][data-beta]";
delegate("change", SLIDER, () => {
  if (!part("gradient")) return;
  const { best, means, pivot } = state.payload.sliders;
  const misses = getBeta().map((value, j) => value - best[j]);
  // Under a pivot, the intercept's slider sets the line's height at the means.
  if (pivot) misses[0] += means.reduce((sum, mean, j) => sum + mean * misses[j], 0);
  const sliders = [...document.querySelectorAll(SLIDER)];
  if (sliders.every(({ step }, j) => Math.abs(misses[j]) <= step / 2)) setBeta([...best]);
});
