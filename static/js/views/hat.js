// The hat view: applying H and M, reading an entry of the heat map, and choosing the row to nudge.

import { delegate, glide } from "../dom.js";
import { figures } from "../figure/figures.js";
import { light } from "../figure/linking.js";
import { on, refresh } from "../store/index.js";

const DROP_MS = 900;
const byId = (id) => document.getElementById(id);

// Applying H and M. When the list of letters is full, its repeats are dropped to make room. That
// leaves the product unchanged, since H² = H, M² = M and HM = MH = 0.

delegate("click", "[data-apply]", ({ dataset: { apply } }) => {
  const most = Number(byId("hat-images").dataset.most);
  refresh(({ params }) => {
    const letters = (params.hat_apply?.[0] ?? "") + apply;
    const kept =
      letters.length > most ? [...new Set(letters.slice(0, -1)), apply].join("") : letters;
    return { hat_apply: apply ? kept : null };
  });
  pressed = Boolean(apply);
});

/** Whether a button has just applied a matrix, so that the next image is animated. */
let pressed = false;
let stopDrop = () => {};
on("render", () => stopDrop());
on("live", () => {
  const figure = figures.get("hat-acts");
  const [arrow, tip] = figure?.live ?? [];
  if (!arrow || !pressed) return;
  pressed = false;
  const [from, to] = [JSON.parse(byId("hat-images").dataset.from), tip.p[0]];
  const stays = String(from) === String(to);
  const step = (share) => {
    const point = from.map((value, k) => value + share * (to[k] - value));
    const ripple = {
      ...tip,
      label: "",
      hollow: true,
      width: 3,
      size: 6 + 26 * share,
      alpha: 1 - share,
    };
    const passing = [{ ...arrow, p: [arrow.p[0], point] }, ...(stays ? [tip, ripple] : [])];
    figure.move(share < 1 ? passing : [arrow, tip]);
  };
  step(0);
  stopDrop = glide(DROP_MS, step);
});

// The heat map. A cell is [i, j], counted among the rows that are drawn.

const drawnRows = () => JSON.parse(byId("hat").dataset.rows);
const chosenColumn = () => drawnRows().indexOf(Number(byId("hat").dataset.chosen));
let shownCell = null;

function cellAt(event) {
  const map = figures.get("hat-map");
  if (!map?.pen) return null;
  const [x, y] = map.toData(event);
  return [Math.round(-y), Math.round(x)];
}

/** Outline a cell and write its entry out, or else go back to the hint. */
function showEntry(cell) {
  const [i, j] = cell ?? [];
  const [line, rows] = [byId("hat-entry"), drawnRows()];
  const value = JSON.parse(byId("hat").dataset.entries)[i]?.[j];
  const parts = { row: rows[i], column: rows[j], value };
  shownCell = value ? cell : null;
  line.textContent = value
    ? line.dataset.reads.replace(/\{(\w+)\}/g, (_, name) => parts[name])
    : line.dataset.hint;
  line.classList.toggle("reading", Boolean(value));
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ];
  const p = corners.map(([x, y]) => [j + x / 2, y / 2 - i]);
  figures.get("hat-map").sketch(value ? [{ kind: "line", p, colour: "ink", width: 2 }] : []);
}
on("render", () => byId("hat") && showEntry(shownCell));

function choose(row) {
  // A saved file has no row box, and no server to draw another column.
  if (!row || !byId("type-hat_row")) return;
  // The next key may come before the reply to this one.
  byId("hat").dataset.chosen = row;
  refresh({ hat_row: row });
}

delegate("pointermove", "#hat-map", (_, event) => {
  showEntry(cellAt(event));
  light(shownCell && drawnRows()[shownCell[1]], null);
});
delegate("pointerout", "#hat-map", (_, event) => event.pointerType === "mouse" && showEntry(null));
delegate("click", "#hat-map", (_, event) => {
  showEntry(cellAt(event));
  choose(drawnRows()[cellAt(event)?.[1]]);
});
delegate("click", "#hat-effect", ({ id }, event) => {
  const figure = figures.get(id);
  choose(figure.find(figure.locate(event), 24)[0]);
});

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
delegate("keydown", "#hat-map", (_, event) => {
  if (!ARROWS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const [rows, [down, right]] = [drawnRows(), ARROWS[event.key]];
  const [i, j] = [(shownCell?.[0] ?? chosenColumn()) + down, chosenColumn() + right];
  if (!rows[i] || !rows[j]) return;
  showEntry([i, j]);
  if (right) choose(rows[j]);
});
