// A round's tables with their results: the current round, or an earlier one that the user picks.

import { get } from "../api.js";
import { field, h, select } from "../dom.js";
import { linkTo } from "../links.js";
import { notify } from "../shell.js";
import { span } from "./summary.js";

/** @typedef {(table: PairedTable, round: number) => import("../dom.js").Child[]} TableTools */

/** @param {TableResult | null} result */
function score(result) {
  if (!result) return "No result yet";
  const [won, lost, drawn] = result.games;
  const games = `${won}–${lost}${drawn ? `–${drawn}` : ""}`;
  return { p1: games, p2: games, draw: `Draw, ${games}`, both_lose: "Both lose", void: "Void" }[result.outcome];
}

/** @param {PairedTable} table */
export function watchLink({ table, match, watch }) {
  const attributes = { href: linkTo("play", { match, token: watch }), "aria-label": `Watch table ${table}`, "data-key": `watch${match}` };
  return h("a.watch", attributes, "Watch");
}

/** @param {PairedTable} table @param {import("../dom.js").Child[]} tools @param {boolean[]} missing */
function drawTable({ table, names, result }, tools, missing) {
  const players = names.map((name, index) => {
    const won = result?.outcome === `p${index + 1}`;
    return h(won ? "span.won" : "span", {}, h("bdi", {}, name), won && h("span.unseen", {}, " won"), missing[index] && h("small.missing", {}, " has not sat down"));
  });
  const outcome = h("span.score", {}, missing.includes(true) ? "Waiting" : score(result), result?.entered && h("small", {}, "by a judge"));
  return h("li", { "data-table": table }, h("b.table-number", {}, table), h("span.names", {}, players), outcome, h("span.acts", {}, tools));
}

/** @param {import("./live.js").LiveTournament} live @param {TableTools} tools @param {(name: string) => boolean} wanted */
export function drawPairings(live, tools, wanted) {
  /** @type {TournamentRound | undefined} */
  let earlier;
  let version = 0;

  /** @param {number} number */
  async function pick(number) {
    version = live.state.version;
    /** @type {{rounds: TournamentRound[]}} */
    const { rounds } = await get(`${live.path}/rounds`);
    earlier = number === live.state.round?.round ? undefined : rounds.find(({ round }) => round === number);
    live.redraw();
  }

  live.watch((state) => earlier && state.version > version && pick(earlier.round).catch(notify));
  return live.part(
    "section.panel.pairings",
    ({ round: current, settings, status }) => {
      const round = earlier ?? current;
      const tables = round?.tables.filter(({ names }) => names.some(wanted)) ?? [];
      const byes = round?.byes.map((player) => live.nameOf(player)).filter(wanted) ?? [];
      const missing = tables.map((table) => live.missingAt(table));
      const delay = status === "published" ? 0 : settings.options.spectator_delay;
      return { number: round?.round, byHand: round?.by_hand, last: current?.round ?? 0, tables, missing, byes, delay, status };
    },
    ({ number, byHand, last, tables, missing, byes, delay }) => {
      if (!number) return [];
      const rounds = select("round", Array.from({ length: last }, (_, index) => [index + 1, `Round ${index + 1}`]), number);
      rounds.dataset.key = "round";
      rounds.addEventListener("change", () => pick(Number(rounds.value)).catch(notify));
      const resting = byes.map((name) => h("li", {}, h("b.table-number"), h("span.names", {}, h("bdi", {}, name)), h("span.score", {}, "Bye")));
      return [
        h("div.heading", {}, h("h2", {}, `Round ${number}`), last > 1 && field("Show", rounds)),
        h("ol.tables", {}, tables.map((table, index) => drawTable(table, tools(table, number), missing[index])), resting),
        h("p.hint", {}, byHand && "Paired by hand. ", delay > 0 && `Spectators are ${span(delay)} behind the players.`),
      ];
    },
  );
}
