// Typesets every [data-tex] with KaTeX, each object in its own colour. A morph leaves the result
// alone, so a formula is set again only when it has changed.

import { loadScript, loadStyle } from "../vendor.js";

const OPTIONS = {
  throwOnError: false,
  strict: false,
  trust: ({ command }) => command === "\\htmlClass" || command === "\\htmlData",
};
const MACROS = {
  "\\Y": "\\htmlClass{y}{y}",
  "\\Yhat": "\\htmlClass{fit}{\\hat y}",
  "\\E": "\\htmlClass{e}{e}",
  "\\Xb": "\\htmlClass{trial}{X\\beta}",
  "\\live": "\\htmlData{live=#1}{\\htmlClass{number}{0}}",
};
const MOST_KEPT = 400;
const kept = new Map();
let loading;
let ready = false;

/** Fetch KaTeX, once. */
export function prepare() {
  loading ??= Promise.all([
    loadScript("katex/katex.min.js"),
    loadStyle("katex/katex.min.css"),
  ]).then(() => {
    ready = true;
  });
  return loading;
}

export async function typeset(root) {
  if (!ready && root.querySelector("[data-tex]")) await prepare();
  for (const element of root.querySelectorAll("[data-tex]")) {
    const displayMode = element.classList.contains("display");
    const key = displayMode + element.dataset.tex;
    // A formula too wide for its place scrolls, which must be possible by keyboard.
    if (displayMode) element.tabIndex = 0;
    if (element.firstElementChild?.dataset.formula === key) continue;
    if (!kept.has(key)) {
      if (kept.size > MOST_KEPT) kept.clear();
      kept.set(key, document.createElement("span"));
      kept.get(key).dataset.formula = key;
      katex.render(element.dataset.tex, kept.get(key), {
        ...OPTIONS,
        displayMode,
        macros: { ...MACROS },
      });
    }
    element.replaceChildren(kept.get(key).cloneNode(true));
    // A heading is read out with each of its cells, for which it must be plain text.
    const spoken = element.closest("th") && element.querySelector(".katex-mathml");
    if (spoken) spoken.textContent = spoken.nextSibling.textContent;
  }
}
