// Shows what each seat tried that did not count, when it was connected, and when the server was down.

import { get } from "../api.js";
import { capital, dialog, grid, h } from "../dom.js";
import { nameOf } from "../table/words.js";

/** @param {string} time */
export function timeOfDay(time) {
  return new Date(time).toLocaleTimeString([], { hour12: false });
}

/** @param {import("../live.js").LiveMatch} live */
export async function showEvidence({ path, token, view, events }) {
  /** @type {{entries: Record<string, any>[], outages: {from: string, to: string}[]}} */
  const { entries, outages } = await get(`${path}/evidence`, token);
  const tried = entries.map(({ time, seat, kind, route, code, decision, choose }) => {
    const what = [route, decision && `for ${decision}`, choose && `choosing ${choose.join(", ") || "nothing"}`];
    return [time, nameOf(view, seat), code ? `Refused (${code}): ${what.filter(Boolean).join(" ")}` : capital(kind)];
  });
  const down = outages.map(({ from, to }) => [from, "The server", `Down until ${timeOfDay(to)}`]);
  const rows = [...tried, ...down]
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([time, who, what]) => [timeOfDay(time), `#${events.findLast((event) => event.time <= time)?.seq ?? 1}`, who, what]);
  const about = "Newest first. This is the server's word only: it is outside the hash chain. A page in a hidden tab counts as disconnected.";
  dialog("Evidence", h("p.hint", {}, about), rows.length ? grid(["Time", "After", "Who", "What"], rows) : h("p", {}, "Nothing is recorded."));
}
