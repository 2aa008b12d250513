// The match as a player would tell it: a line for each deed, which opens to the facts behind it.

import { button, h } from "../dom.js";
import { storyOf } from "./story.js";

/** @typedef {MatchEvent["lines"][number]} Line */
/** @typedef {(seq: number, n: number) => Promise<{story: string[]}>} AskWhy */

const ENDINGS = ["destroyed", "wins", "draw"];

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

/** @param {MatchEvent} event @param {Line} line */
export function factsOf(event, line) {
  return event.facts.filter(({ n }) => line.facts.includes(n));
}

/** The deaths and the game's end, which are what people ask about. @param {Fact[]} facts */
export function endingsIn(facts) {
  return facts.filter(({ verb }) => ENDINGS.includes(verb));
}

/** A pass has no line, but can be given its headline. @param {MatchEvent} event @returns {Line[]} */
export function linesOrHeadline(event) {
  return event.lines.length ? event.lines : [{ kind: "play", text: event.text, facts: event.facts.map(({ n }) => n) }];
}

/**
 * An event's lines.
 * @param {View} _view @param {MatchEvent} event @param {boolean} [passesToo] @param {AskWhy} [why]
 */
export function told(_view, event, passesToo = false, why = undefined) {
  return (passesToo ? linesOrHeadline(event) : event.lines).map((line) => {
    if (!line.facts.length) return h("p.told", { "data-line": line.kind }, line.text);
    const details = h("details.told", { "data-line": line.kind }, h("summary", { tabindex: -1 }, line.text));
    details.addEventListener("toggle", () => details.append(drawDetails(event, line, why)), { once: true });
    return details;
  });
}

/** @param {MatchEvent} event @param {Line} line @param {AskWhy} [why] */
function drawDetails(event, line, why) {
  const facts = factsOf(event, line);
  const items = facts.map((fact) => {
    if (!why) return h("li", {}, fact.text);
    const { element, tell } = storyOf(() => why(event.seq, fact.n));
    if (fact === endingsIn(facts)[0]) void tell();
    return h("li", {}, button(".fact", [fact.text, h("i", {}, " why?")], tell), element);
  });
  return h("ul.details", {}, items);
}

/** The log is one stop for the Tab key, and the up and down arrows go from line to line. @param {HTMLElement} log @param {string} lines */
export function walkByArrows(log, lines) {
  log.addEventListener("keydown", (press) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[press.key];
    if (!step) return;
    const all = /** @type {HTMLElement[]} */ ([...log.querySelectorAll(lines)]);
    const at = all.findIndex((line) => (line.closest("details") ?? line).contains(document.activeElement));
    press.preventDefault();
    (at < 0 ? all.at(-1) : all[at + step])?.focus();
  });
}

export class Log {
  #list = h("ol");
  element = h("section.log", { "aria-label": "The log", tabindex: 0 }, h("div", { role: "log" }, this.#list));
  /** If it is set, each fact of an opened line can be asked why. @type {AskWhy | undefined} */
  why;
  /** @type {MatchEvent[]} */
  #events = [];
  #drawn = 0;

  /** @param {(view: View, event: MatchEvent) => Node | false} [draw] */
  constructor(draw) {
    /** @type {(view: View, event: MatchEvent) => Node | false} */
    this.drawEntry = draw ?? ((view, event) => event.lines.length > 0 && entry(event, told(view, event, false, this.why)));
    walkByArrows(this.element, "summary");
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
