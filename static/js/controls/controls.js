// The controls of templates/ui.html, the alert's buttons, and the scripts that elements ask for.

import { delegate, element } from "../dom.js";
import { adjust, on, refresh, remember } from "../store/index.js";
import { answer, cancelUpload, store } from "../store/lab.js";

const SEND = { refresh, tick: adjust, page: remember };

function valueIn(control) {
  if (control.type === "checkbox")
    return control.checked ? (control.dataset.on ?? "1") : (control.dataset.off ?? "0");
  if ("log" in control.dataset) return (10 ** control.valueAsNumber).toPrecision(4);
  return control.value;
}

const submit = (control) => SEND[control.dataset.sends]({ [control.name]: valueIn(control) });
delegate("input", "[name][data-sends][type=range]", submit);
delegate("change", "[name][data-sends]:not([type=range])", submit);

// The server writes a button's changes for the lab that it rendered. If the lab has moved on by the
// time that they are due, the button's newer changes are used, so that two quick presses both count.
delegate("click", "[data-set]", ({ id, dataset: { set, sends } }) => {
  if (sends !== "refresh" || !id || id === "language") return SEND[sends](JSON.parse(set));
  refresh(() => (element(id)?.disabled ? null : JSON.parse(element(id)?.dataset.set ?? set)));
});
delegate("click", "[data-answer]", (button) => answer(JSON.parse(button.dataset.answer)));
delegate("click", "[data-dismiss]", (button) => button.closest("[role=alert]").remove());
delegate("click", "#cancel-upload", cancelUpload);

// A morph changes attributes, which a control that has been used no longer follows by itself.
let held = null;
delegate("pointerdown", "input[type=range]", (range) => {
  held = range;
});
addEventListener("pointerup", () => {
  held = null;
});

function showServerValues() {
  const app = element("app");
  for (const box of app.querySelectorAll("[type=checkbox]")) box.checked = box.defaultChecked;
  for (const select of app.querySelectorAll("select")) {
    const option = select.querySelector("option[selected]");
    if (option && select.dataset.sends !== "page") option.selected = true;
  }
  for (const input of app.querySelectorAll("input[data-sends]:not([type=checkbox])")) {
    if (input !== held && input !== document.activeElement) input.value = input.defaultValue;
  }
}

// That is done only once the last action has been rendered, or a control would flicker back.
on("action", () => store.idle() || showServerValues());

/** An element may name a script, which is started when the element is first shown. */
function startScripts(root) {
  for (const { dataset } of root.querySelectorAll("[data-module]")) import(`../${dataset.module}`);
}
document.addEventListener(
  "htmx:after:settle",
  ({ target }) => target.matches("#dialog, #dialog *, #alert") && startScripts(target),
);

on("render", ({ changes, before }) => {
  if (changes.dragging) return;
  if (before.payload.study) element("alert").replaceChildren();
  startScripts(document);
});
