// The talks that this browser keeps, in the format of a talk's file (webapp/classroom/talk.py).

import { keep, kept, randomName } from "./kept.js";

/** These belong to the occasion on which a talk is given, not to a slide. */
const DISPLAY_PARAMS = ["lang", "theme", "present"];

export const newTalk = () => ({
  format: "ols-talk",
  version: 1,
  title: "",
  slides: [],
  tables: [],
});

/** The names under which talks are kept, the present one first. */
export const talkNames = () => kept("talks") ?? [];
export const talkNamed = (name) => kept(`talk.${name}`);

/** Keep a talk and make it the present one. Returns its name, or null if the browser refused. */
export function keepTalk(talk, name = randomName()) {
  const names = [name, ...talkNames().filter((other) => other !== name)];
  return keep(`talk.${name}`, talk) && keep("talks", names) ? name : null;
}

export function forgetTalk(name) {
  keep(`talk.${name}`, null);
  keep(
    "talks",
    talkNames().filter((other) => other !== name),
  );
}

/** The talk with the lab (as `wholeState` gives it) in the slide at `index`, which may be a new one. */
export function withLab(talk, index, lab) {
  const { data, v, ...params } = lab;
  for (const name of DISPLAY_PARAMS) delete params[name];
  const old = talk.slides[index];
  const hidden = params.reveal?.[0] !== "1";
  const reveal =
    hidden && (old?.reveal ?? Boolean(document.getElementById("reveal")?.offsetParent));
  const slides = [...talk.slides];
  slides[index] = {
    caption: "",
    notes: "",
    ...old,
    reveal,
    params,
    table: data ? talk.tables.length : null,
  };
  return withSlides({ ...talk, tables: [...talk.tables, ...(data ?? [])] }, slides);
}

/** The talk with other slides, holding each table that they use once, and no other table. */
export function withSlides(talk, slides) {
  const texts = slides.map(({ table }) => talk.tables[table] ?? null);
  const tables = [...new Set(texts)].filter((text) => text !== null);
  const numbered = (slide, i) => ({
    ...slide,
    table: texts[i] === null ? null : tables.indexOf(texts[i]),
  });
  return { ...talk, tables, slides: slides.map(numbered) };
}

/** `limits` is the dataset of an element that states them. */
export const isTooLarge = (talk, { most, mostBytes }) =>
  talk.slides.length > Number(most) || new Blob([JSON.stringify(talk)]).size > Number(mostBytes);
