// Keeps the list of models in the address, so that any later change of X adds to it.

import { useTerms } from "../controls/model.js";
import { delegate, element } from "../dom.js";
import { on, remember, state } from "../store/index.js";

function keep() {
  const holder = element("compare-tried");
  if (!holder) return;
  const tried = JSON.parse(holder.dataset.tried);
  if (JSON.stringify(tried) !== JSON.stringify(state.params.tried)) remember({ tried });
  const row = document.querySelector(".compare-table [aria-current]");
  const box = row.closest(".compare-table");
  box.scrollTop = row.offsetTop + 1.5 * row.offsetHeight - box.clientHeight;
  const column = document.querySelector(".compare-beside .now");
  const beside = column?.closest(".compare-beside");
  if (column) beside.scrollLeft = column.offsetLeft + column.offsetWidth - beside.clientWidth;
}
keep();
on("render", keep);

delegate("change", ".compare-terms input", ({ checked, dataset }) =>
  useTerms(JSON.parse(dataset.terms), checked),
);
