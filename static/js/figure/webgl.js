// The only module that calls Plotly. tests/browser/test_scene.py checks that its camera and ours
// agree.

import { paced } from "../dom.js";
import { loadScript } from "../vendor.js";
import { axesOf } from "./camera.js";
import { EXTENT, tracesOf } from "./traces.js";
import { distance, minus, plus, unit } from "./vectors.js";

const EYE_DISTANCE = 60;
const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  displaylogo: false,
  scrollZoom: false,
};
/** An axis that is merely invisible would still have its title and ticks cut into triangles. */
const axis = () => ({
  range: [-EXTENT, EXTENT],
  title: { text: "" },
  tickvals: [],
  zeroline: false,
  showspikes: false,
});
/** A purged Plotly scene leaves its listeners on the window, and they hold its WebGL context. So a
 * div is never thrown away: it waits here for the next figure. */
const spare = [];
let loading;

const xyz = ([x, y, z]) => ({ x, y, z });

/** Plotly's camera for `shot`, when the traces were laid out for the shot `drawn`. */
function viewport(shot, drawn, height) {
  const centre = minus(shot.centre, drawn.centre).map(
    (value, k) => ((value / drawn.units[k]) * shot.scale * 2) / height,
  );
  return {
    camera: {
      eye: xyz(plus(centre, axesOf(shot).eye, EYE_DISTANCE)),
      center: xyz(centre),
      up: xyz([0, 0, 1]),
      projection: { type: "orthographic" },
    },
    aspectratio: xyz(Array(3).fill((2 * EXTENT * shot.scale) / drawn.scale)),
  };
}

const layout = (shot, [width, height], { colours }) => ({
  width,
  height,
  margin: { l: 0, r: 0, t: 0, b: 0 },
  showlegend: false,
  paper_bgcolor: colours.paper,
  scene: {
    ...viewport(shot, shot, height),
    aspectmode: "manual",
    xaxis: axis(),
    yaxis: axis(),
    zaxis: axis(),
    hovermode: false,
    dragmode: false,
    bgcolor: colours.paper,
  },
});

export class Canvas {
  /** `lost` is called if the browser takes the context away, and `turned` if another script turns
   * Plotly's camera. */
  constructor(host, listeners) {
    this.listeners = listeners;
    this.div = spare.pop() ?? document.createElement("div");
    this.deafen();
    this.show(false);
    host.prepend(this.div);
    // Of ten iframes on a page, those that nobody has scrolled to need no WebGL yet.
    this.seen = new Promise((resolve) => {
      this.watcher = new IntersectionObserver(
        (entries) => entries.some((entry) => entry.isIntersecting) && resolve(),
      );
      this.watcher.observe(this.div);
    });
  }

  /** Resolves with whether Plotly now shows these marks. */
  async draw(marks, shot, size, look) {
    const turn = Symbol();
    this.turn = turn;
    if (this.broken) return false;
    await this.seen;
    loading ??= loadScript("plotly/plotly-gl3d.min.js");
    // The flat picture is painted first, since Plotly then holds the page for a moment.
    await Promise.all([
      loading,
      new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
    ]);
    if (turn !== this.turn) return false;
    Object.assign(this, { drawn: shot, shot, height: size[1] });
    // The empty trace keeps the scene in being when there is no other.
    const traces = [{ type: "scatter3d" }, ...tracesOf(marks, shot, size[1], look)];
    // Plotly's default of 2 would give a coarse screen four times the pixels that it can show.
    const config = { ...CONFIG, plotGlPixelRatio: Math.max(1, devicePixelRatio) };
    const drawing = Plotly.react(this.div, traces, layout(shot, size, look), config);
    // Plotly gives its container the id that the projection's figure already has.
    this.div.querySelector("#scene")?.removeAttribute("id");
    await drawing;
    if (turn !== this.turn) return false;
    this.listen();
    return !this.broken;
  }

  get broken() {
    return this.lost || this.div.querySelector(".no-webgl") !== null;
  }

  listen() {
    this.deafen();
    this.div.on("plotly_webglcontextlost", () => {
      this.lost = true;
      this.listeners.lost();
    });
    this.div.on("plotly_relayout", () => {
      const { eye, center } = this.div.layout.scene.camera;
      const toward = unit([..."xyz"].map((name) => eye[name] - (center?.[name] ?? 0)));
      if (!this.aiming && distance(toward, axesOf(this.shot).eye) > 1e-4)
        this.listeners.turned(toward);
    });
  }

  deafen() {
    this.div.removeAllListeners?.("plotly_webglcontextlost");
    this.div.removeAllListeners?.("plotly_relayout");
  }

  aim(shot) {
    this.shot = shot;
    this.follow();
  }

  follow = paced(async () => {
    if (!this.turn || this.broken) return;
    const view = viewport(this.shot, this.drawn, this.height);
    const { scene } = this.div.layout;
    // A new aspect ratio makes Plotly build its traces again, so it is sent only when it changes.
    const changes = Object.entries(view)
      .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(scene[name]))
      .map(([name, value]) => [`scene.${name}`, value]);
    if (!changes.length) return;
    this.aiming = true;
    await Plotly.relayout(this.div, Object.fromEntries(changes));
    this.aiming = false;
  });

  show(visible) {
    this.div.style.opacity = visible ? 1 : 0;
  }

  dispose() {
    this.turn = null;
    this.watcher.disconnect();
    this.deafen();
    this.div.remove();
    if (this.broken) return Plotly.purge(this.div);
    const { div } = this;
    // A context that is lost while the div waits makes it useless.
    div.once?.("plotly_webglcontextlost", () => {
      spare.splice(spare.indexOf(div), 1);
      Plotly.purge(div);
    });
    spare.push(div);
  }
}
