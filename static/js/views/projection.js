// The projection: dragging Xβ over the floor, which also puts the first hint away.

import { figures } from "../figure/figures.js";
import { makeDraggable } from "../figure/handle.js";
import { grab, letGo, on, param, remember } from "../store/index.js";

let scene = null;

function moved(point, from) {
  document.documentElement.toggleAttribute("data-scene-tried", true);
  // See BEHIND in webapp/views/projection/options.py.
  const isSlice = scene.spec.marks.some(({ rank }) => rank > 2);
  const behind = isSlice && point[1] < 0;
  if (behind !== (param("behind") === "1")) remember({ behind: behind ? "1" : null });
  grab("projection", [...point, from[1] < 0 ? -1 : 1]);
}

function prepare() {
  if (scene === figures.get("scene")) return;
  scene = figures.get("scene");
  if (scene) makeDraggable(scene, { snapsTo: "y_hat", moved, released: letGo });
}
on("render", prepare);
prepare();
