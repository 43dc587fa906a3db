// The lab's entry point. Modules listen for "render" in the order in which they are imported.

import "./controls/controls.js";
import "./controls/model.js";
import "./controls/sliders.js";
import "./figure/figures.js";
import "./controls/readout.js";
import "./controls/grid.js";
import "./controls/modes.js";
import { showRefused } from "./controls/data.js";
import { delegate } from "./dom.js";
import { watchAddress } from "./store/address.js";
import { adopt } from "./store/lab.js";

delegate("click", "#open-share", async () => (await import("./controls/share.js")).openShare());

htmx.process(document.body);
adopt();
showRefused();
watchAddress();
