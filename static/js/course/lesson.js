// A lesson's page. htmx fetches each step and each verdict; see templates/course/step.html.

import { typeset } from "../controls/formulas.js";
import { delegate, element } from "../dom.js";
import { HELD, linkTo, wholeState, writeSoon } from "../store/address.js";
import { caughtUp } from "../store/dialogs.js";
import { on, param, refresh, remember, state } from "../store/index.js";
import { keep, recall } from "../store/tab.js";
import { markDone, showProgress } from "./progress.js";
import { enterStep, here, setLab, watchStep } from "./step.js";

const article = element("lesson");
const fields = () => [...article.querySelectorAll("[name=answer]")];
const place = () => `${here().step} ${here().seed}`;
/** What has been typed or chosen in each step, so that no reload or change of language loses it. */
const answers = recall("answers") ?? {};
keep("answers", () => answers);
let shownPlace = place();

delegate("input", "[name=answer]", () => {
  answers[place()] = fields().map((field) =>
    field.type === "radio" ? field.checked : field.value,
  );
});

function arrive() {
  for (const [i, field] of fields().entries()) {
    const given = answers[place()]?.[i];
    if (given) field[field.type === "radio" ? "checked" : "value"] = given;
  }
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

async function showVerdict(verdict) {
  if (verdict.querySelector("[data-passed]")) markDone(here().step);
  const solved = verdict.querySelector("[data-solved]");
  if (solved) setLab(solved.dataset.solved);
  if (document.activeElement === document.body) element("check").focus();
  await typeset(verdict);
  verdict.scrollIntoView({ block: "nearest" });
}

const giveUp = (button) => Object.assign(button, { type: "submit", name: "give_up" });
delegate("click", "#give-up", giveUp, { capture: true });
delegate("click", "#reset-lab", () => setLab(here().lab, null, { undoable: true }));
delegate("focusin", "#step-embed", (input) => input.select());

addEventListener("popstate", () => {
  const query = new URLSearchParams(location.search);
  const step = new URLSearchParams(
    [...query].filter(([name]) => /^(lang|practice|embed)$/.test(name)),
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

// The link to the full lab is made when it is about to be used, from the lab as it is then.
async function linkFullLab(link) {
  const whole = await linkTo("", wholeState({ show: null, present: null }));
  link.href = whole ?? `${await linkTo("", { lang: [param("lang")] })}#${HELD}`;
}
for (const type of ["pointerover", "focusin"]) delegate(type, "#full-lab", linkFullLab);
on("render", ({ changes }) => changes.dragging || linkFullLab(element("full-lab")));

arrive();
linkFullLab(element("full-lab"));
watchStep();
