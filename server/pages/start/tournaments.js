// Creates a tournament, and lists those that there are.

import { ask } from "../asking.js";
import { button, field, h, input } from "../dom.js";
import { linkTo } from "../links.js";
import { listTournaments } from "../organise/list.js";
import { checkbox, optionalNumber, settingFields, settingsIn } from "../organise/settings.js";
import { outboxOf } from "../outbox.js";
import { gameField, terms, termsFields } from "./games.js";

const ABOUT = "Share one sign-up link, and press “Next round”. Judgecall pairs, keeps the standings, and signs the record.";

/** @param {string} id */
function pageOf(id) {
  return linkTo("organise", { id });
}

/** @param {Record<string, string>} fields */
function optionsIn({ round_time, no_show, spectator_delay, extra_turns, banned }) {
  return {
    round_time: 60 * Number(round_time),
    no_show: 60 * Number(no_show),
    spectator_delay: 60 * Number(spectator_delay),
    extra_turns: Number(extra_turns),
    banned: banned.split("\n").map((name) => name.trim()).filter(Boolean),
  };
}

/** @param {import("../outbox.js").Outbox} outbox @param {Game[]} games */
function askTournament(outbox, games) {
  /** @param {Record<string, string>} fields */
  function create(fields) {
    const { name, game } = fields;
    const body = { name, game, ...terms(fields), ...settingsIn(fields), check_in: Boolean(fields.check_in), options: optionsIn(fields) };
    return outbox.send({ words: `Creating ${name}`, path: "/v1/tournaments", body, then: "open" });
  }

  const { size, more } = settingFields({});
  const number = (/** @type {string} */ name, /** @type {number} */ value, /** @type {number} */ max) => input({ name, value, max, min: 0, type: "number", required: true });
  const rare = h(
    "div.fields",
    {},
    field("Extra turns when time is up", number("extra_turns", 5, 20)),
    field("Minutes to sit down, or lose", optionalNumber("no_show", null, "No limit", 1, 1440)),
    field("Minutes that spectators are behind", number("spectator_delay", 2, 1440)),
    more,
    checkbox("check_in", "Players must check in to be paired", false),
    field("Banned cards, one a line", h("textarea", { name: "banned", rows: 3 })),
  );
  const usual = h("div.fields", {}, gameField(games), termsFields(), field("Minutes for a round", optionalNumber("round_time", null, "No limit", 1, 1440)), size);
  const name = field("Name", input({ name: "name", required: true, maxlength: 64 }));
  ask("A new tournament", "", "Create the tournament", create, name, usual, h("details", {}, h("summary", {}, "More settings"), rare));
}

/** @param {string} admin @param {Game[]} games */
export async function drawTournaments(admin, games) {
  const outbox = outboxOf(admin);
  outbox.takers.open = ({ id }) => location.assign(pageOf(id));
  const head = h("div.inline", {}, h("h2", {}, "Tournaments"), button(".primary", "New tournament", () => askTournament(outbox, games)));
  return h("section.panel", {}, head, h("p.hint", {}, ABOUT), await listTournaments(admin, games, pageOf));
}
