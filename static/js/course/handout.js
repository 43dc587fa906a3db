// A handout's pictures, drawn flat so that they print sharp.

import { delegate, readJson } from "../dom.js";
import { Chart } from "../figure/chart.js";
import { Space } from "../figure/space.js";

document.documentElement.dataset.theme = "light";
const pictures = readJson("pictures");
for (const [i, host] of document.querySelectorAll("[data-picture]").entries()) {
  const { spec, live } = pictures[i];
  const figure = new (spec.kind === "space" ? Space : Chart)(host);
  figure.show(spec, true);
  figure.move(live);
}
delegate("click", "#print", () => print());
