// Parameters as the page keeps them: by name, each a list of strings. None is changed in place.

/** A copy of `params` with `changes` made. A null value restores the default. */
export function changed(params, changes) {
  const result = { ...params };
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === undefined) delete result[name];
    else result[name] = [value].flat().map((one) => (one instanceof Blob ? one : String(one)));
  }
  return result;
}

const filtered = (params, test) =>
  Object.fromEntries(Object.entries(params).filter(([name]) => test(name)));
export const only = (params, names) => filtered(params, (name) => names.includes(name));
export const without = (params, names) => filtered(params, (name) => !names.includes(name));

/** The changes that turn `from` into `to`. */
export function difference(from, to) {
  const names = Object.keys({ ...from, ...to }).filter(
    (name) => JSON.stringify(from[name]) !== JSON.stringify(to[name]),
  );
  return Object.fromEntries(names.map((name) => [name, to[name] ?? null]));
}

export const alike = (a, b) => !Object.keys(difference(a, b)).length;

export const pairs = (params) =>
  Object.entries(params).flatMap(([name, values]) => values.map((value) => [name, value]));
