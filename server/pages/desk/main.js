// The judge's desk: the floor, one tournament, or one match.

import { Refusal, get } from "../api.js";
import { fill, h } from "../dom.js";
import { Calls } from "../floor/calls.js";
import { callsPanel, matchesPanel } from "../floor/floor.js";
import { askForToken, fromLink, linkTo } from "../links.js";
import { listTournaments } from "../organise/list.js";
import { outboxOf } from "../outbox.js";
import { main, setPlace, setTools, showAlone } from "../shell.js";
import { staffToken } from "../staff_link.js";
import { alertOfCalls, deskLink } from "./alerts.js";
import { judgeMatch } from "./match.js";
import { showNewLink } from "./ruling_form.js";
import { judgeTournament } from "./tournament.js";

const HELP = "Paste the link that the organiser gave you as a judge.";

/** @param {Calls} calls @param {HTMLElement} counter */
async function showFloor(calls, counter) {
  const { games } = await get("/v1/games");
  const [matches, tournaments] = await Promise.all([
    matchesPanel(calls, games, deskLink),
    listTournaments(calls.token, games, (tournament) => linkTo("desk", { tournament })),
  ]);
  setTools(counter);
  main.className = "forms";
  fill(main, callsPanel(calls, deskLink), tournaments.length > 0 && h("section.panel", {}, h("h2", {}, "Tournaments"), tournaments), matches);
  outboxOf(calls.token).resume();
}

/** @param {string} token */
async function open(token) {
  const [match, tournament] = [fromLink("match"), fromLink("tournament")];
  const calls = await Calls.read(token);
  const counter = alertOfCalls(calls, match);
  // A ruling may arrive after the judge has gone on to another page.
  outboxOf(token).takers.ruling = showNewLink;
  const page = match ? judgeMatch({ match, token }, counter) : tournament ? judgeTournament(tournament, calls, counter) : showFloor(calls, counter);
  await Promise.all([page, match || tournament ? calls.poll() : calls.follow()]);
}

setPlace("Judge's desk");
const token = await staffToken("judge");
try {
  if (token) await open(token);
  else askForToken("For judges", HELP, "token", "judge");
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.problem.status === 404) showAlone(error.message, h("a", { href: "/desk" }, "Back to the floor"));
  else askForToken("This link does not open the desk", `${error.message} ${HELP}`, "token", "judge");
}
