// Changing the State: `adjust` for what a tick can show, `refresh` for a new rendering of the lab.

import { readJson } from "../dom.js";
import { flag, send, senders } from "./send.js";
import { announce, changed, state } from "./state.js";
import { dropTicks, tick } from "./tick.js";

const RETRY_MS = 1000;
const WORKING_AFTER_MS = 400;
const NEW_TABLE = ["data", "dataset", "file", "packed", "restore"];
/** The answers to questions about how a table is read. */
export const REREAD = ["decimal", "dates", "header", "typos"];
export const NEW_MODEL = ["y", "x", "intercept", ...REREAD];

/** Changes waiting for their turn. */
const queue = [];
/** Adjustments made since the refresh in flight was sent. */
let meanwhile = {};
/** The last new table that the server refused, kept so that a question about it can be answered. */
let refused = null;
let running = null;

/** Record a change that needs no answer from the server. */
export function remember(changes) {
  state.params = changed(state.params, changes);
  Object.assign(meanwhile, changes);
  announce("change", changes);
}

export function adjust(changes) {
  remember(changes);
  tick();
}

/**
 * Render the lab again with `changes`; a new table or model forgets what belonged to the old one.
 * A waiting refresh with the same `merge` name is replaced. Resolves when all are done.
 */
export function refresh(changes = {}, merge = Object.keys(changes).join()) {
  if (queue.at(-1)?.merge === merge) queue.pop();
  queue.push({ changes, merge });
  running ??= drain();
  return running;
}

/** Resolves when no refresh is under way. */
export const idle = () => running;

/** Go to a whole State: `{params, data}`, as `snapshot` gives it, and perhaps `undoable`. */
export const restore = (saved) => refresh({ restore: saved });

/** Try the refused table again with an answer to the server's question. */
export const answer = (changes) => refresh({ ...refused, ...changes });

async function drain() {
  const slow = setTimeout(() => flag("working", true), WORKING_AFTER_MS);
  while (queue.length) {
    const { changes } = queue.shift();
    let status = await post(
      changes,
      REREAD.some((name) => name in changes),
    );
    if (status === 409) status = await post(changes, true);
    flag("stale", status === 0);
    if (status === 0 || status === 503) {
      queue.unshift({ changes });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  clearTimeout(slow);
  flag("working", false);
  running = null;
}

function paramsFor(changes, withTable) {
  const { scopes } = state.payload;
  const { chrome } = document.getElementById("app").dataset;
  if (changes.restore) {
    const { params, data } = changes.restore;
    const sent = withTable || !params.table ? data : null;
    return changed({ lang: state.params.lang, ...params }, { chrome, data: sent });
  }
  const touches = (names) => names.some((name) => name in changes);
  const forgotten = touches(NEW_TABLE)
    ? [...scopes.table, ...scopes.model]
    : touches(NEW_MODEL)
      ? scopes.model
      : [];
  const { file, ...rest } = changes;
  const kept = changed(state.params, Object.fromEntries(forgotten.map((name) => [name, null])));
  const params = changed(kept, { ...rest, chrome });
  if (file) params.file = [file];
  if (withTable && params.table) params.data = [state.data];
  return params;
}

function post(changes, withTable) {
  const newTable = NEW_TABLE.some((name) => name in changes);
  meanwhile = {};
  return send(senders("lab")[0], paramsFor(changes, withTable), {
    // Text that is still being typed is not worth a complaint.
    accept: (status) => status === 200 || !(newTable && "data" in (queue[0]?.changes ?? {})),
    swapped(status) {
      if (status !== 200) {
        if (newTable) refused = changes;
        return announce("refused", changes);
      }
      // While the paste box holds refused text its message stays, in the page's language.
      if (newTable || "edit" in changes || !("data" in (refused ?? {}))) refused = null;
      if (!refused) document.getElementById("alert").replaceChildren();
      adopt(changes);
      if (refused && "lang" in changes) refresh(refused);
    },
  });
}

/** What is left of `params` without all that belongs to a table or a model. */
export function withoutScopes(params) {
  const { table = [], model = [] } = state.payload.scopes ?? {};
  return Object.fromEntries(
    Object.entries(params).filter(([name]) => ![...table, ...model].includes(name)),
  );
}

/** Take over the rendering that is now on the page. */
export function adopt(changes = {}) {
  const before = { ...state };
  const payload = readJson("payload");
  const later = payload.study === before.payload.study ? meanwhile : withoutScopes(meanwhile);
  const params = changed(payload.params, later);
  const data = params.table
    ? (payload.made.data ?? (changes.restore ?? changes).data ?? state.data)
    : null;
  Object.assign(state, { payload, params, data });
  dropTicks();
  announce("render", { changes, before });
  announce("live", readJson("moves"));
  announce("change", changes);
  if (Object.keys(later).length) tick();
}
