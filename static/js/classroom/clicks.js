// Guards against a double click on something that the first click moves or changes.

import { delegate } from "../dom.js";

/** Within `selector`, a double click counts as one click. */
export function clickOnce(selector) {
  const ignoreRepeat = (_, event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  delegate("click", selector, ignoreRepeat, { capture: true });
}
