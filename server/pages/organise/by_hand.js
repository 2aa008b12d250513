// Pairing by hand: pick a player, then the place to swap them to.

import { button, fill, h } from "../dom.js";

/** @typedef {(string | null)[]} Places */

/** @param {import("../tournament/live.js").LiveTournament} live @param {Proposal} proposal What it starts from. */
export function pairingEditor(live, { stage, pairings }) {
  /** @type {Places[]} */
  let pairs = pairings.map((pair) => [...pair]);
  const paired = new Set(pairs.flat());
  const names = new Map(live.state.players.map(({ id, name }) => [id, name]));
  /** @type {Places} */
  let out = live.state.players.filter(({ id, status }) => status === "active" && !paired.has(id)).map(({ id }) => id);
  /** @type {{places: Places, index: number} | undefined} */
  let held;
  const element = h("div.by-hand");

  /** @param {Places} places @param {number} index */
  function pick(places, index) {
    if (held) {
      [held.places[held.index], places[index]] = [places[index], held.places[held.index]];
      held = undefined;
      tidy();
    } else if (places[index]) held = { places, index };
    draw();
  }

  /** There is always one empty table and one empty place to sit out, to move a player to. */
  function tidy() {
    pairs = [...pairs.filter((pair) => pair.some(Boolean)).map(([a, b]) => (a ? [a, b] : [b, a])), [null, null]];
    out = [...out.filter(Boolean), null];
  }

  /** @param {Places} places @param {string} key @param {string} empty */
  function drawPlaces(places, key, empty) {
    return places.map((player, index) => {
      const attributes = { "aria-pressed": String(held?.places === places && held.index === index), "data-key": `${key}.${index}` };
      return button(player ? "" : ".vacant", player ? names.get(player) : empty, () => pick(places, index), attributes);
    });
  }

  function draw() {
    let number = 0;
    const rows = pairs.map((pair, row) => h("li", { "data-joins": stage === "cut" && row % 2 === 1 }, h("b.table-number", {}, pair[1] && ++number), drawPlaces(pair, String(row), pair[0] ? "Bye" : "Empty")));
    fill(element, h("ol", {}, rows), h("h3", {}, stage === "cut" ? "Not in the cut" : "Sitting out, with no result"), h("div.answers", {}, drawPlaces(out, "out", "Sit out")));
  }

  tidy();
  draw();
  return { element, pairings: () => pairs.filter(([first]) => first) };
}
