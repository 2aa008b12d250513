// The organiser's page.

import { Refusal, get } from "../api.js";
import { fill, h } from "../dom.js";
import { Floor } from "../floor.js";
import { main, setPlace, setTools } from "../shell.js";
import { askForToken, takeToken } from "../links.js";
import { drawGames } from "./games.js";
import { drawJudges } from "./judges.js";
import { drawRounds } from "./rounds.js";
import { drawTournaments } from "./tournaments.js";

const HELP = "Open the link that the server printed as it started, or paste the admin token. Players need only their own link.";

/** @param {string} admin */
async function open(admin) {
  const { games } = await get("/v1/games");
  const floor = new Floor(admin, games);
  const [judges, tournaments, play] = await Promise.all([drawJudges(admin), drawTournaments(admin, games), drawGames(admin, games), floor.refresh()]);
  main.className = "forms";
  fill(main, h("div.staff", {}, tournaments, judges), play, drawRounds(admin, games), floor.panels);
  await floor.follow();
}

setPlace("Organiser");
setTools(h("a.button.quiet", { href: "/reference" }, "API reference"));
const admin = takeToken("admin");
try {
  if (admin) await open(admin);
  else askForToken("For the organiser", HELP, "admin");
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  askForToken("That is not the admin token", HELP, "admin");
}
