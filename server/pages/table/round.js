// The round's time at one table, and then its extra turns.

import { h } from "../dom.js";
import { countdown, minutes } from "./clock.js";

/** @param {View} view @param {number} skew Milliseconds to add to this browser's time. */
export function drawRoundTime({ clocks, result, table, decision }, skew) {
  const round = clocks?.round;
  if (!round || result) return null;
  if (round.ends_at) return h("p.round-time", {}, "Time left in the round: ", countdown(Date.parse(round.ends_at) - skew));
  if (!round.called) return h("p.round-time", {}, `The round's clock is stopped at ${minutes(round.left)}.`);
  const more = (round.last_turn ?? 0) - (table.counters.turn ?? 0);
  let words = more > 0 ? `${more} more turn${more > 1 ? "s" : ""} after this one.` : "This is the last turn.";
  if (more < 0) words = "Level so far, and someone must win: play on.";
  if (decision?.because.rule === "ALL-6") words = "Someone must win, so a short game decides.";
  return h("p.round-time.called", {}, h("b", {}, "Time is up. "), words, round.decided_by && ` Then whoever is ahead on ${round.decided_by} wins the game.`);
}
