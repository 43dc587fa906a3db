// What MDN's compatibility data says of the oldest browsers that the lab supports.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
export const OLDEST = { safari_ios: 15.4, chrome: 105, webview_android: 105, firefox: 115 };

export function worksIn(feature, browser, version, prefix) {
  const number = (text) => Number.parseFloat(String(text).replace("≤", ""));
  return [feature.__compat.support[browser]]
    .flat()
    .some(
      (entry) =>
        !entry.flags &&
        !entry.alternative_name &&
        entry.prefix === prefix &&
        number(entry.version_added) <= version &&
        !(number(entry.version_removed) <= version),
    );
}

/** The oldest browsers that lack a feature. One that MDN does not list is lacked by none. */
export function lacking(feature, prefixes = []) {
  if (!feature?.__compat) return [];
  return Object.keys(OLDEST).filter((browser) =>
    [undefined, ...prefixes].every((prefix) => !worksIn(feature, browser, OLDEST[browser], prefix)),
  );
}

/** Every feature beneath `tree`, as pairs of its name and its data. */
export function* descendants(tree) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    yield [name, feature];
    yield* descendants(feature);
  }
}

/** The names among `pairs` for which no feature works everywhere, with the browsers that lack it. */
export function unsupportedNames(pairs) {
  const [found, fine] = [new Map(), new Set()];
  for (const [name, feature] of pairs) {
    const browsers = lacking(feature);
    if (browsers.length) found.set(name, browsers);
    else fine.add(name);
  }
  return new Map([...found].filter(([name]) => !fine.has(name)));
}
