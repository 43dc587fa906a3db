// Crowds: paths of many pieces that move. They are painted on a bitmap by the processor, as a
// browser without a graphics card takes seven times as long over them in SVG. Their SVG twins stay
// hidden, for printing and for saved images.

export class Crowd {
  canvas = Object.assign(document.createElement("canvas"), { className: "crowd" });

  /** The bitmap goes just under `layer`. */
  constructor(layer) {
    this.layer = layer;
  }

  show(shapes, size) {
    const crowds = shapes.filter((shape) => shape.class === "crowded");
    if (!crowds.length) return this.canvas.remove();
    const { canvas } = this;
    const [width, height] = size.map((px) => Math.round(px * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.setTransform(width / size[0], 0, 0, height / size[1], 0, 0);
    context.clearRect(0, 0, ...size);
    for (const shape of crowds) paint(context, shape);
    if (!this.canvas.isConnected) this.layer.before(this.canvas);
  }
}

function paint(context, shape) {
  const path = new Path2D(shape.d);
  context.lineWidth = shape["stroke-width"] ?? 1;
  context.lineCap = shape["stroke-linecap"] ?? "butt";
  context.lineJoin = shape["stroke-linejoin"] ?? "round";
  context.setLineDash(shape["stroke-dasharray"]?.split(" ").map(Number) ?? []);
  for (const part of ["fill", "stroke"]) {
    if (!shape[part] || shape[part] === "none") continue;
    context[`${part}Style`] = shape[part];
    context.globalAlpha = shape[`${part}-opacity`] ?? 1;
    context[part](path);
  }
}
