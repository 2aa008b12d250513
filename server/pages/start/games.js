// Starts a match: against the bot, or with links for two players and for spectators.

import { get } from "../api.js";
import { choose, field, form, h, input, select } from "../dom.js";
import { drawCard, loose } from "../table/card.js";
import { botDeckChooser } from "./bot_deck.js";
import { matchCreator } from "./creating.js";

const FLAG_FALL = "Whoever runs out of time loses, even through a lost connection. The match is then disclosed for good: both decks are shown, and no judge can reopen it.";
const CLOCKS = [[0, "No clock"], ...[5, 10, 15, 25, 40].map((minutes) => [minutes, `${minutes} minutes each`])];

/** None is picked at first, since the game cannot be changed afterwards. @param {Game[]} games */
export function gameField(games) {
  return field("Game", choose("game", games.map(({ id, title }) => [id, title])));
}

export function termsFields() {
  const bestOf = select("best_of", [[1, "One game"], [3, "Best of 3"], [5, "Best of 5"]]);
  return [field("Length", bestOf), field("Clock", select("minutes", CLOCKS))];
}

/** @param {Record<string, string>} fields */
export function terms({ best_of, minutes }) {
  return { best_of: Number(best_of), ...(Number(minutes) ? { clock: { seconds: Number(minutes) * 60 } } : {}) };
}

/** @param {Record<string, string>} fields */
export function termsInWords({ best_of, minutes }) {
  return `${best_of === "1" ? "one game" : `best of ${best_of}`}, ${Number(minutes) ? `${minutes} minutes on each clock` : "with no clock"}`;
}

/** @param {string} admin @param {Game[]} games */
export async function drawGames(admin, games) {
  const create = matchCreator(admin);
  const chooseBotDeck = botDeckChooser(admin, games);

  /** @param {Record<string, string>} fields @param {string} pressed */
  function start(fields, pressed) {
    const [against, game] = pressed.split(" ");
    const options = !judged.hidden && fields.judged && { options: { judged: true, disclose: "by_judge" } };
    const body = { game, ...terms(fields), ...options };
    return against === "deck" ? chooseBotDeck(body) : create(body, against === "bot" ? { seat: "p2" } : undefined);
  }

  const box = h("label.choice", {}, input({ type: "checkbox", name: "judged" }), "Have it judged: a call stops the clock, and only a judge discloses it");
  const judged = h("div.caution", { hidden: true }, h("p.note", {}, FLAG_FALL), box);
  const warn = () => (judged.hidden = head.querySelector("[name=minutes] :checked")?.getAttribute("value") === "0");
  const head = h("div.inline", { onchange: warn }, h("h2", {}, "Play"), termsFields());
  return h("section.panel", {}, form(start, head, judged, h("div.games", {}, await Promise.all(games.map(drawGame)))));
}

/** @param {Game} game */
async function drawGame({ id, title, layout }) {
  const { decks, faces } = await get(`/v1/decks?game=${id}`);
  const names = decks.slice(0, 3).map((/** @type {{cards: object}} */ { cards }) => Object.keys(cards)[4] ?? Object.keys(cards)[0]);
  return h(
    "div.game",
    { role: "group", "aria-label": title },
    h("span.fan", { "aria-hidden": "true" }, names.map((/** @type {string} */ name) => drawCard(loose(name, faces[name]), layout, "full"))),
    h("h3", {}, title),
    h("button.primary", { value: `bot ${id}` }, "Play the bot"),
    h("button", { value: `deck ${id}` }, "Choose the bot's deck"),
    h("button", { value: `links ${id}` }, "Links for two players"),
  );
}
