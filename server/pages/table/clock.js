// Draws a seat's clock, and keeps the running ones running.

import { h } from "../dom.js";

/** @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const two = (/** @type {number} */ n) => String(Math.floor(n) % 60).padStart(2, "0");
  const hours = Math.floor(whole / 3600);
  return hours ? `${hours}:${two(whole / 60)}:${two(whole)}` : `${Math.floor(whole / 60)}:${two(whole)}`;
}

/** @param {Scene} scene @param {Seat} seat */
export function drawClock({ view: { clocks }, skew }, seat) {
  if (!clocks) return [];
  const left = clocks[seat];
  const running = skew !== null && clocks.running === seat;
  const flag = left === null ? Infinity : Date.parse(clocks.as_of) + left * 1000;
  const limit = clocks.deadline ? Date.parse(clocks.deadline) : Infinity;
  const drawn = [];
  if (left !== null) drawn.push(running ? countdown(flag - skew) : h("span.clock", {}, minutes(left)));
  if (running && limit < flag - 1000) drawn.push(h("span.limit", {}, "Decide in ", countdown(limit - skew)));
  return drawn;
}

/** @param {number} ends By this browser's time. */
export function countdown(ends) {
  return tick(h("span.clock.running", { role: "timer", "data-ends": ends }));
}

/** @param {number} began By this browser's time. */
export function stopwatch(began) {
  return tick(h("span.clock", { role: "timer", "data-began": began }));
}

/** @param {HTMLElement} clock */
function tick(clock) {
  const { ends, began } = clock.dataset;
  const seconds = (ends ? Number(ends) - Date.now() : Date.now() - Number(began)) / 1000;
  if (clock.textContent !== minutes(seconds)) clock.textContent = minutes(seconds);
  clock.classList.toggle("low", Boolean(ends) && seconds < 30);
  return clock;
}

setInterval(() => {
  for (const clock of document.querySelectorAll("[role=timer]")) tick(/** @type {HTMLElement} */ (clock));
}, 250);
