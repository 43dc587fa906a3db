// The table is one stop for the Tab key; the arrow keys move among its numbers.

import { delegate } from "../dom.js";
import { on, refresh } from "../store/index.js";

const NUMBER = ":is(.inference-table, .inference-whole) button";
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

delegate("keydown", NUMBER, (button, event) => {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const column = (element) => element.closest("td")?.cellIndex;
  const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  const along = [...document.querySelectorAll(NUMBER)].filter(
    (other) => !vertical || !column(other) || !column(button) || column(other) === column(button),
  );
  along[along.indexOf(button) + STEPS[event.key]]?.focus();
});

/** A link may select a number far down a long table. Only the table scrolls, not the page. */
function showSelected() {
  const selected = document.querySelector(".inference-table [aria-pressed=true]");
  if (!selected) return;
  const table = selected.closest(".inference-table");
  const [inner, outer] = [selected, table].map((element) => element.getBoundingClientRect());
  table.scrollBy(Math.max(0, inner.right - outer.right), Math.max(0, inner.bottom - outer.bottom));
}
showSelected();
on("render", showSelected);

// A place along one variable means nothing along another.
delegate("change", "#band-column", ({ value }) => refresh({ band_column: value, band_at: null }));

/** The boxes for one new case become the parameter `at`: a header and a row, between tabs. */
delegate("change", "#new-case [data-variable]", () => {
  const boxes = [...document.querySelectorAll("#new-case [data-variable]")];
  const line = (cells) =>
    cells.map((cell) => (/["\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join("\t");
  const names = boxes.map(({ dataset }) => dataset.variable);
  refresh({ at: `${line(names)}\n${line(boxes.map(({ value }) => value.trim() || "NA"))}\n` });
});
