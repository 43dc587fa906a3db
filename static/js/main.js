// The lab's entry point. docs/architecture.md follows a refresh, a tick and a drag from here.

import "./controls/controls.js";
import "./controls/data.js";
import "./controls/grid.js";
import "./controls/model.js";
import "./controls/modes.js";
import "./controls/navigation.js";
import "./controls/readout.js";
import "./controls/sliders.js";
import "./controls/undo.js";
import "./controls/views.js";
import "./figure/figures.js";
import { element, readJson } from "./dom.js";
import { watchLabAddress } from "./store/address.js";
import { refresh, store, takeRefusal } from "./store/lab.js";

htmx.process(document.body);
store.adopt(readJson("payload"));

// A link whose table cannot be fitted came with the default lab, and its own text to be mended.
const refusal = takeRefusal();
if (refusal.params) {
  store.refuse(refusal);
  refresh();
}

const { chrome } = element("app").dataset;
if (chrome === "full" || chrome === "bare") watchLabAddress(chrome === "bare" ? "embed" : "");
