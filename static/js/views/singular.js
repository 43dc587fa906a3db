// The walk: one slider sets the dependent column's coefficient and carries the others along.

import { delegate } from "../dom.js";
import { getBeta, on, setBeta } from "../store/index.js";

delegate("input", "#singular-walk", ({ dataset, valueAsNumber }) => {
  const [beta, direction] = [getBeta(), JSON.parse(dataset.direction)];
  const by = valueAsNumber - beta[dataset.column];
  setBeta(beta.map((value, j) => value + by * direction[j]));
});

function showPlace() {
  const walk = document.getElementById("singular-walk");
  if (walk) walk.value = getBeta()[walk.dataset.column];
}
on("change", showPlace);
showPlace();
