// A form for each kind of ruling.

import { dialog, field, form, h, input, select } from "../dom.js";
import { handOut, linkTo } from "../links.js";
import { drawRecords } from "../organise/penalties.js";
import { SEATS, headline, nameOf, named } from "../table/words.js";
import { Preview } from "./preview.js";
import { rewindFields } from "./rewind.js";

/** @typedef {{live: import("../live.js").LiveMatch, outbox: import("../outbox.js").Outbox, layout: Layout, cards: Map<string, Placed>, picked: string, to?: number}} Case */

/**
 * @typedef {object} Ruling
 * @property {string} title
 * @property {string} about
 * @property {string} [kind] If it is not the name that it is listed under.
 * @property {(at: Case) => import("../dom.js").Child[]} [fields]
 * @property {(fields: Record<string, string>) => object} [details] If they are not the fields as they stand.
 * @property {boolean} [scores] Whether its form shows at once what it would do. Any other shows that only if it changes the score.
 */

/** @param {Case} at @param {string} [name] @param {string} [neither] */
function seatField({ live }, name = "seat", neither = undefined) {
  const players = SEATS.map((seat) => [seat, nameOf(live.view, seat)]);
  // No seat is preselected, so that a hasty submit penalises nobody.
  const choices = select(name, [["", "Choose…"], ...players, ...(neither ? [["-", neither]] : [])]);
  choices.required = true;
  return field(name === "seat" ? "Player" : "Winner", choices);
}

/** @param {Case} at @param {string} key */
function zoneName({ live, layout }, key) {
  const [seat, name] = key.split(".");
  return `${nameOf(live.view, seat)}'s ${layout.titles[name] ?? name}`;
}

/** @param {Case} at */
function cardField(at) {
  const choices = [...at.cards.values()].map(({ handle, name, zone, marks }) => {
    const where = zoneName(at, `${zone?.owner}.${zone?.name}`) + (marks.slot ? ` at ${marks.slot}` : "");
    return [handle, `${where}: ${name} (${handle})`];
  });
  return field("Card (click it on the table first, to find it here)", select("card", choices, at.picked));
}

/** @param {string} name @param {number} value */
function numberInput(name, value) {
  return input({ name, value, type: "number", min: 0, required: true });
}

/** Such as "tapped, damage 2". @param {string} typed */
function marksOf(typed) {
  const marks = typed.toLowerCase().split(",").map((mark) => /^(.*?)[\s:=]*(\d*)$/s.exec(mark.trim()) ?? []);
  return Object.fromEntries(marks.filter(([all]) => all).map(([, name, value]) => [name, value ? Number(value) : true]));
}

const ofSeat = (/** @type {Case} */ at) => [seatField(at)];

/** @type {Record<string, Ruling>} */
export const RULINGS = {
  look: { title: "Look", about: "Opens this match's hidden cards to you. Both players see that you looked." },
  answer: {
    title: "Answer the call",
    about: "Closes the call, and with it any pause that it caused.",
    fields: ({ live: { view } }) => {
      const calls = view.calls.map(({ seq, by, message }) => [seq, `#${seq} ${nameOf(view, by)}: ${message?.slice(0, 70)}`]);
      return [view.format > 1 && field("The call", select("answers", calls))];
    },
    details: ({ answers }) => (answers ? { answers: Number(answers) } : {}),
  },
  pause: { title: "Pause", about: "Stops the players and their clocks." },
  resume: { title: "Resume", about: "Ends the pause, and closes the open calls." },
  rewind: {
    title: "Rewind",
    about: "Goes back to an earlier decision. Clocks and warnings stay, and the replay keeps the abandoned line.",
    fields: rewindFields,
    details: ({ to, order }) => ({ to: Number(to), order: order ?? "keep" }),
    scores: true,
  },
  undo: { title: "Undo a ruling", about: "Leaves the match as if that ruling had not been made.", scores: true },
  note: { title: "Note", about: "Only records your reason." },
  add_time: {
    title: "Add time",
    about: "Adds to a clock, and to the time for the open decision.",
    fields: (at) => [seatField(at, "seat", "Both players"), field("Seconds", numberInput("seconds", 120))],
    details: ({ seat, seconds }) => ({ seconds: Number(seconds), ...(seat !== "-" && { seat }) }),
  },
  extend: {
    title: "Extend the round",
    about: "Adds to the round's time at this table alone. If time has been called here, the extra turns are counted afresh later.",
    fields: () => [field("Minutes", input({ name: "minutes", type: "number", min: 1, max: 1440, required: true }))],
    details: ({ minutes }) => ({ seconds: 60 * Number(minutes) }),
  },
  warning: { title: "Warning", about: "Goes on the player's record.", fields: ofSeat },
  game_loss: { title: "Game loss", about: "The player loses this game, or the next if none is being played.", fields: ofSeat, scores: true },
  match_loss: { title: "Match loss", about: "The player loses the match.", fields: ofSeat, scores: true },
  move_card: {
    title: "Move a card",
    about: "A correction. No ability triggers on it. Deaths and losses are checked, and the open decision is asked afresh.",
    fields: (at) => [
      cardField(at),
      field("To", select("zone", at.live.view.table.zones.map(({ owner, name }) => `${owner}.${name}`).map((key) => [key, zoneName(at, key)]))),
      h("label.choice", {}, input({ type: "checkbox", name: "bottom" }), "Under the cards that are there"),
      at.layout.grid && field("Slot, on the board", select("slot", [["", "None"], ...at.layout.grid.slots.flat().sort().map((slot) => [slot, slot])])),
      field("Marks, if any", input({ name: "marks", placeholder: "tapped, damage 2" })),
    ],
    details: ({ card, zone, bottom, slot, marks }) => ({ card, zone, bottom: Boolean(bottom), marks: { ...marksOf(marks), ...(slot && { slot }) } }),
  },
  set_counter: {
    title: "Set a player's counter",
    about: "A correction. The open decision is asked afresh.",
    fields: ({ live: { view } }) => {
      const own = Object.entries(view.table.counters).filter(([key]) => key.includes("."));
      const choices = own.map(([key, value]) => [key, `${named(view, key.replace(".", "'s "))} (now ${value})`]);
      return [field("Counter", select("counter", choices)), field("Value", numberInput("value", 0))];
    },
    details: ({ counter, value }) => ({ counter, value: Number(value) }),
  },
  set_mark: {
    kind: "set_counter",
    title: "Mark a card",
    about: "A correction, such as “tapped” or “damage 2”. A mark of 0 is taken away.",
    fields: (at) => [cardField(at), field("Mark", input({ name: "mark", required: true, pattern: "[^,]*[^,\\s][^,]*" }))],
    details: ({ card, mark }) => {
      const [[counter, value]] = Object.entries(marksOf(mark));
      return { card, counter, value };
    },
  },
  award: {
    title: "Award the match",
    about: "Ends the match.",
    fields: (at) => [seatField(at, "winner", "A draw")],
    details: ({ winner }) => ({ winner: winner === "-" ? null : winner }),
    scores: true,
  },
  void: { title: "Void the match", about: "Ends the match with no result.", scores: true },
  reopen: { title: "Reopen the match", about: "Takes a finished match back to just before its end.", scores: true },
  new_token: { title: "Replace a player's link", about: "The old link stops working at once.", fields: ofSeat },
  new_key: {
    title: "Replace a player's key",
    about: "For a lost device. Anyone with the player's link can ask for this, so compare the key with the one on the player's own screen.",
    fields: (at) => {
      const asked = at.live.view.calls.map(({ message }) => message?.match(/\b[0-9a-f]{64}\b/)?.[0]).find(Boolean);
      return [seatField(at), field("The new key, or nothing to play unsigned", input({ name: "key", value: asked, spellcheck: "false" }))];
    },
    details: ({ seat, key }) => ({ seat, key: key.trim() || null }),
  },
  disclose: { title: "Disclose", about: "Opens a finished match's hidden cards to everyone. That is final: no rewind can follow." },
};

/** @param {import("../live.js").LiveMatch} live @param {{view: View, token?: string}} reply @param {string} seat */
export function takeRuling(live, { view, token }, seat) {
  live.show(view);
  if (token) dialog("The new link", handOut(nameOf(view, seat), linkTo("play", { match: view.id, token })));
}

/** @param {string} name @param {Case} at */
export function askRuling(name, at) {
  const { live } = at;
  const { title, about, kind = name, fields, scores, details = (own) => own } = RULINGS[name];

  const preview = new Preview(at);
  const opened = live.view.version;

  /** @param {Record<string, string>} typed */
  function rulingOf({ reason, supersedes, ...own }) {
    return { kind, ...details(own), ...(supersedes && { supersedes: Number(supersedes) }) };
  }

  /** @param {Record<string, string>} own */
  async function send(own) {
    const ruling = rulingOf(own);
    const found = (scores || own.supersedes || kind === "move_card" || kind === "set_counter") && (await preview.confirm(ruling));
    // A move that is made meanwhile matters only to a ruling that goes back, and a new call only to a resumption.
    const version = found && (kind === "rewind" || own.supersedes) ? found.version : kind === "resume" ? opened : null;
    const body = { ...ruling, reason: own.reason, version };
    await at.outbox.send({ words: `The ruling “${title}”`, path: `${live.path}/rulings`, body, then: "ruling" });
    modal.close();
  }

  const inForce = live.events.filter((event) => event.kind === "ruled" && !event.superseded_by);
  const earlier = inForce.map((event) => [event.seq, `#${event.seq} ${headline(live.view, event).slice(0, 70)}`]);
  const superseded = select("supersedes", [["", kind === "undo" ? "Choose…" : "None"], ...earlier.reverse()]);
  superseded.required = kind === "undo";
  const element = form(
    send,
    h("p.hint", {}, about),
    drawRecords(live.view, live.token),
    fields?.(at),
    kind === "undo" ? field("The ruling", superseded) : earlier.length > 0 && field("In place of an earlier ruling", superseded),
    preview.element,
    field("Reason (both players see it)", h("textarea", { name: "reason", rows: 2, required: true, maxlength: 1000 })),
    h("button.primary", {}, title),
  );

  function foresee() {
    const typed = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
    const whole = !element.querySelector("select:invalid, input:invalid:not([type=radio])");
    preview.show(whole && (scores || typed.supersedes) ? rulingOf(typed) : null);
  }

  element.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && foresee());
  const modal = dialog(title, element);
  foresee();
}
