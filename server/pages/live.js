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
    if (events.some((event) => this.#opensThePast(event))) return this.#catchUp([]);
    this.#add(events);
    if (events.some(marksThePast)) await this.#mark();
    return this.#refresh();
  }

  async #catchUp(known = this.events) {
    const events = [...known];
    for (let page = { more: true, events: [] }; page.more; events.push(...page.events)) {
      page = await get(`${this.path}/events?after=${events.length}`, this.token);
    }
    const added = events.slice(known.length);
    if (!added.length) return;
    if (known.length) return void (await this.#take(added));
    this.events = [];
    this.#add(added);
    // A long match comes in several pages, and a ruling may have been made between two of them.
    if (added.some(marksThePast)) await this.#mark();
    await this.#refresh();
  }

  /** Only a judge ever gets to see more of an earlier event. @param {MatchEvent} event */
  #opensThePast(event) {
    return this.view.you === "judge" && (event.ruling === "look" || event.disclosed);
  }

  async #mark() {
    /** @type {{abandoned: number[], superseded: {seq: number, by: number}[]}} */
    const hindsight = await get(`${this.path}/hindsight`, this.token);
    const abandoned = new Set(hindsight.abandoned);
    const by = new Map(hindsight.superseded.map((each) => [each.seq, each.by]));
    this.events = this.events.map((event) => ({
      ...event,
      abandoned: abandoned.has(event.seq),
      superseded_by: by.get(event.seq),
    }));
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

/** A rewind abandons earlier events, and a ruling may supersede another. @param {MatchEvent} event */
function marksThePast(event) {
  return Boolean(event.to || event.supersedes);
}

/** @param {string} path A match's. @param {string} token @returns {import("./table/reasons.js").AskWhyNot} */
export function whyNot(path, token, viewer = "") {
  return (card, { version }) => get(`${path}/why-not?card=${card}&at=${version}${viewer && `&as=${viewer}`}`, token);
}

/** @param {Ticket} ticket */
export function pathOf(ticket) {
  return `/v1/matches/${encodeURIComponent(ticket.match)}`;
}
