// A talk's page: which talk it opens, its address, and the dialogs that share and list talks.

import "htmx.org";
import "../main.js";
import { download } from "../controls/outward.js";
import { delegate, element, readJson } from "../dom.js";
import { idle, on, open, param, remember, saved } from "../store/index.js";
import { keep, recall } from "../store/tab.js";
import { edit, keptName, openTalk, warn } from "./outline.js";
import { hasLooseTable, playing } from "./player.js";
import { onReply } from "./replies.js";
import { forgetTalk, keepTalk, newTalk, talkNamed, talkNames } from "./talks.js";

const { dataset } = element("outline");
const asFile = () => new Blob([JSON.stringify(playing.talk)], { type: "application/json" });

/** The history entry holds the place, so that a reload in mid-lecture comes back to it. */
function keepPlace() {
  if (!playing.talk) return;
  const { index, revealed } = playing;
  const modes = { present: param("present") ?? null, theme: param("theme") ?? null };
  const place = { name: keptName(), index, revealed, modes };
  const address = place.name ? dataset.address : location.href;
  if (JSON.stringify(place) !== JSON.stringify(history.state))
    history.replaceState(place, "", address);
}
for (const name of ["slide", "talk", "change"]) on(name, keepPlace);

/** The lab as it was before a reload, if its table was in none of the slides. */
let loose = recall("talk");
keep("talk", () => (hasLooseTable() ? saved() : null));

async function resume(talk, name) {
  const { index, revealed, modes } = history.state ?? {};
  if (modes) remember(modes);
  openTalk(talk, name, index, revealed);
  if (modes && loose) open(loose);
  loose = null;
  await idle();
  document.body.classList.remove("is-opening");
}

function openKept(name) {
  const talk = talkNamed(name);
  if (talk) keepTalk(talk, name);
  history.replaceState(null, "", dataset.address);
  openTalk(talk ?? newTalk(), talk ? name : undefined);
}

function openAddress() {
  const name = history.state?.name ?? talkNames()[0];
  if (location.hash) htmx.trigger("#talk-from-link", "open");
  else if (readJson("given-talk")) resume(readJson("given-talk"));
  else resume(talkNamed(name) ?? newTalk(), name);
}
addEventListener("hashchange", openAddress);

delegate("htmx:config:request", "#talk-from-link", (_, { detail: { ctx } }) =>
  ctx.request.body.set("packed", location.hash.slice(1)),
);
onReply("#talk-from-link", ({ ok, json, message }) => {
  if (ok) return resume(json);
  resume(newTalk());
  warn(message ?? dataset.unreached);
});

onReply("#talk-file", ({ ok, json, message }) => {
  element("talk-list").close();
  element("talk-file").value = "";
  if (!ok) return warn(message ?? dataset.unreached);
  openTalk(json);
  edit(json);
});

delegate("htmx:config:request", "#share-talk", (_, { detail: { ctx } }) =>
  ctx.request.body.set("talk", asFile()),
);
// The file needs no server, so the dialog opens even if there is no link to show.
onReply("#share-talk", ({ ok, json, message }) => {
  element("link-row").hidden = !ok;
  element("talk-link").value = json.link ?? "";
  element("copy-talk").textContent = element("copy-talk").dataset.ready;
  element("talk-sharing").querySelector("[role=alert]").textContent = ok
    ? ""
    : (message ?? dataset.unreached);
  element("talk-sharing").showModal();
});

// Unlike `navigator.clipboard`, this works without HTTPS.
delegate("click", "#copy-talk", (button) => {
  element("talk-link").select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

const fileName = (suffix) =>
  (playing.talk.title.trim().replace(/[\s\\/:*?"<>|]+/g, "-") || "talk") + suffix;

delegate("click", "#save-talk", () => download(asFile(), fileName(".talk.json")));

// The reply is a file to save, not a fragment to swap in, so this request does without htmx.
delegate("click", "#export-talk", async (button) => {
  const [body, name] = [new FormData(), fileName(".html")];
  const alert = element("talk-sharing").querySelector("[role=alert]");
  body.set("talk", asFile());
  [button.disabled, element("exporting").hidden, alert.textContent] = [true, false, ""];
  try {
    const reply = await fetch(button.dataset.address, { method: "POST", body });
    if (reply.ok) download(await reply.blob(), name);
    else alert.textContent = (await reply.json()).error.message;
  } catch {
    alert.textContent = dataset.unreached;
  }
  [button.disabled, element("exporting").hidden] = [false, true];
});

function listTalks() {
  const items = talkNames().map((name) => {
    const item = element("talk-list")
      .querySelector("template")
      .content.firstElementChild.cloneNode(true);
    const { title, slides } = talkNamed(name) ?? newTalk();
    item.firstElementChild.textContent = `${title || dataset.untitled} (${slides.length})`;
    for (const button of item.children) button.value = name;
    return item;
  });
  element("talk-list")
    .querySelector("ul")
    .replaceChildren(...items);
}
delegate("click", "#list-talks", () => {
  listTalks();
  element("talk-list").showModal();
});
delegate("click", "[data-talk=open]", (button) => openKept(button.value));
delegate("click", "[data-talk=delete]", (button) => {
  if (!confirm(button.dataset.sure)) return;
  forgetTalk(button.value);
  if (button.value === keptName()) openKept(talkNames()[0]);
  listTalks();
});
delegate("click", "#new-talk", () => {
  openTalk(newTalk());
  edit(playing.talk);
});

htmx.process(document.body);
openAddress();
