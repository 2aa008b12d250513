// The fields of a correction. Nothing in them is preselected but a card that the judge has picked on the table.

import { choose, field, h, input } from "../dom.js";
import { nameOf } from "../table/words.js";

/** @typedef {import("./rulings.js").Case} Case */

/** @param {Case} at @param {Zone} zone */
function zoneName({ live, layout }, { owner, name }) {
  return `${nameOf(live.view, owner)}'s ${layout.titles[name] ?? name}`;
}

/** Each card has its place in its zone and its marks, which tell copies apart. @param {Case} at @param {Zone[]} zones */
function cardField(at, zones) {
  const cards = choose("card", []);
  for (const zone of zones.filter((each) => each.cards.length)) {
    const options = zone.cards.map(({ handle, marks = {} }, index) => {
      const shown = Object.entries(marks).filter(([name]) => name !== "under").map(([name, value]) => (value === true ? name : `${name} ${value}`));
      const label = `${index + 1}. ${at.cards.get(handle)?.name}${shown.length ? ` (${shown.join(", ")})` : ""}`;
      return h("option", { value: handle, selected: handle === at.picked }, label);
    });
    cards.append(h("optgroup", { label: zoneName(at, zone) }, options));
  }
  return field("Card (click it on the table first, to find it here)", cards);
}

/** @param {Case} at */
function marksHint({ possible, layout }) {
  const listed = Object.entries(possible.zones).flatMap(([name, marks]) => (marks?.length ? `${layout.titles[name] ?? name}: ${marks.join(", ")}` : []));
  return listed.length > 0 && h("p.hint", {}, `The marks that can be set. In the ${listed.join(". In the ")}.`);
}

/** @param {import("./possible.js").Possible} possible @param {string} zone */
export function takesMarks({ zones }, zone) {
  return zones[zone] === null || zones[zone]?.length > 0;
}

/** Such as "tapped, damage 2". @param {string} typed */
export function marksOf(typed) {
  const marks = typed.toLowerCase().split(",").map((mark) => /^(.*?)[\s:=]*(\d*)$/s.exec(mark.trim()) ?? []);
  return Object.fromEntries(marks.filter(([all]) => all).map(([, name, value]) => [name, value ? Number(value) : true]));
}

/** @param {Case} at */
export function moveFields(at) {
  const { zones } = at.live.view.table;
  const places = zones.filter(({ name }) => name in at.possible.zones).map((zone) => [`${zone.owner}.${zone.name}`, zoneName(at, zone)]);
  const slots = at.layout.grid?.slots.flat().sort().map((slot) => h("option", {}, slot));
  return [
    cardField(at, zones),
    field("To", choose("zone", places)),
    h("label.choice", {}, input({ type: "checkbox", name: "bottom" }), "Under the cards that are there"),
    slots && field("Slot, on the board", h("select", { name: "slot" }, h("option", { value: "" }, "None"), slots)),
    field("Marks, if any, with commas between", input({ name: "marks" })),
    marksHint(at),
  ];
}

/** @param {Case} at */
export function markFields(at) {
  const zones = at.live.view.table.zones.filter(({ name }) => takesMarks(at.possible, name));
  return [cardField(at, zones), field("Mark", input({ name: "mark", required: true, pattern: "[^,]*[^,\\s][^,]*" })), marksHint(at)];
}

/** @param {Case} at */
export function counterFields({ live: { view }, layout, possible }) {
  const choices = possible.counters.map((key) => {
    const [seat, name] = key.split(".");
    return [key, `${nameOf(view, seat)}'s ${layout.labels[name] ?? name} (now ${view.table.counters[key]})`];
  });
  return [field("Counter", choose("counter", choices)), field("Value", input({ name: "value", type: "number", min: 0, required: true }))];
}
