// The opening's clock: which step it is on, and the pose at this moment. It knows nothing of a page.

import { clamp, ease, mix } from "./shapes.js";

const BACKWARD_SPEED = 4;

export class Timeline {
  step = 0;
  /** Seconds along the key frames. The rest after a step is counted apart, in `rested`. */
  time = 0;
  rested = 0;
  /** Whether the next step follows by itself. */
  playing = false;
  /** Whether it was paused in the middle of a move. */
  frozen = false;

  /** `reducedMotion()` says whether to cut from step to step, with no motion. */
  constructor(steps, reducedMotion) {
    this.steps = steps;
    this.reducedMotion = reducedMotion;
    this.frames = steps.flatMap(({ frames }) => frames);
  }

  endOf = (step) => this.steps[step]?.frames.at(-1).time ?? 0;

  get moving() {
    return !this.frozen && this.time !== this.endOf(this.step);
  }

  /** A step with no rest waits for the learner. */
  get resting() {
    return this.playing && this.steps[this.step].rest > 0;
  }

  /** Move to the end of `step`. Whatever lies between is skipped, so a quick clicker never lags. */
  go(step, atOnce = false) {
    const [from, to] = [this.step, clamp(step, 0, this.steps.length - 1)];
    if (atOnce || this.reducedMotion()) this.time = this.endOf(to);
    else if (to > from) this.time = this.endOf(to - 1);
    else if (to < from) this.time = Math.min(this.time, this.endOf(to + 1));
    [this.step, this.rested, this.frozen] = [to, 0, false];
    if (to === this.steps.length - 1) this.playing = false;
  }

  advance(seconds) {
    const end = this.endOf(this.step);
    if (this.moving) {
      this.time = clamp(end, this.time - BACKWARD_SPEED * seconds, this.time + seconds);
    } else if (this.resting) {
      this.rested += seconds;
      if (this.rested >= this.restOf(this.step)) this.go(this.step + 1);
    }
  }

  /** With no motion, a picture stays for as long as its moves would have taken too. */
  restOf(step) {
    return (
      this.steps[step].rest + (this.reducedMotion() ? this.endOf(step) - this.endOf(step - 1) : 0)
    );
  }

  /** How much of `step` has been played, from 0 to 1. */
  progressOf(step) {
    if (step !== this.step) return Number(step < this.step);
    const [start, end] = [this.endOf(step - 1), this.endOf(step)];
    const rest = this.playing || this.frozen ? this.steps[step].rest : 0;
    return clamp((this.time - start + this.rested) / (end - start + rest));
  }

  get pose() {
    const next = this.frames.findIndex(({ time }) => time >= this.time);
    const [from, to] = [this.frames[next - 1], this.frames[next]];
    if (to.time === this.time) return { ...to.pose };
    const share = ease((this.time - from.time) / (to.time - from.time));
    const between = ([name, value]) => [name, mix(from.pose[name], value, share)];
    return Object.fromEntries(Object.entries(to.pose).map(between));
  }
}
