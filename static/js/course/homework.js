// A student's answers to homework, kept as they are given. docs/homework.md describes the format.

import "./copy.js";
import { element } from "../dom.js";

const key = () => `ols-lab:homework:1:${element("step").dataset.identity}`;
/** The answers by step. It is read again before each use, since another tab may have added to it. */
let work = {};

function useStorage(action) {
  try {
    action();
  } catch {
    element("not-kept").hidden = false;
  }
}

export function keptWork() {
  useStorage(() => {
    work = { ...work, ...JSON.parse(localStorage.getItem(key())) };
  });
  return work;
}

/** Keep part of the answer to a step. A new answer has not been checked. */
export function keepAnswer(step, part) {
  const before = keptWork()[step];
  if (JSON.stringify({ ...before, ...part }) === JSON.stringify(before)) return;
  work[step] = { ...before, passed: false, ...part };
  useStorage(() => localStorage.setItem(key(), JSON.stringify(work)));
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("[data-hand-in]"))
    ctx.request.body.set("work", JSON.stringify(keptWork()));
});
