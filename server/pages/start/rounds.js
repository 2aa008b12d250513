// An event's rounds: pairings in, and seat links and results out.

import { get, getFile, post } from "../api.js";
import { button, field, fill, form, grid, h, input, select } from "../dom.js";
import { inBase64, save } from "../files.js";
import { linkTo } from "../links.js";
import { Outbox } from "../outbox.js";
import { notify } from "../shell.js";
import { SEATS } from "../table/words.js";
import { terms, termsFields } from "./games.js";

/** @typedef {{table: number, id: string, players: Record<Seat, string>, tokens: Record<string, string>}} Paired */
/** @typedef {{event: string, round: number, tables: Paired[], byes: string[]}} Round */

/** As `judgecall round` writes them. */
const COLUMNS = ["event", "round", "table", "seat", "player", "opponent", "match", "link"];

/** @param {string} admin @param {Game[]} games */
export function drawRounds(admin, games) {
  /** @type {{file: string} | undefined} Read when it is chosen: a browser will not read a file that has changed since. */
  let chosen;
  const chosenName = h("p.hint", { role: "status" });
  const picker = input({ type: "file", accept: ".csv,.tsv,.txt", onchange: () => choose(picker.files?.[0]).catch(notify) });
  const typed = h("textarea", { name: "pairings", rows: 4, placeholder: "Table,Player 1,Player 2\n1,Ana,Ben\n,Cy,BYE", oninput: () => choose(undefined) });
  const paired = h("div.paired", { role: "status" });
  const outbox = new Outbox("rounds", admin);
  outbox.takers.show = (round) => {
    // So that the next round cannot be made from this one's file.
    choose(undefined);
    fill(paired, drawRound(round));
  };
  outbox.resume();

  /** @param {File | undefined} file */
  async function choose(file) {
    chosen = undefined;
    fill(chosenName);
    picker.value = "";
    if (!file) return;
    chosen = { file: await inBase64(file) };
    fill(chosenName, `${file.name} will be used. If you edit it, choose it again.`);
  }

  /** @param {Record<string, string>} fields @param {string} pressed */
  async function send(fields, pressed) {
    const { event, round, game, pairings } = fields;
    if (pressed === "results" || pressed === "penalties") {
      return save(`${event} ${pressed}.csv`, await getFile(`/v1/${pressed}?${new URLSearchParams({ event })}`, admin, "text/csv"));
    }
    if (pressed === "links") return fill(paired, drawRound(await get(`/v1/rounds?${new URLSearchParams({ event, round })}`, admin)));
    const body = { event, round: Number(round), game, ...terms(fields), ...(chosen ?? { pairings }) };
    if (pressed === "pair") return outbox.send({ words: `Creating round ${round}`, path: "/v1/rounds", body, then: "show" });
    fill(paired);
    return fill(paired, drawPreview(await post("/v1/rounds/preview", admin, body)));
  }

  const which = h(
    "div.inline",
    {},
    field("Event", input({ name: "event", required: true, maxlength: 64 })),
    field("Round", input({ name: "round", type: "number", value: 1, min: 1, max: 1000, required: true })),
    field("Game", select("game", games.map(({ id, title }) => [id, title]))),
    termsFields(),
  );
  const buttons = h(
    "div.inline",
    {},
    // First, so that Enter creates nothing.
    h("button.primary", { value: "preview" }, "Preview"),
    h("button", { value: "pair" }, "Create the round"),
    h("button", { value: "links" }, "Its seat links"),
    h("button", { value: "results" }, "Download results"),
    h("button", { value: "penalties" }, "Download penalties"),
  );
  const pairings = [field("Pairings, as CSV or pasted from a spreadsheet", typed), field("Or a file of them", picker), chosenName];
  return h("section.panel", {}, h("h2", {}, "Run an event from your own pairings"), form(send, which, pairings, buttons), paired);
}

/** @param {Round} round */
function drawPreview({ event, round, tables, byes }) {
  return [
    h("h3", {}, `A preview of ${event}, round ${round}. Nothing is created yet.`),
    grid(["Table", "Player 1", "Player 2"], tables.map(({ table, players }) => [table, players.p1, players.p2])),
    byes.length > 0 && h("p", {}, `To get a bye: ${byes.join(", ")}`),
  ];
}

/** @param {Round} round */
function drawRound({ event, round, tables, byes }) {
  const link = (/** @type {Paired} */ { id, tokens }, /** @type {string} */ role) => linkTo("play", { match: id, token: tokens[role] });
  const seats = tables.flatMap((each) => {
    const { p1, p2 } = each.players;
    const roles = [["p1", p1, p2], ["p2", p2, p1], ["spectator", "", ""]];
    return roles.map((role) => [event, round, each.table, ...role, each.id, link(each, role[0])]);
  });
  const saveLinks = () => save(`${event} round ${round} links.csv`, csv([COLUMNS, ...seats]));
  const anchor = (/** @type {string} */ words, /** @type {string} */ href) => h("a", { href, target: "_blank", rel: "noopener" }, words);
  const rows = tables.map((each) => [each.table, ...SEATS.map((seat) => anchor(each.players[seat], link(each, seat))), anchor("Watch", link(each, "spectator"))]);
  return [
    h("div.inline", {}, h("h3", {}, `${event}, round ${round}`), button("", "Download seat links", saveLinks)),
    h("p.hint", {}, "Whoever has a player's link can play their seat and see their cards. Give each only their own."),
    grid(["Table", "Player 1", "Player 2", "Spectators"], rows),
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
