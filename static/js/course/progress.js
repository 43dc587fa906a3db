// Which steps are done. It is kept in the browser; where storage is blocked, for this visit only.

import { keepAnswer, keptWork } from "./homework.js";

const KEY = "ols-lab:progress:1";
const done = new Set();

function load() {
  try {
    for (const step of JSON.parse(localStorage.getItem(KEY)) ?? []) done.add(step);
  } catch {
    // Storage is blocked.
  }
}

/** Homework has ticks of its own, since its numbers are not the course's. */
const inHomework = () => document.querySelector("#step[data-student]");

export function markDone(step) {
  if (inHomework()) {
    keepAnswer(step, { passed: true });
    return showProgress();
  }
  load();
  done.add(step);
  try {
    localStorage.setItem(KEY, JSON.stringify([...done]));
  } catch {
    // Storage is blocked.
  }
  showProgress();
}

export function showProgress() {
  load();
  for (const pip of document.querySelectorAll("[data-progress]")) {
    const step = pip.dataset.progress;
    const finished = inHomework() ? keptWork()[step]?.passed === true : done.has(step);
    pip.classList.toggle("done", finished);
    pip.setAttribute("aria-label", `${pip.textContent} ${pip.title}${finished ? " ✓" : ""}`);
  }
}
