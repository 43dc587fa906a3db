// The dialog for sharing, embedding and downloading. htmx fetches it; see templates/lab/header.html.

import { delegate, element } from "../dom.js";
import { reportFailure } from "../store/dialogs.js";
import { askServer, state } from "../store/index.js";
import { linkTo, wholeState } from "../store/links.js";
import { fieldsOf } from "../store/requests.js";
import { download, iframeCode } from "./outward.js";

const forOthers = (changes) => wholeState({ present: null, ...changes });

function showEmbed() {
  const [view, show] = ["view", "show"].map((name) => {
    const ticked = [...element("share").querySelectorAll(`[data-embed=${name}]:checked`)];
    return ticked.length ? ticked.map((box) => box.value) : ["none"];
  });
  const src = linkTo("embed", forOthers({ view, show }));
  const preview = element("embed-preview");
  if (!preview || !src) return;
  element("embed-text").value = iframeCode(src, 560);
  const copy = element("share").querySelector("[data-copy=embed-text]");
  copy.textContent = copy.dataset.ready;
  // A new element, since changing `src` would add to the history.
  const frame = Object.assign(preview.cloneNode(), { src });
  // Keys that are pressed in the preview do not reach this page by themselves.
  frame.onload = () =>
    frame.contentWindow.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && element("dialog").close(),
    );
  preview.replaceWith(frame);
}
delegate("change", "[data-embed]", showEmbed);

delegate("click", "[data-share-page]", (pressed) => {
  for (const button of element("share").querySelectorAll("[data-share-page]")) {
    button.setAttribute("aria-pressed", button === pressed);
    element(`share-${button.dataset.sharePage}`).hidden = button !== pressed;
  }
  element("share").dataset.page = pressed.dataset.sharePage;
  if (pressed.dataset.sharePage === "embed") showEmbed();
});

// Unlike the clipboard API, this also works on a plain http address, such as a lecture room's.
delegate("click", "[data-copy]", (button) => {
  element(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

delegate("click", "[data-download=lab]", () => {
  const file = {
    format: "ols-lab",
    version: state.payload.version,
    params: forOthers({ v: null }),
  };
  download(new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }), "ols-lab.json");
});

/** A button with `data-export` saves what that address makes of the lab and of the button's form. */
delegate("click", "[data-export]", async (button) => {
  const { export: address, name } = button.dataset;
  const fields = fieldsOf(new FormData(button.form ?? undefined));
  const failure = element("share-refused");
  if (button.getAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  failure.textContent = "";
  document.querySelector("[data-unanswered]")?.remove();
  try {
    const reply = await askServer(address, { present: null, ...fields });
    if (reply.ok) download(await reply.blob(), name);
    else failure.textContent = (await reply.json()).error.message;
  } catch {
    reportFailure();
  }
  button.removeAttribute("aria-busy");
});
