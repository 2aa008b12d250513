// Keeps up with one tournament, and redraws only the parts of a page that have changed.

import { get, listen } from "../api.js";
import { fill, h } from "../dom.js";

/** @param {string} id */
export function tournamentPath(id) {
  return `/v1/tournaments/${encodeURIComponent(id)}`;
}

export class LiveTournament {
  /** @type {(() => void)[]} */
  #watchers = [];
  /** By match, whether each of its players has yet to sit down. Only the staff's pages know. @type {Record<string, boolean[]>} */
  unseated = {};

  /** @param {Tournament} state @param {string} token @param {string} query */
  constructor(state, token, query) {
    this.state = state;
    this.token = token;
    this.path = tournamentPath(state.id);
    this.query = query;
  }

  /** @param {string} id */
  static async open(id, token = "", { brief = false } = {}) {
    const query = brief ? "?brief=true" : "";
    return new LiveTournament(await get(tournamentPath(id) + query, token), token, query);
  }

  /** Until it is published. It throws if the token stops working. */
  async follow() {
    while (this.state.status !== "published") {
      await listen(this.path + this.query, this.token, (states) => this.#take(states.at(-1)));
      await this.refresh();
    }
  }

  async refresh() {
    this.#take(await get(this.path + this.query, this.token));
  }

  /** @param {(state: Tournament) => void} changed It is called at once, too. */
  watch(changed) {
    this.#watchers.push(() => changed(this.state));
    changed(this.state);
  }

  /**
   * An element that is drawn again only when what it shows changes, so that news seldom takes a button from under a finger.
   * It is hidden while there is nothing to draw.
   * @template T
   * @param {string} spec @param {(state: Tournament) => T} shows
   * @param {(shown: T) => (import("../dom.js").Child | import("../dom.js").Child[])[]} draw
   */
  part(spec, shows, draw) {
    const element = h(spec);
    let drawn = "";
    this.watch((state) => {
      const shown = shows(state);
      if (drawn === (drawn = JSON.stringify([shown]))) return;
      fill(element, ...draw(shown));
      element.hidden = !element.hasChildNodes();
    });
    return element;
  }

  /** Draws again after the user has changed what is to be shown. */
  redraw() {
    for (const watcher of this.#watchers) watcher();
  }

  /** For each of its players, whether they are known to be missing. @param {PairedTable} table */
  missingAt({ match, result }) {
    return (!result && this.unseated[match]) || [];
  }

  /** @param {string} player */
  nameOf(player) {
    return this.state.players.find(({ id }) => id === player)?.name ?? player;
  }

  /** A reply may be overtaken by a later one. @param {Tournament} state */
  #take(state) {
    if (state.version < this.state.version) return;
    this.state = state;
    this.redraw();
  }
}
