// The dialog that opens a room. It goes straight on unless the table is the user's own, which the
// server would then store, or this browser has a room open already.

import "htmx.org";
import { delegate, element } from "../dom.js";
import { keep } from "./kept.js";
import { authorise, forgetRoom, keepRoom, ownRooms } from "./keys.js";
import { onReply } from "./replies.js";

const box = () => element("room-opening");

function refuse(message) {
  document.querySelector("[data-unanswered]")?.remove();
  box().querySelector("[role=alert]").textContent = message ?? box().dataset.unreached;
}

/** Go to the presenter's page for a room. */
function project({ code }) {
  const address = box().dataset.projector.replace("CODE", code);
  const dialog = box().closest("dialog");
  dialog?.close();
  // On a page of its own, going back to this box would at once lead forward again.
  location[dialog ? "assign" : "replace"](address);
}

/** Set up the dialog once. It offers this browser's open room if there is one, and otherwise opens
 * a new room at once unless the table is the user's own. */
function offer() {
  if (!box() || !element("new-room").disabled) return;
  if (!keep("rooms", ownRooms())) return refuse(box().dataset.noStorage);
  element("new-room").disabled = false;
  htmx.process(box());
  if (ownRooms().length) htmx.trigger("#open-already", "check");
  else if (!("own" in box().dataset)) element("new-room").click();
}

delegate("htmx:config:request", "#open-already", (_, { detail: { ctx } }) => {
  const [room] = ownRooms();
  ctx.request.action = ctx.request.action.replace("CODE", room.code);
  authorise(ctx.request, room);
});

onReply("#open-already", ({ status, ok, message }) => {
  if (status === 404) {
    forgetRoom(ownRooms()[0].code);
    element("new-room").disabled = true;
    return offer();
  }
  if (!ok) return refuse(message);
  element("open-already").hidden = false;
  element("open-already").querySelector("b").textContent = ownRooms()[0].code;
  element("new-room").classList.remove("primary");
});

onReply("#new-room", ({ ok, message, json }) => {
  if (!ok) return refuse(message);
  keepRoom(json);
  project(json);
});
onReply("#move-room", ({ ok, message }) => (ok ? project(ownRooms()[0]) : refuse(message)));
delegate("click", "#return-to-room", () => project(ownRooms()[0]));

delegate("htmx:finally:request", "#open-room", offer);
offer();
