// The formula box: in step with the model, with completion of names, and never losing what is typed.

import { delegate, element } from "../dom.js";
import { on, refresh } from "../store/index.js";

const BOX = ".formula-box input";
const MOST_OFFERED = 6;

/** What has been typed but not yet accepted by the server, or null; and what was last sent of it. */
let draft = null;
let sent = null;

const boxes = () => [...document.querySelectorAll(BOX)];
const listOf = (box) => element(box.getAttribute("aria-controls"));

function showFormula() {
  for (const box of boxes()) {
    const text = draft ?? box.parentElement.dataset.formula;
    if (box.value !== text) box.value = text;
    if (draft === null) box.removeAttribute("aria-invalid");
    // Without a draft, Ctrl+Z is the lab's undo. The browser's would change the box and not the fit.
    box.toggleAttribute("data-kept-applied", draft === null);
  }
}

function apply(box) {
  offer(box, []);
  if (!draft?.trim()) draft = null;
  else if (draft !== sent) {
    sent = draft;
    refresh({ formula: draft });
  }
  showFormula();
}

/** The name that is being typed just before the caret, with its opening backtick if it has one. */
function startedName({ value, selectionStart }) {
  const before = value.slice(0, selectionStart);
  const inQuotes = before.split("`").length % 2 === 0;
  return before.match(inQuotes ? /`[^`]*$/ : /[\p{L}\p{N}_.]*$/u)[0];
}

function completions(box) {
  const started = startedName(box);
  const typed = started.replace("`", "").toLowerCase();
  if (!started || /^[\d.]+$/.test(started)) return [];
  const place = (word) => word.join(" ").replaceAll("`", "").toLowerCase().indexOf(typed);
  return JSON.parse(element("model").dataset.words)
    .filter((word) => word[0] !== started && place(word) >= 0)
    .filter((word) => place(word) === 0 || !word[0].endsWith("("))
    .sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)))
    .slice(0, MOST_OFFERED);
}

function offer(box, words) {
  const list = listOf(box);
  const options = words.map(([text, label], k) => {
    const option = Object.assign(document.createElement("li"), { id: `${list.id}-${k}` });
    option.setAttribute("role", "option");
    option.dataset.text = text;
    option.textContent = `${text} ${label}`;
    return option;
  });
  list.replaceChildren(...options);
  list.hidden = !words.length;
  box.setAttribute("aria-expanded", !list.hidden);
  box.removeAttribute("aria-activedescendant");
}

function complete(box, option) {
  const caret = box.selectionStart;
  box.setRangeText(option.dataset.text, caret - startedName(box).length, caret, "end");
  draft = box.value;
  offer(box, []);
}

delegate("input", BOX, (box) => {
  [draft, sent] = [box.value, null];
  box.removeAttribute("data-kept-applied");
  box.removeAttribute("aria-invalid");
  offer(box, completions(box));
});
delegate("focusout", BOX, apply);
// The box keeps the focus, or leaving it would apply half a name.
delegate("mousedown", ".formula-box li", (option, event) => {
  event.preventDefault();
  complete(option.closest(".formula-box").querySelector("input"), option);
});

delegate("keydown", BOX, (box, event) => {
  const options = [...listOf(box).children];
  const active = options.find(({ id }) => id === box.getAttribute("aria-activedescendant"));
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isWhole = () =>
    JSON.parse(element("model").dataset.words).some(([text]) => text === startedName(box));
  if (event.isComposing) return;
  if (step && options.length) {
    const next = options.at(
      (active ? options.indexOf(active) + step : Math.min(step, 0)) % options.length,
    );
    for (const option of options) option.setAttribute("aria-selected", option === next);
    box.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Tab" && !event.shiftKey && (active || (options.length && !isWhole())))
    complete(box, active ?? options[0]);
  else if (event.key === "Enter" && active) complete(box, active);
  else if (event.key === "Enter") {
    sent = null;
    apply(box);
  } else if (event.key === "Escape" && options.length) offer(box, []);
  else if (event.key === "Escape" && draft !== null) {
    draft = null;
    showFormula();
  } else return;
  event.preventDefault();
});

// A draft gives way only to its own acceptance, or to a model or table that has been picked instead.
on("render", ({ changes }) => {
  const picked = ["x", "y", "intercept", "dataset", "pasted", "file", "restore"].some(
    (name) => name in changes,
  );
  if (changes.formula === draft || (picked && draft === sent)) draft = null;
  if (element("formula")) showFormula();
});
document.addEventListener(
  "htmx:after:settle",
  ({ target }) => target.closest("dialog") && showFormula(),
);

on("refused", async (changes) => {
  showFormula();
  const box = element("formula");
  if (!box || draft === null || changes.formula !== draft) return;
  await null; // The dialog closes first, since it would keep the focus.
  box.setAttribute("aria-invalid", "true");
  const place = document.querySelector("#alert [data-place]")?.dataset.place.split(",");
  if (!place) return;
  // The server counts characters, where the box counts UTF-16 units.
  box.focus();
  box.setSelectionRange(...place.map((count) => [...draft].slice(0, count).join("").length));
});
