// Takes out of a rendering all that would need the server.

const KEPT =
  "[data-tool], [name=camera], #reveal, #again, #stop-presenting, #sliders *, [data-front]";

/** `moving` lists the sliders that were recorded; `canHide` says if the answer can be hidden again. */
export function leaveOutServerControls(root, moving, canHide) {
  const all = (selector) => root.querySelectorAll(selector);
  const count = all("[type=range][data-beta]").length;
  const gone =
    "#data, #statuses, .drop, .extras, .tabs:not(.front), .by-pointer, .by-keys, progress";
  for (const part of all(canHide ? gone : `${gone}, #again`)) part.remove();
  for (const title of all(".panel > header h2")) title.className = "title";
  const controls = "button, input, select, textarea";
  for (const row of all(".options"))
    if (row.querySelector(controls) && !row.querySelector(KEPT)) row.remove();
  for (const control of all(`${controls}, a`)) {
    if (control.matches(KEPT)) continue;
    // In a table or a sentence a button holds a number or a name, which stays as text.
    const isText = control.matches("button, a") && control.closest("td, th, dd, dt, .caption");
    if (isText) control.replaceWith(...control.childNodes);
    else (control.closest("label") ?? control).remove();
  }
  for (const row of all(".options")) if (!row.textContent.trim()) row.remove();
  for (const box of all("[data-exact]")) box.readOnly = true;
  for (const range of all("[type=range][data-beta]"))
    range.hidden = range.disabled = !moving.includes(Number(range.dataset.beta));
  // These two scripts only move β. The bowl's can do so only if its two coefficients are all there are.
  const scripted = count === 2 ? ["projection", "bowl"] : ["projection"];
  for (const holder of all("[data-module]"))
    if (!scripted.includes(holder.dataset.view)) holder.removeAttribute("data-module");
}
