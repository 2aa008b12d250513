// A round's seat links. They are fetched whenever they are handed out, since a judge may have replaced one.

import { get } from "../api.js";
import { button, dialog, grid, h } from "../dom.js";
import { save } from "../files.js";
import { handOut, linkTo } from "../links.js";
import { notify } from "../shell.js";
import { SEATS } from "../table/words.js";

/** @typedef {import("./pairings.js").Round} Round */

/** As `judgecall round` writes them. */
const COLUMNS = ["event", "round", "table", "seat", "player", "opponent", "match", "link"];

/** @param {string} admin @param {string} event @param {string | number} round @returns {Promise<Round>} */
export function findRound(admin, event, round) {
  return get(`/v1/rounds?${new URLSearchParams({ event, round: String(round) })}`, admin);
}

/** @param {import("./pairings.js").Paired} table @param {string} role */
function linkOf({ id, tokens }, role) {
  return linkTo("play", { match: id, token: tokens[role] });
}

/** @param {Round} round */
function saveLinks({ event, round, tables }) {
  const seats = tables.flatMap((each) => {
    const { p1, p2 } = each.players;
    const roles = [["p1", p1, p2], ["p2", p2, p1], ["spectator", "", ""]];
    return roles.map((role) => [event, round, each.table, ...role, each.id, linkOf(each, role[0])]);
  });
  save(`${event} round ${round} links.csv`, csv([COLUMNS, ...seats]));
}

/** @param {Round} round @param {number} number */
function showLinks({ tables }, number) {
  const table = tables.findLast((each) => each.table === number);
  if (!table) throw new Error(`The round has been paired again, and has no table ${number}.`);
  dialog(`Table ${number}`, SEATS.map((seat) => handOut(table.players[seat], linkOf(table, seat))), handOut("Spectators", linkOf(table, "spectator")));
}

/** @param {string} admin @param {Round} round */
export function drawSeatLinks(admin, { event, round, tables, byes }) {
  const afresh = (/** @type {(round: Round) => void} */ use) => () => findRound(admin, event, round).then(use).catch(notify);
  const rows = tables.map(({ table, players }) => {
    const links = button(".link", "Links", afresh((now) => showLinks(now, table)), { "aria-label": `Links for table ${table}` });
    return [table, players.p1, players.p2, links];
  });
  return [
    h("div.inline", {}, h("h3", {}, `${event}, round ${round}`), button("", "Download seat links", afresh(saveLinks))),
    h("p.hint", {}, "Whoever has a player's link can play their seat and see their cards. Give each only their own."),
    grid(["Table", "Player 1", "Player 2", "Seats"], rows),
    byes.length > 0 && h("p", {}, `Byes: ${byes.join(", ")}`),
  ];
}

/** No name becomes a formula, in a spreadsheet that splits at semicolons either. @param {(string | number)[][]} rows */
function csv(rows) {
  const cell = (/** @type {string | number} */ value) => {
    const text = String(value).replace(/\p{Cc}/gu, " ").replace(/(^|;)(?=[\s"\u200b]*[-=+@＝＋－＠])/g, "$1'");
    return `"${text.replaceAll('"', '""')}"`;
  };
  return new Blob(["\ufeff", ...rows.map((row) => `${row.map(cell).join(",")}\r\n`)], { type: "text/csv" });
}
