// What the server made of a card: the card itself, its reading, and what to mend.

import { button, capital, fill, h } from "../dom.js";
import { drawCard, loose } from "../table/card.js";

/** @typedef {{text: string, effects: string[], changes: string[]}} Suggestion */
/** @typedef {{start: number, end: number}} Span */
/**
 * @typedef {object} Tried
 * @property {boolean} playable
 * @property {Face | null} face
 * @property {string[]} effects
 * @property {string[]} problems
 * @property {string[]} warnings
 * @property {Span[]} failed
 * @property {Suggestion[]} suggestions
 */

export class Verdict {
  #status = h("p.verdict", { role: "status" });
  #details = h("div.details");
  #card = h("div.shown");
  element = h("section.panel", { "aria-label": "What the engine makes of it" }, this.#status, this.#card, this.#details);
  #apply;

  /** @param {(text: string) => void} apply */
  constructor(apply) {
    this.#apply = apply;
  }

  /** A suggestion for the text as it was would undo what has been typed since. */
  outdate() {
    this.element.dataset.stale = "true";
    for (const each of this.#details.querySelectorAll("button")) each.disabled = true;
  }

  /** @param {{name: string, text: string}} card @param {Tried} tried @param {Layout} layout @param {boolean} seeking */
  draw(card, tried, layout, seeking) {
    const { playable, face, effects, problems, warnings, failed, suggestions } = tried;
    this.element.dataset.stale = String(seeking);
    this.#status.dataset.state = !playable ? "refused" : warnings.length ? "warned" : "plays";
    const status = !playable ? "It cannot be played yet." : warnings.length ? "It can be played, but read the warning." : "It can be played.";
    if (this.#status.textContent !== status) fill(this.#status, status);
    fill(this.#card, face && drawCard(loose(card.name, face), layout, "large"));
    fill(
      this.#details,
      failed.length > 0 && h("p.typed", {}, marked(card.text, failed)),
      problems.map((problem) => h("p.fault", {}, sentence(problem))),
      warnings.map((warning) => h("p.note", {}, sentence(warning))),
      playable && h("div", {}, h("h3", {}, "What the engine does"), lines(effects.length ? effects : ["Nothing beyond the game's rules."])),
      seeking && h("p", {}, "Looking for wordings that work…"),
      !seeking && !playable && face && !suggestions.length && h("p", {}, "No wording near this one works. The engine may lack the mechanic. Try one short sentence at a time."),
      suggestions.length > 0 && h("div", {}, h("h3", {}, "Wordings that work"), h("ol.suggestions", {}, suggestions.map((each, at) => this.#offer(each, at)))),
    );
  }

  /** @param {Suggestion} suggestion @param {number} at */
  #offer({ text, effects, changes }, at) {
    return h(
      "li",
      {},
      h("p.typed", { id: `wording-${at}` }, text),
      changes.length > 0 && h("p.note", {}, `It may mean something else: it ${changes.join("; it ")}.`),
      h("p.reading", {}, "The engine would do this:"),
      lines(effects),
      button("", "Use this wording", () => this.#apply(text), { "aria-describedby": `wording-${at}` }),
    );
  }
}

/** @param {string} words */
function sentence(words) {
  return capital(words) + (/[.?]$/.test(words) ? "" : ".");
}

/** @param {string[]} effects */
function lines(effects) {
  return h("ul.facts", {}, effects.map((line) => h("li", {}, line)));
}

/** The API counts code points, which a string's own indexes are not. @param {string} text @param {Span[]} spans */
function marked(text, spans) {
  const letters = Array.from(text);
  const part = (/** @type {number} */ start, /** @type {number} */ end) => letters.slice(start, end).join("");
  const pieces = spans.flatMap(({ start, end }, at) => [part(spans[at - 1]?.end ?? 0, start), h("mark", {}, part(start, end))]);
  return [...pieces, part(spans[spans.length - 1].end, letters.length)];
}
