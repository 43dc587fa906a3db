// Plays the opening over the lab, once htmx has fetched it. The lab underneath is never touched.

import { Player } from "./player.js";

function show() {
  const dialog = document.querySelector(".opening-dialog:not([open])");
  if (!dialog) return;
  dialog.showModal();
  const root = dialog.querySelector(".opening");
  const player = new Player(root, dialog);
  root.focus();
  // The lab has its own uses for the clicker and the letter keys.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  for (const button of dialog.querySelectorAll("[data-leave]"))
    button.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    player.stop();
    dialog.remove();
  });
}

document.addEventListener("htmx:after:settle", show);
show();
