// Dragging, adding and deleting the scatter's points, by mouse, touch and keyboard.

import { delegate } from "../dom.js";
import { figures } from "../figure/figures.js";
import { pointsOf, valuesOf } from "../figure/marks.js";
import { edit, getBeta, letGo, movePoint, on, param, remember } from "../store/index.js";

const TOUCH_REACH_PX = 22;
const KEY_STEP_PX = 8;
const SLACK_PX = 3;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const cloud = () => figures.get("cloud");
/** The columns on the axes along which points can move. */
const columns = () => document.getElementById("points")?.dataset ?? {};
/** The chosen point's row, and where it has been sent if it is on its way. */
let chosen = null;
let target = null;
let grip = null;

/** Each drawn point's place, by row. */
function drawn() {
  const { spec, live, pen } = cloud();
  const mark = [...spec.marks, ...live].find(({ name }) => name === "points");
  const rows = valuesOf(mark.rows, pen.series);
  return new Map(pointsOf(mark.p, pen.series).map((point, i) => [rows[i], point]));
}

function choose(row) {
  const point = cloud()?.pen && columns().y && drawn().get(row);
  chosen = point ? row : null;
  cloud()?.sketch(
    point
      ? [
          {
            kind: "dots",
            p: [point],
            colour: "fit",
            size: 10,
            hollow: true,
            width: 2,
            name: "chosen",
          },
        ]
      : [],
  );
  const [button, status] = ["delete-point", "point-status"].map((id) =>
    document.getElementById(id),
  );
  if (button) button.disabled = !point;
  if (point && !grip) {
    const [x, y] = point.map((value) => +value.toPrecision(8));
    status.textContent = status.dataset.pattern
      .replace("%row", row)
      .replace("%x", x)
      .replace("%y", y);
  }
}

/** A place as cells, with no more digits than a pixel can tell. Axes in `still` are left alone. */
function cellsAt(point, still = []) {
  const entries = [columns().x, columns().y].map((name, k) => {
    const step = 10 ** Math.floor(Math.log10(2 / Math.abs(cloud().scales[k])));
    return [still.includes(k) ? null : name, +(Math.round(point[k] / step) * step).toPrecision(15)];
  });
  return Object.fromEntries(entries.filter(([name]) => name));
}

/** Moving the data is about how the best fit responds, so that is shown; the learner's line stays. */
function showBestFit() {
  if (param("reveal") !== "1") remember({ reveal: "1", beta: getBeta().join() });
}

function change(what) {
  showBestFit();
  return edit(what);
}

async function add(point) {
  await change({ action: "add", cells: cellsAt(point) });
  choose(Math.max(...drawn().keys()));
}

function remove() {
  if (chosen === null) return;
  change({ action: "delete", row: chosen });
  choose(null);
}

const rowAt = (event, reach) =>
  columns().y ? cloud().find(cloud().locate(event), reach)[0] : null;

// A finger on a point drags it; anywhere else it scrolls.
const holdPage = (_, event) =>
  rowAt(event.touches[0], TOUCH_REACH_PX) === null || event.preventDefault();
delegate("touchstart", "#cloud", holdPage, { passive: false });

delegate("pointerdown", "#cloud", (host, event) => {
  choose(rowAt(event, event.pointerType === "touch" ? TOUCH_REACH_PX : undefined));
  if (chosen === null || event.button) return;
  host.setPointerCapture(event.pointerId);
  const [point, pointer] = [drawn().get(chosen), cloud().toData(event)];
  grip = {
    row: chosen,
    start: [event.clientX, event.clientY],
    offset: point.map((value, k) => value - pointer[k]),
  };
});

delegate("pointermove", "#cloud", (host, event) => {
  if (!grip) return host.classList.toggle("on-point", rowAt(event) !== null);
  if (
    !grip.cells &&
    Math.hypot(event.clientX - grip.start[0], event.clientY - grip.start[1]) < SLACK_PX
  )
    return;
  grip.cells = cellsAt(
    cloud()
      .toData(event)
      .map((value, k) => value + grip.offset[k]),
  );
  showBestFit();
  movePoint(grip.row, grip.cells);
});

function release() {
  if (grip?.cells) letGo();
  grip = null;
}
delegate("pointerup", "#cloud", release);
delegate("pointercancel", "#cloud", release);

delegate("dblclick", "#cloud", (_, event) => {
  if (chosen !== null) remove();
  else if (columns().x) add(cloud().toData(event));
});
delegate("click", "#delete-point", remove);
delegate("click", "#add-point", async (_, event) => {
  // Somewhere new each time, and off the middle so that it has a visible effect.
  const { x, y } = cloud().spec;
  const turn = drawn().size * 2.4;
  await add(
    [x, y].map(({ low, high }, k) => low + (high - low) * (0.5 + 0.22 * Math.cos(turn + 1.6 * k))),
  );
  if (!event.detail) cloud().host.focus();
});

delegate("keydown", "#cloud", async (_, event) => {
  if (!columns().y) return;
  const arrow = chosen !== null && ARROWS[event.key];
  if (event.key === " " || event.key === "Enter") {
    const rows = [...drawn().keys()];
    target = null;
    choose(rows.at((rows.indexOf(chosen) + (event.shiftKey ? -1 : 1)) % rows.length));
  } else if (event.key === "Delete" || event.key === "Backspace") remove();
  else if (!arrow) return;
  event.preventDefault();
  if (!arrow) return;
  const px = KEY_STEP_PX * (event.shiftKey ? 5 : 1);
  target = (target ?? drawn().get(chosen)).map(
    (value, k) => value + (arrow[k] * px) / Math.abs(cloud().scales[k]),
  );
  await change({ action: "set", row: chosen, cells: cellsAt(target, [arrow.indexOf(0)]) });
  target = null;
});

on("render", ({ changes }) => {
  if (!changes.edit && !changes.dragging) chosen = null;
});
on("live", () => (chosen !== null || cloud()?.sketched.length) && choose(chosen));
