// Taking a seat: a name, and a starter deck or one's own.

import { randomHex } from "../api.js";
import { deckPicker } from "../decks.js";
import { field, form, h, input } from "../dom.js";
import { recall, remember } from "../memory.js";
import { keyField } from "../signing.js";
import { drawCommitment } from "./proof.js";

/** @param {import("./outbox.js").Outbox} outbox @param {Game} game */
export async function drawJoining(outbox, game) {
  const { view, path, token } = outbox.live;
  const picker = await deckPicker(game, path, token, true);

  /** @param {Record<string, string>} fields */
  async function join(fields) {
    const { name, key } = fields;
    const deck = await picker.chosen(fields);
    remember("browser", "name", name);
    await outbox.send("join", { name, key, entropy: randomHex(32), ...deck });
  }

  const name = view.event?.players?.[/** @type {Seat} */ (view.you)] ?? recall("browser", "name") ?? "Player";
  const element = form(
    join,
    h("h2", {}, `Take your seat for ${game.title}`),
    h("div.inline", {}, field("Your name", input({ name: "name", value: name, required: true, maxlength: 64 })), h("button.primary", {}, "Join the match")),
    picker.fields,
    view.format > 1 && keyField(outbox.key),
    drawCommitment(view),
  );
  return h("section.panel", {}, element);
}
