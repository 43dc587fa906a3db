// Themes, presenting, and what an iframe tells the page around it.

import { delegate, element } from "../dom.js";
import { restyle } from "../figure/figures.js";
import { announce, getBeta, on, param, refresh, remember, reveal, state } from "../store/index.js";

const CAMERAS = ["auto", "triangle", "edge", "top"];
const LEAST_EMBED_PX = 520;
const MOST_EMBED_PX = 1400;
const root = document.documentElement;
const presenting = () => param("present") === "1";

function showModes() {
  const theme = param("theme") || "auto";
  // Setting an attribute of the root, even to what it is, would restyle the whole page.
  if (root.lang !== param("lang")) root.lang = param("lang");
  if (root.dataset.notation !== (param("notation") ?? ""))
    root.dataset.notation = param("notation") ?? "";
  if (root.dataset.theme === theme && root.classList.contains("presenting") === presenting())
    return;
  root.dataset.theme = theme;
  root.classList.toggle("presenting", presenting());
  restyle();
}
on("change", showModes);
on("refused", showModes);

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
delegate("click", "#stop-presenting", () => present(false));
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));

const hasCamera = () =>
  [...document.querySelectorAll("select[name=camera]")].some(
    (select) => select.closest(".panel").querySelector(".picture.space")?.clientWidth,
  );
const cameraIndex = () => (hasCamera() ? Math.max(0, CAMERAS.indexOf(param("camera"))) : 0);
function setCamera(index) {
  if (hasCamera()) remember({ camera: CAMERAS[index % CAMERAS.length] });
}
on("change", ({ camera }) => {
  if (camera)
    for (const select of document.querySelectorAll("[name=camera]")) select.value = camera;
});

/** The β that was on screen when the clicker revealed the best fit, and the fit that it was for. */
let guess = null;

/** A lesson or a talk may take the step. In the lab it goes from the guess to the answer and the cameras. */
function step(by) {
  let taken = false;
  const take = () => {
    taken = true;
  };
  announce("step", { by, take });
  if (taken) return;
  if (by > 0 && param("reveal") !== "1") showAnswer();
  else if (by > 0 || cameraIndex()) setCamera(Math.min(CAMERAS.length - 1, cameraIndex() + by));
  else if (param("reveal") === "1")
    refresh({ reveal: null, beta: guess?.study === state.payload.study ? guess.beta : null });
}

function showAnswer() {
  if (param("reveal") !== "1") guess = { study: state.payload.study, beta: getBeta().join() };
  reveal();
}

const KEYS = {
  pagedown: () => step(1),
  pageup: () => step(-1),
  r: showAnswer,
  c: () => setCamera(cameraIndex() + 1),
  t: switchTheme,
  escape: () => present(false),
};
addEventListener("keydown", (event) => {
  const action = presenting() && !event.defaultPrevented && KEYS[event.key?.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.length === 1 && event.target.matches("textarea, [type=text], [type=number]"))
    return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  action();
});

/** The height at which nothing has to scroll. It does not depend on the height that was given. */
function neededHeight() {
  const { style } = document.body;
  style.height = `${LEAST_EMBED_PX}px`;
  const parts = [
    document.body,
    ...document.querySelectorAll(".side, .sliders ol, .body, .deck, #lesson"),
  ];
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
  new ResizeObserver(() => requestAnimationFrame(report)).observe(element("app"));
  on("typeset", report);
}
