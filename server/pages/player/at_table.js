// What a tournament adds to a table's page: sitting down with the registered deck.

import { randomHex, serverSkew } from "../api.js";
import { form, h } from "../dom.js";
import { drawCommitment } from "../play/proof.js";
import { keyField } from "../signing.js";
import { countdown } from "../table/clock.js";
import { nameOf } from "../table/words.js";

/** It takes a click, since the clocks start once both have joined. @param {import("../play/requests.js").SeatRequests} requests */
export function drawSeat(requests) {
  const { view } = requests.live;
  const join = (/** @type {Record<string, string>} */ { key }) => requests.send("join", { key, entropy: randomHex(32) });
  return h(
    "section.panel.next",
    {},
    form(
      join,
      h("h2", {}, `Round ${view.event?.round}, table ${view.event?.table}`),
      h("p", {}, `You play ${nameOf(view, view.you === "p1" ? "p2" : "p1")}, with the deck that you registered.`),
      view.clocks?.deadline && h("p.hint", {}, "Time left to sit down: ", countdown(Date.parse(view.clocks.deadline) - serverSkew())),
      h("button.primary", {}, "Sit down and play"),
      keyField(requests.key),
      drawCommitment(view),
    ),
  );
}
