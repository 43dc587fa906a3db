// The entry point of a talk that was saved as one file. Each slide is one of the file's labs.

import "../offline/main.js";
import { readJson } from "../dom.js";
import { showLab } from "../offline/replay.js";
import { reveal } from "../store/index.js";
import { playing, showCaption } from "./player.js";

playing.talk = { slides: readJson("saved-slides") };
playing.openSlide = async ({ index, revealed }) => {
  await showLab(index);
  if (revealed && playing.revealed && playing.index === index) reveal();
};
showCaption();
