// The presenter's page. htmx polls for the board and sends the controls; this adds the key to its
// requests, draws the pictures and listens to the clicker.

import "htmx.org";
import { delegate, element } from "../dom.js";
import { Chart } from "../figure/chart.js";
import { Space } from "../figure/space.js";
import { clickOnce } from "./clicks.js";
import { authorise, forgetRoom, ownRooms } from "./keys.js";
import { drawPictures } from "./pictures.js";
import { onReply } from "./replies.js";

const STEPS = { PageDown: 1, PageUp: -1 };
const room = ownRooms().find(({ code }) => code === element("room").dataset.code);
const poll = () => htmx.trigger("#board", "poll");

document.addEventListener("htmx:config:request", (event) =>
  room ? authorise(event.detail.ctx.request, room) : event.preventDefault(),
);

onReply("#board", ({ status, ok }) => {
  element("offline").hidden = ok;
  if (status === 200) drawPictures({ Chart, Space });
});

onReply("#controls :is(button, select), #close-room", ({ ok, message }) => {
  element("refusal").textContent = ok ? "" : (message ?? element("refusal").dataset.unreached);
  // The controls come again, so that a menu does not show a question that was never asked.
  element("seen").value = "";
  poll();
});

document.addEventListener("htmx:after:settle", () => {
  if (!element("closed")) return;
  element("offline").hidden = true;
  forgetRoom(room.code);
  drawPictures({});
});

delegate("click", "#qr", (button) =>
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true"),
);
delegate("click", "#full-screen", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
// The lab that opened the room is one step back, just as it was left.
delegate("click", "#back", (_, event) => {
  if (history.length === 1) return;
  event.preventDefault();
  history.back();
});

// A clicker's keys would otherwise change the question while its menu has the focus.
function onKey(event) {
  if (event.key === "Escape") element("qr")?.setAttribute("aria-pressed", false);
  if (!STEPS[event.key]) return;
  event.preventDefault();
  document.querySelector(`[data-step="${STEPS[event.key]}"]`)?.click();
}
addEventListener("keydown", onKey);
// Once the presenter has touched a vote's lab, the keys go to its frame.
delegate(
  "load",
  "#vote iframe",
  (lab) => lab.contentWindow.addEventListener("keydown", onKey, true),
  {
    capture: true,
  },
);
// The first click turns this button into its opposite.
clickOnce("#reveal-answer");

document.documentElement.classList.add("projecting");
element("full-screen").hidden = !document.fullscreenEnabled;
element("close-room").hidden = !room;
if (!room) element("refusal").textContent = element("refusal").dataset.noKey;
htmx.process(document.body);
poll();
