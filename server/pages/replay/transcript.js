// A replay's log, in which each line leads to its event and can be asked why.

import { h } from "../dom.js";
import { entry } from "../table/log.js";
import { headline, named } from "../table/words.js";

/** @param {import("./frames.js").Frames} frames @param {(seq: number, n: number | undefined) => void} ask */
export function transcript(frames, ask) {
  const line = (/** @type {string} */ spec, /** @type {number | undefined} */ n, /** @type {any[]} */ ...words) =>
    h(`button.line${spec}`, { type: "button", tabindex: -1, "data-n": n }, h("span", {}, words), h("i", {}, "why?"));
  const entries = frames.list.map(({ event }) =>
    entry(
      event,
      line(".head", undefined, h("small", {}, `#${event.seq} `), headline(frames.last, event)),
      event.facts.map((fact) => line(fact.counter === "turn" ? ".new-turn" : "", fact.n, named(frames.last, fact.text))),
    ),
  );
  const element = h("section.log", { "aria-label": "The log" }, h("ol", {}, entries));
  element.addEventListener("click", ({ target }) => {
    const clicked = /** @type {Element} */ (target).closest("button");
    const { n } = clicked?.dataset ?? {};
    if (clicked) ask(Number(clicked.closest("li")?.dataset.seq), n === undefined ? n : Number(n));
  });

  /** Only the lines of the event that is shown are stops for the Tab key. @param {Element | null} item @param {boolean} is */
  function mark(item, is) {
    if (item) item.ariaCurrent = is ? "step" : null;
    for (const each of item?.querySelectorAll("button") ?? []) each.tabIndex = is ? 0 : -1;
  }

  return {
    element,
    show(/** @type {number} */ at) {
      const item = entries[at - 1];
      mark(element.querySelector("[aria-current]"), false);
      mark(item, true);
      const above = item.offsetTop - element.scrollTop;
      const held = item.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : item;
      if (above < 0 || above + item.offsetHeight > element.clientHeight) element.scrollTop = held.offsetTop - 30;
    },
  };
}
