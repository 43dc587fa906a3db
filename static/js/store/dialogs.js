// Requests that are about the lab but do not change it: dialogs, a lesson's check, a download.
// An element with `hx-post` and `data-with-lab` has the lab added to its own fields.

import { delegate, element } from "../dom.js";
import { on } from "./events.js";
import { idle, state, store } from "./lab.js";
import { linkTo, wholeState } from "./links.js";
import { changed } from "./params.js";
import { fieldsOf, formOf } from "./requests.js";

/** A longer query is packed, which shortens most links enough for a QR code. */
const LONGEST_SHARED_QUERY = 500;

/** Resolves when the lab has caught up with the user, and fails if the server is out of reach. */
export function caughtUp() {
  const done = new AbortController();
  return new Promise((resolve, reject) => {
    const check = () => state.offline && reject(new TypeError("The server does not answer."));
    on("action", check, { signal: done.signal });
    check();
    Promise.resolve(idle()).then(resolve);
  }).finally(() => done.abort());
}

/** Post the lab and `fields`. The table goes by its hash, and whole only to a server that lacks it. */
export async function askServer(address, fields = {}, options = {}) {
  await caughtUp();
  const post = (whole) => {
    const lab = wholeState({ data: null, ...store.tableFields(state, whole) });
    return fetch(address, { ...options, method: "POST", body: formOf(changed(lab, fields)) });
  };
  const reply = await post(false);
  return reply.status === 409 ? post(true) : reply;
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { withLab } = ctx.sourceElement.dataset;
  if (withLab === undefined) return;
  const fields = fieldsOf(ctx.request.body);
  ctx.fetch = async (address, { headers, signal }) => {
    if (withLab === "link") {
      await caughtUp();
      const lab = wholeState({ present: null });
      fields.link = linkTo("", lab, { longest: LONGEST_SHARED_QUERY }) ?? "";
    }
    return askServer(address, fields, { headers, signal });
  };
});

/** Say that a request went unanswered: in the open dialog, which covers the page, or in the alert. */
export function reportFailure() {
  const message = element("unanswered").content.cloneNode(true);
  const dialog = document.querySelector("#dialog[open]");
  dialog?.querySelector("[data-unanswered]")?.remove();
  if (dialog) dialog.append(message);
  else element("alert").replaceChildren(message);
}

// Refreshes and ticks are tried again by themselves, and say so in their own way.
const asksOnce = (ctx) => ctx?.sourceElement.matches("[data-with-lab], [data-reports]");
document.addEventListener("htmx:error", ({ detail }) => asksOnce(detail.ctx) && reportFailure());
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (!asksOnce(ctx)) return;
  document.querySelector("[data-unanswered]")?.remove();
  if (ctx.response.status < 500 || ctx.text.includes('role="alert"')) return;
  event.preventDefault();
  reportFailure();
});

document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id !== "dialog") return;
  target.setAttribute("aria-label", target.querySelector("h2")?.textContent ?? "");
  if (!target.open) target.showModal();
});
delegate("click", "[data-close]", (button) => button.closest("dialog")?.close());
const empty = ({ target }) => target.id === "dialog" && !target.open && target.replaceChildren();
document.addEventListener("close", empty, true);
