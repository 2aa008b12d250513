// The floor, live: the open calls, oldest first, and the matches, newest first.

import { get, listen, serverSkew } from "./api.js";
import { button, capital, field, fill, form, grid, h, input, select } from "./dom.js";
import { stopwatch } from "./table/clock.js";
import { nameOf, outcome } from "./table/words.js";

const PAGE = 100;
const STATUSES = [["", "Any"], ...["waiting", "playing", "paused", "finished"].map((each) => [each, capital(each)])];

/** @param {FloorRow} row */
function placeOf({ event, id }) {
  const parts = [event?.table && `Table ${event.table}`, event?.round && `round ${event.round}`, event?.name];
  return parts.filter(Boolean).join(", ") || `Match ${id.slice(0, 6)}`;
}

export class Floor {
  #calls = h("div", { "aria-live": "polite" });
  #matches = h("div");
  /** @type {Record<string, string>} */
  #filter = {};
  #pages = 1;
  #version = 0;
  #asked = 0;

  /**
   * @param {string} token @param {Game[]} games @param {(id: string) => string} [linkOf] Where a match opens.
   * @param {(calls: number) => void} [counted]
   */
  constructor(token, games, linkOf, counted) {
    this.token = token;
    this.titles = new Map(games.map(({ id, title }) => [id, title]));
    this.linkOf = linkOf;
    this.counted = counted;
    const narrow = (/** @type {Record<string, string>} */ fields) => {
      this.#filter = Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim()));
      this.#pages = 1;
      return this.refresh();
    };
    const filters = h(
      "div.inline",
      {},
      h("h2", {}, "Matches"),
      field("Of event", input({ name: "event", maxlength: 64 })),
      field("In round", input({ name: "round", type: "number", min: 1, max: 1000 })),
      field("Status", select("status", STATUSES)),
      h("button", {}, "Show"),
    );
    this.panels = [
      h("section.panel.calls", {}, h("h2", {}, "Open calls"), this.#calls),
      h("section.panel", {}, form(narrow, filters), this.#matches),
    ];
  }

  /** For as long as the token works. */
  async follow() {
    for (;;) {
      await listen(`/v1/matches?since=${this.#version}`, this.token, () => this.refresh());
      await this.refresh();
    }
  }

  async refresh() {
    const asked = ++this.#asked;
    const called = await this.#read({ call: "true" }, Infinity);
    const listed = await this.#read(this.#filter, this.#pages);
    if (asked !== this.#asked) return;
    this.#version = called.version;
    const calls = called.rows.flatMap((row) => row.calls.map((call) => ({ row, call })));
    calls.sort((a, b) => a.call.time.localeCompare(b.call.time));
    const waiting = calls.map(({ row, call }) =>
      h(
        "li",
        {},
        stopwatch(Date.parse(call.time) - serverSkew()),
        h("div", {}, this.#name(row, "call"), h("p", {}, h("b", {}, call.by === "server" ? "The server" : nameOf(row, call.by)), call.message ? `: ${call.message}` : " has called.")),
      ),
    );
    fill(this.#calls, calls.length ? h("ol", {}, waiting) : h("p.hint", {}, "Nobody is waiting for a judge."));
    const cells = listed.rows.map((row) => [
      this.#name(row, "row"),
      `${nameOf(row, "p1")} v ${nameOf(row, "p2")}`,
      this.titles.get(row.game),
      [row.calls.length > 0 && h("span.badge", {}, "Call"), " ", outcome(row) || capital(row.status)],
    ]);
    const more = listed.more && button("", "Show more", () => (this.#pages++, this.refresh()), { "data-key": "more" });
    fill(this.#matches, cells.length ? grid(["Match", "Players", "Game", "Status"], cells) : h("p.hint", {}, "No matches."), more);
    this.counted?.(calls.length);
  }

  /** @param {FloorRow} row @param {string} list */
  #name(row, list) {
    return this.linkOf ? h("a", { href: this.linkOf(row.id), "data-key": list + row.id }, placeOf(row)) : placeOf(row);
  }

  /** @param {Record<string, string>} filter @param {number} pages */
  async #read(filter, pages) {
    /** @type {FloorRow[]} */
    const rows = [];
    let [after, version] = ["", 0];
    do {
      const page = await get(`/v1/matches?${new URLSearchParams({ ...filter, after, limit: String(PAGE) })}`, this.token);
      rows.push(...page.matches);
      [after, version] = [page.next, version || page.version];
    } while (after && --pages);
    return { rows, version, more: Boolean(after) };
  }
}
