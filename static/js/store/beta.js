// Moving β: at once, or in a glide to the best fit.

import { glide } from "../dom.js";
import { on } from "./events.js";
import { param, refresh, remember, state, store } from "./lab.js";
import { adjust, getBeta, prepareTick } from "./ticks.js";

const GLIDE_MS = 900;
let stopGlide = () => {};

/** For a control inside the sliders' form, whose own `input` event makes htmx send the tick. */
export function slideTo(beta) {
  stopGlide();
  prepareTick({ beta: beta.join() });
}

export function setBeta(beta) {
  stopGlide();
  adjust({ beta: beta.join() });
}

/** A page that hides the button, such as homework, cannot be made to reveal by a key either. */
export async function reveal() {
  if (state.params.show && !state.params.show.includes("reveal")) return;
  if (param("reveal") !== "1") await refresh({ reveal: "1", beta: getBeta().join() });
  if (state.shown.params.reveal?.[0] !== "1") return;
  const [from, { best }] = [getBeta(), state.payload.sliders];
  stopGlide();
  stopGlide = glide(GLIDE_MS, (share) => {
    const between = from.map((value, j) => value + share * (best[j] - value));
    adjust({ beta: (share < 1 ? between : best).join() });
    // Without a β of its own, a revealed lab stays on the best fit as the points change.
    if (share === 1 && getBeta().join() === best.join()) remember({ beta: null });
  });
}

on("render", ({ changes, before }) => {
  const sameFit = before.payload.study === state.payload.study && !changes.dragging;
  if (!sameFit || param("reveal") !== "1") stopGlide();
});

// A glide that went on during the request would put its β into the lab that is being asked for.
on("action", () => {
  if (param("reveal") !== "1" || !store.isCurrent()) stopGlide();
});
