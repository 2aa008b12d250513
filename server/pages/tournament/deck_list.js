// A registered deck, card by card.

import { dialog, h } from "../dom.js";

/** @param {{name: string, deck: {name: string, copies: number}[]}} registered */
export function showDeckList({ name, deck }) {
  const size = deck.reduce((sum, { copies }) => sum + copies, 0);
  const cards = deck.map((card) => h("li", {}, `${card.copies} ${card.name}`));
  dialog(`${name}'s deck`, h("p.hint", {}, `${size} cards`), h("ul.deck-list", { tabindex: 0 }, cards));
}
