// Which steps are done. It is kept in the browser; where storage is blocked, for this visit only.

const KEY = "ols-lab:progress:1";
const done = new Set();

function load() {
  try {
    for (const step of JSON.parse(localStorage.getItem(KEY)) ?? []) done.add(step);
  } catch {
    // Storage is blocked.
  }
}

export function markDone(step) {
  load();
  done.add(step);
  try {
    localStorage.setItem(KEY, JSON.stringify([...done]));
  } catch {
    // Storage is blocked.
  }
  showProgress();
}

export function showProgress() {
  load();
  for (const pip of document.querySelectorAll("[data-progress]")) {
    const finished = done.has(pip.dataset.progress);
    pip.classList.toggle("done", finished);
    pip.ariaLabel = `${pip.textContent} ${pip.title}${finished ? " ✓" : ""}`;
  }
}
