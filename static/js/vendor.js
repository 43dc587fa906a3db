// Plotly and KaTeX are fetched when first needed, and again if the server could not be reached.
// A page that holds one of their files itself says so with `data-vendor`.

const FIRST_PAUSE_MS = 500;

async function fetchUntilLoaded(name, fetchFrom) {
  if (document.querySelector(`[data-vendor="${name}"]`)) return;
  const url = new URL(`vendor/${name}`, import.meta.url); // That is the bundle's address.
  for (let tries = 0; ; tries++) {
    try {
      return await fetchFrom(url.href);
    } catch {
      const pause = FIRST_PAUSE_MS * 1.2 ** tries;
      await new Promise((done) => setTimeout(done, pause));
      url.search = tries; // A browser remembers that an address has failed, so the next one differs.
    }
  }
}

/** This imports the script, as a script element would keep the tab's spinner turning meanwhile. */
export const loadScript = (name) => fetchUntilLoaded(name, (href) => import(href));

function linkStyle(href) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}
export const loadStyle = (name) => fetchUntilLoaded(name, linkStyle);
