// Announces the end of a game and of a match, with its reason.

import { button, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { nameOf, outcome } from "../table/words.js";
import { drawQuestion } from "./prompt.js";

/** A game's result stays on show until this turn of the next game is over, unless it is closed. */
const LINGERS = 2;

/** @param {View} view @param {Result} result @param {string} of "game 1", or "the match". */
function verdict({ you, players }, { winner }, of) {
  return winner && you in players && h("p.verdict", { "data-won": winner === you }, `You ${winner === you ? "win" : "lose"} ${of}`);
}

/** It explains an end that came by the game's rules. @param {MatchEvent | undefined} ending @param {Layout} layout */
function recallGoal(ending, { guide: { goal } }) {
  return ending?.kind === "acted" && goal && h("p.hint", {}, `The goal: ${goal}`);
}

/** @param {MatchEvent[]} events */
function lastGameEnd(events) {
  return events.findLast((event) => event.game_result && !event.abandoned && !event.superseded_by);
}

/** @param {import("../live.js").LiveMatch} live @param {Layout} layout */
export function drawMatchEnd({ view, events }, layout) {
  if (!view.result) return [];
  const ending = events.findLast((event, index) => event.result && !events[index - 1]?.result);
  const game = view.best_of > 1 && ending?.game_result?.text;
  const drawn = !view.result.winner && ending?.kind === "acted";
  return [
    verdict(view, view.result, view.best_of > 1 ? "the match" : "the game") || (drawn && h("p.verdict", {}, "A draw")),
    drawQuestion(outcome(view)),
    game && h("p", {}, game),
    recallGoal(ending, layout),
  ];
}

/**
 * In a match that goes on. The next game may be dealt at once, so this stays for a while.
 * @param {import("../live.js").LiveMatch} live @param {Layout} layout @param {() => void} redraw
 */
export function drawGameEnd({ view, events }, layout, redraw) {
  const ending = lastGameEnd(events);
  const closed = `result closed:${view.id}`;
  if (view.result || !ending?.game_result || recall("tab", closed) === ending.seq) return null;
  const dealt = events.slice(ending.seq).some(({ facts }) => facts[0]?.kind === "begin");
  if (dealt && view.table.counters.turn > LINGERS) return null;
  const close = button(".aside", "Close", () => (remember("tab", closed, ending.seq), redraw()), { "data-key": "close-result" });
  const { p1, p2 } = view.score;
  return h(
    "div.game-end",
    { role: "group", "aria-label": "The last game" },
    h("header", {}, verdict(view, ending.game_result, "that game") || h("p.verdict", {}, "Game over"), close),
    h("p", {}, ending.game_result.text, ` Games won: ${nameOf(view, "p1")} ${p1}, ${nameOf(view, "p2")} ${p2}.`),
    recallGoal(ending, layout),
  );
}
