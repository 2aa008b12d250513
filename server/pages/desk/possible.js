// Keeps up with which rulings the server says that a match would take.

import { get } from "../api.js";

/**
 * @typedef {object} Possible
 * @property {number} version
 * @property {string[]} kinds
 * @property {boolean} looked
 * @property {number[]} undoable
 * @property {Record<string, string[] | null>} zones
 * @property {string[]} counters
 */

export class PossibleRulings {
  /** @type {Possible} */
  now = { version: 0, kinds: [], looked: false, undoable: [], zones: {}, counters: [] };
  #situation = "";

  /** @param {import("../live.js").LiveMatch} live */
  constructor(live) {
    this.live = live;
  }

  /** Asks again if the answer may differ, which after an ordinary move it seldom does. True if there is a new one. */
  async refresh() {
    const { view, events, path, token } = this.live;
    const last = events.findLast(({ kind }) => kind !== "acted")?.seq;
    // The first move after a ruling may be what keeps it from being undone.
    const situation = JSON.stringify([last, last === events.length, view.status, view.game_number, view.score, view.table.zones.length]);
    if (this.#situation === (this.#situation = situation)) return false;
    /** @type {Possible} */
    const answer = await get(`${path}/possible-rulings`, token);
    if (answer.version >= this.now.version) this.now = answer;
    return true;
  }

  /** Whether the view may hold hidden cards: a look that the last answer knew nothing of may be this judge's own. */
  get showsSecrets() {
    const { view, events } = this.live;
    return !view.disclosed && (this.now.looked || events.slice(this.now.version).some(({ ruling }) => ruling === "look"));
  }
}
