// The page's copy of the State: parameters by name, each a list of strings, and the user's table.

export const state = {
  params: {},
  /** The text of the user's table, or null for a bundled one. */
  data: null,
  /** What the server sent with the last rendering of the lab; see routes/screen.py. */
  payload: {},
};

export const param = (name) => state.params[name]?.at(-1);

export const snapshot = () => ({ params: state.params, data: state.data });

/** A copy of `params` with `changes` made. A null value restores the default. */
export function changed(params, changes) {
  const result = { ...params };
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) delete result[name];
    else result[name] = [value].flat().map(String);
  }
  return result;
}

export const pairs = (params) =>
  Object.entries(params).flatMap(([name, values]) => values.map((value) => [name, value]));

/** Events: "render" (the lab was drawn again), "live" (a tick landed), "change" (a parameter),
 * "refused" (a refresh), "light" (the selection), "typeset" (formulas) and "step" (a clicker). */
export const announce = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`lab:${name}`, { detail }));

export const on = (name, listener, options) =>
  document.addEventListener(`lab:${name}`, (event) => listener(event.detail), options);
