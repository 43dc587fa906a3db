// Themes, presenting, and what an iframe tells the page around it.

import { delegate } from "../dom.js";
import { restyle } from "../figure/figures.js";
import { refresh, remember } from "../store/lab.js";
import { announce, on, param } from "../store/state.js";
import { reveal } from "./sliders.js";

const CAMERAS = ["auto", "triangle", "edge", "top"];
const LEAST_EMBED_PX = 520;
const MOST_EMBED_PX = 1400;
const root = document.documentElement;
const presenting = () => param("present") === "1";

on("change", () => {
  const theme = param("theme") || "auto";
  document.getElementById("present")?.setAttribute("aria-pressed", presenting());
  if (root.dataset.theme === theme && root.classList.contains("presenting") === presenting())
    return;
  root.dataset.theme = theme;
  root.classList.toggle("presenting", presenting());
  restyle();
});

function switchTheme() {
  const { theme } = root.dataset;
  const dark =
    theme === "dark" || (theme === "auto" && matchMedia("(prefers-color-scheme: dark)").matches);
  remember({ theme: dark ? "light" : "dark" });
}
delegate("click", "#theme", switchTheme);

function present(on) {
  remember({ present: on ? "1" : null });
  // Where full screen is not allowed, the large type is still of use.
  if (on) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}
delegate("click", "#present", () => present(!presenting()));
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));

const cameraIndex = () => Math.max(0, CAMERAS.indexOf(param("camera")));
function setCamera(index) {
  const camera = CAMERAS.at(index % CAMERAS.length);
  for (const select of document.querySelectorAll("select[name=camera]")) select.value = camera;
  remember({ camera });
}

/** In a lesson, its steps. In the lab: the guess, the answer, and then each camera. */
function step(by) {
  if (document.getElementById("lesson")) announce("step", by);
  else if (by > 0 && param("reveal") !== "1") reveal();
  else if (by < 0 && cameraIndex() === 0) refresh({ reveal: null, beta: null });
  else setCamera(Math.min(CAMERAS.length - 1, cameraIndex() + by));
}

const KEYS = {
  pagedown: () => step(1),
  pageup: () => step(-1),
  r: reveal,
  c: () => setCamera(cameraIndex() + 1),
  t: switchTheme,
  escape: () => present(false),
};
addEventListener("keydown", (event) => {
  const action = presenting() && KEYS[event.key.toLowerCase()];
  const typing =
    event.key.length === 1 && event.target.matches("textarea, [type=text], [type=number]");
  if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

/** The height at which nothing has to scroll. It does not depend on the height that was given. */
function neededHeight() {
  if (innerWidth < 644) return Math.ceil(document.body.getBoundingClientRect().height);
  const { style } = document.body;
  style.height = `${LEAST_EMBED_PX}px`;
  const parts = [...document.querySelectorAll(".side, .sliders ol, .body, .deck, #lesson")];
  const hidden = Math.max(...parts.map((part) => part.scrollHeight - part.clientHeight));
  style.height = "";
  return Math.min(MOST_EMBED_PX, LEAST_EMBED_PX + hidden);
}

if (window !== top) {
  let reported;
  const report = () => {
    const height = neededHeight();
    if (height !== reported)
      parent.postMessage(JSON.stringify({ subject: "lti.frameResize", height }), "*");
    reported = height;
  };
  new ResizeObserver(() => requestAnimationFrame(report)).observe(document.body);
  on("typeset", report);
}
