// The learner's search for the nearest point: a pointer or a key chooses a line of the recorded grid.

import { add, clamp, lineAt } from "./shapes.js";

const SNAP_PX = 8;
const KEYS = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, 2], ArrowDown: [0, -2] };

const inGrid = ({ rss }, [level, slope]) => [
  clamp(Math.round(level), 0, rss.length - 1),
  clamp(Math.round(slope), 0, rss[0].length - 1),
];

/** The cell of the grid that is drawn at `spot`. The best one attracts a pointer that is close. */
export function cellAt(lines, inSpace, spot) {
  const drawn = (...cell) => inSpace(lineAt(lines, "place", ...cell));
  if (Math.hypot(...add(spot, drawn(...lines.best), -1)) < SNAP_PX) return lines.best;
  const [a, b, p] = [drawn(1, 0), drawn(0, 1), spot].map((point) => add(point, drawn(0, 0), -1));
  const cross = (u, v) => u[0] * v[1] - u[1] * v[0];
  return inGrid(lines, [cross(p, b) / cross(a, b), cross(a, p) / cross(a, b)]);
}

/** The cell that an arrow key leads to, or null for another key. It cannot step over the best. */
export function cellAfter(lines, cell, key) {
  if (!KEYS[key]) return null;
  const next = add(cell, KEYS[key]).map((value, k) =>
    (value - lines.best[k]) * (cell[k] - lines.best[k]) < 0 ? lines.best[k] : value,
  );
  return inGrid(lines, next);
}
