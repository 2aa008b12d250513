// The conduct report: facts for the head judge, which accuse nobody.

import { get } from "../api.js";
import { button, dialog, h } from "../dom.js";
import { notify } from "../shell.js";
import { counted } from "../tournament/summary.js";
import { drawPenalties } from "./penalties.js";

/** @typedef {{round: number, table: number}} Place */
/** @typedef {{name: string, rank: number, rank_if_lost: number, made_cut: boolean, gained: boolean}} Drawer */

/**
 * @typedef {object} Conduct
 * @property {{name: string, penalties: PastPenalty[]}[]} penalties
 * @property {(Place & {name: string, scope: string, moves: number})[]} early_concessions
 * @property {(Place & {moves: number, players: Drawer[]})[]} agreed_draws
 * @property {{name: string, decisions: number, seconds_each: number, times_median: number}[]} slow_play
 * @property {{judge: string, rewinds: (Place & {kind: string, reason: string})[]}[]} rewinds
 */

/** @param {Place} place */
function at({ round, table }) {
  return `Round ${round}, table ${table}`;
}

/** @param {Drawer} player */
function stake({ name, rank, rank_if_lost, made_cut, gained }) {
  return `${name} is in place ${rank}${made_cut ? ", in the cut" : ""}${gained ? `, and with a loss would be in place ${rank_if_lost}` : ""}.`;
}

/** @param {string} title @param {import("../dom.js").Child[][]} facts */
function part(title, facts) {
  return [h("h3", {}, title), facts.length ? h("ul.facts", {}, facts.map((fact) => h("li", {}, fact))) : h("p.hint", {}, "None.")];
}

/** @param {Conduct} report */
function showConduct({ penalties, early_concessions, agreed_draws, slow_play, rewinds }) {
  dialog(
    "Conduct report",
    h("p.hint", {}, "Facts from the record. Each may have an innocent reason."),
    part("Penalties", penalties.map((each) => [each.name, drawPenalties(each.penalties)])),
    part("Early concessions", early_concessions.map((each) => [`${at(each)}: ${each.name} conceded the ${each.scope} after ${counted(each.moves, "move")}.`])),
    part("Agreed draws", agreed_draws.map((each) => [`${at(each)}, after ${counted(each.moves, "move")}. ${each.players.map(stake).join(" ")}`])),
    part("Slow play", slow_play.map((each) => [`${each.name}: ${each.seconds_each} seconds for each of ${each.decisions} decisions, ${each.times_median} times the median.`])),
    part("Rewinds", rewinds.flatMap(({ judge, rewinds: made }) => made.map((each) => [`${at(each)}: ${each.kind} by ${judge}. ${each.reason}`]))),
  );
}

/** @param {import("../tournament/live.js").LiveTournament} live */
export function conductButton(live) {
  return button(".quiet", "Conduct report", () => get(`${live.path}/conduct`, live.token).then(showConduct, notify));
}
