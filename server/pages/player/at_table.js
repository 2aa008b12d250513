// What a tournament adds to a table's page: sitting down with the registered deck, and the way back.

import { randomHex, serverSkew } from "../api.js";
import { button, fill, form, h } from "../dom.js";
import { linkTo } from "../links.js";
import { recall } from "../memory.js";
import { drawCommitment } from "../play/proof.js";
import { main } from "../shell.js";
import { keyField } from "../signing.js";
import { countdown } from "../table/clock.js";
import { nameOf, outcome } from "../table/words.js";

/** Milliseconds for which the end of a match stays on the screen. */
const LINGER = 10_000;

/** It takes a click, since the clocks start once both have joined. @param {import("../play/outbox.js").Outbox} outbox */
export function drawSeat(outbox) {
  const { view } = outbox.live;
  const join = (/** @type {Record<string, string>} */ { key }) => outbox.send("join", { key, entropy: randomHex(32) });
  return h(
    "section.panel.next",
    {},
    form(
      join,
      h("h2", {}, `Round ${view.event?.round}, table ${view.event?.table}`),
      h("p", {}, `You play ${nameOf(view, view.you === "p1" ? "p2" : "p1")}, with the deck that you registered.`),
      view.clocks?.deadline && h("p.hint", {}, "Time left to sit down: ", countdown(Date.parse(view.clocks.deadline) - serverSkew())),
      h("button.primary", {}, "Sit down and play"),
      keyField(outbox.key),
      drawCommitment(view),
    ),
  );
}

/** Gives what to call with each new view. @param {View} first */
export function wayBack(first) {
  const id = first.event?.tournament ?? "";
  const token = first.you !== "public" && recall("tab", `player:${id}`);
  const page = token ? linkTo("player", { id, token }) : linkTo("tournament", { id });
  const bar = h("p.way-back", { role: "status", hidden: true });
  const back = h("a.button.primary", { href: page }, "Back to the tournament");
  let [over, timer] = [Boolean(first.result), 0];

  function stay() {
    clearTimeout(timer);
    fill(bar, back);
  }

  main.before(bar);
  stay();
  return (/** @type {View} */ view) => {
    const justEnded = view.result && !over;
    over = Boolean(view.result);
    bar.hidden = !id || !over;
    if (!over || view.calls.length) return stay();
    if (!justEnded || !token) return undefined;
    // A player with a dialog open may be calling a judge about that very result.
    timer = setTimeout(() => (document.querySelector("dialog") ? stay() : location.assign(page)), LINGER);
    return fill(bar, h("span", {}, outcome(view), " Going back in ", countdown(Date.now() + LINGER)), back, button("", "Stay here", stay));
  };
}
