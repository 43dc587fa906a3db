// A flat figure: axes, and the map between data and pixels.

import { Figure } from "./figure.js";
import { textWidth } from "./labels.js";
import { path } from "./svg.js";

export class Chart extends Figure {
  /** While points are being dragged the axes hold still. */
  show(spec, passing) {
    super.show(passing && this.spec ? { ...spec, x: this.spec.x, y: this.spec.y } : spec, passing);
  }

  /** The data coordinates of a pointer event. */
  toData(event) {
    return this.locate(event).map(
      (px, k) => this.origin[k] + (px - this.middle[k]) / this.scales[k],
    );
  }

  frame() {
    const { x, y, equal, bare } = this.spec;
    const { scale, sans } = this.look;
    const [width, height] = this.size;
    const font = `${11.5 * scale}px ${sans}`;
    const widest = Math.max(0, ...y.ticks.map(([, text]) => textWidth(text, font)));
    const top = (y.title ? 22 : 6) * scale;
    const bottom = ((x.title ? 20 : 2) + (x.ticks.length ? 18 : 0)) * scale;
    const box = bare
      ? [[0, 0], this.size]
      : [
          [widest + 8 * scale, top],
          [width - 8, height - bottom],
        ];
    let scales = [x, y].map((axis, k) => (box[1][k] - box[0][k]) / (axis.high - axis.low));
    if (equal) scales = scales.map(() => Math.min(...scales));
    this.scales = [scales[0], -scales[1]];
    this.origin = [x, y].map((axis) => (axis.low + axis.high) / 2);
    this.middle = [0, 1].map((k) => (box[0][k] + box[1][k]) / 2);
    const toScreen = (point) =>
      [0, 1].map((k) => this.middle[k] + (point[k] - this.origin[k]) * this.scales[k]);
    const pen = { toScreen, box, frame: box, pxPerUnit: scales[0] };
    this.draw(pen, bare ? [] : this.axes(pen, font));
  }

  axes({ toScreen, box: [[left, top], [right, bottom]] }, font) {
    const { x, y } = this.spec;
    const { colours, scale, sans } = this.look;
    const write = (text, at, anchor, more) => ({
      tag: "text",
      text,
      x: at[0],
      y: at[1],
      "text-anchor": anchor,
      fill: colours.muted,
      style: `font:${font}`,
      ...more,
    });
    const title = { fill: colours.ink, style: `font:600 ${12.5 * scale}px ${sans}` };
    const within = (low, high) => (tick) => tick[0] >= low - 0.5 && tick[0] <= high + 0.5;
    const xs = spaced(
      x.ticks.map(([at, text]) => [toScreen([at, 0])[0], text]).filter(within(left, right)),
      (text) => textWidth(text, font) + 12,
    );
    const ys = spaced(
      y.ticks.map(([at, text]) => [toScreen([0, at])[1], text]).filter(within(top, bottom)),
      () => 20 * scale,
    );
    const rules = [
      ...xs.map(([at]) => [
        [at, top],
        [at, bottom],
      ]),
      ...ys.map(([at]) => [
        [left, at],
        [right, at],
      ]),
    ];
    const fits = ([at, text]) =>
      at + textWidth(text, font) / 2 < this.size[0] && at > textWidth(text, font) / 2;
    return [
      { tag: "path", d: path(rules), stroke: colours.rule, "stroke-opacity": 0.7, fill: "none" },
      {
        tag: "path",
        d: path([
          [
            [left, top],
            [left, bottom],
            [right, bottom],
          ],
        ]),
        stroke: colours.grid,
        fill: "none",
      },
      ...xs.filter(fits).map(([at, text]) => write(text, [at, bottom + 15 * scale], "middle")),
      ...ys.map(([at, text]) => write(text, [left - 6, at + 4 * scale], "end")),
      write(x.title, [(left + right) / 2, this.size[1] - 5 * scale], "middle", title),
      write(y.title, [2, 13 * scale], "start", title),
    ];
  }
}

/** Every tick, or every second or third, whichever leaves each its `room`. */
function spaced(ticks, room) {
  if (ticks.length < 2) return ticks;
  const gap = Math.abs(ticks.at(-1)[0] - ticks[0][0]) / (ticks.length - 1);
  const every = Math.ceil(Math.max(...ticks.map(([, text]) => room(text))) / gap);
  const zero = Math.max(
    0,
    ticks.findIndex(([, text]) => text === "0"),
  );
  return ticks.filter((_, i) => (i - zero) % every === 0);
}
