// "Add to talk". The slide is kept at once and its caption as it is typed, so closing loses nothing.

import { delegate } from "../dom.js";
import { idle } from "../store/index.js";
import { wholeState } from "../store/links.js";
import {
  isTooLarge,
  keepTalk,
  newTalk,
  talkNamed,
  talkNames,
  withLab,
  withSlides,
} from "./talks.js";

const form = () => document.getElementById("talk-adding");
/** The talk's name and the new slide's index, or null if it could not be added. */
let added = null;

async function add() {
  if (!form() || form().dataset.begun) return;
  form().dataset.begun = "1";
  added = null;
  await idle();
  const [present] = talkNames();
  const before = talkNamed(present) ?? newTalk();
  const talk = withLab(before, before.slides.length, wholeState());
  const full = isTooLarge(talk, form().dataset);
  const name = !full && keepTalk(talk, present);
  if (!name) {
    form().querySelector("[role=alert]").textContent = form().dataset[full ? "full" : "notKept"];
    form().querySelector("label").hidden = true;
    return;
  }
  added = { name, index: before.slides.length };
  const title = form().querySelector("h2");
  title.textContent = title.dataset.pattern.replace("%n", talk.slides.length);
  keepCaption();
}

function change(slidesFrom) {
  const talk = added && talkNamed(added.name);
  if (talk) keepTalk(withSlides(talk, slidesFrom(talk.slides)), added.name);
}

function keepCaption() {
  const caption = document.getElementById("new-caption").value;
  change((slides) => slides.map((slide, i) => (i === added.index ? { ...slide, caption } : slide)));
}

delegate("input", "#new-caption", keepCaption);
delegate("click", "#take-back", () =>
  change((slides) => slides.filter((_, i) => i !== added.index)),
);
delegate("htmx:finally:request", "#add-to-talk", add);
add();
