// A card up close, with what its keywords and marks mean.

import { button, capital, fill, h } from "../dom.js";
import { drawCard } from "./card.js";

/** The guide's entries for the words on a card. @param {Placed} card @param {Layout} layout */
export function drawMeanings({ face, marks }, { guide, card: { lines } }) {
  const headings = lines.filter((stat) => String(face?.stats[stat] ?? ""));
  const printed = face ? [face.type, ...face.text, ...headings, ...Object.values(face.stats).flat()] : [];
  const words = ` ${wordsOf([...printed, marks.gains].join(" . "))} `;
  let unread = words;
  // The longest first, so that a keyword is not also taken for one that is a part of it.
  const found = Object.keys(guide.keywords).sort((a, b) => b.length - a.length).filter((keyword) => {
    const before = unread;
    unread = unread.replaceAll(` ${wordsOf(keyword)} `, " . ");
    return unread !== before;
  });
  found.sort((a, b) => words.indexOf(` ${wordsOf(a)} `) - words.indexOf(` ${wordsOf(b)} `));
  const meanings = [...found.map((word) => [word, guide.keywords[word]]), ...Object.entries(guide.marks).filter(([mark]) => mark in marks)];
  if (!meanings.length) return null;
  const summary = h("summary", {}, `Explain: ${meanings.map(([word]) => capital(word)).join(", ")}`);
  return h("details.meanings", {}, summary, meanings.map(([word, meaning]) => h("p", {}, h("b", {}, `${capital(word)}. `), meaning)));
}

/** @param {string} text */
function wordsOf(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

export class CloseUp {
  element = h("section.close-up", { "aria-label": "The card up close", tabindex: 0 });
  #drawn = "";
  /** Beside a wide table there is room for the meanings. On a phone they are one more tap away. */
  #explains = matchMedia("(min-width: 861px)").matches;

  /** @param {() => void} hide */
  constructor(hide) {
    this.hide = hide;
    this.say();
  }

  /** On a phone it shows only while it is open. */
  get open() {
    return this.element.hasAttribute("data-open");
  }

  set open(is) {
    this.element.toggleAttribute("data-open", is);
  }

  say(words = "Point at a card to read it.") {
    this.#draw(words, () => [h("p.hint", {}, words)]);
  }

  /** @param {Placed} card @param {Layout} layout */
  show(card, layout) {
    const cards = [card, ...card.beneath];
    this.#draw(JSON.stringify(cards.map(({ name, face, marks }) => [name, face, marks])), () => {
      const meanings = drawMeanings(card, layout);
      meanings?.toggleAttribute("open", this.#explains);
      meanings?.addEventListener("toggle", () => {
        const asked = meanings.hasAttribute("open") && !this.#explains;
        this.#explains = meanings.hasAttribute("open");
        if (asked) meanings.scrollIntoView({ block: "nearest" });
      });
      return [...cards.map((each) => drawCard(each, layout, "large")), meanings];
    });
  }

  /** @param {string} what Stands for what is drawn, so that the same is not drawn twice. @param {() => (HTMLElement | null)[]} parts */
  #draw(what, parts) {
    if (what === this.#drawn) return;
    this.#drawn = what;
    fill(this.element, button(".hide", "Hide", this.hide, { "data-key": "hide" }), parts());
    this.element.scrollTop = 0;
  }
}
