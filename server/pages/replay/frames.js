// Unrolls a replay's frames into the view after each event.

export class Frames {
  /** @type {View[]} */
  views = [];
  /** @type {Faces} */
  faces = { p1: {}, p2: {} };
  /** @type {number[]} The events at which a turn begins. */
  turns = [];

  /** @param {Replay} replay */
  constructor(replay) {
    this.list = replay.frames;
    this.layout = replay.layout;
    this.length = replay.frames.length;
    for (const { event, changed, counters, zones } of replay.frames) {
      const before = this.views.at(-1);
      const table = { counters, zones: zones.map((zone, n) => zone ?? before?.table.zones[n]) };
      this.views.push(/** @type {View} */ ({ ...before, ...changed, table }));
      for (const [owner, faces] of Object.entries(event.cards ?? {})) Object.assign(this.faces[owner], faces);
      if (counters.turn !== before?.table.counters.turn) this.turns.push(event.seq);
    }
    /** It has both players' names. */
    this.last = this.views[this.length - 1];
  }

  /** @param {FactNumber} number */
  fact([event, n]) {
    const frame = this.list[event - 1];
    const index = frame.event.facts.findIndex((fact) => fact.n === n);
    return { text: frame.event.facts[index].text, why: frame.why[index] };
  }
}
