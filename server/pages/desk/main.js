// The judge's desk: the floor, one tournament, or one match.

import { Refusal, get } from "../api.js";
import { fill, h } from "../dom.js";
import { Floor } from "../floor.js";
import { main, setPlace, showAlone } from "../shell.js";
import { askForToken, fromLink, linkTo, takeToken } from "../links.js";
import { listTournaments } from "../organise/list.js";
import { judgeMatch } from "./match.js";
import { judgeTournament } from "./tournament.js";

const HELP = "Paste the link that the organiser gave you as a judge.";

/** @param {string} token */
async function showFloor(token) {
  const { games } = await get("/v1/games");
  const count = (/** @type {number} */ calls) => setPlace("Judge's desk", calls ? `${calls} calling` : "");
  const floor = new Floor(token, games, (match) => linkTo("desk", { match }), count);
  await floor.refresh();
  const [calls, matches] = floor.panels;
  if (fromLink("tournament")) return Promise.all([judgeTournament(fromLink("tournament"), token, calls), floor.follow()]);
  const tournaments = await listTournaments(token, games, (tournament) => linkTo("desk", { tournament }));
  main.className = "forms";
  fill(main, calls, tournaments.length > 0 && h("section.panel", {}, h("h2", {}, "Tournaments"), tournaments), matches);
  return floor.follow();
}

setPlace("Judge's desk");
const token = takeToken("token", "judge");
const match = fromLink("match");
try {
  if (token) await (match ? judgeMatch({ match, token }) : showFloor(token));
  else askForToken("For judges", HELP, "token", "judge");
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.problem.status === 404) showAlone(error.message, h("a", { href: "/desk" }, "Back to the floor"));
  else askForToken("This link does not open the desk", `${error.message} ${HELP}`, "token", "judge");
}
