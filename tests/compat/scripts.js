// Find what a script uses that one of the oldest browsers lacks.
//
// A script has no types, so `a.name` is reported when the name is new in every object that a page
// commonly handles. A use that is guarded, as `a.name?.()` or after `typeof`, is not reported.

import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { checkStyleText } from "./styles.js";
import { data, lacking, unsupportedNames } from "./support.js";

const { api, javascript } = data;
const { builtins } = javascript;
const COMMON =
  /^((HTML|SVG)\w*Element|Element|Node|Document|Window|Navigator|\w*Event(Target)?|URL\w*|FormData|Blob|File|Request|Response|Headers|Abort\w+|Clipboard|History|Location|Range|Selection|Storage|Crypto|Animation|DOM\w+|CSSStyle\w+|CanvasRenderingContext2D|ReadableStream|MediaQueryList)$/;

const membersOf = (objects) => objects.flatMap(([, object]) => Object.entries(object));
const commonObjects = Object.entries(api).filter(([name]) => COMMON.test(name));
const MEMBERS = unsupportedNames(membersOf([...commonObjects, ...Object.entries(builtins)]));
const GLOBALS = unsupportedNames([api, builtins, api.Window].flatMap(Object.entries));
const EVENTS = new Map(
  [...MEMBERS]
    .filter(([name]) => name.endsWith("_event"))
    .map(([name, b]) => [name.slice(0, -6), b]),
);
const own = (tree, name) => (tree && Object.hasOwn(tree, name) ? tree[name] : undefined);

function makesIterator({ type, callee, arguments: given }) {
  const name = type === "CallExpression" && callee.property?.name;
  return name === "matchAll" || (["keys", "values", "entries"].includes(name) && !given.length);
}

/** The names that a script declares, or gives to properties, are its own and not the browser's.
 * Those that it looks for with `in` are counted with them, since it can do without them. */
function namesDefinedIn(text) {
  const names = new Set();
  visit(text, (node) => {
    for (const part of [node.key, node.id, node.left?.property, ...(node.params ?? [])])
      names.add((part?.left ?? part)?.name);
    if (node.operator === "in") names.add(node.left.value);
    for (const part of node.specifiers ?? []) names.add(part.local.name);
    if (node.type === "ObjectPattern")
      for (const { value } of node.properties) names.add(value?.name);
    if (node.type === "ArrayPattern") for (const part of node.elements) names.add(part?.name);
  });
  return names;
}

function visit(text, visitor) {
  const tree = parse(text, { ecmaVersion: "latest", sourceType: "module", locations: true });
  fullAncestor(tree, (node, _, ancestors) => visitor(node, ancestors));
}

export function methodsDefinedIn(text) {
  const names = new Set();
  visit(
    text,
    (node) => (node.type === "MethodDefinition" || node.method) && names.add(node.key.name),
  );
  return names;
}

/** `ours` holds the names of methods that other scripts of the lab define. */
export function checkScript(text, ours = []) {
  const defined = new Set([...namesDefinedIn(text), ...ours]);
  const found = [];
  visit(text, (node, ancestors) => {
    const parent = ancestors.at(-2);
    const note = (name, browsers) =>
      browsers?.length && found.push({ name, browsers, line: node.loc.start.line });
    const pattern = node.regex?.pattern ?? node.value?.raw ?? node.value;
    const isGuarded =
      parent?.operator === "typeof" || (parent?.optional && parent.property !== node);
    if (node.type === "StaticBlock") {
      note("static {}", lacking(javascript.classes.static.initialization_blocks));
    } else if (typeof pattern === "string") {
      if (/\(\?<[=!]/.test(pattern))
        note("lookbehind", lacking(javascript.regular_expressions.lookbehind_assertion));
      if (node.regex?.flags.includes("v")) note("/v", lacking(builtins.RegExp.unicodeSets));
      if (parent.callee?.property?.name === "addEventListener") note(pattern, EVENTS.get(pattern));
      for (const { name, browsers } of checkStyleText(pattern)) note(name, browsers);
    } else if (node.type === "Identifier" && !isGuarded && !defined.has(node.name)) {
      note(node.name, GLOBALS.get(node.name));
    } else if (node.type === "MemberExpression" && !node.computed && !isGuarded) {
      const [owner, name] = [node.object.name, node.property.name];
      const fixed = own(own(builtins, owner), name) ?? own(own(api, owner), `${name}_static`);
      if (fixed) note(`${owner}.${name}`, lacking(fixed));
      else if (makesIterator(node.object))
        note(`iterator.${name}`, lacking(own(builtins.Iterator, name)));
      else if (["window", "globalThis", "self"].includes(owner)) note(name, GLOBALS.get(name));
      else if (!defined.has(name) && (parent.callee === node || /[A-Z]/.test(name)))
        note(`.${name}`, MEMBERS.get(name));
    }
  });
  return found;
}
