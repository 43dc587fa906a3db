// One selection for all views: the observation or column under the pointer lights up everywhere.

import { announce, on } from "../store/events.js";

export const lit = { row: null, col: null };

export function light(row, col) {
  if (row === lit.row && col === lit.col) return;
  Object.assign(lit, { row, col });
  paint();
  announce("light", lit);
}

function paint() {
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  // A slider does not light up itself: it would flash all through a drag.
  const matches = `[data-row="${lit.row}"], [data-col="${lit.col}"]:not(li:hover, li:focus-within)`;
  for (const element of document.querySelectorAll(matches)) element.classList.add("lit");
}

function follow({ target }) {
  if (target.closest("[data-figure]")) return;
  const number = (key) => {
    const holder = target.closest(`[data-${key}]`);
    return holder ? Number(holder.dataset[key]) : null;
  };
  light(number("row"), number("col"));
}
document.addEventListener("pointerover", follow);
document.addEventListener("focusin", follow);
on("render", paint);
