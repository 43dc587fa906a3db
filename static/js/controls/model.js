// The pickers for y and X.

import { delegate } from "../dom.js";
import { refresh, state } from "../store/index.js";

function setTerms(x, more = {}) {
  // The next click may come before the reply to this one.
  state.payload.model.x = x;
  return refresh({ x: x.length ? x : [""], y: state.payload.model.y, ...more });
}
const terms = () => state.payload.model.x.filter(Boolean);

delegate("change", "#response", ({ value }) => {
  const [old] = state.payload.model.y;
  const others = terms().filter((term) => term !== value);
  setTerms(others.length || !terms().length ? others : [old], { y: value });
});
delegate("change", "#terms [name=x]", ({ value, checked }) =>
  setTerms(checked ? [...terms(), value] : terms().filter((term) => term !== value)),
);
delegate("click", "#term-add", () => {
  const [form] = document.getElementById("term-form").selectedOptions;
  setTerms([
    ...terms(),
    form.dataset.before + document.getElementById("term-column").value + form.value,
  ]);
});
