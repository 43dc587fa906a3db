// Import store/events.js instead.

export { announce, on } from "./events.js";
