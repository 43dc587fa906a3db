// What is typed or chosen in a step, so that no reload or change of language loses it.

import { delegate, element } from "../dom.js";
import { keep, recall } from "../store/tab.js";
import { keepAnswer, keptWork } from "./homework.js";

const here = () => element("step").dataset;
const fields = () => [...element("step").querySelectorAll("[name=answer]")];
const place = () => `${here().step} ${here().seed}`;
/** The course's answers are kept by the tab. Homework must outlast it, so homework.js keeps that. */
const inThisTab = recall("typed") ?? {};
keep("typed", () => inThisTab);

/** The text of each blank, or the index of the choice. */
export const typed = () =>
  fields()
    .filter((field) => field.type !== "radio" || field.checked)
    .map((field) => field.value);

export function restoreTyped() {
  const given = (here().student ? keptWork()[here().step]?.typed : inThisTab[place()]) ?? [];
  for (const [i, field] of fields().entries()) {
    if (field.type === "radio") field.checked = field.value === given[0];
    else field.value = given[i] ?? "";
  }
}

delegate("input", "[name=answer]", () => {
  if (here().student) keepAnswer(here().step, { typed: typed() });
  else inThisTab[place()] = typed();
});
