// The rulings that can work just now: the commonest as buttons, and all of them in a list.

import { button, fill, h, patch, select } from "../dom.js";
import { RULINGS } from "./rulings.js";

const MOST_BUTTONS = 6;

export class Offers {
  #buttons = h("div.answers");
  #list = select("ruling", []);
  element = h("div.offers");
  #drawn = "";

  /** @param {(name: string) => void} rule Opens a ruling's form. */
  constructor(rule) {
    this.rule = rule;
    this.#list.ariaLabel = "Another ruling";
    const open = button("", "Rule", () => {
      const { value } = this.#list;
      // So that the next press cannot open the same form by habit.
      this.#list.value = "";
      if (value) rule(value);
    });
    fill(this.element, this.#buttons, h("div.answers", {}, this.#list, open));
  }

  /** @param {import("./possible.js").Possible} possible */
  draw(possible) {
    const offered = Object.entries(RULINGS).filter(([name, { kind = name, offered }]) => possible.kinds.includes(kind) && (offered?.(possible) ?? true));
    if (this.#drawn === (this.#drawn = `:${offered.map(([name]) => name)}`)) return;
    this.element.hidden = !offered.length;
    const common = offered.filter(([, { short }]) => short).slice(0, MOST_BUTTONS);
    fill(this.#buttons, common.map(([name, { short }]) => button(name === "answer" ? ".primary" : "", short, () => this.rule(name), { "data-key": name })));
    const chosen = offered.find(([name]) => name === this.#list.value)?.[0] ?? "";
    patch(this.#list, h("option", { value: "" }, "Another ruling…"), offered.map(([value, { title }]) => h("option", { value }, title)));
    this.#list.value = chosen;
  }
}
