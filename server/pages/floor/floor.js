// The floor's two panels: the open calls, and the matches, newest first.

import { button, capital, field, form, h, input, patch, select } from "../dom.js";
import { notify } from "../shell.js";
import { outcome } from "../table/words.js";
import { drawCalls, readFloor } from "./calls.js";
import { drawScore, placeOf } from "./naming.js";

const STATUSES = [["", "Any"], ...["waiting", "playing", "paused", "finished"].map((each) => [each, capital(each)])];

/** @param {import("./calls.js").Calls} calls @param {(id: string) => string} [linkOf] Where a match opens. */
export function callsPanel(calls, linkOf) {
  const list = h("div");
  calls.watch(() => patch(list, drawCalls(calls.open, linkOf)));
  return h("section.panel.calls", {}, h("h2", {}, "Open calls"), list);
}

/** @param {import("./calls.js").Calls} calls @param {Game[]} games @param {(id: string) => string} [linkOf] Empty if a match opens nowhere. */
export async function matchesPanel(calls, games, linkOf) {
  const list = h("div");
  const more = button("", "Show more", () => (pages++, refresh().catch(notify)));
  let [filter, pages, asked] = [{}, 1, 0];

  /** @param {FloorRow} match */
  function drawMatch(match) {
    const href = linkOf?.(match.id);
    const place = href ? h("a.one-line", { href, "data-key": `open${match.id}` }, placeOf(match)) : h("span.one-line", {}, placeOf(match));
    const status = h("span.status", {}, match.calls.length > 0 && h("span.badge", {}, "Call"), " ", capital(match.status));
    const about = [games.find(({ id }) => id === match.game)?.title, outcome(match)].filter(Boolean).join(" · ");
    return h("li", { "data-key": match.id }, place, drawScore(match), h("span.hint", {}, about), status);
  }

  async function refresh() {
    const mine = ++asked;
    const listed = await readFloor(calls.token, filter, pages);
    if (mine !== asked) return;
    patch(list, listed.rows.length ? h("ol.matches", {}, listed.rows.map(drawMatch)) : h("p.hint", {}, "No matches."));
    more.hidden = !listed.more;
  }

  /** @param {Record<string, string>} fields */
  function narrow(fields) {
    [filter, pages] = [Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim())), 1];
    return refresh();
  }

  const filters = h(
    "div.inline",
    {},
    h("h2", {}, "Matches"),
    field("Of event", input({ name: "event", maxlength: 64 })),
    field("In round", input({ name: "round", type: "number", min: 1, max: 1000 })),
    field("Status", select("status", STATUSES)),
    h("button", {}, "Show"),
  );
  await calls.watch(refresh);
  return h("section.panel", {}, form(narrow, filters), list, more);
}
