// The lab beside a lesson's step, and the address that brings both back.

import { iframeCode } from "../controls/outward.js";
import { delegate } from "../dom.js";
import { HELD, linkTo, openFragment, record } from "../store/address.js";
import { NEW_MODEL, remember, restore } from "../store/lab.js";
import { changed, on, param, state } from "../store/state.js";

export const here = () => document.getElementById("step").dataset;
const modes = () => ({ theme: param("theme") ?? null, present: param("present") ?? null });
const stepParams = () => JSON.parse(here().lab);

/** In a step that keeps them, the learner's table and choices about it: `{params, data}`. */
function ownTable() {
  if (!("ownTable" in here())) return null;
  const given = stepParams();
  const chosen = ["dataset", "table", ...NEW_MODEL].filter(
    (name) => state.params[name] && String(state.params[name]) !== String(given[name]),
  );
  const params = Object.fromEntries(chosen.map((name) => [name, state.params[name]]));
  return { params, data: state.data };
}

/** By lesson, the learner's table as it was last seen. It waits through steps that do not keep it. */
const left = new Map();
const lesson = () => here().step.split("/")[0];

export function leaveStep() {
  const own = ownTable();
  if (own) left.set(lesson(), own);
}

export const enterStep = () =>
  setLab(here().lab, "ownTable" in here() ? (left.get(lesson()) ?? history.state) : null);

/** Set the lab to a step's parameters, keeping how the page is being shown. */
export function setLab(json, own = null, undoable = false) {
  const { data, ...params } = JSON.parse(json);
  const dataset = own?.params.dataset ?? params.dataset ?? null;
  return restore({
    params: changed({ ...own?.params, ...params }, { ...modes(), dataset }),
    data: own?.data ?? (own?.params.dataset ? null : (data?.[0] ?? null)),
    undoable,
  });
}

/** The step's address. It is null if `own` is too large for a link. */
export function addressWith(changes, own = ownTable()) {
  const fixed = Object.fromEntries(new URL(here().address, location.href).searchParams);
  const outer = changed({}, { ...fixed, ...modes(), ...changes });
  const params = own ? changed(own.params, { table: null, data: own.data }) : {};
  return linkTo(`lessons/${here().step}`, params, { outer });
}

let turn;

/** The address, and the links made from it, follow the step and the table that it keeps. */
async function showAddress() {
  const [embed, other] = ["step-embed", "other-language"].map((id) => document.getElementById(id));
  if (!embed) return;
  const [mine, own] = [Symbol(), ownTable()];
  turn = mine;
  const orHeld = async (changes) =>
    (await addressWith(changes, own)) ?? `${await addressWith(changes, null)}#${HELD}`;
  const [address, translated, framed] = await Promise.all([
    orHeld({}),
    orHeld({ lang: other.lang }),
    addressWith({ embed: 1, present: null }, own),
  ]);
  if (turn !== mine) return;
  record("replaceState", own, address);
  other.href = translated;
  embed.value = framed ? iframeCode(framed, 640) : "";
}

// Only a reload takes the history entry along, and with it a table that no link can hold.
delegate("click", "#other-language", (link, event) => {
  if (link.hash !== `#${HELD}`) return;
  event.preventDefault();
  record("replaceState", history.state, link.href);
  location.reload();
});

export async function watchStep() {
  const asked = modes();
  await openFragment(() => {
    remember(asked);
    return setLab(here().lab, ownTable());
  });
  on("render", ({ changes }) => "dragging" in changes || showAddress());
  on("change", (changes) => ("theme" in changes || "present" in changes) && showAddress());
  showAddress();
}
