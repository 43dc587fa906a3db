// A figure as a PNG, with its moving marks, at three times its size on the screen.

import { download } from "../controls/outward.js";
import { create } from "./svg.js";

const SHARPNESS = 3;

export async function saveImage(figure) {
  const [width, height] = figure.size;
  const svg = create("svg");
  for (const [name, value] of Object.entries({
    width,
    height,
    "stroke-linejoin": "round",
  })) {
    svg.setAttribute(name, value);
  }
  // The layers can draw a whole 3D scene by themselves, and as vectors they stay sharp.
  const { solid } = figure;
  if (solid) figure.setSolid(false);
  svg.append(...["still", "live", "text"].map((name) => figure.layers[name].cloneNode(true)));
  if (solid) figure.setSolid(true);

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {
    width: SHARPNESS * width,
    height: SHARPNESS * height,
  });
  const context = canvas.getContext("2d");
  context.fillStyle = figure.look.colours.paper;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(blob, `ols-lab-${figure.host.id}.png`));
}
