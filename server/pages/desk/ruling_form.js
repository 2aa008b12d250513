// A ruling's form, and what it makes sure of before the ruling is sent.

import { serverSkew } from "../api.js";
import { choose, dialog, field, fill, form, h, input, select } from "../dom.js";
import { drawScore, placeOf } from "../floor/naming.js";
import { handOut, linkTo } from "../links.js";
import { drawRecords } from "../organise/penalties.js";
import { outboxOf } from "../outbox.js";
import { nameOf } from "../table/words.js";
import { timeOfDay } from "./evidence.js";
import { Preview } from "./preview.js";
import { RULINGS } from "./rulings.js";

/** Milliseconds within which a second ruling of the same kind may well be meant as the first. */
const RECENT = 600_000;

/** @param {{view: View, token?: string}} reply @param {import("../outbox.js").Parcel} parcel */
export function showNewLink({ view, token }, { body }) {
  if (token) dialog("The new link", h("p", {}, placeOf(view)), handOut(nameOf(view, body.seat), linkTo("play", { match: view.id, token })));
}

/** @param {string} kind @param {import("./rulings.js").Case} at */
function supersedingField(kind, { live, possible }) {
  const standing = live.events.filter((event) => event.kind === "ruled" && !event.superseded_by && (kind !== "undo" || possible.undoable.includes(event.seq)));
  const choices = standing.reverse().map((event) => [event.seq, `#${event.seq} ${event.text.slice(0, 70)}`]);
  if (kind === "undo") return field("The ruling", choose("supersedes", choices));
  return choices.length > 0 && field("In place of an earlier ruling", select("supersedes", [["", "None"], ...choices]));
}

/** One like it that was made a moment ago: by another judge, or in another tab. @param {MatchEvent[]} events @param {Record<string, any>} ruling */
function twinOf(events, { kind, seat, supersedes }) {
  const alike = (/** @type {MatchEvent} */ event) => event.ruling === kind && (!seat || !event.seat || event.seat === seat);
  const twin = events.findLast((event) => alike(event) && !event.superseded_by && !event.abandoned && event.seq !== supersedes);
  return twin && Date.now() + serverSkew() - Date.parse(twin.time) < RECENT ? twin : undefined;
}

/** @param {string} name @param {import("./rulings.js").Case} at @param {() => void} [made] */
export function askRuling(name, at, made) {
  const { live } = at;
  const { title, about, kind = name, fields, scores, adds, details = (own) => own } = RULINGS[name];
  const preview = new Preview(at);
  const opened = live.view.version;
  const again = h("div.caution");
  let doubted = 0;

  /** @param {Record<string, string>} typed */
  function rulingOf({ reason, supersedes, ...own }) {
    return { kind, ...details(own), ...(supersedes && { supersedes: Number(supersedes) }) };
  }

  /** The browser sends no form with a required box unticked. True if the box is new. @param {object | null} ruling */
  function doubt(ruling) {
    const twin = adds && ruling ? twinOf(live.events, ruling) : undefined;
    if (doubted === (doubted = twin?.seq ?? 0)) return false;
    const box = h("label.choice", {}, input({ type: "checkbox", required: true }), "Add another all the same");
    fill(again, twin && [h("p.note", {}, `Already at ${timeOfDay(twin.time)}: ${twin.text}`), box]);
    return Boolean(twin);
  }

  /** @param {Record<string, string>} own */
  async function send(own) {
    const ruling = rulingOf(own);
    const outbox = outboxOf(live.token);
    const path = `${live.path}/rulings`;
    outbox.requireNonePending(path);
    const found = (scores || own.supersedes || kind === "move_card" || kind === "set_counter") && (await preview.confirm(ruling));
    if (!modal.open) return;
    if (doubt(ruling)) throw new Error("Such a ruling has just been made. This one was not sent.");
    // A move that is made meanwhile matters only to a ruling that goes back, and a new call only to a resumption.
    const version = found && (kind === "rewind" || own.supersedes) ? found.version : kind === "resume" ? opened : null;
    const words = `“${title}”${own.seat && own.seat !== "-" ? ` for ${nameOf(live.view, own.seat)}` : ""} (${placeOf(live.view)})`;
    const { view } = await outbox.send({ words, path, body: { ...ruling, reason: own.reason, version }, then: "ruling" });
    made?.();
    live.show(view);
    modal.close();
  }

  const element = form(
    send,
    h("p", {}, h("b.one-line", {}, placeOf(live.view)), drawScore(live.view)),
    h("p.hint", {}, about),
    drawRecords(live.view, live.token),
    fields?.(at),
    supersedingField(kind, at),
    preview.element,
    preview.finality,
    again,
    field("Reason (both players see it)", h("textarea", { name: "reason", rows: 2, required: true, maxlength: 1000 })),
    h("button.primary", {}, title),
  );

  function foresee() {
    const typed = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)));
    const chosen = !element.querySelector("select:invalid");
    const whole = chosen && !element.querySelector("input:invalid:not([type=radio], [type=checkbox])");
    doubt(adds && chosen ? rulingOf(typed) : null);
    preview.show(whole && (scores || typed.supersedes) ? rulingOf(typed) : null);
  }

  element.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && foresee());
  const modal = dialog(title, element);
  foresee();
}
