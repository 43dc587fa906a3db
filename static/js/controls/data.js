// The paste box, the upload and dropped files.

import { delegate, element } from "../dom.js";
import { on, refresh, state } from "../store/index.js";
import { cancelUpload, store } from "../store/lab.js";

/** A browser takes seconds to lay out more text than this, so it is held out of sight. */
const LONGEST_SHOWN = 200_000;
/** The table's text when the box last agreed with the store. */
let agreed = null;
/** The uploaded file, kept so that another sheet or encoding can be chosen. */
let file = null;

function showText() {
  const [box, text] = [element("paste"), store.boxText()];
  const held = text.length > LONGEST_SHOWN || (!text && state.text === null);
  box.placeholder = box.dataset[held ? "held" : "empty"];
  if (text === agreed) return;
  agreed = text;
  const { selectionStart: caret, value: before, scrollTop } = box;
  box.value = held ? "" : text;
  if (box !== document.activeElement) return;
  // The caret stays by the text that it was in front of.
  const after = before.slice(caret);
  const place = text.endsWith(after) ? text.length - after.length : caret;
  box.setSelectionRange(place, place);
  box.scrollTop = scrollTop;
}
for (const name of ["action", "refused", "render"]) on(name, showText);

function type(text, pasted) {
  const from = agreed;
  if (text.length <= LONGEST_SHOWN) agreed = text;
  if (pasted) cancelUpload();
  store.dispatch({ name: "type", from, to: text, pasted });
}

// Inserted text may raise an event for each of its lines. Those after the first count as typing.
let inserting = false;
delegate("input", "#paste", (box, { inputType = "", data }) => {
  const typed =
    /^(insertLineBreak|insertCompositionText|delete)/.test(inputType) || data?.length === 1;
  type(box.value, !typed && !inserting);
  inserting = true;
  setTimeout(() => {
    inserting = false;
  });
});

delegate("paste", "#paste", (box, event) => {
  const text = event.clipboardData.getData("text").replace(/\r\n?/g, "\n");
  if (text.length <= LONGEST_SHOWN) return;
  event.preventDefault();
  type(box.value.slice(0, box.selectionStart) + text + box.value.slice(box.selectionEnd), true);
});

function upload(chosen, choices = {}) {
  if (!chosen) return;
  file = chosen;
  cancelUpload();
  if (!state.refused) element("alert").replaceChildren();
  refresh({ file, ...choices });
}

delegate("change", "#file", (input) => {
  upload(input.files[0]);
  input.value = "";
});
delegate("change", "[data-reopens]", ({ name, value }) => upload(file, { [name]: value }));

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
const showDropping = (on) => document.body.classList.toggle("is-dropping", on);
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  showDropping(true);
});
addEventListener("dragleave", (event) => event.relatedTarget || showDropping(false));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  showDropping(false);
  upload(event.dataTransfer.files[0]);
});

// The pickers for a sheet or an encoding last for as long as the uploaded table does.
on("render", ({ changes }) => {
  if (["dataset", "file", "packed", "restore", "pasted"].some((name) => name in changes))
    element("file-choices").innerHTML = element("file-choices-next").innerHTML;
});
on("action", () => {
  const loading = store.waiting().some(({ fields }) => fields?.file);
  document.body.classList.toggle("is-loading", loading);
  document.body.classList.toggle("is-working", Boolean(store.idle()));
});
