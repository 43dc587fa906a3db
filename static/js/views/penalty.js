// With "follow" on, the β sliders take the penalised coefficients whenever those change.

import { readJson } from "../dom.js";
import { on, param, setBeta } from "../store/index.js";

let followed;

function follow({ text }) {
  const beta = text["penalty.sliders"];
  const moved = beta && beta !== followed;
  followed = beta;
  if (moved) setBeta(beta.split(",").map(Number));
}

on("live", follow);
// A β that the page already has, as from a link, stands until the next change.
if (param("beta")) followed = readJson("moves").text["penalty.sliders"];
else follow(readJson("moves"));
