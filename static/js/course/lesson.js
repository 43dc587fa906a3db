// A lesson's step: checking its task, and moving to another without loading the lab again.

import { typeset } from "../controls/formulas.js";
import { post } from "../controls/outward.js";
import { delegate } from "../dom.js";
import { HELD, linkTo, wholeState } from "../store/address.js";
import { idle } from "../store/lab.js";
import { on, param } from "../store/state.js";
import { markDone, showProgress } from "./progress.js";
import { addressWith, enterStep, here, leaveStep, setLab, watchStep } from "./step.js";

const article = document.getElementById("lesson");
const element = (id) => document.getElementById(id);

function arrive() {
  showProgress();
  typeset(article);
  document.title = `${article.querySelector("h1").textContent} · OLS Lab`;
}

async function go(address, push = true) {
  const url = new URL(address, location.href);
  url.searchParams.delete("data");
  url.searchParams.set("fragment", "1");
  if (document.body.classList.contains("bare")) url.searchParams.set("embed", "1");
  const reply = await fetch(url).catch(() => null);
  if (!reply?.ok) return offline();
  const text = await reply.text();
  while (idle()) await idle(); // the lab may still be on its way to the step that is being left
  leaveStep();
  article.innerHTML = text;
  if (push && window === top) history.pushState(null, "", address);
  arrive();
  article.scrollTop = 0;
  article.querySelector("h1").focus();
  await enterStep();
}

function offline() {
  element("verdict").textContent = element("verdict").dataset.offline;
}

async function check(more = {}) {
  await idle();
  const { address, step } = here();
  const answer = [...article.querySelectorAll("[name=answer]:is([type=text], :checked)")].map(
    ({ value }) => value,
  );
  const ask = (table) => post(address, wholeState({ answer, ...more, ...table }));
  // The table goes by name, and whole only to a worker that lacks it.
  const reply = await ask({ table: param("table") ?? null, data: null })
    .catch(() => ask({}))
    .catch(() => null);
  if (address !== here().address) return;
  if (!reply) return offline();
  const verdict = element("verdict");
  verdict.innerHTML = await reply.text();
  await typeset(verdict);
  verdict.scrollIntoView({ block: "nearest" });
  if (verdict.querySelector("[data-passed]")) markDone(step);
  const solved = verdict.querySelector("[data-solved]");
  if (solved) setLab(solved.dataset.solved);
}

delegate("click", "#check", () => check());
delegate(
  "keydown",
  "[name=answer]",
  (_, event) => event.key === "Enter" && !event.isComposing && check(),
);
delegate("click", "#give-up", () => {
  element("check").focus();
  check({ give_up: 1 });
});
delegate("click", "#reset-lab", () => setLab(here().lab, null, true));
delegate("click", "#new-numbers", async () =>
  go(await addressWith({ practice: Number(here().seed) + 1 }, null)),
);
delegate("focusin", "#step-embed", (input) => input.select());
delegate("click", "[data-go]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});
addEventListener("popstate", () => {
  const sameLanguage = new URLSearchParams(location.search).get("lang") === param("lang");
  if (sameLanguage) go(location.href, false);
  else location.reload();
});
// A verdict is about the table that it was given for.
on("render", ({ before: { params } }) => {
  const replaced = ["table", "dataset"].some((name) => params[name]?.[0] !== param(name));
  if (replaced && "ownTable" in here()) element("verdict").replaceChildren();
});
on("step", (by) => article.querySelector(`[data-go][rel=${by > 0 ? "next" : "prev"}]`)?.click());

// The link to the full lab is made when it is about to be used, from the lab as it is then.
async function linkFullLab(link) {
  const whole = await linkTo("", wholeState({ show: null, present: null }));
  link.href = whole ?? `${await linkTo("", { lang: [param("lang")] })}#${HELD}`;
}
for (const type of ["pointerover", "focusin"]) delegate(type, "#full-lab", linkFullLab);
on("render", () => linkFullLab(element("full-lab")));

arrive();
linkFullLab(element("full-lab"));
watchStep();
