// Find what a style sheet or a template uses that one of the oldest browsers lacks.

import * as csstree from "css-tree";
import { data, descendants, lacking, unsupportedNames } from "./support.js";

const { css, html } = data;
const FUNCTIONS = unsupportedNames(descendants(css.types));
const UNITS = [
  [/^[dsl]v(h|w|min|max|i|b)$/, css.types.length.viewport_percentage_units_dynamic],
  [/^cq/, css.types.length.container_query_length_units],
];
const own = (tree, name) => (tree && Object.hasOwn(tree, name) ? tree[name] : undefined);

/** A declaration counts as safe inside `@supports`, or after another for the same property. */
export function checkStyles(text) {
  const found = [];
  const note = (name, browsers) => browsers?.length && found.push({ name, browsers });
  csstree.walk(csstree.parse(text, { parseCustomProperty: true }), function (node, item, list) {
    const { type, name, property } = node;
    if (type === "Atrule" && name === "supports") return this.skip;
    if (type === "Declaration") {
      const hasTwin = (prefix) => list?.some((other) => other.property === prefix + property);
      const isOverride = item?.prev?.data.property === property && !property.startsWith("--");
      // With `var()` in it, a declaration that cannot be used still hides the one before it.
      if (isOverride && !csstree.generate(node).includes("var(")) return this.skip;
      note(property, lacking(own(css.properties, property), ["-webkit-", "-moz-"].filter(hasTwin)));
    } else if (type === "Identifier" && this.declaration) {
      const values = own(css.properties, this.declaration.property);
      if (!lacking(values).length)
        note(`${this.declaration.property}: ${name}`, lacking(own(values, name)));
    } else if (type === "Function") note(`${name}()`, FUNCTIONS.get(name));
    else if (type === "Dimension") {
      const unit = UNITS.find(([pattern]) => pattern.test(node.unit))?.[1];
      note(node.unit, lacking(unit ?? own(css.types.length, node.unit)));
    } else if (type === "Atrule") note(`@${name}`, lacking(own(css["at-rules"], name)));
    else if (type === "Feature") note(`(${name})`, lacking(own(css["at-rules"].media, name)));
    else if (type === "FeatureRange" && this.atrule.name === "media")
      note("range syntax", lacking(css["at-rules"].media.range_syntax));
    else if (type === "NestingSelector") note("&", lacking(css.selectors.nesting));
    else if (type.startsWith("Pseudo")) note(`:${name}`, lacking(own(css.selectors, name)));
  });
  return found;
}

/** CSS functions in any other text, such as a colour that a script or a template writes. */
export function checkStyleText(text) {
  return [...text.matchAll(/\b(\w+-[\w-]+|okl(?:ch|ab))\(/g)]
    .filter(([, name]) => FUNCTIONS.has(name))
    .map(([, name]) => ({ name: `${name}()`, browsers: FUNCTIONS.get(name) }));
}

export function checkTemplate(text) {
  const found = checkStyleText(text);
  for (const [, tag, rest] of text.replace(/{[{%#].*?[}%#]}/gs, "").matchAll(/<(\w+)([^>]*)>/g)) {
    const element = own(html.elements, tag);
    found.push({ name: `<${tag}>`, browsers: lacking(element) });
    for (const name of rest.replace(/"[^"]*"|'[^']*'/g, "").match(/[\w-]+/g) ?? []) {
      const browsers = lacking(own(element, name) ?? own(html.global_attributes, name));
      found.push({ name: `<${tag} ${name}>`, browsers });
    }
  }
  return found.filter(({ browsers }) => browsers.length);
}
