// Draws a game's grid: one that both share, or one for each player.

import { h } from "../dom.js";
import { slotKey, uncovered } from "./placing.js";

/**
 * @param {Scene} scene @param {Grid} grid @param {Map<string, Placed>} cards @param {Seat[]} seats The far one first.
 * @param {(card: Placed, size: import("./card.js").Size) => HTMLElement} draw
 */
export function drawBoard({ view, layout, lights }, grid, cards, [far, near], draw) {
  /** @type {Map<string, Placed[]>} */
  const bySlot = new Map();
  for (const zone of view.table.zones.filter(({ name }) => grid.zones.includes(name))) {
    for (const card of uncovered(cards, zone)) {
      const key = slotKey(grid, zone.owner, card.marks.slot);
      bySlot.set(key, [...(bySlot.get(key) ?? []), card]);
    }
  }
  // A card that turns in its slot keeps its words upright, and has room for few of them.
  const size = Object.keys(layout.card.turns).length ? "piece" : "full";

  /** @param {Seat} seat @param {string} slot */
  function cell(seat, slot) {
    const key = slotKey(grid, seat, slot);
    const here = (bySlot.get(key) ?? []).map((card) => draw(card, size));
    const label = grid.labels[slot];
    const light = lights.get(key);
    return h(
      "div.slot",
      { "data-about": label && `${slot}: ${label}` },
      h("span.where", {}, slot),
      here.length ? here : label && h("span.purpose", {}, label),
      light && h("button.cover", { "data-key": key, "data-light": light, "aria-label": `${label ?? "Slot"} ${slot}` }),
    );
  }

  /** @param {Seat} seat @param {string[][]} rows */
  const lines = (seat, rows) => rows.map((row) => h("div.rank", {}, row.map((slot) => cell(seat, slot))));
  const backwards = [...grid.slots].reverse();
  const ranks = grid.shared
    ? lines(near, near === "p1" ? grid.slots : backwards.map((row) => [...row].reverse()))
    : [...lines(far, backwards), h("hr"), ...lines(near, grid.slots)];
  const board = h("div.board", { role: "group", "aria-label": "The board", "data-size": size }, ranks);
  board.style.setProperty("--ranks", String(grid.slots.length * (grid.shared ? 1 : 2)));
  return board;
}
