// A 3D figure. Plotly draws what stands still; the layers above it use the same camera.
// Until Plotly is ready, while the framing is changing, and without WebGL, they draw everything.

import { glide } from "../dom.js";
import { on, param, remember, state } from "../store/index.js";
import { breakOff } from "./breaks.js";
import { anglesOf, between, choose, keeping, projector } from "./camera.js";
import { clipSegment, inside, mix } from "./clip.js";
import { Figure } from "./figure.js";
import { extension } from "./slab.js";
import { steer } from "./steer.js";
import { isSolid } from "./traces.js";
import { clamp, distance } from "./vectors.js";
import { Canvas } from "./webgl.js";

const GLIDE_MS = 800;
const REST_MS = 200;
const DEGREE = Math.PI / 180;
const ZOOM = [0.4, 40];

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
    clearTimeout(this.resting);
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

  /** The shot that the `camera` parameter names. In the middle of a drag it follows the picture,
   * but does not change between whole and close. */
  chooseHome() {
    const { cameras, units } = this.spec;
    const choices = cameras[param("camera")] ?? cameras.auto;
    const held = this.passing && choices.find(({ detail }) => detail === this.home?.detail);
    const only = held && choices.length > 1 && { ...held, needs: [0, 0] };
    return choose(only ? [only] : choices, units, this.size, this.look.scale);
  }

  frame() {
    this.stopGlide();
    const [before, dragged] = [this.home, this.dragged];
    Object.assign(this, { home: this.chooseHome(), dragged: this.passing, fading: null });
    this.host.dataset.detail = this.home.detail;
    const sameY = before?.keep.length && String(before.keep[0]) === String(this.home.keep[0]);
    const continues = (dragged || sameY) && String(this.size) === String(this.aimedSize);
    if (continues && !this.passing && before.detail !== this.home.detail)
      return this.travel(before);
    this.detail = this.home.detail;
    const picture =
      !this.passing &&
      JSON.stringify([this.spec.marks, this.home, this.size, this.look, this.orbit?.zoom]);
    if (this.solid && picture === this.picture) return this.aim();
    this.picture = picture;
    this.setSolid(false);
    if (!this.passing) this.fill();
  }

  /** Glide from the shot on screen to `home`. What belongs only to `before` fades on the way. */
  travel(before) {
    const [from, to] = [this.aimed, this.shot];
    Object.assign(this, { picture: null, solid: false });
    this.canvas.show(false);
    const step = (share) => {
      const shares = { [before.detail]: 1 - share, [this.home.detail]: share };
      this.fading = before.detail === this.home.detail ? null : shares;
      this.aim(between(from, to, share));
    };
    step(0);
    this.stopGlide = glide(GLIDE_MS, (share) => (share < 1 ? step(share) : this.layOut()));
  }

  visible(marks) {
    if (this.fading) {
      const alphaOf = ({ only, alpha = 1 }) => alpha * Math.min(1, 2 * (this.fading[only] ?? 0));
      const faded = (mark) => ({ ...mark, alpha: alphaOf(mark), label: "" });
      return marks
        .map((mark) => (mark.only ? faded(mark) : mark))
        .filter(({ alpha }) => alpha !== 0);
    }
    const cut = this.home?.cut ?? [];
    const shown = super.visible(marks);
    return cut.length ? shown.flatMap((mark) => breakOff(mark, cut)) : shown;
  }

  get floor() {
    return super.visible(this.spec.marks).find(({ kind }) => kind === "slab");
  }

  /** The live mark that can be dragged, if there is one. */
  get handle() {
    return this.live.find(({ handle }) => handle);
  }

  moving() {
    const { floor, handle } = this;
    if (!floor || !handle || this.fading) return super.moving();
    return [...extension(floor, handle.p[0]), ...super.moving(), ...this.signpost(handle)];
  }

  /** For a dot that has left the frame, its name and an arrow where the way to it leaves too. */
  signpost({ p: [point], label, colour }) {
    const [from] = this.home.keep;
    const { toScreen, frame, box } = this.pen;
    if (!from || inside(toScreen(point), box)) return [];
    const [a, b] = [from, point].map(toScreen);
    const exit = clipSegment(a, b, frame)?.[1];
    if (!exit) return [];
    const eighths = Math.round((4 * Math.atan2(b[1] - a[1], b[0] - a[0])) / Math.PI);
    const p = [mix(from, point, distance(a, exit) / distance(a, b))];
    return [{ kind: "label", p, label, note: "→↘↓↙←↖↑↗".at(eighths), colour, side: [0, -1] }];
  }

  async fill() {
    const { picture } = this;
    const marks = this.visible(this.spec.marks).filter(isSolid);
    const shot = { ...this.shot, units: this.spec.units };
    const drawn = await this.canvas.draw(marks, shot, this.size, this.look);
    if (drawn && picture === this.picture && this.pen && !this.passing) this.setSolid(true);
  }

  setSolid(solid) {
    this.solid = solid;
    this.canvas.show(solid);
    this.aim();
  }

  get shot() {
    const { zoom = 1, ...angles } = this.orbit ?? {};
    const turned = { ...this.home, ...angles };
    // From below, an opaque floor would hide everything.
    if (this.spec.marks.some(({ kind, fill }) => kind === "slab" && !fill))
      turned.elevation = Math.max(0, turned.elevation);
    return keeping(turned, zoom, this.spec.units, this.size, this.look.scale);
  }

  aim(shot = this.shot) {
    const [width, height] = this.size;
    Object.assign(this, { aimed: shot, aimedSize: this.size });
    if (this.solid) this.canvas.aim(shot);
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
    if (!this.pen) return;
    const { azimuth, elevation, zoom } = { ...this.home, zoom: 1, ...this.orbit, ...changes };
    this.orbit = {
      azimuth,
      elevation: clamp(elevation, [-89.9 * DEGREE, 89.9 * DEGREE]),
      zoom: clamp(zoom, ZOOM),
    };
    this.saveOrbit();
    if (this.picture === null) this.frame();
    else this.aim();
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

  /** Plotly's tubes would thicken with the zoom, so it draws them again when the zoom has ended. */
  zoomBy(factor) {
    this.solid = false;
    this.canvas.show(false);
    this.setOrbit({ zoom: (this.orbit?.zoom ?? 1) * factor });
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.layOut(), REST_MS);
  }

  /** Glide to the named camera, dropping the user's own turn and zoom. */
  resetCamera() {
    this.orbit = null;
    this.saveOrbit();
    if (!this.pen || this.fresh) return;
    this.stopGlide();
    const before = this.fading ? { detail: this.detail } : this.home;
    this.home = this.chooseHome();
    this.travel(before);
  }
}
