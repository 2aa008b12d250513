// The open calls of every match, live, with the longest waiting first.

import { get, listen, pause, serverSkew } from "../api.js";
import { h } from "../dom.js";
import { stopwatch } from "../table/clock.js";
import { drawCaller, drawScore, placeOf } from "./naming.js";

/** @typedef {{key: string, match: FloorRow, call: JudgeCall}} OpenCall */

const PAGE = 100;
/** Milliseconds between readings, for a page that polls. */
const EVERY = 2000;

/** @param {string} token @param {Record<string, string>} filter @param {number} pages */
export async function readFloor(token, filter, pages) {
  /** @type {FloorRow[]} */
  const rows = [];
  let [after, version] = ["", 0];
  do {
    const page = await get(`/v1/matches?${new URLSearchParams({ ...filter, after, limit: String(PAGE) })}`, token);
    rows.push(...page.matches);
    [after, version] = [page.next, version || page.version];
  } while (after && --pages);
  return { rows, version, more: Boolean(after) };
}

export class Calls {
  /** @type {OpenCall[]} */
  open = [];
  /** @type {(() => unknown)[]} */
  #watchers = [];
  #version = 0;

  /** @param {string} token */
  constructor(token) {
    this.token = token;
  }

  /** @param {string} token */
  static async read(token) {
    const calls = new Calls(token);
    await calls.#refresh();
    return calls;
  }

  /** @param {() => unknown} changed It is called at once, and after any change on the floor. */
  watch(changed) {
    this.#watchers.push(changed);
    return changed();
  }

  /** For as long as the token works. */
  async follow() {
    for (;;) {
      await listen(`/v1/matches?since=${this.#version}`, this.token, () => this.#refresh());
      await this.#refresh();
    }
  }

  /** For a page that has a stream of its own. A second would take one more of a browser's six connections. */
  async poll() {
    for (;;) {
      await pause(EVERY);
      await this.#refresh();
    }
  }

  async #refresh() {
    const { rows, version } = await readFloor(this.token, { call: "true" }, Infinity);
    this.#version = version;
    this.open = rows.flatMap((match) => match.calls.map((call) => ({ key: `${match.id}.${call.seq}`, match, call })));
    this.open.sort((a, b) => a.call.time.localeCompare(b.call.time));
    await Promise.all(this.#watchers.map((changed) => changed()));
  }
}

/** @param {OpenCall[]} open @param {(id: string) => string} [linkOf] Where a match opens. */
export function drawCalls(open, linkOf) {
  if (!open.length) return h("p.hint", {}, "Nobody is waiting for a judge.");
  const items = open.map(({ key, match, call }) => {
    const place = linkOf ? h("a.one-line", { href: linkOf(match.id), "data-key": key }, placeOf(match)) : h("span.one-line", {}, placeOf(match));
    const said = [drawCaller(match, call), call.message && h("p", {}, call.message)];
    return h("li", { "data-key": `call${key}` }, stopwatch(Date.parse(call.time) - serverSkew()), h("div", {}, place, drawScore(match), said));
  });
  return h("ol", {}, items);
}
