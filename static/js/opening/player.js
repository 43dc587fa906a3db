// Plays the opening in an element made from templates/opening/player.html.

import { patch } from "../figure/svg.js";
import { cellAfter, cellAt } from "./guess.js";
import { picture } from "./picture.js";
import { lineAt } from "./shapes.js";
import { Timeline } from "./timeline.js";

/** After a longer gap, as in a hidden tab, the clock advances only by this many seconds. */
const LONGEST_FRAME_S = 0.25;
const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const KEYS = {
  PageDown: "next",
  ArrowRight: "next",
  ArrowDown: "next",
  PageUp: "back",
  ArrowLeft: "back",
  ArrowUp: "back",
  Home: "first",
  End: "last",
  " ": "toggle",
};

export class Player {
  /** `keyboard` is the element on which keys are heard. The event "opening-step" tells of a step. */
  constructor(root, keyboard) {
    this.root = root;
    this.data = JSON.parse(root.querySelector("script").textContent);
    this.stage = root.querySelector(".opening-stage");
    this.handle = root.querySelector(".opening-handle");
    this.clock = new Timeline(this.data.steps, reducedMotion);
    this.search = this.data.steps.findIndex(({ name }) => name === "nearest");
    /** The last frame of the search. It holds the learner's line, so the next step starts there. */
    this.guess = this.data.steps[this.search].frames.at(-1).pose;
    this.clock.playing = this.data.play && !reducedMotion();
    this.clock.go(this.data.step ?? 0, this.data.step !== null);

    root.addEventListener("click", ({ target }) => {
      const { do: action, go } = target.closest("button")?.dataset ?? {};
      if (action) this.act(action);
      else if (go) this.jump(Number(go));
    });
    keyboard.addEventListener("keydown", (event) => this.press(event));
    this.stage.addEventListener("pointerdown", (event) => this.drag(event));
    this.watchers = [
      new ResizeObserver(() => this.draw()),
      // In a frame far down a course page, it waits until it is scrolled to.
      new IntersectionObserver(
        (entries) => {
          this.seen = entries.at(-1).intersectionRatio >= 0.4;
          this.run();
        },
        { threshold: 0.4 },
      ),
    ];
    for (const watcher of this.watchers) watcher.observe(this.stage);
  }

  stop() {
    for (const watcher of this.watchers) watcher.disconnect();
    cancelAnimationFrame(this.frame);
  }

  /** Whether the opening is waiting for the learner to find the nearest point. */
  get searching() {
    return this.clock.step === this.search && !this.clock.moving && !this.clock.frozen;
  }

  act(action) {
    const { clock } = this;
    const last = clock.steps.length - 1;
    if (action === "toggle") this.toggle(clock.step === last);
    else if (action === "show") clock.go(this.search + 1);
    else {
      clock.playing = false;
      const to = { next: clock.step + 1, back: clock.step - 1, first: 0, last }[action];
      clock.go(to, action === "first" || action === "last");
    }
    this.run();
  }

  toggle(atEnd) {
    const { clock } = this;
    const [wasMoving, wasFrozen] = [clock.moving, clock.frozen];
    clock.playing = !clock.playing;
    clock.frozen = !clock.playing && wasMoving;
    if (atEnd) {
      clock.time = 0;
      clock.go(0);
    } else if (clock.playing && !wasMoving && !wasFrozen && !clock.rested) clock.go(clock.step + 1);
  }

  jump(step) {
    this.clock.go(step - 1, true);
    if (!step) this.clock.time = 0;
    this.clock.go(step);
    this.run();
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { level, slope } = this.guess;
    const cell =
      event.target === this.handle && cellAfter(this.data.lines, [level, slope], event.key);
    const pressesButton = event.key === " " && event.target.closest("button");
    if (!cell && (!KEYS[event.key] || pressesButton)) return;
    event.preventDefault();
    if (!cell) return this.act(KEYS[event.key]);
    this.choose(cell);
    this.say(`${this.data.labels.rss} = ${this.drawn.rss}`);
    this.judge();
  }

  drag(event) {
    if (!this.searching || event.button) return;
    const { stage } = this;
    const spotOf = ({ clientX, clientY }) => {
      const { left, top } = stage.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };
    if (!this.drawn.inSpaceBox(spotOf(event))) return;
    const follow = (moved) =>
      this.searching && this.choose(cellAt(this.data.lines, this.drawn.inSpace, spotOf(moved)));
    const letGo = () => {
      stage.removeEventListener("pointermove", follow);
      this.judge(this.data.lines.near_enough);
    };
    stage.setPointerCapture(event.pointerId);
    stage.addEventListener("pointermove", follow);
    stage.addEventListener("lostpointercapture", letGo, { once: true });
    if (event.target !== this.handle) follow(event);
  }

  choose([level, slope]) {
    Object.assign(this.guess, { level, slope, hint: 0 });
    this.draw();
  }

  /** Go on to the right angle if the learner's line is the best, or has at most `allowed` RSS. */
  judge(allowed = 0) {
    const { lines, steps } = this.data;
    const { level, slope } = this.guess;
    const isBest = String([level, slope]) === String(lines.best);
    if (!this.searching || !(isBest || lines.rss[level][slope] <= allowed)) return;
    this.clock.go(this.search + 1);
    // That step begins by moving the point to the best place, where it may be already.
    if (isBest) this.clock.time = Math.max(this.clock.time, steps[this.search + 1].frames[0].time);
    this.run();
  }

  /** Draw, and go on drawing for as long as anything changes. */
  run(before = performance.now()) {
    cancelAnimationFrame(this.frame);
    this.draw();
    if (!this.seen || !(this.clock.moving || this.clock.resting)) return;
    this.frame = requestAnimationFrame(() => {
      const now = performance.now();
      this.clock.advance(Math.min(LONGEST_FRAME_S, (now - before) / 1000));
      this.run(now);
    });
  }

  draw() {
    const { clock, data, stage, handle } = this;
    if (clock.time <= clock.endOf(this.search - 1)) this.forgetGuess();
    const { pose } = clock;
    // A picture that stands still shows a recorded line, so that its RSS is exact.
    if (!clock.moving) for (const name of ["level", "slope"]) pose[name] = Math.round(pose[name]);
    this.drawn = picture(data, pose, stage.clientWidth, stage.clientHeight);
    patch(stage.querySelector("svg"), this.drawn.shapes);
    const [left, top] = this.drawn.inSpace(lineAt(data.lines, "place", pose.level, pose.slope));
    Object.assign(handle.style, { left: `${left}px`, top: `${top}px` });
    this.showControls();
  }

  forgetGuess() {
    const { level, slope } = this.data.steps[this.search - 1].frames.at(-1).pose;
    Object.assign(this.guess, { level, slope, hint: 1 });
  }

  showControls() {
    const { clock, root } = this;
    const focused = document.activeElement;
    const losesFocus = focused === this.handle && !this.searching;
    if (losesFocus) root.focus();
    this.handle.hidden = !this.searching;
    root.classList.toggle("playing", clock.playing);
    root.classList.toggle("moving", clock.moving);
    const toggle = root.querySelector("[data-do=toggle]");
    toggle.setAttribute("aria-label", toggle.dataset[clock.playing ? "pause" : "play"]);
    root.querySelectorAll("[data-go]").forEach((button, step) => {
      button.style.setProperty("--done", clock.progressOf(step).toFixed(2));
    });

    const { name } = clock.steps[clock.step];
    if (root.dataset.step === name) return;
    root.dataset.step = name;
    if (focused?.closest(".opening-captions")) root.focus();
    for (const caption of root.querySelectorAll(".opening-captions > div"))
      caption.classList.toggle("current", caption.dataset.step === name);
    this.say(root.querySelector(".current p").textContent);
    const ends = { back: 0, next: clock.steps.length - 1 };
    for (const [action, end] of Object.entries(ends))
      root.querySelector(`[data-do=${action}]`).setAttribute("aria-disabled", clock.step === end);
    root.dispatchEvent(new CustomEvent("opening-step", { detail: name }));
  }

  say(text) {
    this.root.querySelector("[aria-live]").textContent = text;
  }
}
