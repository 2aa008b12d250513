// Draws any game's table from a view and the game's layout. It knows no rule.

import { capital, h } from "../dom.js";
import { drawBoard } from "./board.js";
import { describe, drawCard, loose } from "./card.js";
import { uncovered } from "./placing.js";
import { drawSeat, drawTurn } from "./seat.js";
import { nameOf } from "./words.js";

const MOST_BACKS = 20;
const WEIGHTS = { board: 40, hand: 13, front: 12, other: 10 };
const SPOKEN = { able: "can be chosen", chosen: "chosen", aim: "can be targeted", changed: "just changed" };

/** @param {Scene} scene @param {Placed} card @param {import("./card.js").Size} size */
export function drawPlaced({ layout, lights, view }, card, size) {
  const light = lights.get(card.handle);
  const whose = card.zone && `${nameOf(view, card.zone.owner)}'s`;
  const label = [describe(card, layout), whose, light && SPOKEN[light], card.face?.text.join(" ")];
  const attributes = { "data-key": card.handle, "data-light": light, "data-seat": card.zone?.owner };
  const element = drawCard(card, layout, size, { ...attributes, type: "button" });
  // Read aloud, what is printed would run together, and a small card leaves most of it out.
  for (const part of element.children) part.ariaHidden = "true";
  element.append(h("span.unseen", {}, label.filter(Boolean).join(", ")));
  return element;
}

/** @param {Scene} scene @param {Map<string, Placed>} cards */
export function drawTable(scene, cards) {
  const { view, layout } = scene;
  const { grid } = layout;
  const near = scene.near ?? (view.you === "p2" ? "p2" : "p1");
  const far = near === "p1" ? "p2" : "p1";

  // The far hand is mostly backs, but not for a judge who has looked.
  const readsAll = view.table.zones.every(({ cards: known, count }) => known.filter(({ name }) => name).length === count);
  let [smalls, weights] = [0, 0];

  /** @param {HTMLElement} element @param {number} weight Of the height that the small rows leave. 0 for a small row. */
  function weigh(element, weight) {
    if (weight) weights += weight;
    else smalls += 1;
    element.style.setProperty("--weight", String(weight));
    return element;
  }

  /** @param {Zone} zone @param {boolean} small */
  function drawZone(zone, small) {
    const size = small ? "small" : "full";
    const unread = Math.min(zone.count - zone.cards.length, MOST_BACKS);
    const backs = Array.from({ length: unread }, () => drawCard(loose("", undefined), layout, size));
    const drawn = [...uncovered(cards, zone).map((card) => drawPlaced(scene, card, size)), ...backs];
    const title = layout.titles[zone.name] ?? zone.name;
    const label = `${nameOf(view, zone.owner)}'s ${title}`;
    const element = h(
      "div.zone",
      { role: "group", "aria-label": label, "data-light": scene.lights.get(`${zone.owner}.${zone.name}`) },
      h("span.title", {}, `${capital(title)} `, h("b", {}, zone.count)),
      h("div.cards", {}, drawn),
    );
    element.style.setProperty("--count", String(drawn.length));
    element.dataset.zone = `${zone.owner}.${zone.name}`;
    element.toggleAttribute("data-backs", drawn.every((card) => card.matches(".back")));
    return element;
  }

  /** From the middle of the table outwards. @param {Seat} seat */
  function drawRows(seat) {
    const zones = view.table.zones.filter((zone) => zone.owner === seat);
    const rows = layout.rows.map((row) => row.filter((name) => !layout.piles.includes(name))).filter((row) => row.length);
    const placed = [...layout.rows.flat(), ...layout.piles, ...(grid?.zones ?? [])];
    const strays = zones.map(({ name }) => name).filter((name) => !placed.includes(name));
    return rows.map((row, index) => {
      const outermost = index === rows.length - 1;
      const small = row.every((name) => layout.small.includes(name)) || (outermost && seat === far && !readsAll);
      const shown = [...row, ...(outermost ? strays : [])]
        .flatMap((name) => zones.find((zone) => zone.name === name) ?? [])
        .filter((zone, place) => !place || layout.small.includes(zone.name) || uncovered(cards, zone).length);
      const drawn = h("div.row", { "data-small": small, "data-outermost": outermost }, shown.map((zone) => drawZone(zone, small)));
      return weigh(drawn, small ? 0 : outermost ? WEIGHTS.hand : !index && !grid ? WEIGHTS.front : WEIGHTS.other);
    });
  }

  const board = grid && drawBoard(scene, grid, cards, [far, near], (card, size) => drawPlaced(scene, card, size));
  const dealt = () => [...drawRows(far).reverse(), board ? weigh(board, WEIGHTS.board) : h("hr"), ...drawRows(near)];
  const felt = h("div.felt", {}, view.table.zones.length ? dealt() : h("p.undealt", {}, "No cards are dealt."));
  felt.style.setProperty("--smalls", String(smalls));
  felt.style.setProperty("--weights", String(weights));
  const parts = [drawSeat(scene, far), drawTurn(scene), h("div.scroller", { tabindex: 0, role: "group", "aria-label": "The cards" }, felt), drawSeat(scene, near)];
  return h("div.table", { "data-near": near }, parts);
}
