// The opening on a page of its own, where the link to the other language keeps the step.

import "../controls/navigation.js";
import { Player } from "./player.js";

const root = document.querySelector(".opening");
export const player = new Player(root, document);

root.addEventListener("opening-step", ({ detail: step }) => {
  for (const link of document.querySelectorAll("[data-keeps-step]")) {
    const address = new URL(link.href);
    address.searchParams.set("step", step);
    link.href = address;
  }
});
