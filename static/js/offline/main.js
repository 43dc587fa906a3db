// The entry point of a lab that was saved as one file.

import "../controls/controls.js";
import "../controls/modes.js";
import "../controls/readout.js";
import "../controls/sliders.js";
import "../controls/views.js";
import "../figure/figures.js";
import { element, readJson } from "../dom.js";
import { store } from "../store/lab.js";
import { prepare } from "./replay.js";
import { startLibraries } from "./unpack.js";

startLibraries();
prepare(element("app"));
document.body.classList.remove("is-opening");
htmx.process(document.body);
store.adopt(readJson("payload"));
