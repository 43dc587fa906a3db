// What the page's other scripts may ask of the store. docs/writing-a-view.md lists it.

export { edit } from "../controls/grid.js";
export { getBeta, reveal, setBeta } from "../controls/sliders.js";
export { adjust, idle, refresh, remember } from "./lab.js";
export { announce, on, param, state } from "./state.js";
