// The match in plain English, event by event.

import { h } from "../dom.js";
import { headline, named } from "./words.js";

/** A list item for an event, marked if it is no ordinary play. @param {MatchEvent} event @param {...any} children */
export function entry(event, ...children) {
  const marks = [
    event.kind === "ruled" && "Ruling",
    event.abandoned && "Abandoned",
    event.superseded_by && `Superseded by event ${event.superseded_by}`,
  ];
  const attributes = { "data-kind": event.kind, "data-seq": event.seq, "data-abandoned": Boolean(event.abandoned) };
  return h("li.entry", attributes, marks.map((mark) => mark && h("span.badge", {}, mark)), ...children);
}

/** Marks, and the counters that are nobody's, can be seen on the table. @param {Fact} fact */
function worthTelling(fact) {
  return fact.kind === "count" ? fact.counter === "turn" || fact.counter.includes(".") : fact.kind !== "mark";
}

/** @param {View} view @param {MatchEvent} event */
export function told(view, event) {
  const facts = event.kind === "ruled" ? event.facts : event.facts.filter(worthTelling);
  return facts.map(({ counter, value, text }) =>
    counter === "turn" ? h("p.new-turn", {}, `Turn ${value}`) : h("p", {}, named(view, text)),
  );
}

export class Log {
  #list = h("ol");
  element = h("section.log", { "aria-label": "The log", tabindex: 0 }, h("div", { role: "log" }, this.#list));
  /** @type {MatchEvent[]} */
  #events = [];
  #drawn = 0;

  /** @param {(view: View, event: MatchEvent) => Node | false} [draw] */
  constructor(draw = brief) {
    this.drawEntry = draw;
  }

  /** @param {View} view @param {MatchEvent[]} events The same array for as long as it only grows. */
  draw(view, events) {
    if (events !== this.#events) {
      this.#list.replaceChildren();
      [this.#events, this.#drawn] = [events, 0];
    }
    this.#list.append(...events.slice(this.#drawn).flatMap((event) => this.drawEntry(view, event) || []));
    this.#drawn = events.length;
  }
}

/** A choice gets no headline of its own: its facts say what came of it. @param {View} view @param {MatchEvent} event */
function brief(view, event) {
  const head = event.kind !== "acted" && h("p.head", {}, headline(view, event));
  const lines = told(view, event);
  return (head || lines.length > 0) && entry(event, head, lines);
}
