// What each kind of ruling asks of the judge, the commonest first.

import { choose, field, h, input, select } from "../dom.js";
import { callerOf } from "../floor/naming.js";
import { SEATS, nameOf } from "../table/words.js";
import { counterFields, markFields, marksOf, moveFields, takesMarks } from "./corrections.js";
import { rewindFields } from "./rewind.js";

/**
 * The match, as a ruling's form is opened.
 * @typedef {object} Case
 * @property {import("../live.js").LiveMatch} live
 * @property {Layout} layout
 * @property {import("./possible.js").Possible} possible
 * @property {Map<string, Placed>} cards
 * @property {boolean} covered Whether the judge could see hidden cards, but has not asked to.
 * @property {string} picked The card that was last clicked.
 * @property {number} [to] The event that a rewind was begun from.
 */

/**
 * @typedef {object} Ruling
 * @property {string} title
 * @property {string} about
 * @property {string} [short] Its button, if it is common enough for one.
 * @property {string} [kind] If it is not the name that it is listed under.
 * @property {(possible: import("./possible.js").Possible) => boolean} [offered] If it needs more than that its kind is possible.
 * @property {(at: Case) => import("../dom.js").Child[]} [fields]
 * @property {(fields: Record<string, string>) => object} [details] If they are not the fields as they stand.
 * @property {boolean} [scores] Whether its form shows at once what it would do. Any other shows that only if it changes the score.
 * @property {boolean} [adds] Whether a second one counts on top of the first.
 */

/** @param {Case} at @param {string} [name] @param {string | false} [neither] */
function seatField({ live }, name = "seat", neither = false) {
  const players = SEATS.map((seat) => [seat, nameOf(live.view, seat)]);
  return field(name === "seat" ? "Player" : "Winner", choose(name, [...players, ...(neither ? [["-", neither]] : [])]));
}

const ofSeat = (/** @type {Case} */ at) => [seatField(at)];

/** @param {Case} at */
function callFields({ live: { view } }) {
  const calls = view.calls.map((call) => [call.seq, `${callerOf(view, call)}: ${call.message?.slice(0, 70) ?? "a call"}`]);
  return [view.format > 1 && field("The call", (calls.length > 1 ? choose : select)("answers", calls))];
}

/** @param {Case} at */
function keyFields(at) {
  const asked = at.live.view.calls.map(({ message }) => message?.match(/\b[0-9a-f]{64}\b/)?.[0]).find(Boolean);
  const key = input({ name: "key", value: asked, spellcheck: "false", required: true });
  const none = input({ type: "checkbox", onchange: () => (key.disabled = none.checked) });
  return [seatField(at), field("The new key", key), h("label.choice", {}, none, "No key: whoever has the link can play the seat")];
}

/** @type {Record<string, Ruling>} */
export const RULINGS = {
  answer: {
    title: "Answer the call",
    short: "Answer",
    about: "Closes the call, and with it any pause that it caused.",
    fields: callFields,
    details: ({ answers }) => (answers ? { answers: Number(answers) } : {}),
  },
  resume: { title: "Resume", short: "Resume", about: "Ends the pause, and closes the open calls." },
  reopen: { title: "Reopen the match", short: "Reopen", about: "Takes a finished match back to just before its end.", scores: true },
  look: { title: "Look", short: "Look", about: "Shows you both hands and both decks. Both players see that you looked, and it cannot be undone." },
  rewind: {
    title: "Rewind",
    short: "Rewind",
    about: "Goes back to an earlier decision. Clocks and warnings stay, and the replay keeps the abandoned line.",
    fields: rewindFields,
    details: ({ to, order }) => ({ to: Number(to), order: order ?? "keep" }),
    scores: true,
  },
  extend: {
    title: "Extend the round",
    short: "Extend",
    about: "Adds to the round's time at this table alone, and cannot be undone. If time has been called here, the extra turns are counted afresh later.",
    fields: () => [field("Minutes", input({ name: "minutes", type: "number", min: 1, max: 1440, required: true }))],
    details: ({ minutes }) => ({ seconds: 60 * Number(minutes) }),
    adds: true,
  },
  add_time: {
    title: "Add time",
    short: "Add time",
    about: "Adds to a clock, and to the time for the open decision. It cannot be undone.",
    fields: (at) => [seatField(at, "seat", "Both players"), field("Seconds", input({ name: "seconds", value: 120, type: "number", min: 1, required: true }))],
    details: ({ seat, seconds }) => ({ seconds: Number(seconds), ...(seat !== "-" && { seat }) }),
    adds: true,
  },
  pause: { title: "Pause", short: "Pause", about: "Stops the players and their clocks." },
  warning: { title: "Warning", short: "Warning", about: "Goes on the player's record.", fields: ofSeat, adds: true },
  game_loss: { title: "Game loss", about: "The player loses this game, or the next if none is being played.", fields: ofSeat, scores: true, adds: true },
  match_loss: { title: "Match loss", about: "The player loses the match.", fields: ofSeat, scores: true },
  undo: { title: "Undo a ruling", about: "Leaves the match as if that ruling had not been made.", scores: true },
  note: { title: "Note", about: "Only records your reason." },
  new_token: { title: "Replace a player's link", about: "The old link stops working at once, and for good.", fields: ofSeat },
  new_key: {
    title: "Replace a player's key",
    about: "For a lost device. Anyone with the player's link can ask for this, so compare the key with the one on the player's own screen.",
    fields: keyFields,
    details: ({ seat, key }) => ({ seat, key: key?.trim() ?? null }),
  },
  move_card: {
    title: "Move a card",
    about: "A correction. No ability triggers on it. Deaths and losses are checked, and the open decision is asked afresh.",
    fields: moveFields,
    details: ({ card, zone, bottom, slot, marks }) => ({ card, zone, bottom: Boolean(bottom), marks: { ...marksOf(marks), ...(slot && { slot }) } }),
  },
  set_mark: {
    kind: "set_counter",
    title: "Mark a card",
    about: "A correction. Give a mark's name, and a number if it has one. A mark of 0 is taken away.",
    offered: (possible) => Object.keys(possible.zones).some((zone) => takesMarks(possible, zone)),
    fields: markFields,
    details: ({ card, mark }) => {
      const [[counter, value]] = Object.entries(marksOf(mark));
      return { card, counter, value };
    },
  },
  set_counter: {
    title: "Set a player's counter",
    about: "A correction. The open decision is asked afresh.",
    offered: ({ counters }) => counters.length > 0,
    fields: counterFields,
    details: ({ counter, value }) => ({ counter, value: Number(value) }),
  },
  award: {
    title: "Award the match",
    about: "Ends the match.",
    fields: (at) => [seatField(at, "winner", !(at.live.view.event?.tournament && at.live.view.options.must_win) && "A draw")],
    details: ({ winner }) => ({ winner: winner === "-" ? null : winner }),
    scores: true,
  },
  void: { title: "Void the match", about: "Ends the match with no result.", scores: true },
  disclose: { title: "Disclose", about: "Opens the match's hidden cards and both decks to everyone. It can then never be reopened.", scores: true },
};
