// A tournament's public page, for a phone or a projector.

import { Refusal, gameCalled } from "../api.js";
import { fill, h } from "../dom.js";
import { fromLink, linkTo } from "../links.js";
import { main, setPlace, setTools, showAlone } from "../shell.js";
import { drawBracket } from "./bracket.js";
import { LiveTournament } from "./live.js";
import { drawPairings, watchLink } from "./pairings.js";
import { drawRecord } from "./record.js";
import { nameSearch } from "./search.js";
import { drawStandings } from "./standings.js";
import { drawSummary } from "./summary.js";

/** Milliseconds for which a projector shows each screenful. */
const SCREENFUL = 9000;

/** Nobody stands at a projector to scroll it. */
function turnPage() {
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  scrollTo({ top: atEnd ? 0 : scrollY + innerHeight * 0.65 });
}

/** @param {LiveTournament} live @param {(name: string) => boolean} wanted */
function drawEntrants(live, wanted) {
  return live.part(
    "section.panel",
    ({ round, players }) => (round ? [] : players.filter(({ status, name }) => status === "active" && wanted(name)).map(({ name }) => name)),
    (names) => (names.length ? [h("h2", {}, "Players"), h("ul.entrants", {}, names.map((name) => h("li", {}, name)))] : []),
  );
}

/** @param {string} id @param {boolean} projected */
async function open(id, projected) {
  const live = await LiveTournament.open(id);
  const game = await gameCalled(live.state.game);
  const { element: search, wanted } = nameSearch(live);
  const lists = h("div.lists", {}, drawPairings(live, (table) => [watchLink(table)], wanted), drawStandings(live, wanted));
  setPlace(live.state.name);
  setTools(h("a.button.quiet", { href: linkTo("tournament", projected ? { id } : { id, view: "projector" }) }, projected ? "Ordinary view" : "Projector view"));
  document.documentElement.classList.toggle("projector", projected);
  main.className = "forms";
  fill(main, drawSummary(live, game), drawRecord(live), search, drawEntrants(live, wanted), drawBracket(live), lists);
  if (projected) setInterval(turnPage, SCREENFUL);
  await live.follow();
}

try {
  if (fromLink("id")) await open(fromLink("id"), fromLink("view") === "projector");
  else showAlone("This link is not whole", h("p", {}, "Open all of the link that the organiser gave you."));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  showAlone("This link does not open a tournament", h("p", {}, error.message));
}
