// Hold every script, style sheet and template to iOS 15.4, Chrome and WebView 105 and Firefox 115.
// Run `python -m webapp.build` first, and then `node --test tests/compat/browsers.test.js`.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { checkScript, methodsDefinedIn } from "./scripts.js";
import { checkStyles, checkTemplate } from "./styles.js";
import { data, OLDEST, worksIn } from "./support.js";

const ROOT = new URL("../../", import.meta.url);
const esbuild = createRequire(new URL("static/", ROOT))("esbuild");
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const filesIn = (folder, suffix) =>
  readdirSync(new URL(folder, ROOT), { recursive: true })
    .filter((name) => name.endsWith(suffix))
    .map((name) => folder + name);

/** The source as the browser gets it: the build adds prefixes and rewrites newer syntax. */
const target = read("webapp/build.py")
  .match(/OLDEST_BROWSERS = "(.*)"/)[1]
  .split(",");
const built = (path, loader) => esbuild.transformSync(read(path), { loader, target }).code;

/** A browser without one of these shows a page that is a little plainer, and works. */
const OPTIONAL = [
  /^(cursor: |:-webkit-|:-moz-|scrollbar-|text-wrap|overscroll-|contain-intrinsic-|user-select)/,
  /^(resize|field-sizing|content-visibility|font-family: ui-\w+|align-content: start|hyphens)$/,
  /^(break-(after|before): avoid|<\w+ autofocus>)$/,
  /^(:has|@container|container(-type|-name)?)$/,
  // An iPhone has no full screen, no wheel and no right click.
  /^(\.(exit|request)Fullscreen|\.fullscreen\w+|fullscreenchange|wheel|contextmenu)$/,
  // These are a field of htmx's events and an action of the store. They only share a newer name.
  /^\.(sourceElement|adopt)$/,
];

/** What a library uses only behind a check of its own, or in a part that the lab never calls. */
const UNREACHED = {
  "static/node_modules/htmx.org/dist/htmx.esm.js": [
    /^(navigation|\.(replaceSync|adoptedStyleSheets|canIntercept|hashChange|startViewTransition))$/,
  ],
  "static/node_modules/fflate/esm/browser.js": [/^Error.captureStackTrace$/],
  "static/vendor/katex/katex.min.js": [],
  "static/vendor/plotly/plotly-gl3d.min.js": [
    /^(setImmediate|SharedArrayBuffer|okl(ab|ch)\(\)|\.(toWellFormed|viewport|isContextLost))$/,
  ],
};

function expectNone(paths, check, unreached = []) {
  assert.ok(paths.length);
  const lines = paths.flatMap((path) =>
    check(path)
      .filter(({ name }) => ![...OPTIONAL, ...unreached].some((pattern) => pattern.test(name)))
      .map(({ name, browsers }) => `${path}: ${name} is missing in ${browsers.join(", ")}`),
  );
  if (lines.length) assert.fail(`\n${[...new Set(lines)].join("\n")}`);
}

test("the lab's scripts", () => {
  const paths = filesIn("static/js/", ".js");
  const ours = new Set(paths.flatMap((path) => [...methodsDefinedIn(read(path))]));
  expectNone(paths, (path) => checkScript(read(path), ours));
});

test("the style sheets", () => {
  const paths = [...filesIn("static/css/", ".css"), "static/vendor/katex/katex.min.css"];
  expectNone(paths, (path) => checkStyles(built(path, "css")));
});

test("the templates", () => {
  expectNone(filesIn("templates/", ".html"), (path) => checkTemplate(read(path)));
});

for (const [path, allowed] of Object.entries(UNREACHED)) {
  test(path, () => expectNone([path], () => checkScript(read(path)), allowed));
}

test("the check finds what has broken the lab before", () => {
  const names = (found) => found.map(({ name }) => name);
  const script = `a.toSorted(); a.with(0, 1); a.showPopover(); new CompressionStream("gzip");
    new OffscreenCanvas(1, 1); Object.groupBy(a, f); AbortSignal.timeout(1); /(?<=a)b/;
    a.values().map(f); a.at(-1); a.checkVisibility?.();`;
  assert.deepEqual(names(checkScript(script)), [
    ...[".toSorted", ".with", ".showPopover", "CompressionStream", "OffscreenCanvas"],
    ...["Object.groupBy", "AbortSignal.timeout", "lookbehind", "iterator.map"],
  ]);
  const sheet = "a { --ink: light-dark(red, blue); height: 1dvh; width: 1vw; width: 1dvw }";
  assert.deepEqual(names(checkStyles(sheet)), ["light-dark()", "dvh"]);
  assert.deepEqual(names(checkTemplate("<div popover hidden>")), ["<div popover>"]);
});

test("the message for old browsers shows in just those that are older", () => {
  const condition = "@supports selector(:has(a)) or (animation-composition: add)";
  assert.ok(read("templates/too_old.html").includes(condition));
  const features = [data.css.selectors.has, data.css.properties["animation-composition"]];
  for (const [browser, version] of Object.entries(OLDEST)) {
    const hides = (at) => features.some((feature) => worksIn(feature, browser, at));
    assert.deepEqual([hides(version - 0.1), hides(version)], [false, true], browser);
  }
});
