// The pickers for y and X, and the rows that are left out.

import { delegate, element } from "../dom.js";
import { edit, getBeta, idle, on, param, refresh } from "../store/index.js";
import "./formula.js";

/** The model as the server last rendered it, whether or not it could be fitted. */
const shownModel = () => JSON.parse(element("model").dataset.model);

/** `change` is given the model as it is when its turn comes, so two quick clicks both count. */
export function changeModel(change) {
  return refresh(() => {
    const model = shownModel();
    const { y, x, intercept } = { ...model, ...change(model) };
    return { y, x: x.length ? x : [""], intercept: intercept === false ? 0 : 1, formula: null };
  });
}

/** Put terms into X or take them out. */
export const useTerms = (terms, used) =>
  changeModel(({ x }) => ({
    x: [...x.filter((term) => !terms.includes(term)), ...(used ? terms : [])],
  }));

/** Put a row into the fit or leave it out. The learner's line stays where it is. */
export function useRow(row, used) {
  return refresh(() => {
    const others = shownModel().exclude.filter((other) => other !== row);
    const beta = param("reveal") === "1" ? {} : { beta: getBeta().join() };
    return { exclude: (used ? others : [...others, row]).join() || null, ...beta };
  });
}

// If the new response was the only predictor, the two change places.
delegate("change", "#response", ({ value }) =>
  changeModel(({ y, x }) => {
    const others = x.filter((term) => term !== value);
    return { y: value, x: others.length || !x.length ? others : [y] };
  }),
);
delegate("change", "#terms #set-intercept", ({ checked }) =>
  changeModel(() => ({ intercept: checked })),
);
delegate("change", "#terms [name=x]", ({ value, checked }) => useTerms([value], checked));
delegate("click", "#term-add", () => {
  const [form] = element("term-form").selectedOptions;
  const term = form.dataset.before + element("term-column").value + form.value;
  useTerms([term], true);
});
delegate("change", "[data-use-row]", (box) => useRow(Number(box.dataset.useRow), box.checked));
// A double click adds one column.
delegate(
  "click",
  "[data-keep]",
  ({ dataset }, { detail }) => detail < 2 && edit({ action: "keep", what: dataset.keep }),
);

on("render", () => element("terms") && htmx.trigger(element("terms-again"), "changed-model"));

/** The column that the user has picked for a new term, which the server does not know of. */
let termColumn = null;
delegate("change", "#term-column", ({ value }) => {
  termColumn = value;
});

// A morph changes attributes, which a control that has been used no longer follows by itself.
document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id !== "terms") return;
  for (const option of element("term-column").options)
    if (option.value === termColumn) option.selected = true;
  if (idle()) return;
  for (const box of target.querySelectorAll("[type=checkbox]")) box.checked = box.defaultChecked;
  element("response").querySelector("[selected]").selected = true;
});

// The dialog would cover a refusal's message. A wide table that has just arrived opens it instead.
on("refused", (changes) => {
  const asking = document.querySelector("#alert [data-code=choose_model]");
  if (!asking) element("terms")?.closest("dialog").close();
  else if (changes.pasted || !("data" in changes)) element("predictors")?.click();
});
