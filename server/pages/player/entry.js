// A player's own entry: their link, deck and receipt, and dropping out.

import { get } from "../api.js";
import { ask } from "../asking.js";
import { deckPicker } from "../decks.js";
import { button, h } from "../dom.js";
import { save } from "../files.js";
import { handOut } from "../links.js";
import { notify } from "../shell.js";
import { showDeckList } from "../tournament/deck_list.js";
import { offerNotifications } from "./summons.js";

/** @param {import("../tournament/live.js").LiveTournament} live @param {Game} game @param {import("../outbox.js").Outbox} outbox */
export function drawEntry(live, game, outbox) {
  const you = () => /** @type {You} */ (live.state.you);
  const path = `${live.path}/players/${you().id}`;
  const showDeck = () => get(`${path}/deck`, live.token).then(showDeckList, notify);
  const saveReceipt = () => save(`${live.state.name} receipt.jsonl`, new Blob([`${JSON.stringify(you().receipt)}\n`], { type: "application/jsonl" }));
  outbox.takers.deck = showDeck;

  async function askDeck() {
    const picker = await deckPicker(game, live.path, live.token);
    const change = async (/** @type {Record<string, string>} */ fields) =>
      outbox.send({ words: "Changing your deck", path: `${path}/deck`, body: await picker.chosen(fields), then: "deck" });
    ask("Change your deck", "Save your receipt again afterwards: it names the deck.", "Register this deck", change, picker.fields);
  }

  function askDrop() {
    const about = "You will not be paired again. A match in progress goes on, and your results stay in the standings. Only the organiser or a judge can bring you back.";
    ask("Drop out?", about, "Drop out", () => outbox.send({ words: "Dropping out", path: `${path}/drop`, body: {} }));
  }

  return live.part(
    "section.panel",
    ({ next }) => ({ locked: you().deck_locked, mayDrop: you().status === "active" && Boolean(next) }),
    ({ locked, mayDrop }) => [
      h("h2", {}, "Your entry"),
      handOut("Your link for the whole day. Whoever has it can play as you", location.href),
      h("p.hint", {}, locked && "Your deck is locked. ", "Your receipt is the server's signed word on which deck you registered."),
      h(
        "div.answers",
        {},
        button("", "See my deck", showDeck),
        !locked && button("", "Change my deck", () => askDeck().catch(notify)),
        button("", "Save my receipt", saveReceipt),
        offerNotifications(),
        mayDrop && button("", "Drop out", askDrop),
      ),
    ],
  );
}
