// Editing the table in the grid.

import { delegate, element } from "../dom.js";
import { edit, on, refresh, remember, state } from "../store/index.js";
import { store } from "../store/lab.js";

const LAST_PAGE = 50_000;

function commit(cell) {
  const { dataset, value } = cell;
  if (!("keptTyped" in dataset)) return;
  delete dataset.keptTyped;
  edit({ action: "set", row: Number(dataset.cell), cells: { [dataset.column]: value } });
}
delegate("input", "[data-cell]", ({ dataset }) => {
  dataset.keptTyped = "";
});
delegate("change", "[data-cell]", commit);
delegate("focusout", "[data-cell]", commit);
// This runs before the tab saves the lab, so a cell that was never left is saved too.
addEventListener(
  "pagehide",
  () => document.activeElement?.matches("[data-cell]") && commit(document.activeElement),
  true,
);

// The second click of a double click would land on the row that has moved up.
delegate("click", "[data-delete-row]", ({ dataset }, { detail }) => {
  if (detail < 2) edit({ action: "delete", row: Number(dataset.deleteRow) });
});

delegate("click", "#add-row", async () => {
  edit({ action: "add" });
  await refresh({ grid: LAST_PAGE });
  const cell = document.querySelector("#whole-grid tbody tr:last-child [data-cell]");
  if (document.activeElement === element("add-row") && cell) goTo(cell);
});

function goTo(control) {
  control.focus();
  control.select?.();
}

// The grid is one stop for the Tab key from outside. Within it, Tab and the arrows move among cells.
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

function neighbour(control, { key, shiftKey }) {
  const cell = control.closest("th, td");
  if (key === "Tab") {
    const cells = [...cell.parentNode.querySelectorAll("[data-cell]")];
    return cells.includes(control) && cells[cells.indexOf(control) + (shiftKey ? -1 : 1)];
  }
  const [down, right] = MOVES[key] ?? [];
  const { selectionStart: from, selectionEnd: to, value } = control;
  const withinText = right && Number.isInteger(from) && (right < 0 ? from > 0 : to < value.length);
  if (down === undefined || withinText || (key === "Enter" && control.matches("button"))) return;
  const row = control.closest("table").rows[cell.parentNode.rowIndex + down];
  return row?.cells[cell.cellIndex + right]?.querySelector("input, button");
}

delegate("keydown", "[data-grid] :is(input, button)", (control, event) => {
  if (event.isComposing) return;
  if (event.key === "Enter") commit(control);
  const next = neighbour(control, event);
  if (!next) return;
  event.preventDefault();
  goTo(next);
});

function close() {
  document.activeElement?.blur();
  element("whole-grid").remove();
  remember({ grid: null });
  element("open-grid").focus();
}
delegate("click", "#close-grid", close);
// Escape takes back what is being typed in a cell, as in a spreadsheet, and otherwise closes the grid.
addEventListener("keydown", ({ key, target, isComposing }) => {
  if (key !== "Escape" || isComposing || !element("whole-grid")) return;
  if (target.matches("[data-kept-typed]")) {
    delete target.dataset.keptTyped;
    target.value = target.defaultValue;
    target.select();
  } else if (!document.querySelector("dialog[open]")) close();
});

// A rendering puts the server's text in each cell, and after a deletion the rows below have moved
// up. The cell that is in use follows its own row, with what was typed and selected in it.
let inUse = null;
document.addEventListener("htmx:after:request", () => {
  const cell = document.activeElement;
  const { dataset, value, selectionStart: from, selectionEnd: to } = cell;
  inUse = cell.matches("[data-cell]") ? { ...dataset, input: cell, value, from, to } : null;
});

function followRow({ edit: made }) {
  const [was, row] = [inUse, Number(inUse?.cell)];
  inUse = null;
  if (made?.action !== "delete" || !(row >= made.row)) return;
  delete was.input.dataset.keptTyped;
  was.input.value = was.input.defaultValue;
  const moved = [...document.querySelectorAll(`[data-cell="${row - 1}"]`)];
  const cell = row > made.row && moved.find(({ dataset }) => dataset.column === was.column);
  if (!cell) return;
  cell.focus();
  cell.value = was.value;
  cell.setSelectionRange(was.from, was.to);
  if ("keptTyped" in was) cell.dataset.keptTyped = "";
}
on("render", ({ changes }) => followRow(changes));
on("refused", followRow);

function showGrid({ grid: asked } = {}) {
  // A rendering that was already on its way may bring back a grid that has been closed.
  if (!state.params.grid) element("whole-grid")?.remove();
  if (asked && document.activeElement === element("open-grid")) element("close-grid")?.focus();
}
on("render", ({ changes }) => showGrid(changes));
on("refused", showGrid);

// Once every edit has been answered, each cell shows the table's text, unless it is being typed in.
on("action", () => {
  if (store.idle()) return;
  for (const cell of document.querySelectorAll("[data-cell]:not([data-kept-typed])"))
    if (cell.value !== cell.defaultValue) cell.value = cell.defaultValue;
});
