// The store against a stand-in server whose replies each test releases by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createStore } from "../../static/js/store/store.js";

const SCOPES = {
  table: ["dataset", "header", "typos", "y", "x", "exclude", "reveal"],
  model: ["beta"],
  reading: ["header", "typos"],
  columns: ["y", "x"],
  fitting: ["exclude"],
};
const EXAMPLE = "x,y\n1,2\n2,3";
const TABLE = "x,y\n1,1\n2,4\n3,9";
const turn = () => new Promise(setImmediate);

/** A table with an "o" in it is refused unless typos are allowed, and so is the view "bad". */
function respond(fields) {
  const { data, table, edit, columns, on_screen, file, ...params } = fields;
  let text = file ? "a,b\n5,6" : (data?.[0] ?? table?.[0] ?? null);
  const before = text;
  if (edit) {
    const { action, row, cells } = JSON.parse(edit[0]);
    const rows = (text ?? EXAMPLE).split("\n").map((line) => line.split(","));
    if (action === "delete") rows.splice(row, 1);
    for (const [name, cell] of Object.entries(cells ?? {})) rows[row][rows[0].indexOf(name)] = cell;
    text = rows.join("\n");
  }
  const refused = (text?.includes("o") && !params.typos) || params.view?.[0] === "bad";
  const payload = {
    params,
    scopes: SCOPES,
    table: text,
    study: `${text} ${params.x}`,
    columns: text?.split("\n")[0],
    model: { y: ["y"], x: params.x ?? ["x"] },
    example: EXAMPLE,
    made:
      edit && before !== null
        ? { data: null, lines: { start: 0, end: before.split("\n").length, new: text.split("\n") } }
        : { data: edit || file ? text : null },
    sliders: { best: [0, 0] },
  };
  return { status: refused ? 422 : 200, payload };
}

function setUp() {
  const requests = [];
  let clock = 0;
  const store = createStore({
    send: (fields) => new Promise((resolve) => requests.push({ fields, resolve })),
    announce() {},
    now: () => clock,
    async pause(ms) {
      clock += ms;
    },
  });
  store.adopt(respond({ lang: ["en"] }).payload);
  const lab = {
    store,
    state: store.state,
    wait: (ms) => {
      clock += ms;
    },
    type: (to, pasted) => store.dispatch({ name: "type", from: store.boxText(), to, pasted }),
    change: (changes) => store.dispatch({ name: "change", changes }),
    set: (row, cells) => store.edit({ action: "set", row, cells }),
    /** Answer the next request, or fail it with a status. Gives its fields. */
    async reply(status) {
      await turn();
      const { fields, resolve } = requests.shift();
      resolve(status === undefined ? respond(fields) : { status, payload: {} });
      await turn();
      return fields;
    },
    async settle() {
      while (store.idle()) await lab.reply();
    },
    async do(name) {
      store.dispatch({ name });
      await turn();
      await lab.settle();
      return store.boxText();
    },
  };
  return lab;
}

async function withTable() {
  const lab = setUp();
  lab.type(TABLE, true);
  await lab.settle();
  return lab;
}

test("text that is refused stays the table, and an edit mends it", async () => {
  const lab = setUp();
  lab.type(TABLE.replace("4", "4o"), true);
  await lab.settle();
  assert.deepEqual([lab.state.refused, lab.store.isCurrent()], [true, false]);
  lab.set(2, { y: "4" });
  await lab.settle();
  assert.deepEqual([lab.state.text, lab.store.isCurrent()], [TABLE, true]);
});

test("a burst of typing is one step, and redo brings it back", async () => {
  const lab = await withTable();
  for (const more of ["o", "oo", "ooo"]) lab.type(TABLE + more);
  lab.wait(5000);
  lab.type(`${TABLE}ooo!`);
  await lab.settle();
  assert.equal(await lab.do("undo"), `${TABLE}ooo`);
  assert.equal(await lab.do("undo"), TABLE);
  assert.equal(await lab.do("undo"), EXAMPLE);
  assert.equal(await lab.do("redo"), TABLE);
  lab.set(1, { y: "7" });
  await lab.settle();
  assert.equal(lab.store.canRedo(), false);
});

test("edits and typing made without a server all arrive", async () => {
  const lab = await withTable();
  lab.set(1, { y: "7" });
  await lab.reply(0);
  lab.set(3, { y: "8" });
  lab.type(TABLE.replace("x,y", "x,y\n0,0"));
  await lab.reply(0);
  assert.equal(lab.state.offline, true);
  await lab.settle();
  assert.equal(lab.state.shown.text, "x,y\n0,0\n1,7\n2,4\n3,8");
});

test("an edit names the table by its hash, and sends it whole to a server that lacks it", async () => {
  const lab = await withTable();
  lab.set(1, { y: "7" });
  const [first, second] = [await lab.reply(409), await lab.reply()];
  assert.deepEqual([first.table, first.data], [[TABLE], undefined]);
  assert.deepEqual([second.table, second.data], [undefined, [TABLE]]);
  assert.equal(lab.state.text, "x,y\n1,7\n2,4\n3,9");
});

test("a change that is a function sees the one before it", async () => {
  const lab = await withTable();
  for (const term of ["a", "b", "c"])
    lab.change(({ payload }) => ({ x: [...payload.model.x, term] }));
  await lab.settle();
  assert.deepEqual(lab.state.params.x, ["x", "a", "b", "c"]);
});

test("an edit names its row and column as the screen had them", async () => {
  const lab = await withTable();
  lab.store.edit({ action: "delete", row: 1 });
  lab.store.edit({ action: "delete", row: 1 });
  lab.set(0, { y: "z" });
  lab.set(3, { y: "5" });
  await lab.settle();
  assert.equal(lab.state.text, "x,z\n2,4\n3,5");
});

test("a refused option is taken back, and an answer tries it again", async () => {
  const lab = await withTable();
  lab.store.remember({ beta: "1,2" });
  const before = lab.state.params;
  lab.change({ view: "bad", x: "z" });
  await lab.settle();
  assert.deepEqual(lab.state.params, before);
  assert.equal(lab.store.isCurrent(), true);
  lab.store.answer({ view: "good" });
  await lab.settle();
  assert.deepEqual(lab.state.params, { lang: ["en"], view: ["good"], y: ["y"], x: ["z"] });
});

test("β moved during an edit stays, and β moved for a replaced table does not", async () => {
  const lab = await withTable();
  lab.set(1, { y: "7" });
  await turn();
  lab.store.remember({ beta: "3,4" });
  await lab.settle();
  assert.deepEqual(lab.state.params.beta, ["3,4"]);
  lab.change({ dataset: "other" });
  lab.store.remember({ beta: "5,6", theme: "dark" });
  await lab.settle();
  assert.deepEqual(lab.state.params, { lang: ["en"], dataset: ["other"], theme: ["dark"] });
});

test("the table goes by its hash, and whole to a server that lacks it", async () => {
  const lab = await withTable();
  lab.change({ view: "bowl" });
  assert.equal((await lab.reply(409)).data, undefined);
  assert.deepEqual((await lab.reply()).data, [TABLE]);
  assert.deepEqual(lab.state.shown.params.view, ["bowl"]);
});

test("a file that is cancelled or refused leaves the table alone", async () => {
  const lab = await withTable();
  for (const status of [0, 413]) {
    lab.store.dispatch({ name: "load", fields: { file: new Blob(["a"]) } });
    await turn();
    if (!status) lab.store.cancelLoads();
    await lab.reply(status);
    assert.deepEqual([lab.state.text, lab.store.idle(), lab.state.refused], [TABLE, null, false]);
  }
});

test("rows stay left out only while typing keeps their numbers", async () => {
  const lab = await withTable();
  lab.change({ exclude: 2 });
  lab.type(`${TABLE}\n4,4`);
  assert.deepEqual(lab.state.params.exclude, ["2"]);
  lab.type(TABLE.replace("1,1\n", ""));
  assert.equal(lab.state.params.exclude, undefined);
});
