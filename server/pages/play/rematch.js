// Another match on the same terms. Only the organiser can create one, so it takes a tab that has the admin token.

import { button, h } from "../dom.js";
import { recall } from "../memory.js";
import { outboxOf } from "../outbox.js";
import { notify } from "../shell.js";
import { matchCreator } from "../start/creating.js";
import { botSeat } from "./teaching.js";

const admin = recall("tab", "admin");
const create = admin && matchCreator(admin);

/** Goes on with a rematch that was asked for before a reload. */
export function resumeRematch() {
  if (admin) void outboxOf(admin).resume();
}

/** @param {import("../live.js").LiveMatch} live @param {Game} game */
export function drawRematch(live, game) {
  const { view, events } = live;
  if (view.event || !(view.you in view.players)) return null;
  if (!create) return h("p.hint", {}, "For a rematch, ask whoever gave you this link.");
  const { p1: seconds, increment } = events[0].clocks ?? {};
  const terms = { game: view.game, best_of: view.best_of, options: view.options, clock: seconds ? { seconds, increment } : undefined };
  const seat = /** @type {Seat | undefined} */ (botSeat(live));
  // The bot is named after its deck. With any other than a starter deck, the server picks one of those.
  const bot = seat && { seat, starter_deck: game.starter_decks.find((deck) => view.players[seat]?.includes(`(${deck})`)) };
  return button(".primary", "Rematch", () => create(terms, bot).catch(notify), { "data-key": "rematch" });
}
