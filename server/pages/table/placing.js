// Joins each card of a view with its printed face and the cards under it.

import { isSeat, nameOf } from "./words.js";

/** @param {Scene} scene @returns {Map<string, Placed>} By handle. */
export function placeCards({ view, layout, faces }) {
  /** @type {Map<string, Placed>} */
  const cards = new Map();
  for (const zone of view.table.zones) {
    const singular = layout.singular[zone.name];
    zone.cards.forEach(({ handle, name, marks = {}, owner = zone.owner }, index) => {
      const face = name !== undefined && Object.hasOwn(faces[owner], name) ? faces[owner][name] : undefined;
      const called = name ?? (singular ? `${singular} ${index + 1}` : "face down");
      const worded = Object.entries(marks).map(([mark, value]) => [mark, isSeat(value) ? nameOf(view, value) : value]);
      cards.set(handle, { handle, name: called, face, marks: Object.fromEntries(worded), beneath: [], zone });
    });
  }
  for (const card of cards.values()) cards.get(card.marks.under)?.beneath.push(card);
  return cards;
}

/** Those of a zone that no other card covers. @param {Map<string, Placed>} cards @param {Zone} zone */
export function uncovered(cards, zone) {
  return zone.cards.flatMap(({ handle }) => cards.get(handle) ?? []).filter(({ marks }) => !cards.has(marks.under));
}

/** On separate boards, a slot's name says nothing without its seat. @param {Grid} grid @param {Seat} seat @param {string} slot */
export function slotKey(grid, seat, slot) {
  return `slot:${grid.shared ? "" : seat}:${slot}`;
}
