// Creates a match outside any event, and then hands out its links, or seats the bot and opens the other seat.

import { dialog, h } from "../dom.js";
import { handOut, linkTo } from "../links.js";
import { outboxOf } from "../outbox.js";
import { notify } from "../shell.js";

/** @typedef {{id: string, tokens: Record<string, string>}} Created */
/** The body of the request that seats a bot. @typedef {{seat: Seat, starter_deck?: string, deck?: string}} Bot */

/** @param {Created} match @param {string} role */
function linkOf({ id, tokens }, role) {
  return linkTo("play", { match: id, token: tokens[role] });
}

/** Call it as a page opens, so that a reply is taken after a reload too. @param {string} admin */
export function matchCreator(admin) {
  const outbox = outboxOf(admin);
  outbox.takers.sit = (_, { memo: link }) => location.assign(link);
  outbox.takers.match = (match, { memo: bot }) => {
    if (!bot) return showLinks(match);
    const memo = linkOf(match, bot.seat === "p1" ? "p2" : "p1");
    // Not awaited: the match's request is forgotten as soon as the bot's is stored, so a reload finds only one of the two.
    return void outbox.send({ words: "Seating the bot", path: `/v1/matches/${match.id}/bots`, body: bot, then: "sit", memo }).catch(notify);
  };
  return (/** @type {object} */ body, /** @type {Bot | undefined} */ bot = undefined) =>
    outbox.send({ words: "Creating the match", path: "/v1/matches", body, then: "match", memo: bot });
}

/** @param {Created} match */
function showLinks(match) {
  const links = [["Player 1", "p1"], ["Player 2", "p2"], ["Spectators", "spectator"]].map(([label, role]) => handOut(label, linkOf(match, role)));
  dialog("The match is ready", h("p", {}, "Give each player their own link: whoever has it plays that seat."), links);
}
