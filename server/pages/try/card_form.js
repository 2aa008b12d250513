// The fields of a card of any game, as the API lists them. What is typed outlasts a reload of the tab.

import { get } from "../api.js";
import { capital, field, fill, h, input, select } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @typedef {{name: string, label: string, kind: "number" | "word" | "words", required: boolean, choices: string[]}} CardField */
/** @typedef {{name: string, fields: CardField[], example: Face | null}} CardType */
/** @typedef {{game: string, name: string, type: string, stats: Record<string, any>, text: string}} Draft */

const LONGEST_TEXT = 3000;
const LONGEST_NAME = 200;

export class CardForm {
  /** @type {CardType[]} */
  #types = [];
  #type = select("type", []);
  #name = input({ name: "name", value: "New Card", maxlength: LONGEST_NAME, autocomplete: "off" });
  #stats = h("div.fields");
  #text = /** @type {HTMLTextAreaElement} */ (h("textarea", { name: "text", rows: 5, maxlength: LONGEST_TEXT }));
  /** The example that the text still is, if the designer has typed none of their own. */
  #example = "";
  #games;
  #game;
  #changed;

  /** @param {Game[]} games @param {() => void} changed */
  constructor(games, changed) {
    this.#games = games;
    this.#changed = changed;
    this.#game = select("game", games.map(({ id, title }) => [id, title]));
    this.game = games[0];
    const head = h("div.fields", {}, field("Game", this.#game), field("Type", this.#type), field("Name", this.#name));
    this.element = h("form", { onsubmit: (/** @type {Event} */ submit) => submit.preventDefault() }, head, field("Text", this.#text), this.#stats);
    this.element.addEventListener("input", async ({ target }) => {
      if (target === this.#game) await this.#drawTypes();
      else if (target === this.#type) this.#drawStats(this.card().stats);
      this.#edited();
    });
  }

  async start() {
    /** @type {Draft | undefined} */
    const draft = recall("tab", "card") ?? undefined;
    if (draft && this.#games.some(({ id }) => id === draft.game)) {
      [this.#game.value, this.#name.value, this.#text.value] = [draft.game, draft.name, draft.text];
    }
    await this.#drawTypes(draft);
    this.#edited();
  }

  /** @returns {Draft} */
  card() {
    const stats = [...this.#stats.querySelectorAll("[name]")].flatMap((control) => {
      const { name, value, dataset } = /** @type {HTMLInputElement} */ (control);
      const words = value.split(",").map((word) => word.trim()).filter(Boolean);
      return words.length ? [[name, dataset.kind === "words" ? words : value.trim()]] : [];
    });
    return { game: this.game.id, name: this.#name.value, type: this.#type.value, stats: Object.fromEntries(stats), text: this.#text.value };
  }

  /** @param {string} text */
  setText(text) {
    this.#text.value = text;
    this.#text.focus();
    this.#edited();
  }

  #edited() {
    remember("tab", "card", this.card());
    this.#changed();
  }

  /** @param {Draft} [draft] */
  async #drawTypes(draft) {
    const id = this.#game.value;
    const { types } = await get(`/v1/cards/types?game=${id}`);
    if (id !== this.#game.value) return;
    this.game = this.#games.find((game) => game.id === id) ?? this.game;
    this.#types = types;
    fill(this.#type, this.#types.map(({ name }) => h("option", { value: name, selected: name === draft?.type }, capital(name))));
    this.#drawStats(draft?.stats ?? {});
  }

  /** A field that has not been typed has the value of the type's example. @param {Record<string, any>} typed */
  #drawStats(typed) {
    const { fields, example } = this.#types[this.#type.selectedIndex];
    fill(this.#stats, fields.map((each) => drawField(each, typed[each.name] ?? example?.stats[each.name] ?? "")));
    if (this.#text.value === this.#example) this.#text.value = this.#example = example?.text.join("\n") ?? "";
  }
}

/** @param {CardField} about @param {unknown} given */
function drawField({ name, label, kind, required, choices }, given) {
  const value = [given].flat().join(", ");
  if (kind === "word" && choices.length) {
    return field(label, select(name, [...(required ? [] : [["", "None"]]), ...choices.map((word) => [word, word])], value));
  }
  const inputmode = kind === "number" ? "numeric" : "text";
  const control = input({ name, value, inputmode, maxlength: LONGEST_NAME, autocomplete: "off", "data-kind": kind, placeholder: choices.join(", ") });
  return field(kind === "words" ? `${label}, with commas` : label, control);
}
