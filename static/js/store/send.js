// One htmx request from a sender element, as a promise.

import { pairs } from "./state.js";

const jobs = new WeakMap();

export const senders = (kind) => [...document.querySelectorAll(`[data-sender=${kind}]`)];
export const isFree = (sender) => !jobs.has(sender);

/**
 * Post `params`. `accept(status)` may veto the swap; `swapped(status)` runs straight after it.
 * Resolves with the status, or 0 if no usable answer came. Errors are swapped into the alert.
 */
export function send(sender, params, { accept, swapped }) {
  return new Promise((resolve) => {
    jobs.set(sender, { params, accept, swapped, resolve, status: 0 });
    htmx.trigger(sender, "send");
  });
}

function listen(name, listener) {
  document.addEventListener(`htmx:${name}`, (event) => {
    const job = jobs.get(event.detail.ctx?.sourceElement ?? event.target);
    if (job) listener(job, event.detail.ctx, event);
  });
}

listen("config:request", (job, { request }) => {
  for (const [name, value] of pairs(job.params)) request.body.append(name, value);
  // A body too large to be read must still be refused in the right language.
  if (job.params.file || job.params.data) request.action += `?lang=${job.params.lang}`;
});

// htmx's headers would carry the address, table and all, and cost a sandboxed iframe a preflight.
listen("before:request", (_, { request }) => {
  request.headers = {};
});

listen("after:request", (job, ctx, event) => {
  const { status } = ctx.response;
  const ours = status === 200 || ctx.text.startsWith('<div class="alert"');
  job.status = ours || status === 413 ? status : 0;
  if (!ours || status === 409 || !job.accept(status)) return event.preventDefault();
  if (status !== 200) {
    ctx.target = document.getElementById("alert");
    ctx.swap = "innerHTML";
  }
});

listen("after:swap", (job) => job.swapped(job.status));

listen("finally:request", (job, ctx) => {
  jobs.delete(ctx.sourceElement);
  job.resolve(job.status);
});

export function flag(name, on) {
  document.body.classList.toggle(`is-${name}`, on);
}
