// Ticks: send the latest β, several at a time, and never show a reply older than the one shown.

import { paced, readJson } from "../dom.js";
import { flag, isFree, send, senders } from "./send.js";
import { announce, changed, state } from "./state.js";

const RETRY_MS = 700;
const UNREAD_BY_TICKS = { orbit: null, camera: null, theme: null, present: null, show: null };
let sent = 0;
let shown = 0;
let waiting = false;
let retry;
let refused = false;

/** Replies to ticks sent so far are out of date. */
export function dropTicks() {
  shown = ++sent;
}

// More ticks or more drawings than frames would only take time away from the frames.
export const tick = paced(() => {
  const sender = senders("tick").find(isFree);
  waiting = !sender;
  if (sender) post(sender, {});
});
const draw = paced(() => announce("live", readJson("moves")));

async function post(sender, extra) {
  const turn = ++sent;
  // The server reads what comes before β once for a whole drag, so β goes last.
  const { beta = [""], ...rest } = changed(state.params, { ...UNREAD_BY_TICKS, ...extra });
  const status = await send(
    sender,
    { ...rest, beta },
    {
      accept: () => turn > shown,
      swapped(status) {
        shown = turn;
        if (status === 200) draw();
        if (status === 200 && refused) document.getElementById("alert").replaceChildren();
        refused = status !== 200;
      },
    },
  );
  const failed = status === 0 || status === 503;
  if (turn >= shown && status !== 409) flag("stale", failed);
  if (status === 409) {
    // This worker does not hold the table. One sender carries it; later ticks wait for that.
    const [carrier] = senders("table");
    if (isFree(carrier)) post(carrier, { table: null, data: state.data });
    else waiting = true;
  } else if (waiting) tick();
  else if (failed && turn > shown) {
    clearTimeout(retry);
    retry = setTimeout(tick, RETRY_MS);
  }
}
