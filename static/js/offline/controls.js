// Removes from a saved lab's HTML every control that would need the server.

/** The controls that work without a server. */
const KEPT =
  "[data-tool], [name=camera], #reveal, #again, #stop-presenting, #sliders *, [data-front]";

/** The pictures cannot be read without these values, such as λ or the level of an interval. */
const SETTINGS = `.dial-value, [name=confidence], [name=alternative], [name=squares_about],
  [name=sampling_coefficient], #type-hat_row, #type-ridge, #type-lasso`;

const tag = (name, properties) => Object.assign(document.createElement(name), properties);

/** Leave a setting's name and value in place of its control. */
function showAsText(setting) {
  const label = setting.closest("label");
  const name = label.closest(".penalty-dial") ? "λ" : label.firstElementChild;
  const textContent = setting.selectedOptions?.[0].text ?? setting.value;
  const text = tag("span", { className: "setting" });
  text.append(name, " ", setting.matches(".dial-value") ? setting : tag("b", { textContent }));
  label.replaceWith(text);
}

/** `moving` lists the sliders that were recorded; `canHide` says if the answer can be hidden again. */
export function leaveOutServerControls(root, moving, canHide) {
  const all = (selector) => root.querySelectorAll(selector);
  const count = all("[type=range][data-beta]").length;
  const gone =
    "#data, #statuses, .drop, .extras, .tabs:not(.front), .by-pointer, .by-keys, progress";
  for (const part of all(canHide ? gone : `${gone}, #again`)) part.remove();
  for (const title of all(".panel > header h2")) title.className = "title";
  for (const control of all(SETTINGS)) showAsText(control);
  const controls = "button, input, select, textarea";
  for (const row of all(".options"))
    if (row.querySelector(controls) && !row.querySelector(`${KEPT}, .setting`)) row.remove();
  for (const control of all(`${controls}, a`)) {
    if (control.matches(KEPT)) continue;
    // In a table or a sentence a button holds a number or a name, which stays as text.
    const isText = control.matches("button, a") && control.closest("td, th, dd, dt, .caption");
    if (isText) control.replaceWith(...control.childNodes);
    else (control.closest("label") ?? control).remove();
  }
  for (const row of all(".options")) if (!row.textContent.trim()) row.remove();
  for (const box of all("[data-exact]")) {
    Object.assign(box, { readOnly: true, tabIndex: -1 });
    Object.assign(box.style, {
      borderColor: "transparent",
      background: "none",
      textAlign: "right",
    });
  }
  for (const range of all("[type=range][data-beta]")) {
    range.hidden = range.disabled = !moving.includes(Number(range.dataset.beta));
    // Alone in its row, a gauge would pass for a slider.
    if (range.hidden) range.parentNode.querySelector(".gauge")?.remove();
  }
  // These scripts need no server. The bowl's can move β only if its two coefficients are all there are.
  const scripted = ["projection", "hat", ...(count === 2 ? ["bowl"] : [])];
  for (const holder of all("[data-module]"))
    if (!scripted.includes(holder.dataset.view)) holder.removeAttribute("data-module");
}
