// Creates a practice match, and asks which deck the bot is to play: any that is legal in that match.

import { deckPicker } from "../decks.js";
import { dialog, form, h } from "../dom.js";
import { linkTo } from "../links.js";
import { outboxOf } from "../outbox.js";

/** Call it after `matchCreator`, whose taker opens the player's seat. @param {string} admin @param {Game[]} games */
export function botDeckChooser(admin, games) {
  const outbox = outboxOf(admin);
  outbox.takers.botDeck = async ({ id, tokens }, { memo: gameId }) => {
    const [game] = games.filter((each) => each.id === gameId);
    const path = `/v1/matches/${id}`;
    const { fields, chosen } = await deckPicker(game, path, tokens.p2, false, "The deck");
    /** @param {Record<string, string>} values */
    const seat = async (values) => {
      const memo = linkTo("play", { match: id, token: tokens.p1 });
      await outbox.send({ words: "Seating the bot", path: `${path}/bots`, body: { seat: "p2", ...(await chosen(values)) }, then: "sit", memo });
    };
    dialog("What shall the bot play?", form(seat, fields, h("button.primary", {}, "Play against this deck")));
  };
  return (/** @type {{game: string}} */ body) =>
    outbox.send({ words: "Creating the match", path: "/v1/matches", body, then: "botDeck", memo: body.game });
}
