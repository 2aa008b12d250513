// How the staff tell one match from another: by its round and table, its players and its score.

import { h } from "../dom.js";
import { SEATS, nameOf } from "../table/words.js";

/** What tells matches apart comes first, since a narrow place cuts off the end. @param {Pick<View, "id" | "event">} match */
export function placeOf({ event, id }) {
  const parts = [event?.table && `Table ${event.table}`, event?.round && `round ${event.round}`, event?.name];
  return parts.filter(Boolean).join(", ") || `Match ${id.slice(0, 6)}`;
}

/** "Ann 1–0 Bo". However long the names are, the score stays in sight. @param {FloorRow} match */
export function drawScore(match) {
  const [first, second] = SEATS.map((seat) => h("bdi", { title: nameOf(match, seat) }, nameOf(match, seat)));
  // A match that ended with no game won here, as one played on paper does, has only its result to show.
  const { p1, p2 } = match.score;
  return h("span.scoreline", {}, first, h("b", {}, match.result && !p1 && !p2 ? " v " : ` ${p1}–${p2} `), second);
}

/** "Ann calls". @param {FloorRow} match @param {JudgeCall} call */
export function drawCaller(match, call) {
  return h("b.scoreline", {}, h("bdi", {}, callerOf(match, call)), " calls");
}

/** @param {FloorRow} match @param {JudgeCall} call */
export function callerOf(match, { by }) {
  return by === "server" ? "The server" : nameOf(match, by);
}
