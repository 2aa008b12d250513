// The organiser's page.

import { Refusal, get } from "../api.js";
import { fill, h } from "../dom.js";
import { Calls } from "../floor/calls.js";
import { callsPanel, matchesPanel } from "../floor/floor.js";
import { outboxOf } from "../outbox.js";
import { main, setPlace, setTools } from "../shell.js";
import { askForToken, linkTo } from "../links.js";
import { recall } from "../memory.js";
import { staffToken } from "../staff_link.js";
import { drawCards } from "./cards.js";
import { drawGames } from "./games.js";
import { drawJudges } from "./judges.js";
import { drawRounds } from "./rounds.js";
import { drawTournaments } from "./tournaments.js";

const HELP = "Open the link that the server printed as it started, or paste the admin token. Players need only their own link.";

/** Only a match that was played or watched in this browser has a token here. @param {string} match */
function wayBackTo(match) {
  const token = recall("browser", `token:${match}`);
  return token ? linkTo("play", { match, token }) : "";
}

/** @param {string} admin */
async function open(admin) {
  const { games } = await get("/v1/games");
  const calls = await Calls.read(admin);
  const [judges, tournaments, play, cards, matches] = await Promise.all([drawJudges(admin), drawTournaments(admin, games), drawGames(admin, games), drawCards(admin, games), matchesPanel(calls, games, wayBackTo)]);
  main.className = "forms";
  fill(main, play, h("div.staff", {}, tournaments, judges), cards, drawRounds(admin, games), callsPanel(calls), matches);
  outboxOf(admin).resume();
  await calls.follow();
}

setPlace("Organiser");
setTools(h("a.button.quiet", { href: "/try" }, "Try a card"), h("a.button.quiet", { href: "/reference" }, "API reference"));
const admin = await staffToken("admin");
try {
  if (admin) await open(admin);
  else askForToken("For the organiser", HELP, "admin");
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  askForToken("That is not the admin token", HELP, "admin");
}
