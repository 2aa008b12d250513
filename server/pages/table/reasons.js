// Says what keeps a tapped card from being used. Each reason opens to its rule, so that a phone has room for them all.

import { button, fill, h } from "../dom.js";
import { source } from "./words.js";

/** @typedef {(handle: string, view: View) => Promise<{reasons: Pick<Reason, "text" | "because">[]}>} AskWhyNot */

export class Reasons {
  element = h("section.reasons", { "aria-label": "Why not", "aria-live": "polite", hidden: true, tabindex: 0 });
  /** @type {AskWhyNot | undefined} Without it, a tap says nothing. */
  ask;
  #asked = 0;

  clear() {
    this.#asked += 1;
    this.element.hidden = true;
    fill(this.element);
  }

  /** @param {string} handle @param {View} view */
  async show(handle, view) {
    this.clear();
    // Between two games of a match, the choice of who starts is about no card.
    if (!this.ask || !view.decision || view.decision.because.rule === "ALL-6") return;
    const asked = this.#asked;
    const said = await this.ask(handle, view).then(
      ({ reasons }) =>
        reasons.length
          ? reasons.map(({ text, because }) => h("details", {}, h("summary", {}, text), h("p.hint", {}, source(because))))
          : h("p", {}, "Nothing stands in this card's way."),
      (error) => h("p", {}, error.message),
    );
    if (asked !== this.#asked) return;
    this.element.hidden = false;
    fill(this.element, h("header", {}, h("h2", {}, "Why can't it be used?"), button(".quiet", "Close", () => this.clear())), said);
  }
}
