// A figure's menu of further things to show: <details class="extras" id="…">. It stays open while
// the lab is rendered again, and closes on Escape or when something else is used.

import { delegate } from "../dom.js";
import { on } from "../store/index.js";

let openId = null;

function show(id) {
  openId = id;
  for (const menu of document.querySelectorAll(".extras")) menu.open = menu.id === id;
}
on("render", () => show(openId));

delegate("click", ".extras > summary", ({ parentElement: { id } }, event) => {
  event.preventDefault();
  show(id === openId ? null : id);
});
delegate("keydown", ".extras", (menu, { key }) => {
  if (key !== "Escape") return;
  show(null);
  menu.querySelector("summary").focus();
});
const leave = ({ target }) => openId && !target.closest(".extras[open]") && show(null);
document.addEventListener("pointerdown", leave, true);
document.addEventListener("keyup", leave);
