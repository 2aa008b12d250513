// Taking a seat: a name, and a starter deck or one's own.

import { randomHex } from "../api.js";
import { deckPicker } from "../decks.js";
import { field, form, h, input } from "../dom.js";
import { recall, remember } from "../memory.js";
import { keyField } from "../signing.js";
import { nameOf } from "../table/words.js";
import { drawCommitment } from "./proof.js";
import { drawGoal } from "./teaching.js";

/** @param {import("./requests.js").SeatRequests} requests @param {Game} game */
export async function drawJoining(requests, game) {
  const { view, path, token } = requests.live;
  const picker = await deckPicker(game, path, token, true);

  const unnamed = nameOf(view, view.you);
  const isTaken = (/** @type {string} */ name) => Object.values(requests.live.view.players).includes(name.trim());

  /** @param {Record<string, string>} fields */
  async function join(fields) {
    const { name, key } = fields;
    const deck = await picker.chosen(fields);
    if (name !== unnamed) remember("browser", "name", name);
    await requests.send("join", { name, key, entropy: randomHex(32), ...deck });
  }

  // Two people who share a browser each get a name of their own.
  const last = view.event?.players ? null : recall("browser", "name");
  const name = input({ name: "name", value: last && last !== "Player" && !isTaken(last) ? last : unnamed, required: true, maxlength: 64 });
  const element = form(
    join,
    h("h2", {}, `Take your seat for ${game.title}`),
    drawGoal(game.layout),
    h("div.inline", {}, field("Your name", name)),
    picker.fields,
    view.format > 1 && keyField(requests.key),
    drawCommitment(view),
  );
  // The button and its refusal stay together, and in sight.
  const fault = element.querySelector(":scope > .fault");
  element.append(h("div.joining", {}, fault, h("button.primary", {}, "Join the match"), h("p.hint", {}, "Your deck cannot be changed afterwards.")));
  return h("section.panel", {}, element);
}
