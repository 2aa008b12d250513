// The top of every tournament page: its name, its terms, how far it has got, and the time left.

import { serverSkew } from "../api.js";
import { h } from "../dom.js";
import { countdown } from "../table/clock.js";

/** @param {number} count @param {string} what */
export function counted(count, what) {
  return `${count} ${what}${count === 1 ? "" : "s"}`;
}

/** @param {number} seconds */
export function span(seconds) {
  return seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
}

/** @param {Tournament} state @param {Game} game */
function terms({ settings, swiss_rounds, player_count, standings, status }, game) {
  const { best_of, clock, options, rounds, top_cut, cap } = settings;
  const parts = [
    game.title,
    best_of > 1 && `best of ${best_of}`,
    status === "signup" && (cap ? `${player_count} of ${cap} players` : counted(player_count, "player")),
    // Those who have dropped stay in the standings, so they are counted.
    status !== "signup" && standings && counted(standings.length, "player"),
    (rounds || status !== "signup") && counted(swiss_rounds, "Swiss round"),
    top_cut && `top ${top_cut}`,
    options.round_time && `${span(options.round_time)} a round`,
    clock && `${span(clock.seconds)} on each clock`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Tournament} state @param {number} missing Players who have not sat down. */
function progress({ status, round, swiss_rounds, unfinished, winner, signup_open }, missing) {
  if (winner) return `${winner.name} wins the tournament.`;
  if (status === "published") return "The tournament is over.";
  if (!round) return signup_open ? "Sign-up is open." : "Sign-up is closed.";
  const which = round.stage === "cut" ? `Round ${round.round}, in the top cut` : `Round ${round.round} of ${swiss_rounds}`;
  const waiting = missing ? ` ${counted(missing, "player")} ${missing === 1 ? "has" : "have"} not sat down.` : "";
  return unfinished ? `${which}: ${counted(unfinished, "table")} still to finish.${waiting}` : `${which} is over.`;
}

/** @param {string} label @param {string} time */
function timer(label, time) {
  return h("p.timer", {}, h("span", {}, label), countdown(Date.parse(time) - serverSkew()));
}

/** @param {import("./live.js").LiveTournament} live @param {Game} game */
export function drawSummary(live, game) {
  return live.part(
    "header.summary",
    (state) => ({
      name: state.name,
      terms: terms(state, game),
      progress: progress(state, (state.round?.tables ?? []).flatMap((table) => live.missingAt(table)).filter(Boolean).length),
      ends: state.unfinished > 0 && state.round?.ends_at,
      next: state.next_round_at,
    }),
    ({ name, terms, progress, ends, next }) => [
      h("div", {}, h("h2", {}, name), h("p.hint", {}, terms), h("p.progress", {}, progress)),
      next ? timer("Next round in", next) : ends && timer("Time left in the round", ends),
    ],
  );
}
