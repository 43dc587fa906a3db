// The line that a phone drags. Its state is the form's heights; the server turns those into β.

import { delegate } from "../dom.js";
import { pictures } from "./pictures.js";

const heights = () => [...document.querySelectorAll(".height input")];
const handles = () => heights().map((input) => [Number(input.dataset.x), input.valueAsNumber]);
let grip = null;

export function drawLine() {
  const [chart, held] = [pictures.get("own"), handles()];
  if (!held.length) return;
  // With one handle, the line turns about the origin.
  const [a, b] = held.length === 1 ? [[0, 0], held[0]] : held;
  const beyond = (from, to) => to.map((value, k) => 2 * value - from[k]);
  chart.move([
    { kind: "line", p: [beyond(b, a), beyond(a, b)], colour: "trial", width: 3, name: "line" },
    ...held.map((p) => ({ kind: "dots", p: [p], colour: "trial", size: 11, name: "handle" })),
  ]);
}

// A finger moves the end on its side, or the whole line from the middle, and need not cover it.
delegate("pointerdown", "#own", (host, event) => {
  if (!heights().length || grip || event.button) return;
  const chart = pictures.get("own");
  const [x, y] = chart.toData(event);
  const share = (x - chart.spec.x.low) / (chart.spec.x.high - chart.spec.x.low);
  const moved = share < 0.38 ? heights().slice(0, 1) : heights().slice(share > 0.62 ? -1 : 0);
  grip = {
    pointer: event.pointerId,
    y,
    starts: moved.map((input) => [input, input.valueAsNumber]),
  };
  host.setPointerCapture(event.pointerId);
});

delegate("pointermove", "#own", (_, event) => {
  if (grip?.pointer !== event.pointerId) return;
  const rise = pictures.get("own").toData(event)[1] - grip.y;
  for (const [input, start] of grip.starts) input.value = start + rise;
  drawLine();
});

function release(event) {
  if (grip?.pointer !== event.pointerId) return;
  const [[input]] = grip.starts;
  const moved = grip.starts.some(([input, start]) => input.valueAsNumber !== start);
  grip = null;
  if (moved) input.dispatchEvent(new Event("change", { bubbles: true }));
}
addEventListener("pointerup", release);
addEventListener("pointercancel", release);
delegate("input", ".height input", drawLine);
