// Keeps the box for λ in step with its slider, and lets the β sliders follow the penalised fit.

import { readJson } from "../dom.js";
import { on, param, remember, setBeta } from "../store/index.js";

let followed;

function follow({ text }) {
  const box = document.querySelector("#penalty-dial [type=text]");
  if (box && box !== document.activeElement) box.value = text["penalty.lambda"];
  const beta = text["penalty.sliders"];
  const moved = beta && beta !== followed;
  followed = beta;
  if (moved) setBeta(beta.split(",").map(Number));
}

/** A link may choose the lasso only by giving its λ, which a new table forgets. So the kind of
 * penalty is also put in the address. */
function keepKind() {
  const kind = document.getElementById("penalty-dial")?.dataset.kind;
  if (kind && kind !== (param("penalty_kind") || "ridge")) remember({ penalty_kind: kind });
}

on("live", follow);
on("render", keepKind);
keepKind();
// A β that the page already has, as from a link, stands until the next change.
if (param("beta")) followed = readJson("moves").text["penalty.sliders"];
else follow(readJson("moves"));
