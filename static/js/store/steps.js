// The earlier and later versions of the table and its model, for undo and redo.

const MOST_STEPS = 200;
const MOST_CHARACTERS = 40_000_000;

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

  /** The version one step back (-1) or forward (1). Those that `isSame` are passed over. */
  move(by, current, isSame) {
    const [from, to] = by < 0 ? [this.past, this.future] : [this.future, this.past];
    while (from.length && isSame(from.at(-1))) from.pop();
    if (from.length) to.push(current);
    return from.pop();
  }
}
