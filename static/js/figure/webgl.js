// The only module that knows Plotly. It reads the private `_scene`, so the version is pinned and
// tests/browser/test_scene.py checks that Plotly's camera and ours agree.
//
// WebGL has only float32, so points are first moved to the camera's centre and scaled until half
// the figure's height is 1. That keeps a residual a billionth of y exact.

import { loadScript } from "../vendor.js";
import { axesOf } from "./camera.js";
import { clipLine, clipPolygon, inside, mix } from "./clip.js";
import { headLength, pointsOf, strokesOf } from "./marks.js";

const EXTENT = 8;
const CUBE = [-0.99, 0.99].map((end) => Array(3).fill(end * EXTENT));
const EYE_DISTANCE = 60;
const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  displaylogo: false,
  scrollZoom: false,
};
/** An axis that is merely invisible would still have its title and ticks cut into triangles. */
const AXIS = {
  range: [-EXTENT, EXTENT],
  title: { text: "" },
  tickvals: [],
  zeroline: false,
  showspikes: false,
};
/** The floor and its grid are sunk a little, so that they do not cut the vectors lying on them. */
const SUNK_PX = { floor: 4, grid: 2 };
const GLYPH_CANVAS_WIDTH = 8192;
let loading;

/** Plotly traces its dot from the character ●, which is twice as large in some fonts as in others. */
function fillText(text, x, y) {
  if (text.trim() !== "●")
    return CanvasRenderingContext2D.prototype.fillText.call(this, text, x, y);
  const em = Number(/([\d.]+)px/.exec(this.font)[1]);
  this.beginPath();
  this.arc(x + em / 2, y, em / 4, 0, 2 * Math.PI);
  this.fill();
}

/**
 * As it loads, Plotly makes a canvas of 32 MB from which it later reads glyphs back. It gets a small
 * one in main memory instead, since the only glyph in our scenes is the dot.
 */
function loadPlotly() {
  const { prototype } = HTMLCanvasElement;
  const { getContext } = prototype;
  prototype.getContext = function (kind, options) {
    if (this.width !== GLYPH_CANVAS_WIDTH) return getContext.call(this, kind, options);
    this.width = this.height = 256;
    return Object.assign(getContext.call(this, kind, { willReadFrequently: true }), { fillText });
  };
  return loadScript("plotly/plotly-gl3d.min.js").finally(() => {
    prototype.getContext = getContext;
  });
}

/** Whether Plotly draws this mark. Dashes, rings and thin lines look better in SVG. */
export function isSolid({ kind, dash, hollow, width, alpha, sizes, p }) {
  if (dash || hollow || sizes || typeof p?.[0] === "string") return false;
  if (kind === "area") return !width;
  if (kind === "dots") return p.length > 1;
  return kind === "surface" || (["line", "lines", "segments", "arrow"].includes(kind) && !alpha);
}

const columns = (points) =>
  Object.fromEntries(
    [..."xyz"].map((name, k) => [name, points.map((point) => point?.[k] ?? null)]),
  );

function trace(mark, place, unitPx, look) {
  const sunk = (SUNK_PX[mark.colour] ?? 0) / unitPx;
  const toCube = (point) => place(point).map((value, k) => (k === 2 ? value - sunk : value));
  const color = look.colours[mark.colour];
  const common = { name: mark.name, hoverinfo: "skip", opacity: mark.alpha };
  const flat = { ambient: 1, diffuse: 0, specular: 0, fresnel: 0 };
  if (mark.kind === "area") {
    const corners = clipPolygon(pointsOf(mark.p).map(toCube), CUBE);
    const fan = corners.slice(2).map((_, k) => k + 1);
    return {
      ...common,
      type: "mesh3d",
      ...columns(corners),
      i: fan.map(() => 0),
      j: fan,
      k: fan.map((k) => k + 1),
      color,
      opacity: mark.fill ?? 0.2,
      lighting: flat,
    };
  }
  if (mark.kind === "surface") {
    const rows = mark.paths.map((row) =>
      columns(
        pointsOf(row)
          .map(toCube)
          .map((point) => (inside(point, CUBE) ? point : null)),
      ),
    );
    const [x, y, z] = [..."xyz"].map((name) => rows.map((row) => row[name]));
    const lighting = { ambient: 0.75, diffuse: 0.5, specular: 0.05 };
    return {
      ...common,
      type: "surface",
      x,
      y,
      z,
      colorscale: [
        [0, color],
        [1, color],
      ],
      showscale: false,
      opacity: mark.fill ?? 0.5,
      lighting,
    };
  }
  if (mark.kind === "dots") {
    const centres = pointsOf(mark.p)
      .map(toCube)
      .filter((point) => inside(point, CUBE));
    return {
      ...common,
      type: "scatter3d",
      mode: "markers",
      ...columns(centres),
      marker: { color, size: (mark.size ?? 4) * look.scale },
    };
  }
  const strokes = strokesOf(mark).map((points) => points.map(toCube));
  if (mark.kind === "arrow") {
    // The shaft stops inside the head, which is drawn in SVG.
    const [tail, tip] = strokes[0];
    const px = unitPx * Math.hypot(...tip.map((value, k) => value - tail[k]));
    strokes[0] = [tail, mix(tip, tail, Math.min(0.5, (0.5 * headLength(mark) * look.scale) / px))];
  }
  const runs = strokes.flatMap((points) => clipLine(points, CUBE));
  return {
    ...common,
    type: "scatter3d",
    mode: "lines",
    ...columns(runs.flatMap((run) => [...run, null])),
    line: { color, width: 2 * (mark.width ?? 2) * look.scale },
  };
}

function viewport(shot, zoom) {
  const vector = (values, by) =>
    Object.fromEntries([..."xyz"].map((name, k) => [name, values[k] * by]));
  return {
    camera: {
      eye: vector(axesOf(shot).eye, EYE_DISTANCE),
      center: vector([0, 0, 0], 1),
      up: vector([0, 0, 1], 1),
      projection: { type: "orthographic" },
    },
    aspectratio: vector([1, 1, 1], 2 * EXTENT * zoom),
  };
}

function layout(shot, [width, height], { colours }) {
  return {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    showlegend: false,
    paper_bgcolor: colours.paper,
    scene: {
      ...viewport(shot, 1),
      aspectmode: "manual",
      xaxis: structuredClone(AXIS),
      yaxis: structuredClone(AXIS),
      zaxis: structuredClone(AXIS),
      hovermode: false,
      dragmode: false,
      bgcolor: colours.paper,
    },
  };
}

export class Canvas {
  /** `lost` is called if the browser takes the context away, `turned` if a script turns Plotly's camera. */
  constructor(host, listeners) {
    this.listeners = listeners;
    this.div = document.createElement("div");
    this.show(false);
    host.prepend(this.div);
    // Of ten iframes on a page, those that nobody has scrolled to need no WebGL yet.
    this.seen = new Promise((resolve) => {
      new IntersectionObserver(
        (entries) => entries.some((entry) => entry.isIntersecting) && resolve(),
      ).observe(this.div);
    });
  }

  get scene() {
    return this.div._fullLayout?.scene?._scene;
  }

  /** Resolves with whether Plotly now shows these marks. */
  async draw(marks, shot, size, look) {
    const turn = Symbol();
    this.turn = turn;
    if (this.broken) return false;
    await this.seen;
    loading ??= loadPlotly();
    // The flat picture is painted first, since Plotly then holds the page for a moment.
    await Promise.all([
      loading,
      new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    ]);
    if (turn !== this.turn) return false;
    const unitPx = size[1] / 2;
    const toCube = (point) =>
      point.map((value, k) => ((value - shot.centre[k]) / shot.units[k]) * (shot.scale / unitPx));
    const traces = marks.map((mark) => trace(mark, toCube, unitPx, look));
    if (!this.scene) this.open(layout(shot, size, look));
    if (!this.broken) await this.react(traces, layout(shot, size, look));
    return turn === this.turn && !this.broken;
  }

  react(traces, layout) {
    const config = { ...CONFIG, plotGlPixelRatio: devicePixelRatio };
    // The empty trace keeps the scene in being when there is no other.
    const drawing = Plotly.react(this.div, [{ type: "scatter3d" }, ...traces], layout, config);
    // Plotly gives its container the id that the projection's figure already has.
    this.div.querySelector("#scene")?.removeAttribute("id");
    return drawing;
  }

  /**
   * Make the scene, empty. For the sake of hovering, which is off, Plotly would draw each trace a
   * second time and read the pixels back, at every turn of the camera. No pick slots, no second time.
   */
  open(layout) {
    this.react([], layout);
    const glplot = this.scene?.glplot;
    this.broken = !glplot;
    if (this.broken) return;
    const { add } = glplot;
    glplot.add = (object) => add(Object.assign(object, { pickSlots: 0 }));
    this.div.on("plotly_webglcontextlost", () => {
      this.broken = true;
      if (this.turn) this.listeners.lost();
    });
    this.div.on("plotly_relayout", () => {
      const { x, y, z } = this.scene.getCamera().eye;
      this.listeners.turned([x, y, z]);
    });
  }

  aim(shot, zoom) {
    const view = viewport(shot, zoom);
    // Plotly's camera would otherwise trail ours by two frames.
    this.scene.camera.delay = 0;
    this.scene.setViewport(view);
    Object.assign(this.div.layout.scene, view);
  }

  show(visible) {
    this.div.style.opacity = visible ? 1 : 0;
  }

  /** A browser keeps only 16 contexts, and purging alone does not free one. */
  dispose() {
    this.turn = null;
    const gl = this.scene?.glplot?.gl;
    if (window.Plotly) Plotly.purge(this.div);
    gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
