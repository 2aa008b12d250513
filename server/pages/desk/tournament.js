// One tournament on a judge's desk: its tables, results for paper matches, and its players.

import { gameCalled } from "../api.js";
import { fill, h } from "../dom.js";
import { linkTo } from "../links.js";
import { conductButton } from "../organise/conduct.js";
import { drawLists } from "../organise/panels.js";
import { followSeating } from "../organise/seating.js";
import { Staff } from "../organise/staff.js";
import { main, setTools } from "../shell.js";
import { LiveTournament } from "../tournament/live.js";
import { drawSummary } from "../tournament/summary.js";

/** @param {PairedTable} table */
function deskLink({ table, match }) {
  return h("a", { href: linkTo("desk", { match }), "aria-label": `Open table ${table}`, "data-key": `open${match}` }, "Open");
}

/** @param {string} id @param {string} token @param {HTMLElement} calls The floor's open calls, which stay in sight. */
export async function judgeTournament(id, token, calls) {
  const live = await LiveTournament.open(id, token);
  const staff = new Staff(live, "judge");
  setTools(h("a.button.quiet", { href: "/desk" }, "The floor"), conductButton(live));
  main.className = "forms";
  fill(main, drawSummary(live, await gameCalled(live.state.game)), calls, drawLists(staff, deskLink));
  await staff.resume();
  await Promise.all([live.follow(), followSeating(live)]);
}
