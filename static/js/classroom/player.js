// Shows a talk's slides in the lab, and walks through them and their reveals.

import { delegate } from "../dom.js";
import { announce, idle, on, open, param, remember, reveal, state } from "../store/index.js";

const KEYS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

/** `talk` is replaced whole when it is edited. A saved file has its own `openSlide`. */
export const playing = { talk: null, index: 0, revealed: false, openSlide: openInLab };

/** Whether the lab holds a table that is in none of the slides. */
export const hasLooseTable = () =>
  state.text !== null && !playing.talk?.tables.includes(state.text);

export function showCaption() {
  const { talk, index } = playing;
  document.getElementById("slide-bar").hidden = !talk.slides.length;
  document.getElementById("slide-caption").textContent = talk.slides[index]?.caption ?? "";
  document.getElementById("slide-number").textContent = `${index + 1} / ${talk.slides.length}`;
}

function openInLab({ talk, index, revealed }) {
  const slide = talk.slides[index];
  const params = { ...slide.params };
  for (const name of ["lang", "theme", "present"]) if (param(name)) params[name] = [param(name)];
  if (revealed) {
    params.reveal = ["1"];
    delete params.beta;
  }
  // The lab's own undo button brings back a table that was typed and never put in a slide.
  open({ params, text: talk.tables[slide.table] ?? null }, { undoable: hasLooseTable() });
}

export function showSlide(index, revealed = false) {
  const { slides } = playing.talk;
  Object.assign(playing, { index: Math.max(0, Math.min(index, slides.length - 1)), revealed });
  showCaption();
  announce("slide");
  if (slides.length) playing.openSlide(playing);
}

/** One click of the presenter's, forward (1) or back (−1). A slide's reveal takes a click too. */
async function step(by) {
  const { talk, index, revealed } = playing;
  const slide = talk?.slides[index];
  if (!slide) return;
  if (by < 0) {
    if (revealed || !index) showSlide(index);
    else showSlide(index - 1, talk.slides[index - 1].reveal);
  } else if (slide.reveal && !revealed) {
    playing.revealed = true;
    announce("slide");
    // On a slow network the slide may still be on its way, and the next click may come first.
    await idle();
    if (playing.index !== index || !playing.revealed) return;
    await reveal();
    // A slide that hides the lab's own button cannot glide to the answer, so it jumps there.
    if (playing.index === index && playing.revealed && param("reveal") !== "1")
      showSlide(index, true);
  } else if (index + 1 < talk.slides.length) showSlide(index + 1);
}

on("step", ({ by, take }) => {
  take();
  step(by);
});
// The presenter may reveal with the lab's own button, and the next click then goes on.
on("render", () => {
  if (param("reveal") === "1" && playing.talk?.slides[playing.index]?.reveal)
    playing.revealed = true;
});
delegate("click", "[data-talk-step]", (button) => step(Number(button.dataset.talkStep)));
delegate("click", "#end-talk", () => {
  remember({ present: null });
  if (document.fullscreenElement) document.exitFullscreen();
});

// Some clickers send arrows. Sliders, menus and pictures keep those when they have the focus.
addEventListener("keydown", (event) => {
  const isEditing = document.getElementById("outline")?.offsetParent;
  if (isEditing || !KEYS[event.key] || event.defaultPrevented || event.altKey || event.metaKey)
    return;
  if (event.key.startsWith("Arrow") && event.target.matches("input, select, [data-figure]")) return;
  event.preventDefault();
  step(KEYS[event.key]);
});
