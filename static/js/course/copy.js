// A button with `data-copy-from` copies the text of that field.

import { delegate, element } from "../dom.js";

delegate("click", "[data-copy-from]", (button) => {
  element(button.dataset.copyFrom).select();
  // The Clipboard API is missing over plain HTTP and in iframes, where this still works.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});
