// What htmx cannot say in an attribute: which fields a request carries, and which replies to trust.
// The requests themselves are declared in the templates.

import { element } from "../dom.js";
import { pairs } from "./params.js";

/** From this many bytes on, a request reports its progress and has no deadline but a stall. */
const LARGE_BODY = 100_000;
const STALL_MS = 60_000;
const jobs = new WeakMap();

const onHtmx = (name, listener) =>
  document.addEventListener(`htmx:${name}`, (event) => {
    const { ctx } = event.detail;
    if (ctx) listener(ctx, jobs.get(ctx), event);
  });

export function formOf(params) {
  const form = new FormData();
  for (const pair of pairs(params)) form.append(...pair);
  return form;
}

/** The reverse of `formOf`. */
export const fieldsOf = (form) =>
  Object.fromEntries([...form.keys()].map((name) => [name, form.getAll(name)]));

/** Whether a reply is the lab's own, and not the error page of a proxy or a hotel's network. */
const isOurs = ({ response, text }, mark) =>
  text.includes(response.status === 200 ? mark : 'role="alert"');

/**
 * Take charge of the request that htmx is about to make. `mark` is text that a good reply holds, and
 * `wants(status)` may veto its swap. Resolves after the swap with the status, or 0 for no answer.
 */
export function carry(ctx, params, { mark, wants }) {
  ctx.request.body = formOf(params);
  const size = params.file?.[0].size ?? params.data?.[0].length ?? 0;
  // A body too large to be read must still be refused in the right language.
  if (size) ctx.request.action += `?lang=${params.lang}`;
  if (size > LARGE_BODY) {
    ctx.request.timeout = 0;
    const booking = `${element("sending").dataset.book}?bytes=${size}&lang=${params.lang}`;
    const isLabFile = params.file?.[0].name.endsWith(".json");
    // The server is asked first, so that it can refuse a body before any of it is sent.
    ctx.fetch = async (address, request) => {
      const reply = await fetch(booking + (isLabFile ? "&lab_file=1" : ""));
      return reply.ok ? upload(address, request) : reply;
    };
  }
  return new Promise((resolve) => jobs.set(ctx, { mark, wants, resolve, status: 0 }));
}

/** `fetch` cannot tell how much of a body has been sent, and XMLHttpRequest can. */
function upload(address, { body, signal }) {
  const request = new XMLHttpRequest();
  let stall;
  const progress = ({ loaded, total }) => {
    clearTimeout(stall);
    stall = setTimeout(() => request.abort(), STALL_MS);
    element("sending").value = loaded / total;
    document.body.classList.toggle("is-sending", loaded < total);
  };
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => request.abort());
    request.upload.onprogress = progress;
    request.onloadend = () => {
      progress({ loaded: 1, total: 1 });
      clearTimeout(stall);
      if (request.status) resolve(new Response(request.response, { status: request.status }));
      else reject(new DOMException("The request was not answered.", "AbortError"));
    };
    if (signal.aborted) return request.onloadend();
    request.open("POST", address);
    request.send(body);
    progress({ loaded: 0, total: 1 });
  });
}

// htmx's own headers would carry the address, table and all, and cost a sandboxed iframe a preflight.
onHtmx("before:request", ({ request: { headers } }) => {
  for (const name of Object.keys(headers)) if (name.startsWith("HX-")) delete headers[name];
});

onHtmx("after:request", (ctx, job, event) => {
  if (!job) return;
  const { status } = ctx.response;
  const ours = isOurs(ctx, job.mark);
  job.status = ours || status === 413 ? status : 0;
  // The page sends the request again after these, so they need no message.
  if (!ours || [409, 426, 503].includes(status) || !job.wants(status)) event.preventDefault();
});

onHtmx("finally:request", (_, job) => job?.resolve(job.status));
