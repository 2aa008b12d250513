// Says why a line of the log happened: the rule or card text, its causes, the numbers, and the choices.

import { button, fill, focus, h } from "../dom.js";
import { endingsIn, factsOf } from "../table/log.js";
import { source } from "../table/words.js";

/** It stays as it is while the replay goes on, until it is closed or asked about another line. */
export class Why {
  element = h("section.why", { "aria-label": "Why", tabindex: 0, hidden: true });
  /** @type {Element | null} */
  #opener = null;

  /** @param {import("./frames.js").Frames} frames @param {(at: number) => void} go */
  constructor(frames, go) {
    this.frames = frames;
    this.go = go;
  }

  /** @param {number} seq @param {import("../table/log.js").Line} line @param {Fact} [fact] By default, the one that tells most. */
  open(seq, line, fact) {
    const facts = factsOf(this.frames.list[seq - 1].event, line);
    const asked = fact ?? endingsIn(facts)[0] ?? facts.findLast(({ kind }) => kind === "note" || kind === "move") ?? facts[0];
    const others = facts.map((each) => [button(".fact", each.text, () => this.open(seq, line, each), { "aria-current": each === asked && "true" })]);
    if (!fact) this.#opener = document.activeElement;
    fill(
      this.element,
      h("header", {}, h("h2", {}, this.#jump(seq), asked?.text ?? line.text), button(".quiet", "Close", () => this.close())),
      asked ? this.#ofFact([seq, asked.n]) : this.#ofEvent(seq),
      others.length > 1 && part("All that the line stands for", others),
    );
    this.element.hidden = false;
    this.element.scrollTop = 0;
    focus(this.element);
  }

  close() {
    if (this.element.contains(document.activeElement)) focus(this.#opener);
    this.element.hidden = true;
  }

  /** @param {number} seq */
  #ofEvent(seq) {
    const { because } = this.frames.list[seq - 1].choice;
    return [part("What was done", [this.#choice(seq)]), part("It was asked because", because ? [[source(because)]] : [])];
  }

  /** @param {FactNumber} number */
  #ofFact(number) {
    const { why } = this.frames.fact(number);
    const causes = why.causes.map((each) => {
      const cause = this.frames.fact(each);
      return [this.#jump(each[0]), cause.text, h("p.hint", {}, source(cause.why.because))];
    });
    return [
      why.story && h("ol.story", {}, why.story.map((sentence) => h("li", {}, sentence))),
      part(why.because.card ? "By the card" : "By the rule", [[source(why.because)]]),
      part("The numbers", why.sums.map((sum) => [sum])),
      part("Set off by", causes),
      why.cut && h("p.hint", {}, "A loop of effects led here. Only its last steps are listed."),
      part("It began with", why.choices.toReversed().map((at) => this.#choice(at))),
    ];
  }

  /** @param {number} at */
  #choice(at) {
    const { event, choice: asked } = this.frames.list[at - 1];
    const deed = !event.chose && event.lines[0]?.kind === "play" ? event.lines[0].text : event.text;
    const took = asked.prompt && `Asked “${asked.prompt}”, and took ${asked.seconds?.toFixed(1)} s.`;
    const options = asked.offered?.map((label) => h("li", {}, label)) ?? [];
    const offered = options.length > 1 && h("details", {}, h("summary", {}, `${options.length} options`), h("ul", {}, options));
    return [this.#jump(at), deed, took && h("p.hint", {}, took), offered];
  }

  /** @param {number} at */
  #jump(at) {
    return button(".jump", `#${at}`, () => this.go(at), { title: `Go to event ${at}` });
  }
}

/** @param {string} title @param {any[][]} items */
function part(title, items) {
  return items.length > 0 && h("div", {}, h("h3", {}, title), h("ul", {}, items.map((item) => h("li", {}, ...item))));
}
