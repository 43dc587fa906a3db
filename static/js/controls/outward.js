// What leaves the lab: a form posted by hand, a download, the code of an iframe.

import { pairs } from "../store/state.js";

export async function post(address, params) {
  const body = new FormData();
  for (const pair of pairs(params)) body.append(...pair);
  const reply = await fetch(address, { method: "POST", body });
  if (!reply.ok) throw new Error(`status ${reply.status}`);
  return reply;
}

export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function iframeCode(src, height) {
  const frame = Object.assign(document.createElement("iframe"), {
    title: "OLS Lab",
    loading: "lazy",
    width: "100%",
    height,
    src,
  });
  frame.setAttribute("style", "border:0");
  return frame.outerHTML;
}
