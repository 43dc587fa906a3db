// Undo and redo, by their buttons and by the usual keys.

import { delegate } from "../dom.js";
import { on } from "../store/index.js";
import { store } from "../store/lab.js";

delegate("click", "[data-undo]", () => store.dispatch({ name: "undo" }));
delegate("click", "[data-redo]", () => store.dispatch({ name: "redo" }));

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
  // Any other box, and a cell or formula that is still being typed in, has the browser's own undo.
  const ours =
    "#paste, [data-cell]:not([data-kept-typed]), [data-kept-applied], [type=range], [type=checkbox]";
  if (event.target.matches("textarea, input") && !event.target.matches(ours)) return;
  event.preventDefault();
  store.dispatch({ name: key === "y" || event.shiftKey ? "redo" : "undo" });
});

function enableButtons() {
  for (const button of document.querySelectorAll("[data-undo]")) button.disabled = !store.canUndo();
  for (const button of document.querySelectorAll("[data-redo]")) button.disabled = !store.canRedo();
}
on("action", enableButtons);
on("render", ({ changes }) => changes.dragging || enableButtons());
