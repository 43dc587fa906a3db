import assert from "node:assert/strict";
import { test } from "node:test";
import { mergeTexts } from "../../static/js/store/merge.js";

const lines = (text) => text.replaceAll(" ", "\n");
const merged = (...texts) => mergeTexts(...texts.map(lines)).replaceAll("\n", " ");

test("a row typed above, below or between edited cells keeps them all", () => {
  const [base, edited] = ["x,y 1,2 2,3 3,5 4,4", "x,y 1,9 2,3 3,8 4,4"];
  assert.equal(merged(base, `${base} 5,6`, edited), `${edited} 5,6`);
  assert.equal(merged(base, "x,y 0,0 1,2 2,3 3,5 4,4", edited), "x,y 0,0 1,9 2,3 3,8 4,4");
  assert.equal(merged(base, "a,y 1,2 2,3 7,7 3,5 4,1", edited), "a,y 1,9 2,3 7,7 3,8 4,1");
});

test("rows that were added or deleted are merged too", () => {
  assert.equal(merged("x 1 2 3", "x 0 1 2 3", "x 1 3"), "x 0 1 3");
  assert.equal(merged("x 1 2", "x 0 1 2", "x 1 2 NA"), "x 0 1 2 NA");
});

test("typing in a line keeps an edit of its other cells, and a new column", () => {
  assert.equal(merged("x,y 1,2 2,3", "x,y 1,2 2.5,3", "x,y 1,2 2,99"), "x,y 1,2 2.5,99");
  assert.equal(merged("x,y 1,2 2,3", "x,y 1,27 2,3", "x,y,e 1,2,0 2,3,1"), "x,y,e 1,27,0 2,3,1");
  assert.equal(merged("x;y 1,5;2,5", "x;y 1,7;2,5", "x;y 3,5;9"), "x;y 1,7;9");
  assert.equal(mergeTexts("x y\n1 2", "x y\n15 2", "x y\n1 9"), "x y\n15 9");
  assert.equal(merged("x,y 1,2", "x,y 1,2,", "x,y 1,9"), "x,y 1,2,");
});

test("where both changed one cell, the typing stands", () => {
  assert.equal(merged("x 1 2", "x 1 7", "x 1 9"), "x 1 7");
  assert.equal(merged("x 1 2", "a 5 6", "x 1 9"), "a 5 6");
});

test("changes to different lines of a random text never lose each other", () => {
  let seed = 13;
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  for (let round = 0; round < 2000; round++) {
    // Each line is left alone, or is changed or deleted by one side, or has a line typed below it.
    const fates = Array.from({ length: 2 + below(9) }, (_, i) => [`line${i}`, i && below(8)]);
    const version = (mine, theirs) =>
      fates
        .flatMap(([line, fate]) => {
          if (mine && fate === 1) return [`${line}typed`];
          if (mine && fate === 2) return [line, `${line}new`];
          if (theirs && fate === 3) return [`${line}edited`];
          return [line];
        })
        .join("\n");
    const texts = [version(false, false), version(true, false), version(false, true)];
    assert.equal(mergeTexts(...texts), version(true, true));
  }
});
