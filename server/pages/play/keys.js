// Choosing by keyboard.

import { main } from "../shell.js";

/** In the order of the arrow keys: what goes on with the choice comes before what begins another. */
const STOPS = [
  ".prompt > .answers .primary:enabled",
  "[data-light=aim]",
  "[data-light=able], [data-light=chosen]",
  ".prompt > .answers button:enabled",
];

/** @param {() => boolean} deciding @param {() => void} back */
export function listenToKeys(deciding, back) {
  addEventListener("keydown", (press) => {
    if (!deciding() || document.querySelector("dialog") || press.altKey || press.metaKey) return;
    if (press.key === "Escape") back();
    // A key held down would pick a card up and put it down, over and over.
    if (press.key === "Enter" && press.repeat) press.preventDefault();
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[press.key];
    if (!step || document.activeElement?.closest(".log, .close-up, .reasons")) return;
    press.preventDefault();
    const stops = /** @type {HTMLElement[]} */ ([...new Set(STOPS.flatMap((selector) => [...main.querySelectorAll(selector)]))]);
    const at = stops.findIndex((stop) => stop === document.activeElement);
    stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length)?.focus();
  });
}
