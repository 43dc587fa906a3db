// "Copy as LaTeX". The text is also shown, selected, for a page that may not use the clipboard.

import { delegate, readJson } from "../dom.js";
import { on } from "../store/index.js";

let numbers = readJson("moves").tex;
const part = (name) => document.getElementById(`equations-${name}`);

const source = () =>
  part("copy").dataset.latex.replace(/\\live\{([\w.]+)\}/g, (_, key) => numbers[key]);

async function copy(box) {
  box.focus();
  box.setSelectionRange(0, box.value.length, "backward");
  // The older command needs no permission, so it also works over plain HTTP and in an iframe.
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return false;
  }
}

delegate("click", "#equations-copy", async () => {
  const [box, status] = [part("latex"), part("status")];
  Object.assign(box, { value: source(), hidden: false });
  status.textContent = status.dataset[(await copy(box)) ? "copied" : "selected"];
});

on("live", ({ tex }) => {
  numbers = tex;
  // What was copied no longer matches the page.
  if (part("latex")?.hidden === false && part("latex").value !== source()) {
    part("latex").hidden = true;
    part("status").textContent = "";
  }
});
