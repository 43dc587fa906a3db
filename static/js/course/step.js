// The lab beside a lesson's step, the learner's own table, and the address that brings both back.

import { iframeCode } from "../controls/outward.js";
import { delegate, element } from "../dom.js";
import { MODES, watchAddress, writeSoon } from "../store/address.js";
import { on, open, state } from "../store/index.js";
import { store } from "../store/lab.js";
import { HELD, linkTo } from "../store/links.js";
import { changed, difference, only, without } from "../store/params.js";
import { keep, recall } from "../store/tab.js";
import { keepAnswer, keptWork } from "./homework.js";

/** The data attributes of the step that is shown. */
export const here = () => element("step").dataset;
const keepsTable = () => "ownTable" in here();
const tableKey = () => `table of ${here().step.split("/")[0]}`;
/** Whether the lab is still on its way to the step that is shown. */
let arriving = true;

function labOf(json) {
  const { data, ...params } = JSON.parse(json);
  return { params, text: data?.[0] ?? null };
}

/** The learner's table and choices about it, or null if they are the step's own. */
function ownTable() {
  const { reading, columns, fitting } = state.payload.scopes;
  const names = ["dataset", ...reading, ...columns, ...fitting];
  const given = labOf(here().lab);
  const changes = difference(only(given.params, names), only(state.params, names));
  if (state.text === given.text && !Object.keys(changes).length) return null;
  return { params: changed({}, changes), text: state.text };
}

// The tab keeps each lesson's table through the steps that do not use it, and through other pages.
on("action", () => {
  if (arriving || !keepsTable()) return;
  const own = ownTable();
  keep(tableKey(), () => own);
  writeSoon();
});

// In homework, the lab is the answer to a step that has a goal.
const answersByLab = () => here().student && "goal" in here();
on("change", (changes) => {
  if (arriving || !answersByLab() || Object.keys(changes).every((name) => MODES.includes(name)))
    return;
  keepAnswer(here().step, { lab: without(state.params, [...MODES, "table"]) });
});

/** The step's lab as JSON, or the lab with which the student has answered it. */
function labToShow() {
  const answer = answersByLab() && keptWork()[here().step]?.lab;
  return answer ? JSON.stringify({ ...answer, data: JSON.parse(here().lab).data }) : here().lab;
}

export function resetLab() {
  setLab(here().lab, null, { undoable: true });
  if (answersByLab()) keepAnswer(here().step, { lab: undefined });
}

/** Set the lab to a step's parameters, keeping how the page is being shown. */
export function setLab(json, own = null, options = {}) {
  const { params, text } = labOf(json);
  const hasTable = own && (own.text !== null || own.params.dataset);
  const given = hasTable ? without(params, ["dataset"]) : params;
  const lab = { ...without(given, MODES), ...own?.params, ...only(state.params, MODES) };
  return open({ params: lab, text: hasTable ? own.text : text }, options);
}

/** Show the lab of the step that has just been swapped in. `isNew` gives it an entry in the history. */
export function enterStep(isNew) {
  arriving = true;
  const opened = setLab(labToShow(), keepsTable() ? recall(tableKey()) : null, { afresh: true });
  arriving = false;
  writeSoon(isNew);
  return opened;
}

/** The link to `page` for this step, with the learner's table. Null if that is too large for one. */
function linkWith(page, changes, own = keepsTable() ? recall(tableKey()) : null) {
  const fixed = Object.fromEntries(new URL(here().address, location.href).searchParams);
  const framed = document.body.classList.contains("bare") ? { embed: 1 } : {};
  const outer = changed(only(state.params, MODES), { ...fixed, ...framed, ...changes });
  return linkTo(
    page,
    own ? changed(own.params, { data: own.text, v: state.payload.version }) : {},
    { outer },
  );
}

function address() {
  const page = `${here().student ? "homework" : "lessons"}/${here().step}`;
  const [link, framed] = [linkWith(page, {}), linkWith(page, { embed: 1, present: null })];
  if (element("step-embed")) element("step-embed").value = framed ? iframeCode(framed, 640) : "";
  return link ?? `${linkWith(page, {}, null)}#${HELD}`;
}

// The handout prints the learner's own table, which is posted since it may be too long for a link.
delegate("click", "#handout", (link, event) => {
  const own = recall(tableKey());
  if (!own) return;
  event.preventDefault();
  const form = Object.assign(document.createElement("form"), {
    method: "post",
    action: link.href,
    hidden: true,
  });
  for (const [name, values] of Object.entries(changed(own.params, { data: own.text })))
    for (const value of values)
      form.append(Object.assign(document.createElement("textarea"), { name, value }));
  document.body.appendChild(form).submit();
  form.remove();
});

/** Open the step's lab from the address, with any homework answer or table that the learner had
 * before, and from then on keep the address up to date. */
export async function watchStep() {
  const asked = only(state.params, MODES);
  async function settle(opened) {
    if (opened === "packed" && !state.refused && !element("alert").firstChild) {
      store.remember(asked);
      await setLab(here().lab, ownTable());
    } else if (labToShow() !== here().lab) await setLab(labToShow());
    else if (!opened && keepsTable() && !ownTable() && recall(tableKey()))
      await setLab(here().lab, recall(tableKey()));
  }
  await watchAddress({ name: "lesson", address, partial: true, settle });
  arriving = false;
  const own = keepsTable() && ownTable();
  if (own) keep(tableKey(), () => own);
  if (!element("alert").firstChild) writeSoon();
}
