// Draws a player's place: their name, clock, counters and piles.

import { capital, h } from "../dom.js";
import { labelOf } from "./card.js";
import { drawClock } from "./clock.js";
import { nameOf } from "./words.js";

/** @param {Scene} scene @param {Seat} seat */
export function drawSeat(scene, seat) {
  const { view, layout, lights } = scene;
  const { counters, zones } = view.table;
  const name = nameOf(view, seat);
  const deciding = view.status === "playing" && view.decision?.seat === seat;
  const own = Object.entries(counters).filter(([key]) => key.startsWith(`${seat}.`));
  const scored = zones.find((zone) => zone.owner === seat && zone.name === layout.score);
  if (scored && !layout.piles.includes(scored.name)) own.push([`${seat}.${scored.name}`, scored.count]);
  const figures = own.map(([key, value]) =>
    h("span.counter", { "data-light": lights.get(key) }, h("b", {}, value), labelOf(layout, key.slice(3))),
  );
  const piles = zones
    .filter((zone) => zone.owner === seat && layout.piles.includes(zone.name))
    .map(({ name, count, cards }) => {
      const key = `${seat}.${name}`;
      const attributes = { "data-key": cards.length ? key : null, "data-zone": key, "data-light": lights.get(key) };
      return h(cards.length ? "button.pile" : "span.pile", attributes, h("b", {}, count), capital(layout.titles[name] ?? name));
    });
  const notes = [
    view.you === seat && "You",
    view.best_of > 1 && `${view.score[seat]} won`,
    view.result?.winner === seat && "Winner",
    ...view.penalties.filter((penalty) => penalty.seat === seat).map(({ kind }) => capital(kind)),
  ];
  const asides = [deciding && "Deciding", view.players[seat] && (view.keys?.[seat] ? "Signed" : "Unsigned")];
  const aimed = lights.get(seat) === "aim" || lights.get(seat) === "chosen";
  return h(
    "div.seat",
    { "data-seat": seat, "data-deciding": deciding },
    h("h2.player", { title: name }, name),
    h("span.notes", {}, notes.map((note) => note && h("span", {}, note)), asides.map((note) => note && h("span.minor", {}, note))),
    drawClock(scene, seat),
    h("span.counters", {}, figures),
    h("span.piles", {}, piles),
    aimed && h("button.cover", { "data-key": seat, "data-light": lights.get(seat), "aria-label": `Target ${name}` }),
  );
}

/** The counters that belong to neither player, such as the turn. @param {Scene} scene */
export function drawTurn({ view, layout }) {
  const { active, ...counters } = view.table.counters;
  const shared = Object.entries(counters).filter(([key, value]) => !key.includes(".") && value);
  const parts = shared.map(([key, value]) => h("span", {}, `${labelOf(layout, key)} `, h("b", {}, value)));
  const whose = active && (active === view.you ? "Your turn" : [h("bdi", {}, nameOf(view, active)), "'s turn"]);
  return h("div.turn", {}, whose && !view.result && h("strong", {}, whose), parts);
}
