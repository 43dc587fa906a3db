// The opening's second picture: three axes, the arrow y, the floor of all lines, and the triangle.

import { add, clamp, ease, inTurn, lineAt, mix, ROW_COLOURS, tableAt, tracesOf } from "./shapes.js";

const ORIGIN = [0, 0, 0];
const AXIS_LENGTH = 4.8;
const THICKNESS = 0.16;
const GRID = { levels: 10, slopes: 6 };
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

const normalised = (vector) => add(ORIGIN, vector, 1 / Math.hypot(...vector));

/** The function from a point in space to the screen, through an orthographic camera. */
export function spaceProjection(box, unit, pose) {
  // Between two key frames the camera's axes must be set at right angles again.
  const right = normalised(pose.right);
  const up = normalised(add(pose.up, right, -dot(pose.up, right)));
  const heading = 50 * unit * pose.slab * (1 - pose.words);
  const scale = Math.min(
    (box.width - mix(90, 36, pose.slab) * unit) / pose.extent[0],
    (box.height - 76 * unit - heading) / pose.extent[1],
  );
  return (point) => {
    const offset = add(point, pose.centre, -1);
    return [
      box.x + box.width / 2 + dot(offset, right) * scale,
      box.y + (box.height + heading) / 2 - dot(offset, up) * scale,
    ];
  };
}

/** `inScatter` places a point of the scatter, from where the heights swing over. */
export function drawSpace(pen, at, inScatter, pose, data, rss) {
  const tip = tableAt(data.tables, "tip", pose.table);
  const guess = lineAt(data.lines, "place", pose.level, pose.slope);
  const carry = (heights, swing, chain, opacity, numbers) =>
    drawHeights(pen, at, inScatter, data, { heights, swing, chain, opacity, numbers });

  drawAxes(pen, at, pose, data, (axis) => axis[2] < 0);
  drawFloor(pen, at, pose, data);
  drawAxes(pen, at, pose, data, (axis) => axis[2] >= 0);
  carry(data.tables[0].y, pose.swing, pose.chain, pose.y_parts, 1);
  const heights = lineAt(data.lines, "heights", pose.level, pose.slope);
  carry(heights, pose.line_swing, pose.line_chain, pose.line_heights, pose.numbers);
  for (const { cell, opacity } of tracesOf(data.lines, pose))
    pen.dot(at(lineAt(data.lines, "place", ...cell)), "trial", { opacity: 0.5 * opacity });
  drawTriangle(pen, at, pose, data, tip);
  drawGuess(pen, at, pose, data, tip, guess);

  const reading = { size: 23, kind: "strong", shift: [0, -70], opacity: pose.rss };
  const highest = Math.min(...data.tables.map((table) => at(table.tip)[1]));
  const middle = at(mix(...data.lines.place.slice(1), 0.5))[0];
  const colour = pose.best > 0.5 ? "e" : "trial";
  pen.text([middle, highest], `${data.labels.distance} = ${rss}`, colour, reading);
}

function drawAxes(pen, at, pose, data, wanted) {
  data.axes.forEach((axis, i) => {
    if (!wanted(axis)) return;
    const along = (length) => at(add(ORIGIN, axis, length));
    const [origin, end, opacity] = [
      along(0),
      along(AXIS_LENGTH),
      pose.axes * mix(0.45, 1, pose.numbers),
    ];
    pen.arrow(origin, end, ROW_COLOURS[i], { width: 1.5, opacity });
    for (const tick of [1, 2, 3, 4]) pen.dot(along(tick), ROW_COLOURS[i], { size: 3, opacity });
    const shift = [
      [44, 8],
      [44, -6],
      [0, -18],
    ][i];
    pen.text(end, data.labels.axes[i], ROW_COLOURS[i], { shift, opacity: opacity * pose.numbers });
  });
}

/** Three heights swing from the scatter onto their axes, and are then put end to end. */
function drawHeights(pen, at, inScatter, data, { heights, swing, chain, opacity, numbers }) {
  if (!swing || !opacity) return;
  const sides = heights.map((height, i) => add(ORIGIN, data.axes[i], height));
  const starts = [ORIGIN, sides[0], add(sides[0], sides[1])];
  const guide = { width: 1.2, dash: 4, opacity: 0.55 * opacity * clamp(3 * chain - 2) * numbers };
  const top = (point) => add(point, sides[2]);
  const ring = [ORIGIN, starts[1], starts[2], sides[1], ORIGIN];
  const box = [ring, ring.map(top), ...ring.slice(0, 4).map((point) => [point, top(point)])];
  pen.lines(
    box.map((run) => run.map(at)),
    "muted",
    guide,
  );
  sides.forEach((side, i) => {
    const share = ease(inTurn(swing, i, 3));
    if (!share) return;
    const start = mix(ORIGIN, starts[i], i && ease(inTurn(chain, i - 1, 2)));
    const x = data.tables[0].x[i];
    const from = [inScatter([x, 0]), inScatter([x, heights[i]])];
    const bar = turningBar(from, [at(start), at(add(start, side))], share);
    pen.line(bar, ROW_COLOURS[i], { width: 7, opacity });
    const shift = mix(
      [18, 0],
      [
        [-10, 22],
        [-2, -21],
        [20, -12],
      ][i],
      share,
    );
    const style = { size: 24, kind: "strong", shift, opacity: opacity * numbers };
    pen.text(mix(...bar, 0.5), String(Number(heights[i].toFixed(2))), ROW_COLOURS[i], style);
  });
}

/** A bar on its way between two places. Its angle and length are interpolated rather than its
 * ends, so that it does not shrink as it turns. */
function turningBar(from, to, share) {
  const [before, after] = [from, to].map(([base, end]) => {
    const [dx, dy] = add(end, base, -1);
    return [Math.atan2(dx, -dy), Math.hypot(dx, dy)];
  });
  const [angle, length] = mix(before, after, share);
  const base = mix(from[0], to[0], share);
  return [base, add(base, [Math.sin(angle), -Math.cos(angle)], length)];
}

function drawFloor(pen, at, pose, { lines, labels }) {
  const place = (level, slope, depth = 0) =>
    at(add(lineAt(lines, "place", level, slope), [0, 0, -depth]));
  const [top, steepest] = [lines.rss.length - 1, lines.rss[0].length - 1];
  const [low, high] = [pose.sheet_low, pose.sheet_high];
  if (high > low) {
    const corners = [
      [0, low],
      [top, low],
      [top, high],
      [0, high],
    ];
    const face = corners.map((corner) => place(...corner));
    const under = corners.map((corner) => place(...corner, THICKNESS * pose.slab));
    for (const [k, shade] of [
      [1, 0.25],
      [3, 0.42],
    ]) {
      const side = [face[0], face[k], under[k], under[0]];
      pen.area(side, "", { paint: "var(--floor)", opacity: pose.slab });
      pen.area(side, "fit", { opacity: pose.slab * shade });
    }
    pen.area(face, "", { paint: "var(--floor)", opacity: mix(0.75, 1, pose.slab), name: "floor" });
    const cuts = (count, last) => Array.from({ length: count }, (_, k) => (k * last) / count);
    const rules = [
      ...cuts(GRID.levels, top).map((level) => [place(level, low), place(level, high)]),
      ...cuts(GRID.slopes, steepest)
        .filter((slope) => slope > low && slope < high)
        .map((slope) => [place(0, slope), place(top, slope)]),
    ];
    pen.lines(rules, "fit", { width: 1, opacity: 0.16 });
    pen.line([...face, face[0]], "fit", { width: 1.3, opacity: 0.5 });
    const name = {
      size: 19,
      kind: "on-floor",
      opacity: (1 - pose.track) * Math.abs(2 * pose.slab - 1),
    };
    const spot =
      pose.slab < 0.5 ? place(0.8 * top, 0.5 * steepest) : place(0.25 * top, 0.14 * steepest);
    pen.text(spot, pose.words > 0.5 ? labels.span : labels.floor, "fit", name);
  }
  const track = [place(pose.track_low, pose.slope), place(pose.track_high, pose.slope)];
  const opacity = 0.6 * pose.track * (pose.track_high > pose.track_low);
  pen.line(track, "fit", { width: 3.5, opacity });
}

function drawTriangle(pen, at, pose, { tables, labels }, tip) {
  const foot = [tip[0], tip[1], 0];
  const [origin, top, bottom] = [ORIGIN, tip, foot].map(at);
  const symbol = { size: 32, kind: "symbol on-floor" };
  const { best, corner, words } = pose;
  // The shadow tells the eye that y leaves the floor. It ends before it gives the answer away.
  const edge = (side) => at(add(mix(ORIGIN, foot, 0.05), [0, side, 0]));
  const shadow = [origin, edge(0.12), mix(origin, bottom, 0.7), edge(-0.12)];
  pen.area(shadow, "muted", { opacity: 0.25 * pose.slab * (1 - best) });
  pen.area([origin, bottom, top], "fit", { opacity: 0.1 * corner });
  const side = 0.36 * corner;
  const back = add(foot, foot, -side / Math.hypot(...foot));
  const square = [back, add(back, [0, 0, side]), add(foot, [0, 0, side])].map(at);
  pen.arrow(origin, mix(origin, bottom, best), "fit", { name: "y_hat" });
  pen.area([...square, bottom], "e", { opacity: 0.25 * corner });
  pen.line(square, "e", { width: 2.5, opacity: corner, name: "right-angle" });
  pen.line([bottom, top], "e", { width: 5, opacity: best, name: "e" });
  pen.arrow(origin, mix(origin, top, pose.y), "y", { name: "y" });
  pen.dot(origin, "y", { size: 5, opacity: Math.max(pose.axes, pose.y) });

  const named = (point, letter, colour, shift, opacity, note, noteOpacity) => {
    pen.text(point, letter, colour, { ...symbol, shift, opacity });
    const beside = { size: 19, anchor: "start", shift: add(shift, [17, 3]), kind: "on-floor" };
    pen.text(point, note, colour, { ...beside, opacity: noteOpacity });
  };
  const count = labels.counts[Math.round(pose.table)];
  const note = words > 0.5 ? labels.y : count;
  named(top, "y", "y", [6, -28], clamp(4 * pose.y - 3), note, Math.abs(pose.counted - words));
  named(bottom, "ŷ", "fit", [0, 26], best, labels.fit, words);
  named(mix(top, bottom, 0.4), "e", "e", [20, 0], best, labels.e, words);
  if (!pose.table) {
    const style = { size: 19, anchor: "start", shift: [22, -25] };
    const opacity = clamp(4 * pose.y - 3) * pose.numbers;
    pen.text(top, `= (${tables[0].y.join(", ")})`, "y", { ...style, opacity });
  }
}

function drawGuess(pen, at, pose, { labels }, tip, guess) {
  const [point, opacity] = [at(guess), pose.point * (1 - pose.best)];
  const gap = [point, mix(point, at(tip), pose.gap)];
  pen.line(gap, "trial", { width: 3.5, dash: 6, opacity: opacity * clamp(5 * pose.gap) });
  pen.dot(point, "trial", { size: 11, opacity, name: "trial" });
  const style = { size: 18, kind: "strong on-floor", anchor: "start", shift: [30 / pen.unit, 2] };
  pen.text(point, labels.drag, "trial", { ...style, opacity: pose.hint });
}
