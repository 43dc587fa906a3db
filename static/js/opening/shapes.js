// Interpolation, and the plain shapes from which the opening's two pictures are made.

import { path } from "../figure/svg.js";

export const ROW_COLOURS = ["c1", "c2", "c3"];

export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const ease = (share) => share * share * (3 - 2 * share);
export const add = (a, b, times = 1) => a.map((value, k) => value + times * b[k]);

/** A share of the way from one number, or one list of numbers, to another. */
export const mix = (from, to, share) =>
  Array.isArray(from) ? add(from, add(to, from, -1), share) : from + share * (to - from);

/** How far the `k`th of `count` things has gone, when they set off one after another. */
export const inTurn = (share, k, count) => clamp((share * (count + 0.3) - k) / 1.3);

/** A property of the line at a place in the recorded grid, from its values at three corners. */
export function lineAt(lines, property, level, slope) {
  const [first, highest, steepest] = lines[property];
  const raised = mix(first, highest, level / (lines.rss.length - 1));
  return add(raised, add(steepest, first, -1), slope / (lines.rss[0].length - 1));
}

/** Some lines that the moving line has passed through. They stay behind, faintly, in both pictures. */
export function tracesOf({ raised, tilted }, pose) {
  const passed = (value, low, high) => pose.traces * clamp(Math.min(value - low, high - value) / 2);
  return [
    ...raised.map((cell) => ({ cell, opacity: passed(cell[0], pose.track_low, pose.track_high) })),
    ...tilted.map((cell) => ({ cell, opacity: passed(cell[1], pose.sheet_low, pose.sheet_high) })),
  ];
}

/** A property of the tables, between the two that `position` lies between. */
export function tableAt(tables, property, position) {
  const before = Math.floor(position);
  return mix(tables[before][property], tables[Math.ceil(position)][property], position - before);
}

/** Makes shapes for `patch`. Sizes are multiplied by `unit`, and a colour is a CSS class. */
export function penOf(unit) {
  const shapes = [];
  const put = (shape, colour, { opacity = 1, kind = "", name }) => {
    if (opacity > 0.004)
      shapes.push({ ...shape, class: `${colour} ${kind}`, opacity, "data-mark": name });
  };
  const pen = {
    shapes,
    unit,
    lines(runs, colour, { width = 1.5, dash, paint = "currentColor", ...rest } = {}) {
      const dashes = dash && `${dash * unit} ${(dash + width) * unit}`;
      const stroke = { "stroke-width": width * unit, "stroke-dasharray": dashes };
      put(
        { tag: "path", d: path(runs), style: `fill:none;stroke:${paint}`, ...stroke },
        colour,
        rest,
      );
    },
    line: (points, colour, style) => pen.lines([points], colour, style),
    area(corners, colour, { paint = "currentColor", ...rest } = {}) {
      put({ tag: "path", d: path([corners], "Z"), style: `fill:${paint}` }, colour, rest);
    },
    dot([cx, cy], colour, { size = 7, ...rest } = {}) {
      const style = `fill:currentColor;stroke:var(--paper);stroke-width:${(size * unit) / 4}`;
      put({ tag: "circle", cx, cy, r: size * unit, style }, colour, rest);
    },
    arrow(from, to, colour, { width = 5, ...rest } = {}) {
      const length = Math.hypot(...add(to, from, -1));
      if (length < 1) return;
      const head = Math.min(length, (7 + 3.2 * width) * unit);
      const [dx, dy] = add(to, from, -1).map((value) => (value * head) / length);
      const neck = add(to, [dx, dy], -1);
      pen.line([from, neck], colour, { width, ...rest });
      const barbs = [add(neck, [-dy, dx], 0.38), to, add(neck, [-dy, dx], -0.38)];
      pen.area(barbs, colour, { opacity: rest.opacity });
    },
    /** `shift` moves the text away from its point. */
    text(point, text, colour, { size = 17, shift = [0, 0], anchor = "middle", ...rest } = {}) {
      const [x, y] = add(point, shift, unit);
      const px = Math.max(12, size * unit);
      const place = { x, y: y + 0.34 * px, "font-size": px, "text-anchor": anchor };
      put({ tag: "text", text, ...place }, colour, rest);
    },
  };
  return pen;
}
