// The table on a page: redraws it, shows a card up close, opens piles, and reports what is clicked.

import { dialog, h, patch } from "../dom.js";
import { drawCard } from "./card.js";
import { placeCards } from "./placing.js";
import { Reasons } from "./reasons.js";
import { drawTable } from "./table.js";
import { nameOf } from "./words.js";

export class Stage {
  table = h("section.stage", { "aria-label": "The table" });
  closeUp = h("section.close-up", { "aria-label": "The card up close", tabindex: 0 });
  reasons = new Reasons();
  /** @type {Map<string, Placed>} */
  cards = new Map();
  /** @type {Scene | undefined} */
  #scene;
  #shown = "";

  /** @param {(key: string) => unknown} [picked] Gets a handle, a seat or a slot's key, and says if the table must stay clear. */
  constructor(picked = () => false) {
    this.picked = picked;
    this.watch(this.table);
    this.closeUp.addEventListener("click", () => this.closeUp.removeAttribute("data-open"));
    this.#inspect("");
  }

  /** Lets the cards in another element act as those on the table do. @param {HTMLElement} element */
  watch(element) {
    const keyOf = (/** @type {Event} */ { target }) =>
      (target instanceof Element && target.closest("[data-key]")?.getAttribute("data-key")) || "";
    for (const kind of ["pointerover", "focusin"]) {
      element.addEventListener(kind, (event) => {
        const key = keyOf(event);
        if (key !== this.#shown && this.cards.has(key)) this.#inspect(key);
      });
    }
    element.addEventListener("click", (click) => {
      const key = keyOf(click);
      if (!key || click.detail > 1) return;
      const zone = this.#scene?.view.table.zones.find(({ owner, name }) => key === `${owner}.${name}`);
      if (zone) return this.#openPile(zone);
      if (this.cards.has(key)) this.#inspect(key);
      const scene = this.#scene;
      const offered = ["able", "aim", "chosen"].includes(scene?.lights.get(key) ?? "");
      if (scene && this.cards.has(key) && !offered) void this.reasons.show(key, scene.view);
      else this.reasons.clear();
      // On a phone the close-up lies over the table, where it would hide the targets.
      const aiming = this.picked(key) === true;
      this.closeUp.toggleAttribute("data-open", this.cards.has(key) && !aiming);
    });
  }

  /** @param {Scene} scene */
  draw(scene) {
    if (scene.view.version !== this.#scene?.view.version) this.reasons.clear();
    this.#scene = scene;
    this.cards = placeCards(scene);
    patch(this.table, drawTable(scene, this.cards));
    // What has just been played is worth reading, unless the user is reading something else.
    const pointing = this.table.matches(":hover, :focus-within") && this.cards.has(this.#shown);
    const fresh = [...scene.lights].find(([key, light]) => light === "changed" && this.cards.get(key)?.face);
    const held = [...scene.lights].find(([key, light]) => light === "chosen" && this.cards.has(key));
    const free = !pointing && !this.closeUp.hasAttribute("data-open");
    this.#inspect((free && (held ?? fresh)?.[0]) || this.#shown);
  }

  /** @param {string} handle */
  #inspect(handle) {
    const card = this.cards.get(handle);
    this.#shown = handle;
    if (!card || !this.#scene) {
      this.closeUp.removeAttribute("data-open");
      return patch(this.closeUp, h("p.hint", {}, "Point at a card to read it."));
    }
    const { layout } = this.#scene;
    const hide = h("button.quiet.hide", { type: "button" }, "Hide");
    return patch(this.closeUp, [card, ...card.beneath].map((each) => drawCard(each, layout, "large")), hide);
  }

  /** @param {Zone} zone */
  #openPile(zone) {
    if (!this.#scene) return;
    const { view, layout } = this.#scene;
    const cards = zone.cards.flatMap(({ handle }) => this.cards.get(handle) ?? []).reverse();
    const title = `${nameOf(view, zone.owner)}'s ${layout.titles[zone.name] ?? zone.name}`;
    dialog(title, h("div.spread", { tabindex: 0 }, cards.map((card) => drawCard(card, layout, "large"))));
  }
}
