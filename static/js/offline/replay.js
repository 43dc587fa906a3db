// Stands in for the server. htmx makes its requests as ever, and they are answered from the file.

import { element } from "../dom.js";
import { getBeta, on, open, remember, setBeta, state } from "../store/index.js";
import { leaveOutServerControls } from "./controls.js";
import { asText, Recording } from "./recording.js";
import { unpack } from "./unpack.js";

/** For each lab, the screen as it was saved and then, if it differs, the screen at the best fit. */
const { labs, columns } = JSON.parse(unpack(element("recorded")));
let screens = labs[0];
let screen = screens[0];

function recording() {
  screen.opened ??= new Recording(screen.recording, columns);
  return screen.opened;
}

function parse({ html }) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  return [content, JSON.parse(content.getElementById("payload").textContent)];
}

export function prepare(root) {
  const canHide = screens.length > 1 && !screens[0].html.includes('id="again"');
  leaveOutServerControls(root, screen.recording.moving, canHide);
}

/** Show another of the file's labs, as it was saved. */
export function showLab(index) {
  screens = labs[index];
  const { theme, present } = state.params;
  const params = {
    ...parse(screens[0])[1].params,
    ...(theme && { theme }),
    ...(present && { present }),
  };
  return open({ params, text: null }, { afresh: true });
}

function render(asked) {
  screen = asked.get("reveal") === "1" ? screens.at(-1) : screens[0];
  const [content, payload] = parse(screen);
  prepare(content);
  for (const name of ["beta", "theme", "present", "camera", "orbit"])
    if (asked.has(name)) payload.params[name] = asked.getAll(name);
  const beta = asked.get("beta") ?? content.getElementById("rss").dataset.beta;
  content.getElementById("tick").innerHTML = replyNear(beta.split(",").map(Number));
  content.getElementById("payload").textContent = asText(payload);
  const holder = document.createElement("div");
  holder.append(content);
  return holder.innerHTML;
}

const replyNear = (beta) => recording().replyAt(recording().indexOf(recording().placeOf(beta)));

function tick(asked) {
  const place = asked.get("to")?.split(",").map(Number);
  return place ? recording().replyAt(recording().indexNear(place)) : replyNear(getBeta());
}

document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  const answer = target.id === "sliders" ? tick : render;
  ctx.fetch = async (_, { body }) => new Response(answer(body));
});

// A slider moves from one recorded position to the next, so that it always agrees with RSS.
// `settled` is the last recorded β shown, and `stepping` an arrow key's [slider, direction].
let [settled, stepping] = [null, 0];
const KEYS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };
addEventListener("keydown", ({ key, target }) => {
  stepping = target.matches("[data-beta]") && KEYS[key] && [Number(target.dataset.beta), KEYS[key]];
});
for (const type of ["keyup", "pointerdown"])
  addEventListener(type, () => {
    stepping = null;
  });

function snap() {
  const recorded = recording();
  const place = recorded.placeOf(stepping && settled ? settled : getBeta());
  // An arrow key takes one step, which may be too short to reach the next position by itself.
  if (stepping && settled) place[recorded.moving.indexOf(stepping[0])] += stepping[1];
  stepping = null;
  settled = recorded.betaAt(recorded.indexOf(place)).split(",").map(Number);
  return settled;
}

on("change", ({ beta }) => {
  if (beta && getBeta().join() !== snap().join()) remember({ beta: settled.join() });
});
on("render", () => {
  settled = null;
  queueMicrotask(() => setBeta(snap()));
});
