// Shows what each seat tried that did not count, when it was connected, and when the server was down.

import { get } from "../api.js";
import { capital, dialog, h } from "../dom.js";
import { nameOf } from "../table/words.js";

/** By route. @type {Record<string, string>} */
const REQUESTS = { actions: "A move", join: "Joining", concede: "A concession", draw: "A draw", calls: "A call", "calls/withdraw": "Withdrawing a call" };

/** @param {string} time */
export function timeOfDay(time) {
  return new Date(time).toLocaleTimeString([], { hour12: false });
}

/** @param {import("../live.js").LiveMatch} live @param {Record<string, any>} entry */
function refused({ view, events }, { route, code, decision, choose }) {
  const asking = events.find((event) => event.decision?.id === decision && decision);
  const labels = choose?.map((/** @type {string} */ id) => asking?.decision?.options?.find((option) => option.id === id)?.label ?? "what was not on offer");
  const parts = [
    `${REQUESTS[route] ?? capital(route)} was refused: ${code.replaceAll("_", " ")}.`,
    decision && (asking?.decision ? `It was for “${asking.decision.prompt}”, asked at #${asking.seq}.` : "It was for no decision of this match."),
    labels && `It chose: ${labels.join("; ") || "nothing"}.`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {import("../live.js").LiveMatch} live */
export async function showEvidence(live) {
  const { path, token, view, events } = live;
  /** @type {{entries: Record<string, any>[], outages: {from: string, to: string}[]}} */
  const { entries, outages } = await get(`${path}/evidence`, token);
  const tried = entries.map((entry) => [entry.time, nameOf(view, entry.seat), entry.code ? refused(live, entry) : capital(entry.kind)]);
  const down = outages.map(({ from, to }) => [from, "The server", `Down until ${timeOfDay(to)}`]);
  const items = [...tried, ...down]
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([time, who, what]) => {
      const after = events.findLast((event) => event.time <= time)?.seq ?? 1;
      return h("li", {}, h("span.hint", {}, `${timeOfDay(time)}, after #${after} `), h("b", {}, who), `: ${what}`);
    });
  const about = "Newest first. This is the server's word only: it is outside the hash chain. A page in a hidden tab counts as disconnected.";
  dialog("Evidence", h("p.hint", {}, about), items.length ? h("ul.facts", { tabindex: 0 }, items) : h("p", {}, "Nothing is recorded."));
}
