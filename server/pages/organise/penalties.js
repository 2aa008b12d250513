// A player's penalties in a tournament.

import { get } from "../api.js";
import { capital, fill, h } from "../dom.js";
import { SEATS, nameOf } from "../table/words.js";
import { tournamentPath } from "../tournament/live.js";

/** @param {PastPenalty[]} penalties */
export function drawPenalties(penalties) {
  if (!penalties.length) return h("p.hint", {}, "No penalties in this tournament.");
  const lines = penalties.map(({ round, kind, judge, reason }) => h("li", {}, h("b", {}, `${capital(kind)} in round ${round}`), `, by ${judge}: ${reason}`));
  return h("ul.facts", {}, lines);
}

/** Both players' records, for a judge who is about to rule on their match. @param {View} view @param {string} token */
export function drawRecords(view, token) {
  const { tournament, player_ids: ids } = view.event ?? {};
  if (!tournament || !ids) return null;
  const records = SEATS.map((seat) => {
    const record = h("div", {}, h("p.hint", {}, "Looking up penalties…"));
    get(`${tournamentPath(tournament)}/players/${ids[seat]}/penalties`, token).then(
      ({ penalties }) => fill(record, drawPenalties(penalties)),
      (error) => fill(record, h("p.fault", {}, error.message)),
    );
    return [h("h3", {}, nameOf(view, seat)), record];
  });
  return h("div.preview", { tabindex: 0, role: "group", "aria-label": "Penalties so far" }, ...records);
}
