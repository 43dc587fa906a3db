// A lesson's page. htmx fetches each step and each verdict; see templates/course/step.html.

import { typeset } from "../controls/formulas.js";
import { delegate, element } from "../dom.js";
import { handOver, writeSoon } from "../store/address.js";
import { caughtUp } from "../store/dialogs.js";
import { on, param, refresh, remember, state } from "../store/index.js";
import { HELD, linkTo, wholeState } from "../store/links.js";
import { restoreTyped, typed } from "./answers.js";
import { markDone, showProgress } from "./progress.js";
import { enterStep, here, resetLab, setLab, watchStep } from "./step.js";

const article = element("lesson");
const place = () => `${here().step} ${here().seed}`;
let shownPlace = place();

/** Set up a step whose HTML has just come onto the page. */
function arrive() {
  restoreTyped();
  showProgress();
  typeset(article);
  document.title = `${article.querySelector("h1").textContent} · OLS Lab`;
}

// An edit that is still on its way belongs to the step that is being left.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.target !== article) return;
  if (param("notation")) ctx.request.body.set("notation", param("notation"));
  ctx.fetch = (...request) => caughtUp().then(() => fetch(...request));
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target === article) showStep(!ctx.fromHistory);
  else if (ctx.target?.id === "verdict") showVerdict(ctx.target);
});

function showStep(isNew) {
  const lang = new URL(here().address, location.href).searchParams.get("lang");
  const isTranslation = place() === shownPlace && lang !== param("lang");
  shownPlace = place();
  arrive();
  if (isTranslation) {
    refresh({ lang });
    return writeSoon();
  }
  article.scrollTop = 0;
  article.querySelector("h1").focus();
  remember({ lang });
  enterStep(isNew);
}

/** Act on a verdict, whose data say whether the task is done and what the lab should then show. */
function applyVerdict(result) {
  const [passed, gaveUp] = ["passed" in result, "gaveUp" in result];
  if (passed) markDone(here().step);
  if (result.solved) setLab(result.solved);
  if (result.after) refresh(JSON.parse(result.after));
  if (window === parent) return;
  const { step, student = null } = here();
  const message = { step, student, passed, gave_up: gaveUp, answers: typed() };
  parent.postMessage({ subject: "ols-lab.result", version: 1, ...message }, "*");
}

async function showVerdict(verdict) {
  const result = verdict.querySelector(".verdict")?.dataset;
  if (result) applyVerdict(result);
  if (document.activeElement === document.body) element("check").focus();
  await typeset(verdict);
  verdict.scrollIntoView({ block: "nearest" });
}

delegate("keydown", "[name=answer]", (_, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  element("check").click();
});
delegate("submit", "#answers", (_, event) => event.preventDefault());
delegate("click", "#reset-lab", resetLab);
delegate("focusin", "#step-embed", (input) => input.select());

addEventListener("popstate", () => {
  const query = new URLSearchParams(location.search);
  const step = new URLSearchParams(
    [...query].filter(([name]) => /^(lang|practice|embed|student|lessons)$/.test(name)),
  );
  const address = `${location.pathname}?${step}&fragment=1`;
  htmx.ajax("GET", address, { target: article, source: article, fromHistory: true });
});

// A verdict is about the table that it was given for.
on("render", ({ before }) => {
  if (before.payload.study !== state.payload.study && "ownTable" in here())
    element("verdict").replaceChildren();
});

on("step", ({ by, take }) => {
  take();
  article.querySelector(`[data-go][rel=${by > 0 ? "next" : "prev"}]`)?.click();
});

/** The full lab offers all that a step may hold back. */
const NOT_WITHHELD = { movable: null, objects: null, partial_answer: null, penalty_best: null };
const fullLab = () => wholeState({ show: null, present: null, ...NOT_WITHHELD });

// The link to the full lab is made when it is about to be used, from the lab as it is then.
function linkFullLab(link) {
  if (!link) return;
  const whole = linkTo("", fullLab());
  link.href = whole ?? `${linkTo("", { lang: [param("lang")] })}#${HELD}`;
}
for (const type of ["pointerover", "focusin"]) delegate(type, "#full-lab", linkFullLab);
delegate("click", "#full-lab", (link, { ctrlKey, metaKey, shiftKey }) => {
  linkFullLab(link);
  const staysInTab = !(link.target || ctrlKey || metaKey || shiftKey);
  if (staysInTab && link.hash === `#${HELD}`) handOver(link.href, fullLab());
});
on("render", ({ changes }) => changes.dragging || linkFullLab(element("full-lab")));

arrive();
linkFullLab(element("full-lab"));
watchStep();
