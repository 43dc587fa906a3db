// Choosing a block in the pointing dialog: drag across it, or press two of its opposite corners.
// The range goes into the form's box, and htmx posts the form; see templates/lab/pointing.html.

import { delegate, element } from "../dom.js";

const CELL = "#pointing-sheet td[data-number]";
let corner = null;

function between(a, b) {
  const [top, bottom] = [a, b].sort((p, q) => p.dataset.number - q.dataset.number);
  const [left, right] = [a, b].sort((p, q) => p.cellIndex - q.cellIndex);
  const holds = ({ cellIndex, dataset: { number } }) =>
    +number >= +top.dataset.number &&
    +number <= +bottom.dataset.number &&
    cellIndex >= left.cellIndex &&
    cellIndex <= right.cellIndex;
  const range = `${left.dataset.letters}${top.dataset.number}:${right.dataset.letters}${bottom.dataset.number}`;
  return { holds, range };
}

function outline(holds) {
  for (const cell of document.querySelectorAll(CELL)) cell.classList.toggle("chosen", holds(cell));
}

function begin(cell) {
  corner = cell;
  outline((other) => other === cell);
}

function finish(cell) {
  const { range } = between(corner, cell);
  const box = element("pointing-cells");
  corner = null;
  box.value = element("pointing-stack").checked ? `${box.value},${range}` : range;
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

// A finger that lands on a cell may only be scrolling, so it chooses a corner when it lifts.
delegate("pointerdown", CELL, (cell, { pointerType }) => {
  if (pointerType === "mouse" && !corner?.isConnected) begin(cell);
});
delegate(
  "pointerover",
  CELL,
  (cell) => corner?.isConnected && outline(between(corner, cell).holds),
);
delegate("pointerup", CELL, (cell) => {
  if (!corner?.isConnected) begin(cell);
  else if (cell !== corner) finish(cell);
});

// What is applied must be what is shown, so a press waits for the reply to the latest change.
// Leaving a box for the button is itself a change, which is why the button cannot be disabled.
let isWaiting = false;
let wasPressed = false;
for (const change of ["change", "submit"]) {
  delegate(change, "#pointing", () => {
    [isWaiting, wasPressed] = [true, false];
  });
}
function holdPress(_, event) {
  wasPressed = isWaiting;
  if (isWaiting) event.stopPropagation();
}
delegate("click", "#pointing-apply", holdPress, { capture: true });
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id !== "pointing" && target.id !== "dialog") return;
  const isDue = wasPressed && target.id === "pointing";
  [isWaiting, wasPressed] = [false, false];
  if (isDue) element("pointing-apply")?.click();
});
