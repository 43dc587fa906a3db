// The scatter's points and line, by mouse, touch and keyboard.

import { useRow } from "../controls/model.js";
import { delegate, element } from "../dom.js";
import { figures } from "../figure/figures.js";
import { pointsOf, valuesOf } from "../figure/marks.js";
import { edit, getBeta, letGo, movePoint, on, param, remember } from "../store/index.js";
import { holdLine, lineAt, nudgeLine } from "./scatter-line.js";

const REACH_PX = { mouse: 12, touch: 22 };
/** About the size of a drawn point. */
const DOT_PX = 7;
/** With more points than this, the line is preferred to a point beside it; see `under`. */
const CROWD = 60;
const KEY_STEP_PX = 8;
/** A pointer that has moved less than this has clicked, not dragged. */
const CLICK_PX = 3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const cloud = () => figures.get("cloud");
/** What can be done here: `x` and `y` name the columns along which points can move. */
const allowed = () => element("points")?.dataset ?? {};
/** The chosen point's row, and where the arrow keys have sent it if it is on its way. */
let chosen = null;
let target = null;
/** While something is held: where the pointer went down, and the function that follows it. */
let grip = null;

/** The place of each point in marks of these names, by row and in the table's order. */
function drawn(...names) {
  const { spec, live, pen } = cloud();
  const entries = [...spec.marks, ...live]
    .filter(({ name }) => names.includes(name))
    .flatMap((mark) => {
      const rows = valuesOf(mark.rows, pen.series);
      return pointsOf(mark.p, pen.series).map((point, i) => [rows[i], point]);
    });
  return new Map(entries.sort(([a], [b]) => a - b));
}
const everyPoint = () => drawn("points", "left-out");
const isInFit = (row) => drawn("points").has(row);

function choose(row) {
  const point = cloud()?.pen && "choose" in allowed() && everyPoint().get(row);
  chosen = point ? row : null;
  const ring = { kind: "dots", colour: "fit", size: 10, hollow: true, width: 2, name: "chosen" };
  cloud()?.sketch(point ? [{ ...ring, p: [point] }] : []);
  if (!element("leave-out")) return;
  element("delete-point").hidden = !point;
  element("leave-out").hidden = !point || !isInFit(row);
  element("put-back").hidden = !point || isInFit(row);
  if (point && !grip) {
    const [status, [x, y]] = [element("point-status"), point.map((v) => +v.toPrecision(8))];
    const text = status.dataset.pattern.replace("%row", row).replace("%x", x).replace("%y", y);
    if (status.textContent !== text) status.textContent = text;
  }
}

/** A place as cells, with no more digits than a pixel can tell. Axes in `still` are left alone. */
function cellsAt(point, still = []) {
  const entries = [allowed().x, allowed().y].map((name, k) => {
    const step = 10 ** Math.floor(Math.log10(2 / Math.abs(cloud().scales[k])));
    return [still.includes(k) ? null : name, +(Math.round(point[k] / step) * step).toPrecision(15)];
  });
  return Object.fromEntries(entries.filter(([name]) => name));
}

/** Changing the data is about how the best fit responds, so that is shown; the learner's line stays. */
function showBestFit() {
  if (param("reveal") !== "1") remember({ reveal: "1", beta: getBeta().join() });
}

function change(what) {
  showBestFit();
  return edit(what);
}

async function add(point) {
  await change({ action: "add", cells: cellsAt(point) });
  choose(Math.max(...everyPoint().keys()));
}

function remove() {
  if (chosen === null) return;
  change({ action: "delete", row: chosen });
  choose(null);
}

function toggleUse() {
  if (chosen === null) return;
  showBestFit();
  useRow(chosen, !isInFit(chosen));
}

/** The row of the nearest point within `reach` px of a pointer, or null. */
function rowAt(event, reach) {
  if (!cloud()?.pen || !("choose" in allowed())) return null;
  const [x, y] = cloud().locate(event);
  let [found, nearest] = [null, reach];
  for (const [row, point] of everyPoint()) {
    const [across, up] = cloud().pen.toScreen(point);
    const distance = Math.hypot(across - x, up - y);
    if (distance < nearest) [found, nearest] = [row, distance];
  }
  return found;
}

/** What a pointer would take hold of. Moving a point changes the table, so beside the line a point
 * is taken only if the pointer is on it or nearer to it; in a crowd, only if it is both. */
function under(event, reach) {
  const line = lineAt(event, reach);
  if (!line) return { row: rowAt(event, reach), line: null };
  const isCrowd = drawn("points").size > CROWD;
  const within = isCrowd
    ? Math.min(DOT_PX / 2, line.gap)
    : Math.max(DOT_PX * cloud().look.scale, line.gap + DOT_PX / 2);
  const row = rowAt(event, within);
  return { row, line: row === null ? line.index : null };
}

const canMove = (row) => row !== null && allowed().y && isInFit(row);

function holdPoint(row, event) {
  const [point, pointer] = [everyPoint().get(row), cloud().toData(event)];
  return (later) => {
    const place = cloud()
      .toData(later)
      .map((value, k) => value + point[k] - pointer[k]);
    showBestFit();
    movePoint(row, cellsAt(place));
  };
}

// A finger on a point or on the line drags it; anywhere else it scrolls.
function holdPage(_, event) {
  const { row, line } = under(event.touches[0], REACH_PX.touch);
  if (canMove(row) || line !== null) event.preventDefault();
}
delegate("touchstart", "#cloud", holdPage, { passive: false });

delegate("pointerdown", "#cloud", (host, event) => {
  const { row, line } = under(event, REACH_PX[event.pointerType] ?? REACH_PX.mouse);
  choose(row);
  if (event.button || !(canMove(row) || line !== null)) return;
  host.setPointerCapture(event.pointerId);
  const follow = line === null ? holdPoint(row, event) : holdLine(line, event);
  grip = { start: [event.clientX, event.clientY], follow, moved: false };
});

delegate("pointermove", "#cloud", (host, event) => {
  if (!grip) {
    const { row, line } = under(event, REACH_PX.mouse);
    host.dataset.over = canMove(row) ? "point" : row !== null ? "row" : line !== null ? "line" : "";
    return;
  }
  const [x, y] = grip.start;
  grip.moved ||= Math.hypot(event.clientX - x, event.clientY - y) >= CLICK_PX;
  if (grip.moved) grip.follow(event);
});

function release() {
  if (grip?.moved) letGo();
  grip = null;
}
delegate("pointerup", "#cloud", release);
delegate("pointercancel", "#cloud", release);

delegate("dblclick", "#cloud", (_, event) => {
  if (chosen !== null) remove();
  else if ("add" in allowed()) add(cloud().toData(event));
});
delegate("click", "#leave-out, #put-back, #delete-point", (button, event) => {
  if (button.id === "delete-point") remove();
  else toggleUse();
  // The button is about to go, and must not take the keyboard's focus with it.
  if (!event.detail) cloud().host.focus();
});
delegate("click", "#add-point", async (_, event) => {
  // Somewhere new each time, and off the middle so that it has a visible effect.
  const { x, y } = cloud().spec;
  const turn = everyPoint().size * 2.4;
  element("scatter-extras").querySelector("summary").click();
  await add(
    [x, y].map(({ low, high }, k) => low + (high - low) * (0.5 + 0.22 * Math.cos(turn + 1.6 * k))),
  );
  if (!event.detail) cloud().host.focus();
});

async function nudgePoint(arrow, times) {
  target = (target ?? everyPoint().get(chosen)).map(
    (value, k) => value + (arrow[k] * times * KEY_STEP_PX) / Math.abs(cloud().scales[k]),
  );
  await change({ action: "set", row: chosen, cells: cellsAt(target, [arrow.indexOf(0)]) });
  target = null;
}

delegate("keydown", "#cloud", (_, event) => {
  const [arrow, times] = [ARROWS[event.key], event.shiftKey ? 5 : 1];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if ((event.key === " " || event.key === "Enter") && "choose" in allowed()) {
    const rows = [...everyPoint().keys()];
    target = null;
    choose(rows.at((rows.indexOf(chosen) + (event.shiftKey ? -1 : 1)) % rows.length));
  } else if (chosen === null) {
    if (!arrow || !nudgeLine(arrow, times)) return;
  } else if (event.key === "Delete" || event.key === "Backspace") remove();
  else if (event.key.toLowerCase() === "x") toggleUse();
  else if (event.key === "Escape") choose(null);
  else if (arrow && canMove(chosen)) nudgePoint(arrow, times);
  else return;
  event.preventDefault();
});

on("render", ({ changes }) => {
  if (!changes.edit && !changes.dragging && !("exclude" in changes)) chosen = null;
});
on("live", () => (chosen !== null || cloud()?.sketched.length) && choose(chosen));
