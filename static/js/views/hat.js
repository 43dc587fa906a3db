// Choosing the observation to nudge: a column of the heat map, or a point of the figure beside it.

import { delegate } from "../dom.js";
import { figures } from "../figure/figures.js";
import { light } from "../figure/linking.js";
import { refresh } from "../store/index.js";

const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const holder = () => document.getElementById("hat");
const drawnRows = () => JSON.parse(holder().dataset.rows);

function choose(row) {
  if (!row) return;
  // The next key may come before the reply to this one.
  holder().dataset.chosen = row;
  refresh({ hat_row: row });
}

function columnAt(event) {
  const map = figures.get("hat-map");
  return (map.pen && drawnRows()[Math.round(map.toData(event)[0])]) ?? null;
}

delegate("pointermove", "#hat-map", (_, event) => light(columnAt(event), null));
delegate("click", "#hat-map", (_, event) => choose(columnAt(event)));
delegate("click", "#hat-effect", ({ id }, event) => {
  const figure = figures.get(id);
  choose(figure.find(figure.locate(event), 24)[0]);
});
delegate("keydown", "#hat-map", (_, event) => {
  if (!ARROWS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const rows = drawnRows();
  choose(rows[rows.indexOf(Number(holder().dataset.chosen)) + ARROWS[event.key]]);
});
