// The floor, live: the open calls, oldest first, and the matches, newest first.

import { get, listen, serverSkew } from "./api.js";
import { button, capital, field, fill, form, grid, h, input, select } from "./dom.js";
import { stopwatch } from "./table/clock.js";
import { nameOf, outcome } from "./table/words.js";

const PAGE = 100;
const STATUSES = [["", "Any"], ...["waiting", "playing", "paused", "finished"].map((each) => [each, capital(each)])];

/** @param {Line} line */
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
    const calls = called.lines.flatMap((line) => line.calls.map((call) => ({ line, call })));
    calls.sort((a, b) => a.call.time.localeCompare(b.call.time));
    const waiting = calls.map(({ line, call }) =>
      h(
        "li",
        {},
        stopwatch(Date.parse(call.time) - serverSkew()),
        h("div", {}, this.#name(line, "call"), h("p", {}, h("b", {}, call.by === "server" ? "The server" : nameOf(line, call.by)), call.message ? `: ${call.message}` : " has called.")),
      ),
    );
    fill(this.#calls, calls.length ? h("ol", {}, waiting) : h("p.hint", {}, "Nobody is waiting for a judge."));
    const rows = listed.lines.map((line) => [
      this.#name(line, "line"),
      `${nameOf(line, "p1")} v ${nameOf(line, "p2")}`,
      this.titles.get(line.game),
      [line.calls.length > 0 && h("span.badge", {}, "Call"), " ", outcome(line) || capital(line.status)],
    ]);
    const more = listed.more && button("", "Show more", () => (this.#pages++, this.refresh()), { "data-key": "more" });
    fill(this.#matches, rows.length ? grid(["Match", "Players", "Game", "Status"], rows) : h("p.hint", {}, "No matches."), more);
    this.counted?.(calls.length);
  }

  /** @param {Line} line @param {string} list */
  #name(line, list) {
    return this.linkOf ? h("a", { href: this.linkOf(line.id), "data-key": list + line.id }, placeOf(line)) : placeOf(line);
  }

  /** @param {Record<string, string>} filter @param {number} pages */
  async #read(filter, pages) {
    /** @type {Line[]} */
    const lines = [];
    let [after, version] = ["", 0];
    do {
      const page = await get(`/v1/matches?${new URLSearchParams({ ...filter, after, limit: String(PAGE) })}`, this.token);
      lines.push(...page.matches);
      [after, version] = [page.next, version || page.version];
    } while (after && --pages);
    return { lines, version, more: Boolean(after) };
  }
}
