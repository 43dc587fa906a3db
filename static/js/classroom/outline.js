// The list of slides beside the lab, where a talk is edited. Every change is kept at once.

import { delegate, element } from "../dom.js";
import { announce, idle, on } from "../store/index.js";
import { wholeState } from "../store/links.js";
import { clickOnce } from "./clicks.js";
import { playing, showCaption, showSlide } from "./player.js";
import { isTooLarge, keepTalk, talkNamed, withLab, withSlides } from "./talks.js";

const { dataset } = element("outline");
/** The name under which the talk is kept. One from a link has none until it is edited. */
let name;
/** The talk and the slide before each change that a button made. */
let earlier = [];

export function warn(message) {
  element("talk-alert").textContent = message;
}

export const keptName = () => name;

export function openTalk(talk, keptAs, index = 0, revealed = false) {
  [playing.talk, name, earlier] = [talk, keptAs, []];
  warn("");
  showSlide(index, revealed);
}

export function edit(talk) {
  playing.talk = talk;
  const kept = keepTalk(talk, name);
  name = kept ?? name;
  warn(kept ? "" : dataset.notKept);
  announce("talk");
}

function draw() {
  const { talk, index } = playing;
  const items = talk.slides.map((slide, i) => {
    const item = element("slide").content.firstElementChild.cloneNode(true);
    item.querySelector("b").textContent = i + 1;
    item.querySelector("span").textContent = slide.caption;
    item.querySelector(".choose").value = i;
    if (i !== index) {
      item.querySelector(".editor").remove();
      return item;
    }
    item.setAttribute("aria-current", "step");
    for (const box of item.querySelectorAll("textarea")) box.value = slide[box.name];
    const disabled = slide.params.reveal?.[0] === "1";
    Object.assign(item.querySelector("[name=reveal]"), { checked: slide.reveal, disabled });
    item.querySelector("[data-slide=up]").disabled = i === 0;
    item.querySelector("[data-slide=down]").disabled = i === talk.slides.length - 1;
    return item;
  });
  const focused = element("slides").contains(document.activeElement) && document.activeElement;
  element("slides").replaceChildren(...items);
  const again =
    focused && items[index]?.querySelector(`[data-slide=${focused.dataset.slide}]:enabled`);
  if (focused) (again || items[index]?.querySelector(".choose"))?.focus();
  items[index]?.scrollIntoView({ block: "nearest" });
  element("talk-title").value = talk.title;
  element("no-slides").hidden = items.length > 0;
  element("undo-talk").hidden = !earlier.length;
  for (const id of ["present", "share-talk"]) element(id).disabled = !items.length;
}
on("slide", draw);

/** A change that can be undone. The lab stays as it is, unless another slide takes its place. */
function rearrange(talk, index, reopen = false) {
  if (isTooLarge(talk, dataset)) return warn(dataset.full);
  earlier.push([playing.talk, playing.index]);
  edit(talk);
  if (reopen) return showSlide(index);
  playing.index = index;
  showCaption();
  announce("slide");
}

const moved = (talk, from, to) => {
  const slides = [...talk.slides];
  slides.splice(to, 0, ...slides.splice(from, 1));
  return withSlides(talk, slides);
};

const ACTIONS = {
  up: ({ talk, index }) => rearrange(moved(talk, index, index - 1), index - 1),
  down: ({ talk, index }) => rearrange(moved(talk, index, index + 1), index + 1),
  delete: ({ talk, index }) =>
    rearrange(
      withSlides(
        talk,
        talk.slides.filter((_, i) => i !== index),
      ),
      index,
      true,
    ),
  async update() {
    await idle();
    playing.revealed = false;
    rearrange(withLab(playing.talk, playing.index, wholeState()), playing.index);
  },
};
// The list moves under the pointer, so a second click could delete or change another slide.
clickOnce("#slides");
clickOnce("#add-slide");
delegate("click", "[data-slide]", (button) => ACTIONS[button.dataset.slide](playing));
delegate("click", ".choose", (button) => showSlide(Number(button.value)));

delegate("click", "#add-slide", async () => {
  await idle();
  const { talk, index } = playing;
  const [last, place] = [talk.slides.length, Math.min(index + 1, talk.slides.length)];
  playing.revealed = false;
  rearrange(moved(withLab(talk, last, wholeState()), last, place), place);
  document.querySelector(".editor [name=caption]").focus();
});

delegate("click", "#undo-talk", () => {
  const [talk, index] = earlier.pop();
  edit({ ...talk, title: playing.talk.title });
  showSlide(index);
});

delegate("input", ".editor [name]", (box) => {
  const { talk, index } = playing;
  const value = box.type === "checkbox" ? box.checked : box.value;
  const slides = talk.slides.map((slide, i) =>
    i === index ? { ...slide, [box.name]: value } : slide,
  );
  // Undoing an earlier change would now undo this typing too.
  [earlier, element("undo-talk").hidden] = [[], true];
  edit({ ...talk, slides });
  box.closest("li").querySelector("span").textContent = slides[index].caption;
  showCaption();
});
delegate("input", "#talk-title", (box) => edit({ ...playing.talk, title: box.value }));

/** Another tab may have added a slide, which the next change here would otherwise overwrite. */
function catchUp() {
  const talk = name && talkNamed(name);
  if (!talk || JSON.stringify(talk) === JSON.stringify(playing.talk)) return;
  const index = Math.max(0, Math.min(playing.index, talk.slides.length - 1));
  const same =
    JSON.stringify(talk.slides[index]?.params) ===
    JSON.stringify(playing.talk.slides[index]?.params);
  [playing.talk, earlier] = [talk, []];
  if (!same || index !== playing.index) return showSlide(index);
  showCaption();
  draw();
}
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
