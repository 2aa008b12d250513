// The result of a match that was played on paper.

import { ask, reasonField } from "../asking.js";
import { button, field, h, input } from "../dom.js";

/** @param {import("./staff.js").Staff} staff @param {PairedTable} paired @param {number} round */
function askResult(staff, { table, names, result }, round) {
  const games = (/** @type {string} */ name, /** @type {string} */ value) => input({ name, value, type: "number", min: 0, max: 9, required: true });
  const send = (/** @type {Record<string, string>} */ { won, lost, drawn, reason }) =>
    staff.rule(`The result of table ${table}`, "results", { round, table, games: [won, lost, drawn].map(Number), reason });
  const about = result ? "This takes the place of the table's present result." : "For a match that was played elsewhere. It ends this table's match here.";
  // The wins begin empty, so that a hasty press enters no draw.
  const fields = [field(`Games won by ${names[0]}`, games("won", "")), field(`Games won by ${names[1]}`, games("lost", "")), field("Games drawn", games("drawn", "0"))];
  ask(`Round ${round}, table ${table}`, about, "Enter the result", send, h("div.games-won", {}, fields), reasonField());
}

/** @param {import("./staff.js").Staff} staff @param {PairedTable} paired @param {number} round */
export function resultButton(staff, paired, round) {
  if (staff.live.state.status === "published") return null;
  const open = () => staff.asJudge(() => askResult(staff, paired, round));
  return button(".link", "Result", open, { "aria-label": `Enter the result of table ${paired.table}`, "data-key": `result${paired.match}` });
}
