// Choosing views: the menu, each panel's picker, and on a narrow screen the panel in front.

import { delegate, element } from "../dom.js";
import { on, refresh, state } from "../store/index.js";
import { prepare } from "./formulas.js";

const panels = () => [...document.querySelectorAll("[data-view]")];
const shown = () => panels().map((panel) => panel.dataset.view);

let front = null;
function bringForward(index) {
  front = index;
  const chosen = Math.min(index ?? 1, panels().length - 1);
  for (const [i, panel] of panels().entries()) {
    panel.toggleAttribute("data-kept-front", i === chosen);
    document.querySelector(`[data-front="${i}"]`)?.setAttribute("aria-pressed", i === chosen);
  }
}
delegate("click", "[data-front]", (button) => bringForward(Number(button.dataset.front)));
on("render", ({ changes }) => changes.dragging || bringForward(front));

/** Put a view in a panel, unless another panel has it. Resolves when it is on screen. */
function place(name, slot) {
  return refresh(() => {
    const view = shown();
    if (!view.includes(name)) view[slot ?? Math.max(0, view.length - 1)] = name;
    front = view.indexOf(name);
    return { view };
  });
}

// Most other views have formulas.
delegate("focusin", "[data-slot], #views-menu", prepare);

delegate("change", "[data-slot]", async ({ value, dataset: { slot } }) => {
  await place(value, Number(slot));
  document.querySelector(`[data-slot="${slot}"]`)?.focus();
});
delegate("click", "[data-show-view]", ({ dataset }) => place(dataset.showView));

// A button that removes itself hands the focus to the one that is likely to be wanted next.
delegate("click", "[data-then-focus]", ({ dataset: { thenFocus } }) => {
  const { payload } = state;
  const stop = new AbortController();
  const moveFocus = () => {
    if (state.payload === payload) return;
    stop.abort();
    if (document.activeElement === document.body) document.querySelector(thenFocus)?.focus();
  };
  on("action", moveFocus, { signal: stop.signal });
});

// A menu closes on a choice, on a click outside it, and on Esc.
function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu-bar[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}
document.addEventListener("click", ({ target }) =>
  closeMenus(target.closest("button, a") ? null : target.closest("details")),
);
addEventListener("keydown", ({ key }) => key === "Escape" && element("bar") && closeMenus());
