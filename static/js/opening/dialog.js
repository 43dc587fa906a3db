// Opens the opening over the lab, once htmx has fetched it. The lab underneath is never touched.

document.addEventListener("htmx:after:settle", async () => {
  const dialog = document.querySelector(".opening-dialog:not([open])");
  if (!dialog) return;
  dialog.showModal();
  // The lab has its own uses for the clicker and the letter keys.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  for (const button of dialog.querySelectorAll("[data-leave]"))
    button.addEventListener("click", () => dialog.close());
  let player;
  dialog.addEventListener("close", () => {
    player?.stop();
    dialog.remove();
  });
  const root = dialog.querySelector(".opening");
  root.focus();
  const { Player } = await import("./player.js");
  if (dialog.open) player = new Player(root, dialog);
});
