export { Chart as Plane } from "./chart.js";
