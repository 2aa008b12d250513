// Charts of the score and of the clocks over a match, with its rulings and abandoned lines.

import { fill, h, svg } from "../dom.js";
import { labelOf } from "../table/card.js";
import { minutes } from "../table/clock.js";
import { SEATS, nameOf } from "../table/words.js";

/** @typedef {import("./frames.js").Frames} Frames */

/** @param {Frames} frames @param {(at: number) => void} go */
export function scoreChart(frames, go) {
  const { layout } = frames;
  const series = SEATS.map((seat) =>
    frames.views.map(({ table: { counters, zones } }) => {
      const zone = zones.find(({ owner, name }) => owner === seat && name === layout.score);
      return counters[`${seat}.${layout.score}`] ?? zone?.count ?? null;
    }),
  );
  return chart(frames, labelOf(layout, layout.score), series, String, go);
}

/** With no clock, the time that each has taken. @param {Frames} frames @param {(at: number) => void} go */
export function clockChart(frames, go) {
  if (typeof frames.last.clocks?.p1 === "number") {
    const left = SEATS.map((seat) => frames.views.map(({ clocks }) => clocks?.[seat] ?? null));
    return chart(frames, "Clock", left, minutes, go);
  }
  const taken = SEATS.map((seat) => {
    let sum = 0;
    return frames.list.map(({ event, choice }) => (sum += event.actor === seat ? (choice.seconds ?? 0) : 0));
  });
  return chart(frames, "Time taken", taken, minutes, go);
}

/**
 * @param {Frames} frames @param {string} title @param {(number | null)[][]} series One for each seat.
 * @param {(value: number) => string} words @param {(at: number) => void} go
 */
function chart(frames, title, series, words, go) {
  const values = series.flat().filter((value) => value !== null);
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const span = values.reduce((a, b) => Math.max(a, b), low + (words === minutes ? 30 : 1)) - low;
  const lines = series.map((each, index) => {
    const height = (/** @type {number} */ value) => (92 - ((value - low) / span) * 84).toFixed(1);
    const steps = each.map((value, n) => (value === null ? "" : `${(each[n - 1] ?? null) === null ? `M${n} ` : "V"}${height(value)}h1`));
    return svg("path", { d: steps.join(""), "data-seat": SEATS[index] });
  });
  const bands = frames.list.map(({ event }, x) => [
    event.abandoned && svg("rect", { class: "abandoned", x, width: 1, height: 100 }),
    event.kind === "ruled" && svg("path", { class: "ruling", d: `M${x + 0.5} 0v100` }),
  ]);
  const cursor = svg("path", { class: "cursor" });
  const box = { viewBox: `0 0 ${frames.length} 100`, preserveAspectRatio: "none" };
  const plot = svg("svg", { ...box, role: "img", "aria-label": `${title} over the match` }, bands.flat(), lines, cursor);
  plot.addEventListener("click", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    go(Math.ceil(((clientX - left) / width) * frames.length));
  });
  const caption = h("figcaption");
  return {
    element: h("figure.chart", {}, caption, plot),
    show(/** @type {number} */ at) {
      cursor.setAttribute("d", `M${at - 0.5} 0v100`);
      const keys = SEATS.map((seat, index) => {
        const value = series[index][at - 1];
        return h("span.key", { "data-seat": seat }, h("span", {}, nameOf(frames.last, seat)), h("b", {}, value !== null && words(value)));
      });
      fill(caption, h("b", {}, title), keys);
    },
  };
}
