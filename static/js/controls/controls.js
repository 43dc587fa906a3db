// The controls of templates/ui.html and the view pickers.

import { delegate } from "../dom.js";
import { adjust, answer, refresh, remember } from "../store/lab.js";
import { on, param } from "../store/state.js";
import { prepare } from "./formulas.js";

const SEND = { refresh, tick: adjust, page: remember };
const panels = () => [...document.querySelectorAll("[data-view]")];

function valueIn(control) {
  if (control.type === "checkbox") return control.checked ? "1" : "0";
  if ("log" in control.dataset) return (10 ** control.valueAsNumber).toPrecision(4);
  return control.value;
}

const submit = (control) => SEND[control.dataset.sends]({ [control.name]: valueIn(control) });
delegate("input", "[name][data-sends][type=range]", submit);
delegate("change", "[name][data-sends]:not([type=range])", submit);
delegate("click", "[data-set]", (button) =>
  SEND[button.dataset.sends](JSON.parse(button.dataset.set)),
);
delegate("click", "[data-answer]", (button) => answer(JSON.parse(button.dataset.answer)));
delegate("click", "[data-dismiss]", () => document.getElementById("alert").replaceChildren());

// A morph changes attributes, which a control that has been used no longer follows by itself.
let held = null;
delegate("pointerdown", "input[type=range]", (range) => {
  held = range;
});
addEventListener("pointerup", () => {
  held = null;
});

function showServerValues() {
  const app = document.getElementById("app");
  for (const box of app.querySelectorAll("[type=checkbox]")) box.checked = box.defaultChecked;
  for (const option of app.querySelectorAll("option[selected]")) option.selected = true;
  for (const input of app.querySelectorAll("input[data-sends]:not([type=checkbox])")) {
    if (input !== held && input !== document.activeElement) input.value = input.defaultValue;
  }
}
on("render", showServerValues);
on("refused", showServerValues);

// On a narrow screen one panel is in front.
let front = null;
function bringForward(index) {
  front = index;
  const chosen = Math.min(index ?? 1, panels().length - 1);
  for (const [i, panel] of panels().entries()) {
    panel.toggleAttribute("data-kept-front", i === chosen);
    document.querySelector(`[data-front="${i}"]`)?.setAttribute("aria-pressed", i === chosen);
  }
}
delegate("click", "[data-front]", (button) => bringForward(Number(button.dataset.front)));

// Most other views have formulas.
delegate("focusin", "[data-slot]", prepare);
delegate("change", "[data-slot]", async ({ value, dataset: { slot } }) => {
  const view = panels().map((panel) => panel.dataset.view);
  if (view.includes(value)) view[view.indexOf(value)] = view[slot];
  view[slot] = value;
  await refresh({ view });
  document.querySelector(`[data-slot="${slot}"]`)?.focus();
});

on("render", () => {
  bringForward(front);
  // Setting it, even to what it is, would restyle the whole page.
  const root = document.documentElement;
  if (root.lang !== param("lang")) root.lang = param("lang");
});

// An element may name a script, which is loaded when the element is first shown.
on("render", () => {
  for (const { dataset } of document.querySelectorAll("[data-module]"))
    import(`../${dataset.module}`);
});
