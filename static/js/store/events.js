// How the store tells the page's parts that something has happened.
//
//   render    The lab was drawn again. `changes` says why; it has `dragging` for a moving point.
//   live      A tick has landed, with the marks and numbers that move.
//   change    A parameter has changed.
//   action    An action was made or finished, so the text, undo or staleness may be different.
//   refused   The server would not render what was asked for.
//   outdated  The server is of another build, so the page must be loaded again.
//   step      The clicker was pressed. A listener that acts on it calls `take()`.
//   light, typeset    The selection has moved; the formulas are in place.

export const announce = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`lab:${name}`, { detail }));

export const on = (name, listener, options) =>
  document.addEventListener(`lab:${name}`, (event) => listener(event.detail), options);
