// What a Chart and a Space share: a layer that stands still, a layer that moves, and the selection.

import { clipSegment } from "./clip.js";
import { Crowd } from "./crowd.js";
import { placeLabels } from "./labels.js";
import { light, lit } from "./linking.js";
import { drawMarks, pointsOf, valuesOf } from "./marks.js";
import { create, currentLook, patch } from "./svg.js";

const REACH_PX = 12;

const seriesIn = (marks) =>
  Object.fromEntries(
    marks.filter(({ kind }) => kind === "series").map(({ name, values }) => [name, values]),
  );

export class Figure {
  live = [];
  sketched = [];
  /** Null until the figure has been laid out, and while it has no size. */
  pen = null;

  constructor(host) {
    this.host = host;
    const [still, moving] = ["still", "moving"].map((name) => {
      const svg = host.appendChild(create("svg"));
      svg.setAttribute("class", name);
      svg.setAttribute("stroke-linejoin", "round");
      return svg;
    });
    const group = (svg) => svg.appendChild(create("g"));
    this.layers = {
      still: group(still),
      light: group(moving),
      live: group(moving),
      angles: group(moving),
      text: group(moving),
    };
    this.crowd = new Crowd(moving);
    this.ended = new AbortController();
    this.watcher = new ResizeObserver(() => {
      if (this.size?.join() !== [host.clientWidth, host.clientHeight].join()) this.layOut();
    });
    this.watcher.observe(host);
    this.listen("pointermove", (event) => event.buttons || light(...this.find(this.locate(event))));
    this.listen("pointerleave", () => light(null, null));
  }

  listen(type, listener, options) {
    this.host.addEventListener(type, listener, { ...options, signal: this.ended.signal });
  }

  dispose() {
    this.ended.abort();
    this.watcher.disconnect();
    this.host.replaceChildren();
  }

  /** Take new still marks; they are drawn with the next `move`. `passing` means more will follow. */
  show(spec, passing) {
    Object.assign(this, { spec, passing, fresh: true });
  }

  move(marks) {
    this.live = marks;
    if (this.fresh) this.layOut();
    else this.drawLive();
  }

  /** Marks of the page's own, such as a trail, drawn under the live ones. */
  sketch(marks) {
    this.sketched = marks;
    this.drawLive();
  }

  layOut() {
    this.fresh = false;
    this.size = [this.host.clientWidth, this.host.clientHeight];
    this.look = currentLook();
    this.pen = null;
    if (Math.min(...this.size) > 40) this.frame();
  }

  /** Draw everything with a new pen. `backdrop` shapes go underneath. */
  draw(pen, backdrop = [], elsewhere = undefined) {
    this.pen = { ...pen, look: this.look, series: seriesIn(this.spec.marks) };
    this.still = drawMarks(this.visible(this.spec.marks), this.pen, elsewhere);
    // The right-angle mark lies above the moving marks, so that nothing covers it.
    const isAngle = (shape) => shape["data-mark"] === "right-angle";
    const { shapes } = this.still;
    patch(this.layers.still, [...backdrop, ...shapes.filter((shape) => !isAngle(shape))]);
    patch(this.layers.angles, shapes.filter(isAngle));
    this.drawLive();
  }

  visible(marks) {
    return marks.filter(
      ({ only, row }) => !only || only === this.detail || (only === "lit" && row === lit.row),
    );
  }

  moving() {
    return [...this.sketched, ...this.live];
  }

  drawLive() {
    if (!this.pen || this.fresh) return;
    Object.assign(this.pen.series, seriesIn(this.live));
    const live = drawMarks(this.visible(this.moving()), this.pen);
    patch(this.layers.live, live.shapes);
    this.crowd.show(live.shapes, this.size);
    // The labels of still marks are placed once, so that they hold still while the others move.
    const { still, pen, look } = this;
    const strokes = [...still.strokes, ...live.strokes];
    const hidden = this.live.flatMap(({ hides }) => hides ?? []);
    if (!still.text || still.hidden !== hidden.join()) {
      const labels = still.labels.filter(({ mark }) => !hidden.includes(mark.name));
      Object.assign(still, { taken: [], hidden: hidden.join() });
      still.text = placeLabels(labels, strokes, still.taken, pen.frame, look);
    }
    const text = placeLabels(live.labels, strokes, [...still.taken], pen.frame, look);
    patch(this.layers.text, [...still.text, ...text]);
    this.drawLight();
  }

  drawLight() {
    if (!this.pen || this.fresh) return;
    const halos = [];
    for (const mark of lit.row === null && lit.col === null ? [] : this.linked()) {
      if (mark.col === lit.col || mark.row === lit.row)
        halos.push({
          ...mark,
          kind: mark.kind === "arrow" ? "line" : mark.kind,
          name: "lit",
          colour: "light",
          width: 9,
          size: 9,
          alpha: 0.8,
          dash: false,
          broken: false,
          handle: false,
        });
      const index = valuesOf(mark.rows, this.pen.series)?.indexOf(lit.row) ?? -1;
      if (index < 0) continue;
      const [p, q] = [mark.p, mark.q].map((end) => end && [pointsOf(end, this.pen.series)[index]]);
      if (q)
        halos.push({ kind: "segments", p, q, colour: "c2", width: 5, alpha: 0.55, name: "lit" });
      if (q) continue;
      halos.push({ kind: "dots", p, colour: "c2", size: 10, hollow: true, width: 3, name: "lit" });
    }
    patch(this.layers.light, drawMarks(halos, this.pen).shapes);
  }

  linked() {
    return this.visible([...this.spec.marks, ...this.live]).filter(
      (mark) => mark.rows || mark.row !== undefined || mark.col !== undefined,
    );
  }

  /** A pointer event's place in the figure, in px. */
  locate({ clientX, clientY }) {
    const { left, top } = this.host.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** The row and the column drawn at a place; each is null if there is none. */
  find([x, y], reach = REACH_PX) {
    let [row, col, nearest] = [null, null, reach];
    for (const mark of this.pen ? this.linked() : []) {
      const points = mark.p ? pointsOf(mark.p, this.pen.series).map(this.pen.toScreen) : [];
      const rows = valuesOf(mark.rows, this.pen.series);
      for (const [i, point] of points.entries()) {
        const distance = Math.hypot(point[0] - x, point[1] - y);
        if (rows && distance < nearest) [row, nearest] = [rows[i], distance];
        if (
          !rows &&
          i &&
          clipSegment(points[i - 1], point, [
            [x - 4, y - 4],
            [x + 4, y + 4],
          ])
        )
          [row, col] = [mark.row ?? row, mark.col ?? col];
      }
    }
    return [row, row === null ? col : null];
  }
}
