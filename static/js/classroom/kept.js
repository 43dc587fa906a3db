// What this browser keeps for rooms and talks. A browser may refuse to keep anything.

const PREFIX = "ols-lab.";

export function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** Keep `value`, or forget the name if it is null. Returns whether the browser did. */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** `crypto.randomUUID` needs HTTPS, which a lab in a classroom seldom has. */
export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
