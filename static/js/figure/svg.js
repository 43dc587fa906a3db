// Shapes ({tag, text, ...attributes}) to SVG elements, changing only what differs.

const NAMESPACE = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

export const create = (tag) => document.createElementNS(NAMESPACE, tag);

export function patch(parent, shapes) {
  const before = drawn.get(parent) ?? new Map();
  const now = new Map();
  const counts = {};
  for (const { tag, text, ...attributes } of shapes) {
    const kind = tag + (attributes["data-mark"] ?? "");
    counts[kind] = (counts[kind] ?? 0) + 1;
    const key = `${kind} ${counts[kind]}`;
    const { element, last } = before.get(key) ?? { element: create(tag), last: {} };
    for (const name in last) if (attributes[name] === undefined) element.removeAttribute(name);
    for (const name in attributes) {
      if (attributes[name] !== undefined && attributes[name] !== last[name])
        element.setAttribute(name, attributes[name]);
    }
    if (text !== undefined && text !== element.textContent) element.textContent = text;
    now.set(key, { element, last: attributes });
  }
  for (const [key, { element }] of before) if (!now.has(key)) element.remove();
  let next = parent.firstChild;
  for (const { element } of now.values()) {
    if (element === next) next = next.nextSibling;
    else parent.insertBefore(element, next);
  }
  drawn.set(parent, now);
}

const round = (value) => Math.round(value * 100) / 100;
export const spot = ([x, y]) => `${round(x)} ${round(y)}`;
export const path = (runs, close = "") =>
  runs.map((run) => `M${run.map(spot).join("L")}${close}`).join("");

const COLOURS =
  "y fit e trial ink muted rule grid floor paper light good bad c0 c1 c2 c3 c4 c5 c6".split(" ");
const looks = new Map();

/** The page's colours and type as plain values, for WebGL and for a picture that stands alone. */
export function currentLook() {
  const root = getComputedStyle(document.documentElement);
  const key = root.color + root.fontSize;
  if (!looks.has(key)) {
    const probe = document.body.appendChild(document.createElement("span"));
    const resolve = (name) => {
      probe.style.color = `var(--${name})`;
      return [name, getComputedStyle(probe).color];
    };
    const colours = Object.fromEntries(COLOURS.map(resolve));
    probe.remove();
    looks.set(key, {
      colours,
      scale: Number.parseFloat(root.fontSize) / 14,
      sans: root.fontFamily,
      serif: root.getPropertyValue("--serif"),
    });
  }
  return looks.get(key);
}
