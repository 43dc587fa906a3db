// Draws the pictures that came with a room's question, with the lab's own figures.

import { readJson } from "../dom.js";

export const pictures = new Map();

/** `kinds` holds the classes of figure that the page has loaded, by a figure's `kind`. */
export function drawPictures(kinds) {
  const specs = document.getElementById("figures") ? readJson("figures") : {};
  for (const [name, picture] of pictures) {
    if (picture.host.isConnected && specs[name]) continue;
    picture.dispose();
    pictures.delete(name);
  }
  for (const [name, spec] of Object.entries(specs)) {
    const Kind = spec.kind === "space" ? kinds.Space : kinds.Chart;
    if (!pictures.has(name)) pictures.set(name, new Kind(document.getElementById(name)));
    pictures.get(name).show(spec);
    pictures.get(name).move([]);
  }
  if (document.querySelector("[data-tex]"))
    import("../controls/formulas.js").then(({ typeset }) => typeset(document));
}
