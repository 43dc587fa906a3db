// The teacher's homework page. htmx fetches the link and the marks; see its template.

import "./copy.js";
import { delegate, element } from "../dom.js";
import { keep, recall } from "../store/tab.js";

const codes = element("codes");
const boxes = [...document.querySelectorAll("[name=lessons]")];

// Neither a reload nor a change of language loses the pasted codes or the ticks.
const left = recall("homework");
keep("homework", () => ({
  codes: codes.value,
  lessons: boxes.filter((box) => box.checked).map((box) => box.value),
}));
htmx.process(document.body);
if (left) {
  codes.value = left.codes;
  for (const box of boxes) box.checked = left.lessons.includes(box.value);
  htmx.trigger(element("set"), "change");
}

// Marks are for the codes that they were made from.
delegate("input", "#codes", () => element("marks").replaceChildren());
// Each code begins with its student's ID, which a paste would leave scrolled out of sight.
delegate("click", "#mark-codes", () => codes.scrollTo(0, 0));

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx.target.id === "marks" || !document.querySelector("#set.htmx-request"))
    ctx.target.textContent = ctx.target.dataset.offline;
});
