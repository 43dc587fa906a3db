// A figure as a file, with its moving marks: SVG for print, or PNG at three times its size.

import { download } from "../controls/outward.js";
import { create } from "./svg.js";

const SHARPNESS = 3;

/** The text of an SVG file. The layers can draw a whole 3D scene by themselves. */
export function svgOf(figure) {
  const [width, height] = figure.size;
  const make = (tag, attributes) => {
    const element = create(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  };
  const viewBox = `0 0 ${width} ${height}`;
  const svg = make("svg", { width, height, viewBox, "stroke-linejoin": "round" });
  svg.append(make("rect", { width, height, fill: figure.look.colours.paper }));
  const { solid } = figure;
  if (solid) figure.setSolid(false);
  for (const name of ["still", "live", "angles", "text"])
    svg.append(figure.layers[name].cloneNode(true));
  if (solid) figure.setSolid(true);
  for (const unseen of svg.querySelectorAll("[data-point], [data-mark=ripple]")) unseen.remove();
  // Drawing programs read a font's separate properties, but not all of them read its shorthand.
  for (const text of svg.querySelectorAll("text")) {
    for (const part of ["family", "size", "style", "weight"])
      text.setAttribute(`font-${part}`, text.style.getPropertyValue(`font-${part}`));
    text.removeAttribute("style");
  }
  return new XMLSerializer().serializeToString(svg);
}

const nameOf = (figure, ending) => `ols-lab-${figure.host.id}.${ending}`;

export function saveSvg(figure) {
  download(new Blob([svgOf(figure)], { type: "image/svg+xml" }), nameOf(figure, "svg"));
}

export async function savePng(figure) {
  const [width, height] = figure.size;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgOf(figure))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: SHARPNESS * width,
    height: SHARPNESS * height,
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(blob, nameOf(figure, "png")));
}
