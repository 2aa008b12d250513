// One tournament on a judge's desk: its tables, results for paper matches, and its players.

import { gameCalled } from "../api.js";
import { fill, h } from "../dom.js";
import { callsPanel } from "../floor/floor.js";
import { conductButton } from "../organise/conduct.js";
import { drawLists } from "../organise/panels.js";
import { followSeating } from "../organise/seating.js";
import { Staff } from "../organise/staff.js";
import { main, setTools } from "../shell.js";
import { LiveTournament } from "../tournament/live.js";
import { drawSummary } from "../tournament/summary.js";
import { deskLink } from "./alerts.js";

/** @param {PairedTable} table */
function openLink({ table, match }) {
  return h("a", { href: deskLink(match), "aria-label": `Open table ${table}`, "data-key": `open${match}` }, "Open");
}

/** @param {string} id @param {import("../floor/calls.js").Calls} calls @param {HTMLElement} counter Of the calls. */
export async function judgeTournament(id, calls, counter) {
  const live = await LiveTournament.open(id, calls.token);
  const staff = new Staff(live, "judge");
  setTools(counter, h("a.button.quiet", { href: "/desk" }, "The floor"), conductButton(live));
  main.className = "forms";
  fill(main, drawSummary(live, await gameCalled(live.state.game)), callsPanel(calls, deskLink), drawLists(staff, openLink));
  staff.resume();
  await Promise.all([live.follow(), followSeating(live)]);
}
