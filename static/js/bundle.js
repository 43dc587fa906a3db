// The entry of the one bundle that webapp/build.py makes. It holds every module in this folder, so
// an open page never asks for another, but a module runs only when it is first imported.

/** Import a module by its path under static/js. */
export const load = (name) => import(`./${name}`);

if (document.querySelector("meta[name=htmx-config]")) import("htmx.org");
for (const script of document.querySelectorAll("script[data-start]")) load(script.dataset.start);
