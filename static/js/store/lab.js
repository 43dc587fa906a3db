// The page's one store, joined to the request that templates/lab/body.html declares.

import { element, readJson } from "../dom.js";
import { announce } from "./events.js";
import { changed } from "./params.js";
import { carry } from "./requests.js";
import { createStore } from "./store.js";

const NEW_BUILD = 426;
/** A page that has just been loaded again does not do so at once, in case two builds take turns. */
const YOUNG_PAGE_MS = 5000;
const app = () => element("app");
let wake = () => {};

export const store = createStore({ send, announce, pause, now: () => performance.now() });
export const { state, remember, saved, idle, answer } = store;
export const param = (name) => state.params[name]?.at(-1);

/** Render the lab again. `changes` may be a function of the state, which is called in its turn. */
export function refresh(changes = {}) {
  if (changes.file || changes.packed) return store.dispatch({ name: "load", fields: changes });
  return store.dispatch({ name: "change", changes });
}

/** Go to a whole lab, as `saved` gives it. `undoable` makes that a step; `afresh` forgets the steps. */
export const open = (lab, options) => store.dispatch({ ...lab, ...options, name: "open" });

export function cancelUpload() {
  store.cancelLoads();
  htmx.trigger(app(), "htmx:abort");
  wake();
}

function pause(ms) {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, ms);
  });
}
addEventListener("online", () => wake());

async function send(fields, wantsRefusal) {
  const { chrome, build } = app().dataset;
  const justReloaded =
    performance.now() < YOUNG_PAGE_MS &&
    performance.getEntriesByType("navigation")[0]?.type === "reload";
  const params = changed(fields, { chrome, build: justReloaded || fields.file ? null : build });
  const wants = (status) => status === 200 || wantsRefusal();
  const status = await new Promise((resolve) => {
    const take = (ctx) => resolve(carry(ctx, params, { mark: 'id="payload"', wants }));
    htmx.trigger(app(), "refresh", { take });
  });
  // These scripts may not suit the new server's HTML, so the page saves its state and loads again.
  if (status === NEW_BUILD) await new Promise(() => announce("outdated"));
  if (status === 200) return { status, payload: readJson("payload") };
  return { status, payload: takeRefusal() };
}

/** What the server said of a request that it refused. A refusal by size says nothing. */
export function takeRefusal() {
  const payload = element("refusal") ? readJson("refusal") : {};
  element("refusal")?.remove();
  return payload;
}

document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  if (target === app()) ctx.sourceEvent.detail.take(ctx);
});
