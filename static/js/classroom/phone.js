// A student's page. An answer stays in the browser until the server has it, so that it survives a
// reload, a restart of the server and a slow network.

import "htmx.org";
import { delegate, element } from "../dom.js";
import { Chart } from "../figure/chart.js";
import { keep, kept, randomName } from "./kept.js";
import { drawLine } from "./line.js";
import { drawPictures } from "./pictures.js";
import { onReply } from "./replies.js";

const PAUSE_MS = 250;
const RETRY_MS = 2000;
const { code } = element("room").dataset;

// The token is new for each room, so nothing links a phone's answers from one class to the next.
const own = [kept("phone"), history.state].find((record) => record?.code === code) ?? {
  code,
  who: randomName(),
  unsent: null,
};
let timer;

function save(unsent) {
  own.unsent = unsent;
  if (!keep("phone", own)) history.replaceState(own, "");
}

const poll = () => element("room") && htmx.trigger(element("room"), "poll");
const fields = () => Object.fromEntries(new FormData(element("answer")));

function say(text, colour = "") {
  if (element("receipt"))
    Object.assign(element("receipt"), { textContent: text, className: colour });
}

function sendIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => own.unsent && element("receipt") && htmx.trigger("#answer", "send"), ms);
}

/** Keep the form as the unsent answer, and send it after a short pause. */
function answer() {
  save(fields());
  say(element("receipt").dataset.sending);
  sendIn(PAUSE_MS);
}
delegate("change", "#answer", answer);
delegate("click", "#draw", answer);

onReply("#answer", ({ status, ok, message, ctx }) => {
  const { unsent } = own;
  const isLatest = Object.keys(unsent ?? {}).every(
    (name) => ctx.request.body.get(name) === unsent[name],
  );
  if (!unsent || !isLatest) return;
  if (ok) say(element("receipt").dataset.sent, "good");
  else if (message) say(message, "bad");
  if (!ok && (!message || status === 429 || status >= 500))
    return sendIn(RETRY_MS * (1 + Math.random()));
  save(null);
  if (ok && element("draw")) {
    element("seen").value = "";
    poll();
  }
});

/** Put back an answer that was on its way when the page was reloaded, if it is still wanted. */
function restore() {
  if (!own.unsent) return;
  if (!element("receipt") || own.unsent.round !== fields().round) return save(null);
  for (const [name, value] of Object.entries(own.unsent))
    element("answer").elements[name].value = value;
  answer();
}

onReply("#room", ({ status, ok }) => {
  element("offline").hidden = ok;
  if (status !== 200) return;
  restore();
  drawPictures({ Chart });
  drawLine();
});
document.addEventListener("htmx:after:settle", () => {
  if (element("closed")) element("offline").hidden = true;
});
document.addEventListener("visibilitychange", () => document.hidden || poll());

save(own.unsent);
element("who").value = own.who;
htmx.process(document.body);
poll();
