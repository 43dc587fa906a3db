// Small aids for events and animation that every script shares.

/** Listen for `type` on every element that matches `selector`, now or later. */
export function delegate(type, selector, listener, options) {
  const handle = (event) => {
    const match = event.target.closest?.(selector);
    if (match) listener(match, event);
  };
  document.addEventListener(type, handle, options);
}

export const element = (id) => document.getElementById(id);

export const readJson = (id) => JSON.parse(element(id).textContent);

const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** `action`, run at once the first time, and then no more than once a frame. */
export function paced(action) {
  let [resting, wanted] = [false, false];
  function run() {
    wanted = resting;
    if (resting) return;
    resting = true;
    requestAnimationFrame(() => {
      resting = false;
      if (wanted) run();
    });
    action();
  }
  return run;
}

/** Call `step` with an eased share from 0 to exactly 1. Returns a function that stops it. */
export function glide(ms, step) {
  const began = performance.now();
  let frame;
  const next = () => {
    const share = calm() ? 1 : Math.min(1, (performance.now() - began) / ms);
    if (share < 1) frame = requestAnimationFrame(next);
    step(share * share * (3 - 2 * share));
  };
  frame = requestAnimationFrame(next);
  return () => cancelAnimationFrame(frame);
}
