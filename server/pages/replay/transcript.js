// A replay's log, in which each line leads to its event and can be asked why.

import { h } from "../dom.js";
import { entry, linesOrHeadline, walkByArrows } from "../table/log.js";

/** @typedef {(seq: number, line: import("../table/log.js").Line) => void} Ask */

/** @param {MatchEvent} event @param {Ask} ask @param {number} [tabindex] */
export function askableLines(event, ask, tabindex) {
  return linesOrHeadline(event).map((line, index) => {
    const attributes = { type: "button", tabindex, "data-line": line.kind, "data-key": `line-${index}`, onclick: () => ask(event.seq, line) };
    return h("button.told.line", attributes, h("span", {}, line.text), h("i", {}, "why?"));
  });
}

/** @param {import("./frames.js").Frames} frames @param {Ask} ask */
export function transcript(frames, ask) {
  const told = frames.list.map(({ event }) => event).filter(({ lines }) => lines.length);
  const entries = told.map((event) => entry(event, askableLines(event, ask, -1)));
  const element = h("section.log", { "aria-label": "The log", tabindex: 0 }, h("ol", {}, entries));
  walkByArrows(element, ".line");
  /** @type {HTMLElement | undefined} */
  let current;

  function reveal() {
    if (!current) return;
    const above = current.offsetTop - element.scrollTop;
    if (above < 0 || above + current.offsetHeight > element.clientHeight) element.scrollTop = current.offsetTop - element.clientHeight / 3;
  }

  // A log that was folded away could not be scrolled.
  let folded = true;
  new ResizeObserver(() => folded !== (folded = !element.clientHeight) && reveal()).observe(element);
  return {
    element,
    /** A pass has no line, so the last one before it is marked. @param {number} at */
    show(at) {
      current?.removeAttribute("aria-current");
      current = entries[told.findLastIndex(({ seq }) => seq <= at)];
      current.ariaCurrent = "step";
      reveal();
    },
  };
}
