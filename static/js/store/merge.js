// Brings a cell that the server has edited into the page's text, and into what was typed meanwhile.

/** The text once the server's edit has replaced some of its lines. See routes/editing.py. */
export function withLines(text, { start, end, new: added }) {
  const lines = text.split(/\r\n?|\n/);
  return [...lines.slice(0, start), ...added, ...lines.slice(end)].join("\n");
}

/** How many lines at the start, and then at the end, two lists share. */
function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [head, tail];
}

/** Where line `i` of `base` stands in `typed`, or -1 if it was changed or cannot be told apart. */
function placeOf(i, base, typed) {
  const [head, tail] = sharedEnds(base, typed);
  if (i < head) return i;
  if (i >= base.length - tail) return i + typed.length - base.length;
  const between = typed.slice(head, typed.length - tail);
  const found = between.indexOf(base[i]);
  return found >= 0 && found === between.lastIndexOf(base[i]) ? head + found : -1;
}

/** The number of the one line that was typed in, or -1 if the typing went beyond one line. */
function onlyLineTypedIn(base, typed) {
  const [head, tail] = sharedEnds(base, typed);
  return base.length === typed.length && head + tail === base.length - 1 ? head : -1;
}

/** One line with the changes of both sides, if the typing has left its cells in their places. */
function mergeCells(base, typed, edited) {
  const separator = [/(\t)/, /([;；])/, /(\|)/, /( +)/].find((one) => one.test(base)) ?? /([,，])/;
  const [old, mine, theirs] = [base, typed, edited].map((line) => line.split(separator));
  if (mine.length !== old.length || theirs.length < old.length) return typed;
  return theirs.map((cell, k) => (mine[k] === old[k] ? cell : mine[k])).join("");
}

/**
 * `typed` and `edited` were both made from `base`. The result has the changes of both. Where both
 * changed one cell, the typing stands, since it came later.
 */
export function mergeTexts(base, typed, edited) {
  if (base === edited) return typed;
  const [old, mine, theirs] = [base, typed, edited].map((text) => text.split("\n"));
  const [head, tail] = sharedEnds(old, theirs);
  const [oldEnd, newEnd] = [old.length - tail, theirs.length - tail];
  const kept = new Set(old.slice(head, oldEnd));
  // Only while the rows stay in their places is it certain that both sides changed the same one.
  const typedIn = old.length === theirs.length ? onlyLineTypedIn(old, mine) : -1;
  // Each old line from `head` on is paired with the line that the edits left in its place.
  const replacements = [];
  let next = head;
  for (let i = head; i < oldEnd; i++) {
    const rewritten = next < newEnd && !kept.has(theirs[next]);
    if (next < newEnd && theirs[next] === old[i]) next++;
    else if (rewritten && i === typedIn)
      replacements.push([i, [mergeCells(old[i], mine[i], theirs[next++])]]);
    else replacements.push([placeOf(i, old, mine), rewritten ? [theirs[next++]] : []]);
  }
  const lines = mine.map((line) => [line]);
  for (const [place, replacement] of replacements) if (place >= 0) lines[place] = replacement;
  const above = placeOf(oldEnd - 1, old, mine);
  lines.at(above).push(...theirs.slice(next, newEnd));
  return lines.flat().join("\n");
}
