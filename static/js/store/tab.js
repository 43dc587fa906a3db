// What this tab remembers between pages. It is gone when the tab is closed. In an iframe it lasts
// only as long as the page, since every frame of a site would share the storage.

const PREFIX = "ols-lab:tab:1:";
const kept = new Map();

/** `make` gives the value. It is not called until the value is needed, as a table may be large. */
export const keep = (name, make) => kept.set(name, make);

export function recall(name) {
  if (kept.has(name)) return kept.get(name)();
  try {
    return window === top ? JSON.parse(sessionStorage.getItem(PREFIX + name)) : null;
  } catch {
    return null; // Storage is blocked.
  }
}

/** Store a value now, for another page to recall. */
export function leave(name, make) {
  if (window !== top) return;
  try {
    sessionStorage.removeItem(PREFIX + name);
    sessionStorage.setItem(PREFIX + name, JSON.stringify(make()));
  } catch {
    // Storage is blocked or full. The history entry still holds the table.
  }
}

function store() {
  for (const [name, make] of kept) leave(name, make);
}
addEventListener("pagehide", store);
// A phone may close a hidden tab without another word.
document.addEventListener("visibilitychange", () => document.hidden && store());
