// The earlier and later versions of the table and its model, for undo and redo.

const MOST_STEPS = 200;
const MOST_CHARACTERS = 40_000_000;
/** The tab's storage is small, and the present table must fit in it too. */
const MOST_STORED = 400_000;

export class Steps {
  past = [];
  future = [];

  /** Call this with the version that is about to be changed. */
  record(version) {
    this.past.push(version);
    this.future = [];
    const size = () => this.past.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
    while (this.past.length > MOST_STEPS || size() > MOST_CHARACTERS) this.past.shift();
  }

  /** As many of the last versions as can be stored. */
  latest() {
    let [first, size] = [this.past.length, 0];
    for (; first > 0; first--) {
      size += JSON.stringify(this.past[first - 1]).length;
      if (size > MOST_STORED) break;
    }
    return this.past.slice(first);
  }

  /** The version one step back (-1) or forward (1). Those that `isSame` are passed over. */
  move(by, current, isSame) {
    const [from, to] = by < 0 ? [this.past, this.future] : [this.future, this.past];
    while (from.length && isSame(from.at(-1))) from.pop();
    if (from.length) to.push(current);
    return from.pop();
  }
}
