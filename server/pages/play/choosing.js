// Turns clicks on cards, players and slots into an answer. It goes only by where the options point.

import { slotKey } from "../table/placing.js";

export class Choosing {
  /** The card that is picked up. */
  card = "";
  /** Where it is aimed, if several options do that. */
  aim = "";
  /** @type {Set<Offer>} For a decision that takes more than one. */
  ticked = new Set();

  /** @param {Decision} decision @param {Layout} layout */
  constructor(decision, layout) {
    this.decision = decision;
    this.grid = layout.grid;
    this.options = decision.options ?? [];
    this.min = decision.min ?? 0;
    this.max = decision.max ?? 0;
    this.cards = new Set(this.options.flatMap(({ card }) => card ?? []));
    this.putDown();
  }

  /** With only one card to pick up, it stays in the hand. */
  putDown() {
    this.card = this.cards.size === 1 && this.max === 1 ? [...this.cards][0] : "";
    this.aim = "";
    this.ticked.clear();
  }

  /** What can be clicked to aim an option. A card stands for its own slot. @param {Offer} option */
  aimsOf({ target, slot }) {
    const aims = target ? [target] : [];
    const atCard = target && target !== "p1" && target !== "p2";
    if (slot && !atCard && this.grid?.slots.flat().includes(slot)) aims.push(slotKey(this.grid, this.decision.seat, slot));
    return aims;
  }

  /** The options of the card that is picked up, and those of no card. */
  get open() {
    return this.options.filter(({ card }) => !card || card === this.card);
  }

  get lights() {
    /** @type {Map<string, Light>} */
    const lights = new Map([...this.cards].map((card) => [card, "able"]));
    for (const aim of this.open.flatMap((option) => this.aimsOf(option))) lights.set(aim, "aim");
    const ticked = [...this.ticked].flatMap((option) => option.card ?? this.aimsOf(option));
    for (const key of [this.card, this.aim, ...ticked]) if (key) lights.set(key, "chosen");
    return lights;
  }

  /** @param {Offer} option */
  tick(option) {
    if (!this.ticked.delete(option) && this.ticked.size < this.max) this.ticked.add(option);
  }

  /** @param {string} key @returns {Offer | undefined} The answer, if this click completes one. */
  pick(key) {
    const aimed = this.open.filter((option) => this.aimsOf(option).includes(key));
    if (this.max > 1) {
      const option = this.options.find(({ card }) => card === key) ?? aimed[0];
      if (option) this.tick(option);
    } else if (aimed.length === 1) return aimed[0];
    else if (aimed.length) this.aim = this.aim === key ? "" : key;
    else if (key === this.card) this.putDown();
    else if (this.cards.has(key)) [this.card, this.aim] = [key, ""];
    return undefined;
  }
}
