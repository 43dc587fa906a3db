// The opening's first picture: the data points, their heights, and a line with its misses.

import { clamp, inTurn, lineAt, mix, ROW_COLOURS, tableAt, tracesOf } from "./shapes.js";

const [LEFT, RIGHT, BOTTOM, TOP] = [-0.7, 4.5, -0.5, 5.8];

/** The function from (x, y) to the screen, for a scatter in `box`. */
export function scatterProjection(box, unit) {
  const [width, height] = [box.width - 60 * unit, box.height - 70 * unit];
  const up = Math.min(height / (TOP - BOTTOM), (1.15 * width) / (RIGHT - LEFT));
  const across = Math.min(width / (RIGHT - LEFT), 1.6 * up);
  return ([x, y]) => [
    box.x + box.width / 2 + 8 * unit + (x - (LEFT + RIGHT) / 2) * across,
    box.y + box.height / 2 + 16 * unit - (y - (BOTTOM + TOP) / 2) * up,
  ];
}

export function drawScatter(pen, at, pose, data, rss) {
  const shown = clamp(2 * pose.scatter - 1);
  const first = pen.shapes.length;
  drawAxes(pen, at);
  const beta = pose.table
    ? tableAt(data.tables, "beta", pose.table)
    : lineAt(data.lines, "beta", pose.level, pose.slope);
  const onLine = (x) => [x, clamp(beta[0] + beta[1] * x, BOTTOM, TOP)];
  const { x: xs, y: ys } = data.tables.at(-1);
  const size = mix(8, 4.5, clamp(pose.table - 1));
  const rows = xs.map((x, i) => ({ x, y: ys[i], opacity: arrival(data.tables, pose.table, i) }));

  for (const { cell, opacity } of tracesOf(data.lines, pose)) {
    const ends = visibleEnds(lineAt(data.lines, "beta", ...cell));
    pen.line(ends.map(at), "trial", { width: 2, opacity: 0.3 * opacity });
  }

  const heights = lineAt(data.lines, "heights", pose.level, pose.slope);
  ROW_COLOURS.forEach((colour, i) => {
    const { x, y } = rows[i];
    const grown = inTurn(pose.heights, i, 3);
    const number = { size: 24, kind: "strong", anchor: "start", shift: [11, 0] };
    pen.line([at([x, 0]), at([x, y * grown])], colour, { width: 7, opacity: clamp(grown * 5) });
    pen.text(at([x, y / 2]), String(y), colour, { ...number, opacity: grown });
    const opacity = pose.line_heights;
    pen.line([at([x, 0]), at([x, heights[i]])], colour, { width: 7, opacity });
    const text = String(Number(heights[i].toFixed(2)));
    pen.text(at([x, 0.42]), text, colour, { ...number, opacity: opacity * pose.numbers });
    const miss = [at([x, y]), at(onLine(x))];
    pen.line(miss, colour, { width: 4, opacity: pose.gap * (1 - pose.best) });
    pen.text(mix(...miss, 0.5), data.misses[i], colour, { ...number, opacity: pose.misses });
  });
  for (const { x, y, opacity } of rows)
    pen.line([at([x, y]), at(onLine(x))], "e", { width: size / 2.4, opacity: opacity * pose.best });

  const ends = visibleEnds(beta).map(at);
  const line = [ends[0], mix(...ends, pose.line)];
  pen.line(line, "trial", { width: 4.5, opacity: clamp(pose.line * 5) * (1 - pose.best) });
  pen.line(line, "fit", { width: 4.5, opacity: pose.best });
  rows.forEach(({ x, y, opacity }, i) => {
    pen.dot(at([x, y]), "y", { size, opacity });
    if (i < 3) pen.dot(at([x, y]), ROW_COLOURS[i], { size, opacity: 1 - pose.best });
  });
  const heading = { size: 23, kind: "strong", shift: [0, -18], opacity: pose.rss, name: "rss" };
  const top = at([(LEFT + RIGHT) / 2, TOP]);
  pen.text(top, `${data.labels.rss} = ${rss}`, pose.best > 0.5 ? "e" : "trial", heading);
  for (const shape of pen.shapes.slice(first)) shape.opacity *= shown;
}

function drawAxes(pen, at) {
  pen.arrow(at([LEFT, 0]), at([RIGHT, 0]), "muted", { width: 1.3 });
  pen.arrow(at([LEFT, 0]), at([LEFT, TOP]), "muted", { width: 1.3 });
  const name = { size: 20, kind: "symbol" };
  pen.text(at([RIGHT, 0]), "x", "muted", { ...name, shift: [0, 17] });
  pen.text(at([LEFT, TOP]), "y", "muted", { ...name, shift: [-15, 4] });
  for (const value of [1, 2, 3, 4, 5]) {
    pen.line([at([LEFT, value]), at([RIGHT, value])], "muted", { width: 1, opacity: 0.14 });
    pen.text(at([LEFT, value]), String(value), "muted", { size: 14, shift: [-13, 0] });
    pen.text(at([value - 1, 0]), String(value - 1), "muted", { size: 14, shift: [0, 18] });
  }
}

/** How far row `i` has appeared. The rows that a table adds come one after another. */
function arrival(tables, position, i) {
  const table = tables.findIndex(({ x }) => i < x.length);
  if (!table) return 1;
  const [before, after] = [tables[table - 1].x.length, tables[table].x.length];
  return inTurn(clamp(position - table + 1), i - before, after - before);
}

/** The ends of the part of a line that is inside the picture. */
function visibleEnds([intercept, slope]) {
  const crossings = slope ? [BOTTOM, TOP].map((y) => (y - intercept) / slope) : [LEFT, RIGHT];
  const ends = [Math.min(...crossings), Math.max(...crossings)].map((x) => clamp(x, LEFT, RIGHT));
  return ends.map((x) => [x, intercept + slope * x]);
}
