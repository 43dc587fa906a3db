// Keeps the list of models in the address, so that any later change of X adds to it.

import { delegate } from "../dom.js";
import { on, refresh, remember, state } from "../store/index.js";

function keep() {
  const holder = document.getElementById("compare-tried");
  if (!holder) return;
  const tried = JSON.parse(holder.dataset.tried);
  if (JSON.stringify(tried) !== JSON.stringify(state.params.tried)) remember({ tried });
  const row = document.querySelector(".compare-table [aria-current]");
  const box = row.closest(".compare-table");
  box.scrollTop = row.offsetTop + 1.5 * row.offsetHeight - box.clientHeight;
}
keep();
on("render", keep);

delegate("change", ".compare-terms input", ({ checked, dataset }) => {
  const chosen = JSON.parse(dataset.terms);
  const others = state.payload.model.x.filter((term) => term && !chosen.includes(term));
  const x = checked ? [...others, ...chosen] : others;
  // The next click may come before the reply to this one.
  state.payload.model.x = x;
  refresh({ x: x.length ? x : [""] });
});
