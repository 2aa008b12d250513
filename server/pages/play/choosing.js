// Narrows a decision's options down as cards, players and slots are tapped. It goes only by where the options point,
// and it sends nothing: every step can be taken back until a button is pressed.

import { get } from "../api.js";
import { slotKey } from "../table/placing.js";
import { isSeat } from "../table/words.js";

export class Choosing {
  /** What is picked up: a card's handle, or the id of an option that has no card and goes on to a second step. */
  held = "";
  /** The card, seat or slot that it is aimed at. */
  aim = "";
  /** @type {Set<Choice>} For a decision that takes more than one. */
  ticked = new Set();
  /** @type {Map<Offer, Choice[]>} The whole choices that each option begins, once the server has said. */
  #foreseen = new Map();
  /** @type {{chosen: Choice[], held: string, aim: string} | undefined} */
  #suggestion;
  #layout;
  #visible;

  /** @param {Decision} decision @param {Layout} layout @param {View} view */
  constructor(decision, layout, view) {
    this.decision = decision;
    this.#layout = layout;
    this.#visible = new Set(view.table.zones.flatMap(({ cards }) => cards.map(({ handle }) => handle)));
    this.options = decision.options ?? [];
    this.min = decision.min ?? 0;
    this.max = decision.max ?? 0;
    this.cards = new Set(this.options.flatMap(({ card }) => card ?? []));
    this.putDown();
  }

  /** With only one card to pick up, it stays in the hand. */
  get #onlyCard() {
    return this.cards.size === 1 && this.max === 1 ? [...this.cards][0] : "";
  }

  putDown() {
    this.held = this.#onlyCard;
    this.aim = "";
    this.ticked.clear();
  }

  get canGoBack() {
    return Boolean(this.aim) || this.held !== this.#onlyCard || this.ticked.size > 0;
  }

  back() {
    if (this.aim) this.aim = "";
    else this.putDown();
  }

  /** @param {Choice[]} chosen None for a pass. */
  suggest(chosen) {
    this.#suggestion = { chosen, held: this.held, aim: this.aim };
  }

  /** What a hint chose, until the player picks or aims something else. */
  get suggested() {
    const { chosen, held, aim } = this.#suggestion ?? {};
    return held === this.held && aim === this.aim ? chosen : undefined;
  }

  /** Whether an option may have a second step. @param {Choice} option */
  begins(option) {
    return this.max === 1 && !option.second && option.kind in this.#layout.first_steps;
  }

  /** Picks up an option's card, or the option itself. @param {Offer} option */
  hold(option) {
    [this.held, this.aim] = [option.card ?? option.id, ""];
  }

  get #heldOptions() {
    return this.options.filter(({ card, id }) => (card ?? id) === this.held);
  }

  /** The held options whose second step has yet to be asked for. */
  get unforeseen() {
    return this.#heldOptions.filter((option) => this.begins(option) && !this.#foreseen.has(option));
  }

  /** @param {Offer} first @param {Decision | null} next What would be asked after it. */
  foresee(first, next) {
    const seconds = next?.min === 1 && next.max === 1 ? (next.options ?? []) : [];
    const whole = seconds.map((option) => {
      const other = option.card !== first.card && this.#visible.has(option.card ?? "") ? option.card : undefined;
      const second = { decision: /** @type {Decision} */ (next).id, option };
      return { ...first, label: joined(first.label, option.label), target: option.target ?? other, slot: option.slot, second };
    });
    this.#foreseen.set(first, whole.length ? whole : [first]);
  }

  /** The choices that what is held gives. @returns {Choice[]} */
  get own() {
    return this.#heldOptions.flatMap((option) => (this.begins(option) ? (this.#foreseen.get(option) ?? []) : option));
  }

  /** The options that need nothing picked up. */
  get plain() {
    return this.options.filter(({ card, id }) => !card && id !== this.held);
  }

  /** What can be tapped to aim a choice. A card stands for its own slot. @param {Offer} choice */
  aimsOf({ target, slot }) {
    const { grid } = this.#layout;
    const aims = target ? [target] : [];
    const atCard = target && !isSeat(target);
    if (slot && !atCard && grid?.slots.flat().includes(slot)) aims.push(slotKey(grid, this.decision.seat, slot));
    return aims;
  }

  /** @param {string} key @returns {Choice[]} */
  aimedAt(key) {
    return [...this.own, ...this.plain].filter((choice) => this.aimsOf(choice).includes(key));
  }

  get lights() {
    /** @type {Map<string, Light>} */
    const lights = new Map([...this.cards].map((card) => [card, "able"]));
    for (const aim of [...this.own, ...this.plain].flatMap((choice) => this.aimsOf(choice))) lights.set(aim, "aim");
    const ticked = [...this.ticked].flatMap((option) => option.card ?? this.aimsOf(option));
    for (const key of [this.held, this.aim, ...ticked]) if (key) lights.set(key, "chosen");
    return lights;
  }

  /** @param {Offer} option */
  tick(option) {
    if (!this.ticked.delete(option) && this.ticked.size < this.max) this.ticked.add(option);
  }

  /** @param {string} key A handle, a seat or a slot's key. */
  pick(key) {
    const aimed = this.aimedAt(key);
    if (this.max > 1) {
      const option = this.options.find(({ card }) => card === key) ?? aimed[0];
      if (option) this.tick(option);
    } else if (aimed.length) this.aim = this.aim === key ? "" : key;
    else if (key === this.held) this.putDown();
    else if (this.cards.has(key)) [this.held, this.aim] = [key, ""];
  }
}

/** "Attack with Ram → Gate": a verb that both steps begin with is said once. @param {string} first @param {string} second */
function joined(first, second) {
  const verb = `${first.split(" ")[0]} `;
  return `${first} → ${second.startsWith(verb) ? second.slice(verb.length) : second}`;
}

/**
 * Asks for an option's second step. If the match has moved on, it has none.
 * @param {import("../live.js").LiveMatch} live @param {Choosing} choosing @param {Offer} option
 */
export async function foresee({ path, token }, choosing, option) {
  const next = await get(`${path}/next-step?decision=${choosing.decision.id}&option=${option.id}`, token).catch(() => null);
  choosing.foresee(option, next?.decision ?? null);
}
