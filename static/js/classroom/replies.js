// How the requests that htmx sends from the classroom's pages have ended.

import { delegate } from "../dom.js";

/**
 * Call `listener` when a request from an element that matches `selector` is over. It is given the
 * `status` (0 if no reply came), the `message` of a refusal, the reply's `json` and htmx's `ctx`.
 */
export function onReply(selector, listener) {
  delegate("htmx:finally:request", selector, (element, { target, detail: { ctx } }) => {
    const unconfirmed = ctx.status === "issuing" && !ctx.response;
    if (target !== element || unconfirmed) return;
    const status = ctx.text === undefined ? 0 : ctx.response.status;
    const isJson = status && ctx.response.headers.get("Content-Type")?.includes("json");
    const json = isJson ? JSON.parse(ctx.text) : {};
    listener({
      status,
      ok: status >= 200 && status < 300,
      message: json.error?.message,
      json,
      ctx,
    });
  });
}
