// The lists that the organiser and the judges both work from.

import { h } from "../dom.js";
import { drawBracket } from "../tournament/bracket.js";
import { drawPairings } from "../tournament/pairings.js";
import { nameSearch } from "../tournament/search.js";
import { drawStandings } from "../tournament/standings.js";
import { drawPlayers } from "./players.js";
import { resultButton } from "./results.js";

/** @param {import("./staff.js").Staff} staff @param {(table: PairedTable) => HTMLElement} linkOf @param {...HTMLElement} more */
export function drawLists(staff, linkOf, ...more) {
  const { live } = staff;
  const { element: search, wanted } = nameSearch(live);
  const pairings = drawPairings(live, (table, round) => [linkOf(table), resultButton(staff, table, round)], wanted);
  return [search, drawBracket(live), h("div.lists", {}, pairings, drawStandings(live, wanted), drawPlayers(staff, wanted), more)];
}
