// A link to another page of the lab takes the theme and the notation along, and a plain link to the
// lab returns to it as this tab left it.

import { delegate } from "../dom.js";
import { recall } from "../store/tab.js";

function prepare(link) {
  if (link.origin !== location.origin || link.getAttribute("href").startsWith("#")) return;
  const url = new URL(link.href);
  const { theme, notation } = document.documentElement.dataset;
  const isPlain = [...url.searchParams.keys()].every((name) =>
    /^(lang|theme|notation)$/.test(name),
  );
  const toLab = link.pathname === new URL(document.body.dataset.lab, location.href).pathname;
  if (toLab && isPlain && !url.hash && recall("lab")) url.hash = "back";
  for (const [name, value, usual] of [
    ["theme", theme, "auto"],
    ["notation", notation, "tss"],
  ]) {
    if (value && value !== usual) url.searchParams.set(name, value);
    else if (isPlain) url.searchParams.delete(name);
  }
  if (url.href !== link.href) link.href = url;
}
delegate("click", "a[href]:not([download])", prepare, { capture: true });
