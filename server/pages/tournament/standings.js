// The standings, with their tiebreaks.

import { get, getFile } from "../api.js";
import { button, grid, h } from "../dom.js";
import { save } from "../files.js";
import { notify } from "../shell.js";
import { showDeckList } from "./deck_list.js";

const TIEBREAKS = "Ties are broken by the opponents' matches won (OMW), one's own games won (GW), then the opponents' games won (OGW).";

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/** @param {import("./live.js").LiveTournament} live @param {(name: string) => boolean} wanted */
export function drawStandings(live, wanted) {
  const saveCsv = () => getFile(`${live.path}/standings`, "", "text/csv").then((file) => save(`${live.state.name} standings.csv`, file), notify);

  /** @param {Standing} standing @param {boolean} published */
  function drawName({ player, name, status }, published) {
    const showDeck = () => get(`${live.path}/players/${player}/deck`).then(showDeckList, notify);
    const named = published ? button(".link", name, showDeck, { title: "See the deck list" }) : h("bdi", {}, name);
    return [named, status !== "active" && h("small", {}, ` ${status}`)];
  }

  return live.part(
    "section.panel.standings",
    ({ standings, round, status }) => ({ rows: standings.filter(({ name }) => wanted(name)), begun: Boolean(round), published: status === "published" }),
    ({ rows, begun, published }) => {
      if (!begun) return [];
      const cells = rows.map((row) => [
        row.rank,
        drawName(row, published),
        h("b", {}, row.points),
        `${row.wins}–${row.losses}–${row.draws}`,
        ...[row.omw, row.gw, row.ogw].map(percent),
      ]);
      return [
        h("div.heading", {}, h("h2", {}, "Standings"), button(".quiet", "Download as CSV", saveCsv, { "data-key": "csv" })),
        grid(["#", "Player", "Pts", "W–L–D", "OMW", "GW", "OGW"], cells),
        h("p.hint", {}, published && "Pick a name to see the deck list. ", TIEBREAKS),
      ];
    },
  );
}
