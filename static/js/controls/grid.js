// Editing the table, in the grid or elsewhere, and undoing it.

import { delegate } from "../dom.js";
import { refresh, remember, restore, withoutScopes } from "../store/lab.js";
import { on, param, state } from "../store/state.js";
import { getBeta } from "./sliders.js";

const MOST_UNDONE_CHARACTERS = 40_000_000;
const past = [];

/** Change the table. The learner's β stays where it is, unless it is following the best fit. */
export function edit(change, more = {}) {
  const beta = param("reveal") === "1" && !param("beta") ? {} : { beta: getBeta().join() };
  // Only a point still on its way may be overtaken by the next change.
  return refresh(
    { edit: JSON.stringify(change), ...beta, ...more },
    "dragging" in more ? "drag" : Symbol(),
  );
}

function undo() {
  if (!past.length) return;
  // The table and its model come back; the views stay as they are now.
  const { params, data } = past.pop();
  restore({ params: { ...params, ...withoutScopes(state.params) }, data });
}
delegate("click", "[data-undo]", undo);
addEventListener("keydown", (event) => {
  const typing = event.target.matches("textarea, input:not([type=range], [type=checkbox])");
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || event.shiftKey || typing) return;
  event.preventDefault();
  undo();
});

delegate("change", "[data-cell]", ({ dataset, value }) =>
  edit({ action: "set", row: Number(dataset.cell), cells: { [dataset.column]: value } }),
);
delegate("click", "[data-delete-row]", ({ dataset }) =>
  edit({ action: "delete", row: Number(dataset.deleteRow) }),
);
delegate("click", "#add-row", async () => {
  await edit({ action: "add" }, { grid: 50_000 });
  document.querySelector("#whole-grid tbody tr:last-child input")?.select();
});

// The grid is one stop for the Tab key; arrows move within it.
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
delegate("keydown", "[data-grid] :is(input, button)", (control, event) => {
  const [down, right] = MOVES[event.key] ?? [];
  const { selectionStart: from, selectionEnd: to, value } = control;
  const withinText = right && from !== undefined && (right < 0 ? from > 0 : to < value.length);
  const onButton = event.key === "Enter" && control.matches("button");
  if (down === undefined || withinText || onButton || event.isComposing) return;
  const cell = control.closest("th, td");
  const row = control.closest("table").rows[cell.parentNode.rowIndex + down];
  const next = row?.cells[cell.cellIndex + right]?.querySelector("input, button");
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select?.();
});

const closed = ({ target, newState }) =>
  target.id === "whole-grid" && newState === "closed" && remember({ grid: null });
document.addEventListener("toggle", closed, true);

on("render", ({ changes, before }) => {
  const { params, data } = before;
  const replaced = params.table?.[0] !== param("table") || params.dataset?.[0] !== param("dataset");
  const undoable = changes.restore ? changes.restore.undoable : !changes.packed;
  if (before.payload.study && replaced && undoable) past.push({ params, data });
  while (
    past.reduce((sum, entry) => sum + 200_000 + (entry.data?.length ?? 0), 0) >
    MOST_UNDONE_CHARACTERS
  )
    past.shift();
  for (const button of document.querySelectorAll("[data-undo]")) button.disabled = !past.length;
  for (const input of document.querySelectorAll("[data-cell]:not(:focus)"))
    input.value = input.defaultValue;
  const sheet = document.getElementById("whole-grid");
  if (sheet && state.params.grid && !sheet.matches(":popover-open")) {
    sheet.showPopover();
    sheet.querySelector("[aria-pressed=true]").focus();
  }
});
