// Draws one card of any game, as its layout says.

import { capital, h } from "../dom.js";
import { flavourOf, pictureOf } from "./art.js";

/** @typedef {"full" | "small" | "piece" | "large"} Size */

/** Characters of text, beyond which a close-up needs its whole width for them. */
const WORDY = 220;

/** @param {unknown} value @returns {string[]} */
function listed(value) {
  return [value ?? []].flat().map(String).filter(Boolean);
}

/** @param {Layout} layout @param {string} name */
export function labelOf(layout, name) {
  return layout.labels[name] ?? capital(name);
}

/** A card that is on no table. @param {string} name @param {Face | undefined} face @returns {Placed} */
export function loose(name, face) {
  return { handle: "", name, face, marks: {}, beneath: [] };
}

/** The words for its colours. @param {Placed} card @param {Layout} layout */
function coloursOf({ face, marks }, { card: style }) {
  return style.colourless.some((mark) => mark in marks) ? [] : listed(face?.stats[style.colour ?? ""]);
}

/** @param {Placed} card @param {Layout} layout */
function numbers({ face, marks }, layout) {
  return layout.stats.flatMap((stat) => {
    const printed = face?.stats[stat];
    const whole = marks[stat] ?? printed;
    if (whole === undefined) return [];
    const damage = stat === layout.card.health ? (marks.damage ?? 0) : 0;
    const trend = damage || whole < printed ? "down" : whole > printed ? "up" : null;
    return [{ label: labelOf(layout, stat), value: damage ? `${Math.max(whole - damage, 0)}/${whole}` : `${whole}`, trend, health: stat === layout.card.health }];
  });
}

/** The marks that have no other place on the card. @param {Placed} card @param {Layout} layout @param {boolean} all */
function tags({ marks, beneath }, layout, all) {
  const { turns, countdowns, health } = layout.card;
  const drawn = ["under", ...layout.stats];
  if (!all) drawn.push("slot", ...countdowns, ...Object.keys(turns).filter((mark) => marks[mark] !== true), health ? "damage" : "");
  const words = Object.entries(marks)
    .filter(([mark]) => !drawn.includes(mark))
    .map(([mark, value]) => {
      // A small card has room for about one word, and "Taunt" says more than "gains".
      if (mark === "gains" && !all) return value;
      return value === true ? mark : `${mark} ${value}${mark in turns ? "°" : ""}`;
    });
  if (beneath.length) words.push(all ? `over ${beneath.map((each) => each.name).join(", ")}` : `+${beneath.length} under`);
  return words;
}

/** For those who cannot see it. @param {Placed} card @param {Layout} layout */
export function describe(card, layout) {
  const { cost } = layout.card;
  const stats = card.face?.stats ?? {};
  const price = cost && cost in stats ? [`${cost} ${stats[cost]}`] : [];
  const figures = numbers(card, layout).map(({ label, value }) => `${label} ${value}`);
  return [card.name, ...price, ...coloursOf(card, layout), ...figures, ...tags(card, layout, true)].join(", ");
}

/** @param {Placed} card @param {Layout} layout @param {Size} size @param {Record<string, any>} [attributes] */
export function drawCard(card, layout, size, attributes = {}) {
  const { face, marks, name } = card;
  const style = layout.card;
  const element = h(`${attributes["data-key"] ? "button" : "div"}.card.${size}`, attributes);
  const angle = Object.entries(style.turns).reduce((sum, [mark, by]) => sum + by * Number(marks[mark] ?? 0), 0);
  if (angle && size !== "large") {
    element.dataset.turned = String(angle);
    element.style.setProperty("--turn", `${angle}deg`);
  }
  const colours = coloursOf(card, layout);
  const tints = colours.map((word) => style.colours[word]).filter(Boolean);
  if (tints.length) element.style.setProperty("--tint", tints[0]);
  if (tints.length) element.style.setProperty("--tint-2", tints[tints.length - 1]);
  const words = tags(card, layout, size === "large");
  const countdowns = size === "large" ? [] : style.countdowns.filter((mark) => mark in marks);
  const state = [
    ...countdowns.map((mark) => h("span.countdown", {}, h("b", {}, marks[mark]), ` ${mark}`)),
    words.length > 0 && h("span.tags", {}, words.join(" · ")),
  ];
  element.classList.toggle("back", !face);
  element.toggleAttribute("data-wordy", (face?.text.join("").length ?? 0) > WORDY);
  const printed = face ? print(card, face, layout, size, state) : [card.handle && h("span.name", {}, capital(name)), ...state];
  element.append(h("span.plate", {}, face && size === "piece" && pictureOf(name, layout)), h("span.print", {}, printed));
  return element;
}

/**
 * All that is on a card. Its style leaves out what does not fit.
 * @param {Placed} card @param {Face} face @param {Layout} layout @param {Size} size @param {(HTMLElement | false)[]} state
 */
function print(card, face, layout, size, state) {
  const { cost, kinds, lines, colourless } = layout.card;
  const colours = coloursOf(card, layout);
  const price = cost && cost in face.stats && h("b.cost", { title: labelOf(layout, cost) }, face.stats[cost]);
  const name = h("span.name", { "data-long": /[^\s-]{9}/.test(card.name) }, card.name);
  const figures = numbers(card, layout).map(({ label, value, trend, health }) =>
    h("span.number", { "data-trend": trend, "data-health": health }, h("small", {}, label), h("b", {}, value)),
  );
  const foot = figures.length > 0 && h("span.numbers", {}, figures);
  const hue = h("span.kind", {}, colours.join(" ") || (colourless.some((mark) => mark in card.marks) ? "No colour" : face.type));
  if (size === "piece") return [name, ...state, (!layout.small.includes(card.zone?.name ?? "") && foot) || hue];
  if (size === "small") return [name, ...state, hue];
  const words = kinds.flatMap((stat) => listed(face.stats[stat])).join(", ");
  const kind = [capital([colours.join("/"), face.type].join(" ").trim()), words].filter(Boolean).join(" · ");
  const facts = lines
    .filter((stat) => listed(face.stats[stat]).length)
    .map((stat) => h("span.fact", {}, h("b", {}, labelOf(layout, stat)), ` ${listed(face.stats[stat]).join(", ")}`));
  const flavour = (size === "large" || !(face.text.length || facts.length)) && flavourOf(card.name, layout);
  const text = h("span.text", {}, face.text.map((line) => h("span", {}, line)), facts, flavour);
  return [h("span.head", {}, price, name), h("span.art", {}, pictureOf(card.name, layout)), ...state, h("span.kind", {}, kind), text, foot];
}
