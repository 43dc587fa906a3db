// A 3D figure. Plotly draws what stands still; the layers above it use the same camera.
// Until Plotly is ready, while the framing is changing, and without WebGL, they draw everything.

import { glide } from "../dom.js";
import { on, param, remember, state } from "../store/index.js";
import { anglesOf, between, choose, projector } from "./camera.js";
import { Figure } from "./figure.js";
import { steer } from "./steer.js";
import { Canvas, isSolid } from "./webgl.js";

const GLIDE_MS = 550;
const DEGREE = Math.PI / 180;
const ZOOM = [0.4, 40];
const clamp = (value, [low, high]) => Math.max(low, Math.min(high, value));

export class Space extends Figure {
  /** The user's own turn and zoom, {azimuth, elevation, zoom}, or null. */
  orbit = null;
  stopGlide = () => {};

  constructor(host) {
    super(host);
    host.classList.add("space");
    this.canvas = new Canvas(host, {
      lost: () => this.setSolid(false),
      turned: (eye) => this.setOrbit(anglesOf(eye)),
    });
    steer(this);
    on(
      "change",
      (changes) => "camera" in changes && !("dataset" in changes) && this.resetCamera(),
      { signal: this.ended.signal },
    );
  }

  dispose() {
    this.stopGlide();
    this.canvas.dispose();
    this.host.classList.remove("space");
    super.dispose();
  }

  show(spec, passing) {
    super.show(spec, passing);
    const saved = state.params.orbit?.find((text) => text.startsWith(`${this.host.id},`));
    const [azimuth, elevation, zoom] = saved?.split(",").slice(1).map(Number) ?? [];
    const valid = Number.isFinite(azimuth + elevation + zoom);
    this.orbit = valid
      ? { azimuth: azimuth * DEGREE, elevation: elevation * DEGREE, zoom: clamp(zoom, ZOOM) }
      : null;
  }

  frame() {
    this.stopGlide();
    const { cameras, units } = this.spec;
    let choices = cameras[param("camera")] ?? cameras.auto;
    // In the middle of a drag the camera follows, but does not jump to another.
    const held = this.passing && choices[this.home?.index] && this.home.index;
    if (Number.isInteger(held)) choices = [choices[held]];
    this.home = choose(choices, units, this.size, this.look.scale);
    if (Number.isInteger(held)) this.home.index = held;
    this.detail = this.home.detail;
    this.host.dataset.detail = this.detail;
    const picture = JSON.stringify([this.spec.marks, this.home, this.size, this.look]);
    if (this.solid && picture === this.picture) return this.aim();
    this.picture = picture;
    this.setSolid(false);
    if (!this.passing) this.fill();
  }

  async fill() {
    const { picture } = this;
    const marks = this.visible(this.spec.marks).filter(isSolid);
    const drawn = await this.canvas.draw(
      marks,
      { ...this.home, units: this.spec.units },
      this.size,
      this.look,
    );
    if (drawn && picture === this.picture && this.pen && !this.passing) this.setSolid(true);
  }

  setSolid(solid) {
    this.solid = solid;
    this.canvas.show(solid);
    this.aim();
  }

  get shot() {
    const { zoom = 1, ...angles } = this.orbit ?? {};
    return { ...this.home, ...angles, scale: this.home.scale * zoom };
  }

  aim(shot = this.shot) {
    const [width, height] = this.size;
    if (this.solid) this.canvas.aim(shot, shot.scale / this.home.scale);
    const pen = {
      toScreen: projector(shot, this.spec.units, this.size),
      box: [
        [-12, -12],
        [width + 12, height + 12],
      ],
      frame: [[0, 0], this.size],
      pxPerUnit: shot.scale,
    };
    this.draw(pen, [], this.solid ? isSolid : undefined);
  }

  setOrbit(changes) {
    const { azimuth, elevation, zoom } = { ...this.home, zoom: 1, ...this.orbit, ...changes };
    this.orbit = {
      azimuth,
      elevation: clamp(elevation, [-89.9 * DEGREE, 89.9 * DEGREE]),
      zoom: clamp(zoom, ZOOM),
    };
    this.saveOrbit();
    this.aim();
  }

  saveOrbit() {
    const { id } = this.host;
    const orbits = (state.params.orbit ?? []).filter((text) => !text.startsWith(`${id},`));
    const { azimuth, elevation, zoom } = this.orbit ?? {};
    if (this.orbit)
      orbits.push(
        [
          id,
          ...[azimuth / DEGREE, elevation / DEGREE, zoom].map((value) => +value.toFixed(3)),
        ].join(),
      );
    remember({ orbit: orbits.length ? orbits : null });
  }

  turnBy(right, down) {
    const { azimuth, elevation } = this.shot;
    this.setOrbit({ azimuth: azimuth - right * DEGREE, elevation: elevation + down * DEGREE });
  }

  zoomBy(factor) {
    this.setOrbit({ zoom: (this.orbit?.zoom ?? 1) * factor });
  }

  /** Glide to the named camera, dropping the user's own turn and zoom. */
  resetCamera() {
    const from = this.pen && this.shot;
    this.orbit = null;
    this.saveOrbit();
    if (!from) return;
    const { cameras, units } = this.spec;
    const to = choose(cameras[param("camera")] ?? cameras.auto, units, this.size, this.look.scale);
    this.stopGlide();
    this.picture = null;
    this.solid = false;
    this.canvas.show(false);
    this.aim(from);
    this.stopGlide = glide(GLIDE_MS, (share) => {
      if (share > 0.5) this.detail = to.detail;
      if (share < 1) this.aim(between(from, to, share));
      else this.frame();
    });
  }
}
