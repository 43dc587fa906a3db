// Puts a tick's text, bars and formulas in their places.

import { announce, on } from "../store/events.js";
import { typeset } from "./formulas.js";

let places = {};

function find() {
  const all = (key) => [...document.querySelectorAll(`[data-${key}]`)];
  places = { text: all("live"), bars: all("bar"), tex: all("live-tex") };
}

on("render", ({ changes }) => {
  latest = null;
  find();
  if (changes.dragging && !document.querySelector("[data-tex]")) return;
  // A formula may hold live numbers too, once it has been typeset.
  typeset(document).then(() => {
    find();
    if (latest) place(latest);
    announce("typeset");
  });
});

let latest;
function place({ text, bars, tex }) {
  for (const element of places.text) {
    const value = text[element.dataset.live];
    if (value !== undefined && value !== element.textContent) element.textContent = value;
  }
  for (const element of places.bars)
    element.style.setProperty("--value", bars[element.dataset.bar]);
  for (const element of places.tex) {
    const value = tex[element.dataset.liveTex];
    if (value === undefined || value === element.dataset.tex) continue;
    element.dataset.tex = value;
    typeset(element.parentNode);
  }
}

on("live", (live) => {
  latest = live;
  place(live);
});
