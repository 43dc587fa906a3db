// The paste box, the upload and dropped files.

import { delegate } from "../dom.js";
import { REREAD, refresh } from "../store/lab.js";
import { flag } from "../store/send.js";
import { on, state } from "../store/state.js";

/** A browser takes seconds to lay out more text than this, so it is held out of sight. */
const LONGEST_SHOWN = 200_000;
const TYPING_PAUSE_MS = 120;
const box = () => document.getElementById("paste");
let pause;
let held = false;
/** The uploaded file, kept so that another sheet or encoding can be chosen. */
let file = null;

function show(text) {
  held = !text || text.length > LONGEST_SHOWN;
  box().value = held ? "" : text;
}

function apply(data, typed) {
  const { model, columns } = state.payload;
  // Picks that the user made, or that an example came with, outlive an edit of its rows.
  const picked =
    !state.params.table || ["y", "x", "intercept"].some((name) => name in state.params);
  const answers = typed
    ? REREAD.filter((name) => name in state.params).map((name) => [name, state.params[name]])
    : [];
  refresh(
    {
      data,
      ...(picked && { ...model, columns }),
      ...Object.fromEntries(answers),
      ...(!typed && { pasted: 1 }),
    },
    "data",
  );
}

delegate("input", "#paste", (_, event) => {
  clearTimeout(pause);
  held = false;
  const typed =
    /^(insertLineBreak|insertCompositionText|delete)/.test(event.inputType) ||
    event.data?.length === 1;
  // Inserted text may raise an event for each of its lines; only the last one counts.
  pause = setTimeout(() => apply(box().value, typed), typed ? TYPING_PAUSE_MS : 0);
});

delegate("paste", "#paste", (area, event) => {
  const text = event.clipboardData.getData("text");
  if (text.length <= LONGEST_SHOWN) return;
  event.preventDefault();
  const whole =
    area.value.slice(0, area.selectionStart) + text + area.value.slice(area.selectionEnd);
  show(whole);
  apply(whole, false);
});

function open(chosen) {
  if (!chosen) return;
  file = chosen;
  refresh({ file });
}

delegate("change", "#file", (input) => {
  open(input.files[0]);
  input.value = "";
});
delegate("change", "[data-reopens]", ({ name, value }) => refresh({ file, [name]: value }));

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  flag("dropping", true);
});
addEventListener("dragleave", (event) => event.relatedTarget || flag("dropping", false));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  flag("dropping", false);
  open(event.dataTransfer.files[0]);
});

on("render", ({ changes, before }) => {
  const { made, example } = state.payload;
  const replaced = ["dataset", "file", "packed", "restore"].some((name) => name in changes);
  if (replaced || made.data !== null || !before.payload.study) show(state.data ?? example);
  // The pickers for a sheet or an encoding last for as long as the uploaded table does.
  const pickers = document.getElementById("file-choices");
  if (replaced || "pasted" in changes)
    pickers.innerHTML = document.getElementById("file-choices-next").innerHTML;
  if (held) box().placeholder = box().dataset.held;
});

/** A refused upload or link still goes in the box, where it can be mended. */
export function showRefused() {
  const made = JSON.parse(document.querySelector("[data-made]")?.dataset.made ?? "{}");
  if (made.data && made.data.length <= LONGEST_SHOWN) show(made.data);
}
on("refused", showRefused);
