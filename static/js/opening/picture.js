// One pose of the opening as shapes: the scatter beside the space, or above it on a narrow screen.

import { drawScatter, scatterProjection } from "./scatter.js";
import { clamp, mix, penOf } from "./shapes.js";
import { drawSpace, spaceProjection } from "./space.js";

/** The boxes of the two pictures, and the `unit` by which their lines and text are scaled. */
function layOut(width, height, pose) {
  const wide = width > 1.15 * height;
  const [long, share] = wide ? [width, 0.36] : [height, 0.44];
  const margin = wide ? Math.max(0.015 * width, (width - 2.7 * height) / 2) : 0;
  const split = margin + share * (long - 2 * margin);
  const box = ([start, end]) =>
    wide
      ? { x: start, y: 0, width: end - start, height }
      : { x: 0, y: start, width, height: end - start };
  const unit = wide ? Math.min(width / 1200, height / 500) : Math.min(width / 560, height / 700);
  const alone = [0.12 * long, 0.88 * long];
  return {
    unit: clamp(unit, 0.62, 2.4),
    scatter: box(mix(alone, [margin, split], pose.space)),
    space: box(mix([split, long - margin], alone, pose.words)),
  };
}

/** The shapes, the function that places a point of space on the screen, and the RSS shown. */
export function picture(data, given, width, height) {
  // Between two tables there is no RSS to show.
  const settled = clamp(1 - 12 * Math.abs(given.table - Math.round(given.table)));
  const pose = { ...given, rss: given.rss * settled };
  const { unit, scatter, space } = layOut(width, height, pose);
  const [inScatter, inSpace] = [
    scatterProjection(scatter, unit),
    spaceProjection(space, unit, pose),
  ];
  const rss = pose.table
    ? data.tables[Math.round(pose.table)].rss
    : data.lines.rss[Math.round(pose.level)][Math.round(pose.slope)].toFixed(2);
  const pen = penOf(unit);
  drawScatter(pen, inScatter, pose, data, rss);
  drawSpace(pen, inSpace, inScatter, pose, data, rss);
  const inSpaceBox = ([x, y]) => x >= space.x && y >= space.y;
  return { shapes: pen.shapes, inSpace, inSpaceBox, rss };
}
