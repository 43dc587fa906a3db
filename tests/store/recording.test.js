import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording } from "../../static/js/offline/recording.js";

// One point whose whole steps are a + 10b and −b at position (a, b), on a grid of 2 × 3.
const differences = [0, 10, 10, 1, 0, 0, 0, -1, -1, 0, 0, 0];
const columns = [
  ["-500,5", "-600,6", "-700,7", "-499,5", "-599,6", "-699,7"],
  ['{"cloud":[{"p":{"array":0}}]}'],
  [0, 0, 0, 0, 0, 0],
  { shape: [1, 2], first: [3, 4], step: [0.5, 2], differences },
];
const axes = [
  [0, 1],
  [5, 6, 7],
];
const grid = { moving: [0, 1], axes, means: [0, 100] };
const parts = {
  rss: { beta: 0 },
  text: {},
  bars: {},
  tex: {},
  outlines: 1,
  outline: 2,
  arrays: [3],
};
const recording = new Recording({ ...grid, ...parts, html: "{beta} {moves}" }, columns);

test("the nearest position is found along the pivot", () => {
  assert.equal(recording.betaAt(recording.indexOf(recording.placeOf([-619.2, 6.2]))), "-599,6");
});

test("a reply gets its long arrays back", () => {
  assert.match(recording.replyAt(5), /"p":\[\[13.5,0\]\]/);
});
