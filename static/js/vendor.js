// The bundled libraries. They are fetched with import() when first needed: a script element would
// hold back the load event, and the tab's spinner would take time from the first picture.

export const vendor = (name) => new URL(`../vendor/${name}`, import.meta.url).href;
