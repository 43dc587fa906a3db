// The one owner of the lab's state. It knows nothing of the page, so Node can test it.
//
// The state is the parameters and the table's text, whether or not the server can read them. Every
// change is a named action. Actions run in the order in which they were made, each on the state
// that the one before it left, and the server then renders the result.

import { mergeTexts, withLines } from "./merge.js";
import { alike, changed, difference, only, without } from "./params.js";
import { Steps } from "./steps.js";

const TYPING_PAUSE_MS = 120;
/** Typing that goes on after a longer pause than this is a new step to undo. */
const TYPING_STEP_MS = 2000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = { 0: 3000, 503: 15_000 };
/** These two need the server, because only it can read a table. */
const needsServer = ({ name }) => name === "edit" || name === "load";

/** A pause that grows with each failure, and is spread out so that a class does not retry as one. */
export const retryPause = (status, failures) =>
  Math.min(LONGEST_RETRY_MS[status], FIRST_RETRY_MS * 1.6 ** failures) * (0.5 + Math.random());

/**
 * `send(fields, wantsRefusal)` asks for a rendering and resolves with `{status, payload}`; status 0
 * means no answer. `announce(name, detail)` tells the page. `pause(ms)` waits, and `now()` is a clock.
 */
export function createStore({ send, announce, pause, now }) {
  const state = {
    params: {},
    /** The user's table, or null for an example. */
    text: null,
    /** What came with the last rendering; see routes/screen.py. */
    payload: {},
    /** The `params` and `text` that the numbers on screen are for. */
    shown: { params: {}, text: null },
    /** Whether the server has refused the table in `text`. */
    refused: false,
    /** Whether the last request went unanswered. */
    offline: false,
  };
  const queue = [];
  let steps = new Steps();
  /** The changes that have been made but not yet sent, or null. */
  let unrendered = null;
  /** What `remember` has recorded since the request in flight was sent, or null if there is none. */
  let meanwhile = null;
  /** Whether the sliders on screen belong to a table or model that has since been replaced. */
  let replaced = false;
  /** Names the header that the choices of y, X and reading were made for. */
  let header = "";
  /** Whether the text has been typed in since the server last compared its header. */
  let retyped = false;
  /** The choices of reading that were made after that typing, and so are meant for the new header. */
  let answered = [];
  let typedAt = -Infinity;
  /** The action that an answer to the server's last question completes. */
  let questioned = null;
  let running = null;

  const scopes = () => state.payload.scopes;
  const scoped = () => [...scopes().table, ...scopes().model];
  const saved = () => ({ params: state.params, text: state.text });
  const agree = (a, b, names) =>
    a.text === b.text && alike(only(a.params, names), only(b.params, names));
  const sameTable = (a, b) => agree(a, b, ["dataset", ...scopes().reading]);
  const sameFit = (a, b) =>
    agree(a, b, ["dataset", ...scopes().reading, ...scopes().columns, ...scopes().fitting]);
  const textOnHand = () => state.text ?? state.payload.example;

  function goTo({ params, text }) {
    Object.assign(state, { params, text });
    [replaced, retyped, header] = [true, false, ""];
    return { restore: true };
  }

  function step(by) {
    const version = steps.move(by, saved(), (other) => sameFit(other, state));
    if (!version) return null;
    // The table and its model come back; the views stay as they are now.
    const names = [...scoped(), ...scopes().fitting];
    const params = { ...without(state.params, names), ...only(version.params, names) };
    return goTo({ params, text: version.text });
  }

  /** Each action changes the state and returns what it changed, or null if nothing. */
  const ACTIONS = {
    change(action) {
      const changes = typeof action.changes === "function" ? action.changes(state) : action.changes;
      if (!changes) return null;
      const { data, ...rest } = changes;
      const touches = (names) => names.some((name) => name in changes);
      const newTable = touches(["data", "dataset"]);
      const newColumns = newTable || touches([...scopes().reading, ...scopes().columns]);
      if (newColumns || touches(scopes().fitting)) steps.record(saved());
      const forgotten = newTable ? scoped() : newColumns ? scopes().model : [];
      state.params = changed(without(state.params, forgotten), rest);
      if (newTable) [state.text, retyped] = [data ?? null, false];
      replaced ||= newColumns;
      answered = scopes().reading.filter((name) => name in changes || answered.includes(name));
      return changes;
    },

    type({ from, to, pasted, at }) {
      if (pasted || at - typedAt > TYPING_STEP_MS) steps.record(saved());
      // The choices made for a table, or that an example came with, outlive a change to its rows.
      const { columns, fitting, reading } = scopes();
      const example = state.text === null && !replaced ? state.payload.model : {};
      const choices = only({ ...example, ...state.params }, [
        ...columns,
        ...fitting,
        ...(pasted ? [] : reading),
      ]);
      // Rows are left out by number, which only an edit within a line or below the last one keeps.
      const sameRows = to.startsWith(from) || to.split("\n").length === from.split("\n").length;
      if (pasted || !sameRows) delete choices.exclude;
      state.text = mergeTexts(from, to, textOnHand());
      state.params = { ...without(state.params, scoped()), ...choices };
      [replaced, retyped, answered] = [true, true, []];
      return pasted ? { data: state.text, pasted } : { data: state.text };
    },

    open({ params, text, undoable, afresh, fromHistory }) {
      if (undoable) steps.record(saved());
      if (afresh) steps = new Steps();
      return { ...goTo({ params: { lang: state.params.lang, ...params }, text }), fromHistory };
    },

    undo: () => step(-1),
    redo: () => step(1),
  };

  /** Run the waiting actions, up to one that needs the server or a rendering that is yet to come. */
  function advance() {
    while (queue.length && !needsServer(queue[0])) {
      if (typeof queue[0].changes === "function" && (unrendered || meanwhile)) break;
      const action = queue.shift();
      const changes = ACTIONS[action.name](action);
      typedAt = action.name === "type" && !action.pasted ? action.at : -Infinity;
      if (changes) unrendered = { ...unrendered, ...changes };
    }
  }

  function dispatch(action) {
    const last = queue.at(-1);
    if (action.name === "type" && last?.name === "type" && !action.pasted) last.to = action.to;
    else queue.push(action.name === "type" ? { ...action, at: now() } : action);
    advance();
    running ??= drain();
    announce("action", action);
    return running;
  }

  /** The table by its hash if the server has seen it, and otherwise as text. */
  function tableFields(version, whole = false) {
    if (version.text === null) return {};
    const known = !whole && state.payload.table && sameTable(version, state.shown);
    return known ? { table: state.payload.table } : { data: version.text };
  }

  function fieldsFor(action, whole) {
    if (action?.name === "load") return changed(without(state.params, scoped()), action.fields);
    return changed(state.params, {
      ...tableFields(state, whole),
      edit: action && JSON.stringify(action.edit),
      columns: retyped ? header : null,
      answered: retyped && answered.length ? answered : null,
      on_screen: !action && sameTable(state, state.shown) ? 1 : null,
    });
  }

  async function drain() {
    let [failures, whole] = [0, false];
    await null; // Actions that one event makes share a request.
    while (unrendered || queue.length) {
      while (now() < typedAt + TYPING_PAUSE_MS) await pause(typedAt + TYPING_PAUSE_MS - now());
      const [sent, action] = [saved(), unrendered ? null : queue[0]];
      const changes = unrendered ?? action.fields ?? { edit: action.edit };
      [unrendered, meanwhile] = [null, {}];
      // A refusal of something that has been changed again since is of no interest.
      const { status, payload } = await send(fieldsFor(action, whole), () => !unrendered);
      const later = meanwhile;
      meanwhile = null;
      whole = status === 409 || (whole && status in LONGEST_RETRY_MS);
      state.offline = status === 0;
      if (status === 409 || status in LONGEST_RETRY_MS) {
        if (!action) unrendered = { ...changes, ...unrendered };
        announce("action", {});
        if (status !== 409 && !action?.cancelled) await pause(retryPause(status, failures++));
        if (action?.cancelled) queue.shift();
      } else {
        failures = 0;
        if (action) queue.shift();
        if (payload.made?.lines) payload.made.data = withLines(sent.text, payload.made.lines);
        if (status === 200) adopt(payload, { sent, action, changes, later });
        else if (!unrendered) refuse(payload, { action, changes, later });
      }
      advance();
    }
    running = null;
    state.offline = false;
    announce("action", {});
  }

  /** The text that an edit or a file has left, and the step back from it. */
  function textAfter(action, payload, sent) {
    if (action && !action.fields?.packed) steps.record(saved());
    typedAt = action ? -Infinity : typedAt;
    return payload.table ? (payload.made.data ?? sent.text) : null;
  }

  /** Take over the rendering that is now on the page. */
  function adopt(payload, { sent = {}, action = null, changes = {}, later = {} } = {}) {
    const before = { ...state };
    const text = textAfter(action, payload, sent);
    state.payload = payload;
    // A slider that was moved during the request keeps its place, if it still means the same.
    const sameSliders =
      payload.study === before.payload.study ||
      (action?.name === "edit" &&
        payload.sliders.best.length === before.payload.sliders.best.length);
    const params = changed(payload.params, sameSliders ? later : without(later, scoped()));
    state.shown = { params, text };
    if (!unrendered) {
      Object.assign(state, { params, text, refused: false });
      [replaced, retyped, header, questioned] = [false, false, payload.columns, null];
    }
    announce("render", { changes, before, behind: !alike(params, payload.params) });
  }

  /** A table that is refused stays, to be mended. Any other change that is refused is taken back. */
  function refuse(payload, { action = null, changes = {}, later = {} } = {}) {
    const tookText = payload.params && (!action || payload.made.data !== null);
    if (tookText) {
      state.text = textAfter(action, payload, saved());
      state.params = changed(payload.params, without(later, scoped()));
      if (payload.columns) [header, retyped] = [payload.columns, false];
    }
    state.refused = replaced = !sameTable(state, state.shown);
    const takenBack = state.refused ? {} : difference(state.shown.params, state.params);
    if (!state.refused) state.params = state.shown.params;
    questioned =
      action?.name === "load" && !tookText ? action : { name: "change", changes: takenBack };
    announce("refused", changes);
  }

  /** An edit names a row and a column as the screen has them, which waiting edits may not. */
  function afterWaitingEdits(edit) {
    let { row, cells } = edit;
    for (const { edit: earlier } of queue.filter(({ name }) => name === "edit")) {
      if (earlier.action === "delete" && row === earlier.row) return null;
      if (earlier.action === "delete" && row > earlier.row) row--;
      if (earlier.action === "set" && earlier.row === 0 && cells) {
        const renamed = ([name, value]) => [earlier.cells[name]?.trim() ?? name, value];
        cells = Object.fromEntries(Object.entries(cells).map(renamed));
      }
    }
    return { ...edit, row, cells };
  }

  return {
    state,
    saved,
    adopt,
    refuse,
    dispatch,
    tableFields,

    /** Record a change that needs no new rendering. */
    remember(changes) {
      state.shown = { ...state.shown, params: changed(state.shown.params, changes) };
      state.params = changed(state.params, replaced ? without(changes, scoped()) : changes);
      if (meanwhile) Object.assign(meanwhile, changes);
      announce("change", changes);
    },

    edit(edit) {
      const current = afterWaitingEdits(edit);
      return current ? dispatch({ name: "edit", edit: current }) : running;
    },

    /** Try again what the server refused, with an answer to its question. */
    answer(answers) {
      const { name = "change", fields, changes } = questioned ?? {};
      return dispatch({
        name,
        fields: { ...fields, ...answers },
        changes: { ...changes, ...answers },
      });
    },

    /** Give up the files that are waiting or being sent. */
    cancelLoads() {
      for (const action of queue.filter(({ name }) => name === "load")) {
        action.cancelled = true;
        if (action !== queue[0] || unrendered) queue.splice(queue.indexOf(action), 1);
      }
    },

    /** Resolves when every action has been rendered or refused. */
    idle: () => running,
    waiting: () => [...queue],
    /** What the paste box should hold: the table, or typing that is waiting for its turn. */
    boxText: () => queue.filter(({ name }) => name === "type").at(-1)?.to ?? textOnHand(),
    canUndo: () => queue.length > 0 || steps.past.some((other) => !sameFit(other, state)),
    canRedo: () => steps.future.length > 0,
    /** The latest steps to undo, which `resumeSteps` takes up after the page has loaded again. */
    latestSteps: () => steps.latest(),
    resumeSteps(past) {
      steps.past = past;
      announce("action", {});
    },
    /** Whether the rows on screen are those of the user's table, apart from edits on their way. */
    showsTable: () =>
      sameTable(state, state.shown) &&
      queue.every(({ name }) => name === "edit" || name === "change"),
    /** Whether the numbers on screen are for the table and model that the user has asked for. */
    isCurrent: () =>
      !state.refused &&
      !replaced &&
      sameFit(state, state.shown) &&
      queue.every(({ name }) => name === "change" || name === "load"),
  };
}
