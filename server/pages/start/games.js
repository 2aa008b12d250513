// Starts a match: against the bot, or with links for two players and for spectators.

import { get, post } from "../api.js";
import { dialog, field, form, h, select } from "../dom.js";
import { handOut, linkTo } from "../links.js";
import { drawCard, loose } from "../table/card.js";

const CLOCKS = [[0, "No clock"], ...[5, 10, 15, 25, 40].map((minutes) => [minutes, `${minutes} minutes each`])];

/** None is picked at first, since the game cannot be changed afterwards. @param {Game[]} games */
export function gameField(games) {
  const choices = select("game", [["", "Choose…"], ...games.map(({ id, title }) => [id, title])]);
  choices.required = true;
  return field("Game", choices);
}

export function termsFields() {
  const bestOf = select("best_of", [[1, "One game"], [3, "Best of 3"], [5, "Best of 5"]]);
  return [field("Length", bestOf), field("Clock", select("minutes", CLOCKS))];
}

/** @param {Record<string, string>} fields */
export function terms({ best_of, minutes }) {
  return { best_of: Number(best_of), ...(Number(minutes) ? { clock: { seconds: Number(minutes) * 60 } } : {}) };
}

/** @param {string} admin @param {Game[]} games */
export async function drawGames(admin, games) {
  /** @param {Record<string, string>} fields @param {string} pressed */
  async function start(fields, pressed) {
    const [against, game] = pressed.split(" ");
    const { id, tokens } = await post("/v1/matches", admin, { game, ...terms(fields) });
    const link = (/** @type {string} */ role) => linkTo("play", { match: id, token: tokens[role] });
    if (against === "bot") {
      await post(`/v1/matches/${id}/bots`, admin, { seat: "p2" });
      return location.assign(link("p1"));
    }
    const help = h("p", {}, "Give each player their own link: whoever has it plays that seat.");
    dialog("The match is ready", help, handOut("Player 1", link("p1")), handOut("Player 2", link("p2")), handOut("Spectators", link("spectator")));
  }

  const head = h("div.inline", {}, h("h2", {}, "Play"), termsFields());
  return h("section.panel", {}, form(start, head, h("div.games", {}, await Promise.all(games.map(drawGame)))));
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
    h("button", { value: `links ${id}` }, "Links for two players"),
  );
}
