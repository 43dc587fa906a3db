// The address holds the whole State, so reload, Back and a copied link all restore it.
// docs/sharing.md describes the formats, and webapp/links.py reads them.

import { getBeta } from "../controls/sliders.js";
import { refresh, restore } from "./lab.js";
import { flag } from "./send.js";
import { changed, on, pairs, param, snapshot, state } from "./state.js";

export const VERSION = 1;
const LONGEST_QUERY = 3000;
const LONGEST_LINK = 60_000;
const MOST_PACKED = 2 * 1024 * 1024;
/** Browsers ration changes of the address, and a drag would use up the ration. */
const PAUSE_MS = 350;
const LONE_PAUSE_MS = 60;
export const HELD = "held";
const STEPS = ["dataset", "file", "edit", "x", "y", "intercept", "view"];
const { chrome, root } = document.getElementById("app").dataset;

/** Everything that another page needs. The starting β may change between releases, so it is spelled out. */
export function wholeState(changes = {}) {
  const beta = param("beta") ?? (param("reveal") === "1" ? null : getBeta().join());
  const own = { v: VERSION, beta, table: null, grid: null, data: state.data };
  return changed(state.params, { ...own, ...changes });
}

async function pack(query) {
  const stream = new Blob([query]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** A lesson makes several links at once that hold the same table. */
let latest = {};
function packOnce(query) {
  if (latest.query !== query) latest = { query, packed: pack(query) };
  return latest.packed;
}

/**
 * The link to `page` with these parameters, or null if they are too large for one. Those of `outer`
 * stay in the query when the others are packed.
 */
export async function linkTo(page, params, { longest = LONGEST_QUERY, outer } = {}) {
  if (params.data?.[0].length > MOST_PACKED) return null;
  const queryOf = (some) => new URLSearchParams(pairs(some)).toString();
  const base = new URL(root + page, location.href).href;
  const query = queryOf({ ...outer, ...params });
  if (query.length <= longest) return `${base}?${query.replaceAll("%2C", ",")}`;
  if (query.length > MOST_PACKED) return null;
  const link = `${base}?${queryOf(outer ?? { lang: params.lang })}#${await packOnce(queryOf(params))}`;
  return link.length <= LONGEST_LINK ? link : null;
}

let pause;
let changedAt = 0;
let isStep = false;
let opening = true;

async function write() {
  const [entry, turn] = [snapshot(), pause];
  const link = await linkTo(chrome === "bare" ? "embed" : "", wholeState());
  if (turn !== pause) return;
  // An iframe's entries would land in the history of the page around it.
  const method = isStep && window === top ? "pushState" : "replaceState";
  isStep = false;
  record(method, entry, link ?? `?lang=${param("lang")}#${HELD}`);
}

export function record(method, entry, address) {
  try {
    history[method](entry, "", address);
  } catch {
    // The browser refused; the next change tries again.
  }
}

function follow(changes) {
  if (opening || "dragging" in changes || changes.restore?.fromHistory) return;
  isStep ||= STEPS.some((name) => name in changes) || "pasted" in changes;
  // A lone change is written almost at once, in case a reload follows it.
  const lone = performance.now() - changedAt > PAUSE_MS;
  changedAt = performance.now();
  clearTimeout(pause);
  pause = setTimeout(write, isStep ? 0 : lone ? LONE_PAUSE_MS : PAUSE_MS);
}

/**
 * Open the packed link in the address, if there is one, and say whether there was. `then` runs if
 * it was not refused. A table too large for a link lives in this tab's history entry alone.
 */
export async function openFragment(then = () => {}) {
  const fragment = location.hash.slice(1);
  if (fragment !== HELD && !/^\d+\./.test(fragment)) return false;
  flag("opening", true);
  const before = state.payload;
  if (fragment === HELD && history.state) await restore(history.state);
  else await refresh({ packed: fragment });
  if (state.payload !== before) await then();
  flag("opening", false);
  return true;
}

async function openAddress() {
  opening = true;
  if (!(await openFragment()) && !history.state) record("replaceState", snapshot());
  opening = false;
}

export function watchAddress() {
  if (chrome === "lesson") return;
  on("change", follow);
  addEventListener("popstate", ({ state: entry }) => {
    clearTimeout(pause);
    if (entry) restore({ ...entry, fromHistory: true });
    else openAddress();
  });
  openAddress();
}
