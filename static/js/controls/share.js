// The dialog for sharing, embedding and downloading.

import { delegate } from "../dom.js";
import { linkTo, VERSION, wholeState } from "../store/address.js";
import { download, iframeCode, post } from "./outward.js";

/** A longer query is packed, which shortens most links enough for a QR code. */
const LONGEST_PLAIN = 500;
const NAMES = { csv: "ols-lab.csv", python: "ols_lab_fit.py", r: "ols_lab_fit.R" };
const dialog = document.getElementById("share");
const { root } = document.getElementById("app").dataset;
const forOthers = (changes) => wholeState({ present: null, ...changes });

export async function openShare() {
  const link = (await linkTo("", forOthers(), { longest: LONGEST_PLAIN })) ?? "";
  dialog.innerHTML = await (await post(`${root}share`, forOthers({ data: null, link }))).text();
  dialog.showModal();
}

async function showEmbed() {
  const picked = (name) =>
    [...dialog.querySelectorAll(`[data-embed=${name}]:checked`)].map((box) => box.value);
  const [view, show] = [picked("view"), picked("show")].map((list) =>
    list.length ? list : ["none"],
  );
  const src = await linkTo("embed", forOthers({ view, show }));
  const preview = document.getElementById("embed-preview");
  if (!preview || !src) return;
  document.getElementById("embed-text").value = iframeCode(src, 560);
  // A new element, since changing `src` would add to the history.
  preview.replaceWith(Object.assign(preview.cloneNode(), { src }));
}
delegate("change", "[data-embed]", showEmbed);

delegate("click", "[data-share-page]", (pressed) => {
  for (const button of dialog.querySelectorAll("[data-share-page]")) {
    button.setAttribute("aria-pressed", button === pressed);
    document.getElementById(`share-${button.dataset.sharePage}`).hidden = button !== pressed;
  }
  if (pressed.dataset.sharePage === "embed") showEmbed();
});

// Unlike the clipboard API, this also works on a plain http address, such as a lecture room's.
delegate("click", "[data-copy]", (button) => {
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

delegate("click", "[data-download]", async ({ dataset: { download: kind } }) => {
  const params = forOthers({ v: null });
  if (kind === "lab") {
    const text = JSON.stringify({ format: "ols-lab", version: VERSION, params }, null, 1);
    return download(new Blob([text], { type: "application/json" }), "ols-lab.json");
  }
  const reply = await post(`${root}api/export/${kind}`, params).catch(() => null);
  document.getElementById("share-failed").hidden = Boolean(reply);
  if (reply) download(await reply.blob(), NAMES[kind]);
});

delegate("click", "[data-close-share]", () => dialog.close());
dialog.addEventListener("close", () => dialog.replaceChildren());
