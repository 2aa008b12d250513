// The organiser's own cards: what the server made of the files, and loading them again.

import { Refusal, get } from "../api.js";
import { fill, form, h } from "../dom.js";
import { outboxOf } from "../outbox.js";

/**
 * @typedef {object} LoadedGame
 * @property {string} game
 * @property {number} total
 * @property {number} playable
 * @property {string[]} decks
 * @property {{name: string, why: string, source: string}[]} unsupported
 * @property {{name: string, warning: string}[]} warnings
 * @property {string[]} added
 * @property {string[]} changed
 * @property {string[]} removed
 */
/** @typedef {{version: number, paths: string[], games: LoadedGame[], notes: string[]}} Loaded */

const MOST_LISTED = 200;

/** Nothing, on a server that has only the starter cards. @param {string} admin @param {Game[]} games */
export async function drawCards(admin, games) {
  /** @type {Loaded} */
  const first = await get("/v1/cards", admin);
  if (!first.paths.length) return null;
  const outcome = h("div", { role: "status" });
  const report = h("div");

  /** @param {Loaded} loaded */
  function show(loaded) {
    const title = (/** @type {string} */ id) => games.find((game) => game.id === id)?.title ?? id;
    fill(report, loaded.games.map((game) => drawGame(title(game.game), game)), listed("Passed over", loaded.notes, false));
  }

  /** @param {unknown} _ @param {string} pressed */
  async function load(_, pressed) {
    fill(outcome, h("p.hint", {}, "Reading the files…"));
    try {
      await outbox.send({ words: "Loading the cards", path: "/v1/cards/reload", body: { force: pressed === "force" }, then: "cards" });
    } catch (error) {
      fill(outcome);
      if (!(error instanceof Refusal) || error.problem.code !== "broken_cards") throw error;
      const kept = h("p", {}, "Nothing was changed, because these files break cards that can be played now. “Try a card” offers wordings that work.");
      fill(outcome, kept, listed("To mend", error.problem.problems ?? [], true), h("button", { value: "force" }, "Load without those cards"));
    }
  }

  const outbox = outboxOf(admin);
  outbox.takers.cards = (/** @type {Loaded} */ loaded) => {
    const kinds = /** @type {const} */ (["added", "changed", "removed"]);
    const counts = kinds.map((kind) => `${loaded.games.reduce((sum, game) => sum + game[kind].length, 0)} ${kind}`);
    fill(outcome, h("p", {}, `Loaded: ${counts.join(", ")}. A deck that has joined a match or a tournament keeps its cards.`));
    show(loaded);
  };
  show(first);
  const head = h("div.inline", {}, h("h2", {}, "Your cards"), h("button", {}, "Load the files again"));
  return h("section.panel.own-cards", {}, form(load, head, h("p.hint", {}, first.paths.join(", ")), outcome), report);
}

/** @param {string} title @param {LoadedGame} game */
function drawGame(title, { total, playable, decks, unsupported, warnings }) {
  return h(
    "div",
    {},
    h("p", {}, h("b", {}, title), `: ${playable} of ${total} cards can be played. Decks: ${decks.join(", ") || "none"}.`),
    listed("Cannot be played", unsupported.map((card) => `${card.name}: ${card.why}`), true),
    listed("Warnings", warnings.map((card) => `${card.name}: ${card.warning}`), warnings.length <= 10),
  );
}

/** @param {string} title @param {string[]} lines @param {boolean} open */
function listed(title, lines, open) {
  const more = lines.length > MOST_LISTED && h("li", {}, "…and more, which `judgecall cards check` lists.");
  const items = lines.slice(0, MOST_LISTED).map((line) => h("li", {}, line));
  return lines.length > 0 && h("details", { open }, h("summary", {}, `${title} (${lines.length})`), h("ul", {}, items, more));
}
