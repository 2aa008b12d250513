// An event's rounds: pairings in, and seat links and results out.

import { getFile, post } from "../api.js";
import { ask } from "../asking.js";
import { field, fill, form, h, input } from "../dom.js";
import { save } from "../files.js";
import { recall, remember } from "../memory.js";
import { outboxOf } from "../outbox.js";
import { gameField, terms, termsFields, termsInWords } from "./games.js";
import { PairingsPicker, doubtsAbout, drawPairings } from "./pairings.js";
import { drawSeatLinks, findRound } from "./seat_links.js";

/** What is typed or chosen in the form's named fields outlasts a reload. @param {HTMLFormElement} element @param {string} name */
function keepFields(element, name) {
  for (const [control, value] of Object.entries(recall("browser", name) ?? {})) Object.assign(element.elements.namedItem(control) ?? {}, { value });
  element.addEventListener("input", () => remember("browser", name, Object.fromEntries(new FormData(element))));
}

/** @param {string} admin @param {Game[]} games */
export function drawRounds(admin, games) {
  const picker = new PairingsPicker();
  const paired = h("div.paired", { role: "status" });
  const outbox = outboxOf(admin);
  outbox.takers.round = (round) => {
    // So that the next round cannot be made from this one's pairings.
    picker.clear();
    fill(paired, drawSeatLinks(admin, round));
  };

  /** Nothing is created unseen. @param {Record<string, string>} fields */
  async function preview(fields) {
    const { event, round, game } = fields;
    const body = { event, round: Number(round), game, ...terms(fields), ...(await picker.read()) };
    const proposed = await post("/v1/rounds/preview", admin, body);
    const notes = (await doubtsAbout(admin, proposed, body)).map((doubt) => h("p.note", {}, doubt));
    const title = games.find(({ id }) => id === game)?.title;
    const about = `${title}, ${termsInWords(fields)}. Once the round is created, only a judge can take it back, by voiding each match.`;
    const create = () => outbox.send({ words: `Creating round ${round} of ${event}`, path: "/v1/rounds", body, then: "round" });
    ask(`${proposed.event}, round ${round}`, about, "Create the round", create, notes, drawPairings(proposed));
  }

  /** @param {Record<string, string>} fields @param {string} pressed */
  async function send(fields, pressed) {
    const { event, round } = fields;
    if (pressed === "preview") return preview(fields);
    if (!event.trim()) throw new Error("Give the event's name.");
    if (pressed === "links") return fill(paired, drawSeatLinks(admin, await findRound(admin, event, round)));
    return save(`${event} ${pressed}.csv`, await getFile(`/v1/${pressed}?${new URLSearchParams({ event })}`, admin, "text/csv"));
  }

  const which = h(
    "div.inline",
    {},
    field("Event", input({ name: "event", required: true, maxlength: 64 })),
    field("Round", input({ name: "round", type: "number", value: 1, min: 1, max: 1000, required: true })),
    gameField(games),
    termsFields(),
  );
  const buttons = h(
    "div.inline",
    {},
    h("button.primary", { value: "preview" }, "Preview the round"),
    [["links", "Its seat links"], ["results", "Download results"], ["penalties", "Download penalties"]].map(([value, label]) =>
      h("button", { value, formnovalidate: true }, label),
    ),
  );
  const element = form(send, which, picker.fields, buttons);
  keepFields(element, "round-form");
  return h("section.panel", {}, h("h2", {}, "Run an event from your own pairings"), element, paired);
}
