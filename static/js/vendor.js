// The bundled libraries, fetched when first needed, and again if the server could not be reached.

const FIRST_PAUSE_MS = 500;

async function persist(name, fetchFrom) {
  const url = new URL(`../vendor/${name}`, import.meta.url);
  for (let tries = 0; ; tries++) {
    try {
      return await fetchFrom(url.href);
    } catch {
      const pause = FIRST_PAUSE_MS * 1.2 ** tries;
      await new Promise((done) => setTimeout(done, pause));
      url.search = tries; // a browser remembers that an address has failed
    }
  }
}

/** A script element would hold back the load event, and the tab's spinner takes time from drawing. */
export const loadScript = (name) => persist(name, (href) => import(href));

function linkStyle(href) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}
export const loadStyle = (name) => persist(name, linkStyle);
