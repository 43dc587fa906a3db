// The one path for all that is dragged: a slider, Xβ, the line, or a point of the table.
//
// templates/lab/sliders.html declares the request. This script sends at most one a frame, lets a few
// overlap on a slow network, and never shows a reply that is older than the one shown.

import { element, paced, readJson } from "../dom.js";
import { announce, on } from "./events.js";
import { remember, state, store } from "./lab.js";
import { changed, without } from "./params.js";
import { carry } from "./requests.js";
import { retryPause } from "./store.js";

const UNREAD_BY_TICKS = ["orbit", "theme", "present", "show", "grid", "beta"];
const numbers = (text) => text.replaceAll("−", "-").split(",").map(Number);

/** Ticks are numbered as they are sent; these are the last one sent and the last one shown. */
let [sent, shown] = [0, 0];
/** Whether something has moved since the last tick was sent, and whether one was sent this frame. */
let [moved, resting] = [false, false];
/** The server may lack the table. It is then "wanted", and "sent" while one tick carries it. */
let table = null;
/** What is being dragged, other than a slider: the fields that say so, and whether it was let go. */
let drag = null;
/** Whether the point that is held belongs to a table that another is about to replace. */
let outdated = false;
let [failures, retry, refused] = [0, null, false];
/** How many lanes are left unused because the server says that it is crowded. One is always used. */
let spared = 0;

/** The learner's β. Without one of their own it is the best fit if that is shown, or else the start. */
export function getBeta() {
  const [{ beta, reveal }, { best, start }] = [state.shown.params, state.payload.sliders];
  return beta?.at(-1) ? numbers(beta.at(-1)) : [...(reveal?.at(-1) === "1" ? best : start)];
}

const followsFit = ({ beta, reveal } = state.shown.params) => reveal?.at(-1) === "1" && !beta;

/** Change the table. β stays where it is, unless it is following the best fit. */
export function edit(change) {
  if (!followsFit()) remember({ beta: getBeta().join() });
  return store.edit(change);
}

/** Record a change for the next tick. A slider needs no more, since its form then sends one. */
export function prepareTick(changes) {
  if ("beta" in changes && !drag?.point) drag = null;
  remember(changes);
  moved = true;
  markStaleness();
}

/** Change parameters that a tick can show. */
export function adjust(changes) {
  prepareTick(changes);
  sendIfDue();
}

/** Something in `view` has been dragged to `place`, which the server turns into β. */
export function grab(view, place) {
  const from = drag?.grab === view && !drag.released ? drag.from : getBeta();
  drag = { grab: view, to: place.join(), from };
  tick();
}

/** A row's point is on its way to these values. The table changes only when it is let go. */
export function movePoint(row, cells) {
  outdated ||= !drag?.point && !store.showsTable();
  if (outdated) return;
  if (!drag?.point && !followsFit()) remember({ beta: getBeta().join() });
  drag = { point: { row, cells } };
  tick();
}

export function letGo() {
  const { point } = drag ?? {};
  outdated = false;
  if (drag) drag = point || (shown === sent && !moved) ? null : { ...drag, released: true };
  if (!point) return store.idle();
  [shown, moved] = [++sent, false];
  return edit({ action: "set", ...point });
}

function tick() {
  moved = true;
  markStaleness();
  sendIfDue();
}

/** While an edit is on its way, a tick would draw the table as it was before. */
const canSend = () =>
  moved &&
  !resting &&
  table !== "sent" &&
  document.querySelectorAll("[data-lane=free]").length > spared &&
  !store.waiting().some(({ name }) => name === "edit");

const sendIfDue = () => canSend() && htmx.trigger(element("sliders"), "tick");
on("action", sendIfDue);

document.addEventListener("htmx:config:request", (event) => {
  if (event.target !== element("sliders")) return;
  if (canSend()) post(event.detail.ctx);
  else event.preventDefault();
});

function fields() {
  const { params } = state.shown;
  // The server reads what comes before β once for a whole drag, so all that moves goes after it.
  return changed(without(params, UNREAD_BY_TICKS), {
    ...store.tableFields(state.shown, table === "wanted"),
    details: element("lab").classList.contains("details") ? 1 : 0,
    beta: drag?.from?.join() ?? params.beta ?? "",
    grab: drag?.grab,
    to: drag?.to,
    point: drag?.point && JSON.stringify(drag.point),
  });
}

async function post(ctx) {
  const [turn, dragged, params] = [++sent, drag, fields()];
  const lane = document.querySelector("[data-lane=free]");
  [moved, resting] = [false, true];
  requestAnimationFrame(() => {
    resting = false;
    sendIfDue();
  });
  const reply = carry(ctx, params, { mark: 'id="rss"', wants: () => turn > shown });
  if (params.data) table = "sent";
  // htmx picks its lane as soon as this event is over, so the lane is marked just after that.
  await null;
  lane.dataset.lane = "busy";
  const status = await reply;
  lane.dataset.lane = "free";
  const change = ctx.response?.headers.has("lab-crowded") ? 1 : -1;
  spared = Math.max(0, Math.min(spared + change, element("lanes").childElementCount - 1));
  if (params.data) table = status === 0 || status === 503 ? "wanted" : null;
  if (turn > shown) receive(status, turn, dragged);
  markStaleness();
  sendIfDue();
}

function receive(status, turn, dragged) {
  if (status === 409) {
    table ??= "wanted";
    moved = true;
  } else if (status === 0 || status === 503 || status === 413) {
    clearTimeout(retry);
    retry = setTimeout(tick, retryPause(status === 503 ? 503 : 0, failures++));
  } else {
    [shown, failures] = [turn, 0];
    if (status === 200 && refused && !state.refused) element("alert").replaceChildren();
    refused = status !== 200;
    if (!refused) follow(dragged, turn);
  }
}

function follow(dragged, turn) {
  const { beta } = element("rss").dataset;
  if (dragged?.grab && drag?.grab) {
    if (drag.released && turn === sent && !moved) drag = null;
    remember({ beta });
  } else if (dragged?.point && followsFit()) {
    state.payload.sliders.best = numbers(beta);
    announce("change", {});
  }
  draw();
}

/** More drawings than frames would only take time away from the frames. */
const draw = paced(() => {
  const { figures, ...live } = readJson("moves");
  if (figures) {
    state.payload.figures = figures;
    announce("render", { changes: { dragging: true }, before: state });
  }
  announce("live", live);
});

/** `data-stale` says why RSS is not for what is on screen: an older "table", or a "drag" under way. */
function markStaleness() {
  const rss = element("rss");
  const [printed, beta] = [numbers(rss.dataset.beta), getBeta()];
  const lagging = drag?.point || beta.some((value, j) => value !== printed[j]);
  const reason = store.isCurrent() ? lagging && "drag" : "table";
  if (!reason) rss.removeAttribute("data-stale");
  else if (rss.dataset.stale !== reason) rss.dataset.stale = reason;
  const { classList } = document.body;
  classList.toggle("is-offline", state.offline || failures > 0);
  classList.toggle("is-refused", state.refused);
  classList.toggle("is-behind", reason === "table" || refused);
}
on("action", markStaleness);
on("refused", markStaleness);

on("render", ({ changes, behind }) => {
  if (changes.dragging) return;
  // Replies to the ticks sent so far are for the rendering before this one.
  [shown, failures, refused] = [++sent, 0, false];
  if (!changes.edit && !drag?.point && drag?.from?.length !== getBeta().length) drag = null;
  moved = behind || Boolean(drag);
  markStaleness();
  // Every listener has seen the rendering before any hears of what moves in it.
  queueMicrotask(() => {
    announce("live", readJson("moves"));
    announce("change", changes);
    sendIfDue();
  });
});
