// Shows what a ruling would do, before it is made.

import { pause, post } from "../api.js";
import { isOffline } from "../shell.js";
import { fill, h, input } from "../dom.js";
import { SEATS, nameOf, outcome } from "../table/words.js";

/** @typedef {{event: number, was_in: string | null, name?: string}} Sight */

/**
 * @typedef {object} Foreseen
 * @property {number} version
 * @property {Record<Seat, number>} score
 * @property {Result | null} result
 * @property {boolean} void
 * @property {boolean} final
 * @property {Penalty[]} lifted
 * @property {Penalty[]} restored
 * @property {number[]} undone
 * @property {Record<Seat, Sight[]>} seen
 */

/** A ruling that waits for its preview is in no outbox, so the judge is told that it has not gone. @template T @param {Promise<T>} coming */
async function unlessOffline(coming) {
  for (;;) {
    const come = await Promise.race([coming, pause(250).then(() => undefined)]);
    if (come) return come;
    if (isOffline()) throw new Error("This ruling was not sent: the server cannot be reached to say what it would do. Send it again when it can.");
  }
}

export class Preview {
  element = h("div.preview", { role: "status", tabindex: 0, hidden: true });
  /** The browser sends no form with a required box unticked. */
  finality = h("div.caution");
  /** @type {Promise<unknown>} */
  #coming = Promise.resolve();

  /** @param {import("./rulings.js").Case} at */
  constructor(at) {
    this.at = at;
  }

  /** One after another, so that the last to be asked for is the one that stays. @param {object | null} ruling */
  show(ruling) {
    const draw = async () => this.#take(ruling && (await this.#ask(ruling)));
    this.#coming = this.#coming.then(draw).catch((error) => (this.#take(null), this.#fill([h("p", {}, error.message)])));
  }

  /** Throws unless the ruling would do what the judge has been shown. @param {object} ruling */
  async confirm(ruling) {
    const shown = () => `${this.element.textContent}${this.finality.textContent}`;
    const coming = this.#coming.then(shown).then(async (before) => ({ before, found: await this.#ask(ruling) }));
    const { before, found } = await unlessOffline(coming);
    this.#take(found);
    if (shown() && shown() !== before) throw new Error("Read what this ruling would do now, and send it again if you mean it.");
    if (this.finality.querySelector(":invalid")) throw new Error("This ruling cannot be undone. Tick the box if you mean it.");
    return found;
  }

  /** @param {Foreseen | null} found */
  #take(found) {
    this.#fill(found ? this.#draw(found) : []);
    const final = Boolean(found?.final && !this.at.live.view.disclosed);
    if (final === this.finality.hasChildNodes()) return;
    const box = h("label.choice", {}, input({ type: "checkbox", required: true }), "Make it final");
    fill(this.finality, final && [h("p.note", {}, "The match is then disclosed, so this cannot be undone."), box]);
  }

  /** @param {object} ruling @returns {Promise<Foreseen>} */
  #ask(ruling) {
    return post(`${this.at.live.path}/rulings/preview`, this.at.live.token, ruling);
  }

  /** @param {HTMLElement[]} parts */
  #fill(parts) {
    this.element.hidden = !parts.length;
    fill(this.element, parts);
  }

  /** Nothing, if it changes neither the score, the record nor the play. @param {Foreseen} found */
  #draw(found) {
    const { live: { view }, layout, covered } = this.at;
    const penalty = (/** @type {Penalty} */ { seq, seat, kind }) => `${nameOf(view, seat)}'s ${kind.replace("_", " ")} of #${seq}.`;
    const undone = found.undone.length;
    const lines = [
      undone > 0 && `Undoes ${undone} action${undone === 1 ? "" : "s"}.`,
      SEATS.some((seat) => found.score[seat] !== view.score[seat]) &&
        `The score becomes ${SEATS.map((seat) => `${nameOf(view, seat)} ${found.score[seat]}`).join(", ")}.`,
      outcome(found) !== outcome(view) && (outcome(found) || "The match goes on."),
      ...found.lifted.map((each) => `Lifts ${penalty(each)}`),
      ...found.restored.map((each) => `Restores ${penalty(each)}`),
    ];

    /** @param {Sight} sight */
    function seen({ event, was_in, name }) {
      const [owner, zone] = was_in?.split(".") ?? [];
      const where = was_in ? `goes back to ${nameOf(view, owner)}'s ${layout.titles[zone] ?? zone}` : "is of a later game";
      return h("li", {}, `${(!covered && name) || "A card"}, seen at #${event}, ${where}`);
    }

    const sights = SEATS.flatMap((seat) => [
      h("h3", {}, `${nameOf(view, seat)} has since seen${found.seen[seat].length ? ":" : " no new card."}`),
      h("ul", {}, found.seen[seat].map(seen)),
    ]);
    const looksBack = undone > 0 || SEATS.some((seat) => found.seen[seat].length);
    return [...lines.flatMap((line) => (line ? [h("p", {}, line)] : [])), ...(looksBack ? sights : [])];
  }
}
