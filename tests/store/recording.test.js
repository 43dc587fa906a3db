import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording } from "../../static/js/offline/recording.js";

const reply = (beta) =>
  `<output data-beta="${beta}"></output><data id="moves" hidden>{"marks":{"cloud":[{}]}}</data>`;

// Two values whose whole numbers are a + 10b and −b at position (a, b), on a grid of 2 × 3.
const recording = new Recording({
  moving: [0, 1],
  axes: [
    [0, 1],
    [5, 6, 7],
  ],
  means: [0, 100],
  replies: ["-500,5", "-600,6", "-700,7", "-499,5", "-599,6", "-699,7"].map(reply),
  series: [
    {
      ...{ figure: "cloud", mark: 0, field: "p", shape: [1, 2], base: [3, 4], step: [0.5, 2] },
      differences: [0, 0, 10, -1, 10, -1, 1, 0, 0, 0, 0, 0],
    },
  ],
});

test("the nearest position is found along the pivot", () => {
  assert.equal(recording.betaAt(recording.indexOf(recording.placeOf([-619.2, 6.2]))), "-599,6");
});

test("a reply gets its long arrays back", () => {
  assert.match(recording.replyAt(5), /"p":\[\[13.5,0\]\]/);
});
