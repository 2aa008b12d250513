// The table on a page: redraws it, shows a card up close, opens piles, and reports what is tapped.

import { button, dialog, h, patch } from "../dom.js";
import { drawCard } from "./card.js";
import { CloseUp, drawMeanings } from "./close_up.js";
import { Fitting } from "./fitting.js";
import { prepareMotion } from "./motion.js";
import { placeCards } from "./placing.js";
import { Reasons } from "./reasons.js";
import { storyOf } from "./story.js";
import { drawTable } from "./table.js";
import { nameOf } from "./words.js";

const narrow = matchMedia("(max-width: 860px)");

export class Stage {
  table = h("section.stage", { "aria-label": "The table" });
  #fitting = new Fitting(this.table);
  #closeUp = new CloseUp(() => this.putAway());
  closeUp = this.#closeUp.element;
  reasons = new Reasons();
  /** @type {Map<string, Placed>} */
  cards = new Map();
  /** Gives what asks how a card came to its pile, if that is known. @type {(handle: string) => (() => Promise<{story: string[]}>) | undefined} */
  whyHere = () => undefined;
  /** @type {Scene | undefined} */
  #scene;
  #shown = "";
  #inSight = "";
  /** @type {number | undefined} */
  #fitted;

  /** @param {(key: string) => unknown} [picked] Gets a handle, a seat or a slot's key. */
  constructor(picked = () => {}) {
    this.picked = picked;
    this.watch(this.table);
  }

  /** Lets the cards in another element act as those on the table do. @param {HTMLElement} element */
  watch(element) {
    const near = (/** @type {Event} */ { target }, /** @type {string} */ name) =>
      (target instanceof Element && target.closest(`[${name}]`)?.getAttribute(name)) || "";
    const read = (/** @type {Event} */ event) => this.cards.has(near(event, "data-key")) && this.#inspect(near(event, "data-key"));
    // In a narrow window the close-up shifts the table, which must not happen between a finger's press and its release.
    element.addEventListener("pointerover", (over) => narrow.matches || read(over));
    element.addEventListener("focusin", (focusing) => element.querySelector(":focus-visible") && read(focusing));
    element.addEventListener("click", (click) => {
      const [key, about] = [near(click, "data-key"), near(click, "data-about")];
      if (click.detail > 1) return;
      if (key) this.#tap(key);
      else if (about) {
        this.putAway();
        this.#closeUp.say(about);
        [this.#shown, this.#closeUp.open] = ["", true];
      } else if (element === this.table) this.putAway();
    });
  }

  /** @param {string} key */
  #tap(key) {
    const scene = this.#scene;
    const zone = scene?.view.table.zones.find(({ owner, name }) => key === `${owner}.${name}`);
    if (zone) return this.#openPile(zone);
    const light = scene?.lights.get(key) ?? "changed";
    if (!scene || (light === "changed" && !this.cards.has(key))) return undefined;
    this.putAway();
    if (this.cards.has(key)) {
      this.#inspect(key);
      this.#closeUp.open = true;
      const { you, players } = scene.view;
      // Nobody wonders why they cannot use the opponent's card, unless they are aiming at something.
      const relevant = !(you in players) || this.cards.get(key)?.zone?.owner === you || [...scene.lights.values()].includes("chosen");
      if (light === "changed" && relevant) void this.reasons.show(key, scene.view).then(() => this.reveal(key));
    }
    this.picked(key);
    return this.reveal(key);
  }

  /** Closes the close-up, which on a phone takes room from the table. */
  putAway() {
    this.#closeUp.open = false;
    this.reasons.clear();
  }

  /** @param {Scene} scene */
  draw(scene) {
    const moved = scene.view.version !== this.#scene?.view.version;
    if (moved) this.reasons.clear();
    const move = moved && this.#scene && prepareMotion(this.table, scene.events ?? []);
    this.#scene = scene;
    this.cards = placeCards(scene);
    patch(this.table, drawTable(scene, this.cards));
    // What has just been played is worth reading, unless the user is reading something else.
    const pointing = this.table.matches(":hover, :focus-within") && this.cards.has(this.#shown);
    const fresh = [...scene.lights].find(([key, light]) => light === "changed" && this.cards.get(key)?.face);
    const held = [...scene.lights].find(([key, light]) => light === "chosen" && this.cards.has(key));
    const free = !pointing && !this.#closeUp.open;
    this.#inspect((free && (held ?? fresh)?.[0]) || this.#shown);
    // By then the page has drawn what is around the table, which may shift it.
    if (move) queueMicrotask(move);
  }

  /** Call it once all that is around the table is drawn. The room that a close-up takes is only borrowed. */
  fit() {
    const version = this.#scene?.view.version;
    if (!this.#closeUp.open && this.#fitted !== (this.#fitted = version)) this.#fitting.fit();
  }

  /** Where the cards scroll, this brings into sight what there is to choose, each time that changes. */
  keepInSight() {
    const keysOf = (/** @type {Light} */ wanted) => [...(this.#scene?.lights ?? [])].flatMap(([key, light]) => (light === wanted ? [key] : []));
    const aims = keysOf("aim");
    const keys = aims.length ? aims : keysOf("chosen").length ? [] : keysOf("able");
    if (this.#inSight === (this.#inSight = keys.join()) || keysOf("chosen").length > 1) return;
    if (keys.length) this.reveal(...keys.toReversed());
  }

  /** As far as they fit. The last has the most claim. @param {...string} keys */
  reveal(...keys) {
    const felt = this.table.querySelector(".felt");
    if (!felt || !narrow.matches) return;
    for (const key of keys) felt.querySelector(`[data-key="${CSS.escape(key)}"]`)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} handle */
  #inspect(handle) {
    const card = this.cards.get(handle);
    this.#shown = handle;
    if (card && this.#scene) return this.#closeUp.show(card, this.#scene.layout);
    this.#closeUp.open = false;
    return this.#closeUp.say();
  }

  /** @param {Zone} zone */
  #openPile(zone) {
    if (!this.#scene) return;
    const { view, layout } = this.#scene;
    const cards = zone.cards.flatMap(({ handle }) => this.cards.get(handle) ?? []).reverse();
    const title = `${nameOf(view, zone.owner)}'s ${layout.titles[zone.name] ?? zone.name}`;
    const drawn = cards.map((card) => h("div.piled", {}, drawCard(card, layout, "large"), drawMeanings(card, layout), this.#drawWhyHere(card)));
    dialog(title, h("div.spread", { tabindex: 0 }, drawn));
  }

  /** @param {Placed} card */
  #drawWhyHere({ handle }) {
    const ask = this.whyHere(handle);
    if (!ask) return null;
    const { element, tell } = storyOf(ask);
    return [button("", "Why is it here?", tell), element];
  }
}
