// The result of a match that was played on paper.

import { ask, reasonField } from "../asking.js";
import { button, field, fill, h, input } from "../dom.js";

/** What is odd about a score, if anything. The server takes any, for events that were run by other rules. @param {number[]} games @param {number} bestOf */
function doubt([won, lost, drawn], bestOf) {
  const [score, played] = [`${won}–${lost}–${drawn}`, won + lost + drawn];
  if (!played) return `${score} is a draw in which no game was played.`;
  const fits = played <= bestOf && Math.max(won, lost) <= Math.ceil(bestOf / 2);
  return fits ? "" : `${score} does not fit ${bestOf === 1 ? "a one-game match" : `a best of ${bestOf}`}.`;
}

/** @param {import("./staff.js").Staff} staff @param {PairedTable} paired @param {number} round */
function askResult(staff, { table, names, result }, round) {
  const games = (/** @type {string} */ name, /** @type {string} */ value) => input({ name, value, type: "number", min: 0, max: 9, required: true });
  const send = (/** @type {Record<string, string>} */ { won, lost, drawn, reason }) =>
    staff.rule(`The result of table ${table}`, "results", { round, table, games: [won, lost, drawn].map(Number), reason });
  const about = result ? "This takes the place of the table's present result." : "For a match that was played elsewhere. It ends this table's match here.";
  // The wins begin empty, so that a hasty press enters no draw.
  const boxes = [games("won", ""), games("lost", ""), games("drawn", "0")];
  const fields = [`Games won by ${names[0]}`, `Games won by ${names[1]}`, "Games drawn"].map((label, index) => field(label, boxes[index]));
  const question = h("div", { "aria-live": "polite" });
  // The browser sends no form with a required box unticked, and each new score gets a new box.
  const oninput = () => {
    const odd = boxes.every(({ value }) => value) && doubt(boxes.map(({ value }) => Number(value)), staff.live.state.settings.best_of);
    fill(question, odd && [h("p.note", {}, odd), h("label.choice", {}, input({ type: "checkbox", required: true }), "Enter it all the same")]);
  };
  ask(`Round ${round}, table ${table}`, about, "Enter the result", send, h("div.games-won", { oninput }, fields), question, reasonField());
}

/** @param {import("./staff.js").Staff} staff @param {PairedTable} paired @param {number} round */
export function resultButton(staff, paired, round) {
  if (staff.live.state.status === "published") return null;
  const open = () => staff.asJudge(() => askResult(staff, paired, round));
  return button(".link", "Result", open, { "aria-label": `Enter the result of table ${paired.table}`, "data-key": `result${paired.match}` });
}
