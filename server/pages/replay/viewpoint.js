// The list of viewpoints. A change may put a hidden hand on the screen, so no stray key makes one.

import { select } from "../dom.js";
import { nameOf } from "../table/words.js";

const HARMLESS_KEYS = ["Tab", "Enter", " ", "Escape"];

/** @param {Replay} replay @param {View} view It has the players' names. @param {(viewer: string) => Promise<void>} change */
export function drawViewpoints({ viewer, viewers }, view, change) {
  const called = (/** @type {string} */ each) => ({ judge: "Every card", public: "No hidden cards" })[each] ?? `${nameOf(view, each)}'s view`;
  const list = select("viewer", viewers.map((each) => [each, called(each)]), viewer);
  list.ariaLabel = "Viewpoint";
  // A closed list would otherwise take an arrow or a letter as a choice.
  list.addEventListener("keydown", (press) => {
    if (HARMLESS_KEYS.includes(press.key) || press.altKey || press.ctrlKey || press.metaKey || /^F\d/.test(press.key)) return;
    press.preventDefault();
    if (press.key === "ArrowUp" || press.key === "ArrowDown") list.showPicker?.();
  });
  list.addEventListener("change", async () => {
    list.disabled = true;
    await change(list.value);
    // If the change was refused, this list is still the one on show.
    [list.value, list.disabled] = [viewer, false];
  });
  return list;
}
