// Selecting a point in a plot selects its row.

import { delegate } from "../dom.js";
import { figures } from "../figure/figures.js";
import { on, refresh } from "../store/index.js";

const PLOT = ".diagnostics-grid [data-figure]";
const FINGER_PX = 20;

delegate("click", PLOT, (host, event) => {
  const figure = figures.get(host.id);
  const [row] = figure.find(figure.locate(event), FINGER_PX);
  if (row !== null) refresh({ diagnostics_row: row });
});

on("light", ({ row }) => {
  for (const host of document.querySelectorAll(PLOT))
    host.classList.toggle("pointing", row !== null);
});

/** Bring the selected row into the table's view, without scrolling the page. */
function showSelected() {
  const line = document.querySelector(".diagnostics-rows tr:has([aria-pressed=true])");
  if (!line) return;
  const table = line.closest(".scroll");
  const top = line.offsetTop - table.querySelector("thead").offsetHeight;
  const bottom = line.offsetTop + line.offsetHeight - table.clientHeight;
  table.scrollTop = Math.min(top, Math.max(bottom, table.scrollTop));
}
showSelected();
on("render", showSelected);
