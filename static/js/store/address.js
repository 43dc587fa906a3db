// The address follows the state, so that a reload, Back and a copied link all bring it back. What an
// address cannot hold, such as a very large table or edits that await the server, is kept in the
// history entry and by the tab.

import { on } from "./events.js";
import { idle, open, param, refresh, saved, state, store } from "./lab.js";
import { HELD, linkTo, wholeState } from "./links.js";
import { only, without } from "./params.js";
import { keep, leave, recall } from "./tab.js";

/** Browsers ration changes of the address, and a drag would use up the ration. */
const PAUSE_MS = 350;
const LONE_PAUSE_MS = 60;
const RELOAD_MS = 1000;
/** The fragment of a link that returns to the lab as this tab left it. */
export const BACK = "back";
/** These say how every page is shown, whatever it holds. */
export const MODES = ["lang", "theme", "present", "notation"];

/** The page's way to make its address, or null if it keeps none. */
let addressNow = null;
let [hasWritten, replacedAddresses] = [false, []];
let [timer, changedAt, isStep, opening] = [null, 0, false, true];

/** The lab, with the actions that have not run yet. A file or a function cannot be stored. */
function entry() {
  const storable = ({ name, changes }) => name !== "load" && typeof changes !== "function";
  return { ...saved(), waiting: store.waiting().filter(storable) };
}

/** Take up a lab that `entry` gave. */
export function resume({ waiting = [], ...lab }, options) {
  open(lab, options);
  for (const action of waiting) store.dispatch(action);
  return idle();
}

function write() {
  clearTimeout(timer);
  const address = addressNow();
  // An iframe's entries would land in the history of the page around it.
  const method = isStep && window === top ? "pushState" : "replaceState";
  [timer, isStep] = [null, false];
  // Only an address that this page wrote counts, since any other may be a link that is opened afresh.
  if (hasWritten)
    replacedAddresses = [
      ...replacedAddresses.slice(-3),
      { address: location.href, at: performance.now() },
    ];
  hasWritten = true;
  try {
    history[method](entry(), "", address);
  } catch {
    // The browser refused; the next change tries again.
  }
}

/** Bring the address up to date soon. A `step` is one that Back should take back. */
export function writeSoon(step = false) {
  if (opening || !addressNow) return;
  isStep ||= step;
  // A lone change is written almost at once, in case the link is copied next.
  const lone = performance.now() - changedAt > PAUSE_MS;
  changedAt = performance.now();
  clearTimeout(timer);
  timer = setTimeout(write, isStep ? 0 : lone ? LONE_PAUSE_MS : PAUSE_MS);
}

on("change", (changes) => changes.dragging || writeSoon());
on("outdated", () => {
  if (addressNow && !opening) write();
  location.reload();
});

/** Open what the address could not give the server. Says whether that was "kept" or "packed". */
async function openRest(name, partial) {
  const fragment = location.hash.slice(1);
  const left = recall(name);
  const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const isSame = left?.addresses.includes(location.href);
  const hasUnsent = left?.waiting.length > 0 || (left?.unwritten && left.hasNewText);
  // A link that is opened afresh shows what it says, unless the tab has what no link could hold.
  const isAhead = isSame && (returned ? left.unwritten || partial : hasUnsent || fragment === HELD);
  if (left?.steps && (fragment === BACK || (isSame && returned))) store.resumeSteps(left.steps);
  if (left && fragment === BACK) {
    const params = { ...without(left.params, MODES), ...only(state.params, MODES) };
    await resume({ ...left, params });
  } else if (isAhead) await resume(left);
  else if (history.state && (fragment === HELD || history.state.waiting?.length))
    await resume(history.state);
  else if (fragment === HELD || /^\d+\./.test(fragment)) {
    await refresh({ packed: fragment });
    return "packed";
  } else return null;
  return "kept";
}

/** Give the full lab, which this tab is about to open at `address`, a state too large for a link. */
export function handOver(address, { data: [text], ...params }) {
  leave("lab", () => ({ params, text, waiting: [], unwritten: true, addresses: [address] }));
}

/** Hide the lab until `work` is done, since it would show another table meanwhile. */
export async function whileOpening(work) {
  opening = true;
  document.body.classList.add("is-opening");
  await work();
  document.body.classList.remove("is-opening");
  opening = false;
}

/**
 * Keep the address for a page. `address()` makes it, and the tab keeps the lab under `name`.
 * `partial` says that the address holds only part of the lab. `settle` is given what `openRest` says.
 */
export async function watchAddress({ name, address, partial = false, settle = () => {} }) {
  addressNow = address;
  await whileOpening(async () => settle(await openRest(name, partial)));
  keep(name, () => {
    const { waiting, ...lab } = entry();
    // A reload goes to the address as it was when the reload began, which may just have been replaced.
    const recent = replacedAddresses.filter(({ at }) => performance.now() - at < RELOAD_MS);
    const addresses = [...recent.map(({ address }) => address), location.href];
    const unwritten =
      timer !== null || waiting.length + recent.length > 0 || location.hash === `#${HELD}`;
    const hasNewText = lab.text !== state.shown.text;
    return { ...lab, waiting, unwritten, hasNewText, addresses, steps: store.latestSteps() };
  });
}

/** Whether Back should take an action back. */
function isWorthAStep({ name, changes, pasted }) {
  if (name !== "change") return name === "edit" || name === "load" || Boolean(pasted);
  const names = ["dataset", "view", ...state.payload.scopes.columns];
  return typeof changes === "function" || names.some((one) => one in changes);
}

export async function watchLabAddress(page) {
  on("action", (action) => action.name && writeSoon(isWorthAStep(action)));
  addEventListener("popstate", ({ state: lab }) => {
    clearTimeout(timer);
    if (lab) resume({ ...lab, waiting: [] }, { fromHistory: true });
    else if (/^#\d+\./.test(location.hash))
      whileOpening(() => refresh({ packed: location.hash.slice(1) }));
  });
  const address = () => linkTo(page, wholeState()) ?? `?lang=${param("lang")}#${HELD}`;
  await watchAddress({ name: page || "lab", address });
  // The first address stays as it was typed, and its entry gains the state for Back to find.
  if (location.hash === `#${BACK}` || history.state) writeSoon();
  else history.replaceState(entry(), "");
}
