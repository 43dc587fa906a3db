// The course's pages that have no lab.

import "../controls/navigation.js";
import { typeset } from "../controls/formulas.js";
import { showProgress } from "./progress.js";

typeset(document);

addEventListener("pageshow", () => {
  showProgress();
  const button = document.getElementById("carry-on");
  const next = document.querySelector("ol [data-progress]:not(.done)");
  if (next && document.querySelector("ol .done"))
    Object.assign(button, { href: next.href, textContent: button.dataset.later });
});
