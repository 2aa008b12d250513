// Keeps up with one match: its view, its events, and the cards read so far.

import { get, listen } from "./api.js";

export class LiveMatch {
  /** @type {MatchEvent[]} */
  events = [];
  /** @type {Faces} */
  faces = { p1: {}, p2: {} };

  /** @param {Ticket} ticket @param {View} view */
  constructor(ticket, view) {
    this.token = ticket.token;
    this.path = pathOf(ticket);
    this.view = view;
    this.changed = () => {};
  }

  /** @param {Ticket} ticket */
  static async open(ticket) {
    const live = new LiveMatch(ticket, await get(pathOf(ticket), ticket.token));
    await live.#catchUp();
    return live;
  }

  /** Until nothing more can happen. It throws if the token stops working. @param {() => void} changed */
  async follow(changed) {
    this.changed = changed;
    changed();
    while (!this.view.disclosed || this.events.length < this.view.version) {
      await listen(`${this.path}/events?after=${this.events.length}`, this.token, (events) => this.#take(events));
      await this.#catchUp();
    }
  }

  /** A reply may be overtaken by a later one. @param {View} view */
  show(view) {
    if (view.version <= this.view.version) return;
    this.view = view;
    this.changed();
  }

  /** @param {MatchEvent[]} events */
  async #take(events) {
    if (events.some(rereads)) return this.#catchUp([]);
    this.#add(events);
    return this.#refresh();
  }

  async #catchUp(known = this.events) {
    const events = [...known];
    for (let page = { more: true, events: [] }; page.more; events.push(...page.events)) {
      page = await get(`${this.path}/events?after=${events.length}`, this.token);
    }
    const added = events.slice(known.length);
    if (known.length && added.some(rereads)) return void (await this.#catchUp([]));
    if (!added.length) return;
    this.events = known;
    this.#add(added);
    await this.#refresh();
  }

  /** @param {MatchEvent[]} events */
  #add(events) {
    for (const event of events) {
      this.events[event.seq - 1] = event;
      for (const [owner, faces] of Object.entries(event.cards ?? {})) Object.assign(this.faces[owner], faces);
    }
  }

  async #refresh() {
    if (this.view.version < this.events.length) {
      const view = await get(this.path, this.token);
      if (view.version > this.view.version) this.view = view;
    }
    this.changed();
  }
}

/** A look or a disclosure opens the earlier events to a judge, and a rewind abandons some. @param {MatchEvent} event */
function rereads(event) {
  return event.kind === "ruled" || event.disclosed;
}

/** @param {Ticket} ticket */
export function pathOf(ticket) {
  return `/v1/matches/${encodeURIComponent(ticket.match)}`;
}
