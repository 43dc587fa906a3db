// Keeps one Figure for each [data-figure] on the page, and feeds it.

import { delegate } from "../dom.js";
import { on, state } from "../store/index.js";
import { Chart } from "./chart.js";
import "./extras.js";
import { Space } from "./space.js";

/** By name. See figure/figure.js for what a view's script may call. */
export const figures = new Map();

on("render", ({ changes }) => {
  const specs = state.payload.figures;
  for (const [name, figure] of figures) {
    if (figure.host.isConnected && specs[name]?.kind === figure.spec.kind) continue;
    figure.dispose();
    figures.delete(name);
  }
  for (const host of document.querySelectorAll("[data-figure]")) {
    const spec = specs[host.id];
    if (!figures.has(host.id))
      figures.set(host.id, new (spec.kind === "space" ? Space : Chart)(host));
    figures.get(host.id).show(spec, "dragging" in changes);
  }
});

on("live", ({ marks }) => {
  for (const [name, figure] of figures) figure.move(marks[name] ?? []);
});

on("light", () => {
  for (const figure of figures.values()) figure.drawLive();
});

/** After a change of theme or of type size. */
export function restyle() {
  for (const figure of figures.values()) figure.layOut();
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);

delegate("click", "[data-tool]", async (button) => {
  const figure = figures.get(button.closest("figure").querySelector("[data-figure]").id);
  const { tool } = button.dataset;
  if (tool === "save") (await import("./image.js")).savePng(figure);
  else if (tool === "svg") (await import("./image.js")).saveSvg(figure);
  else if (tool === "reset") figure.resetCamera();
  else figure.zoomBy(tool === "in" ? 1.3 : 1 / 1.3);
});
