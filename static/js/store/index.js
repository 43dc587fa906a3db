// What the page's other scripts may ask of the store. docs/writing-a-view.md describes each.

export { reveal, setBeta } from "./beta.js";
export { askServer } from "./dialogs.js";
export { announce, on } from "./events.js";
export { idle, open, param, refresh, remember, saved, state } from "./lab.js";
export { adjust, edit, getBeta, grab, letGo, movePoint } from "./ticks.js";
