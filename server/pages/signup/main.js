// Signing up for a tournament, with a name and a deck.

import { Refusal, gameCalled } from "../api.js";
import { deckPicker } from "../decks.js";
import { button, field, fill, form, h, input } from "../dom.js";
import { fromLink, linkTo, tidy } from "../links.js";
import { recall, remember } from "../memory.js";
import { outboxOf } from "../outbox.js";
import { main, setPlace, showAlone } from "../shell.js";
import { deviceKey, tournamentKeyField } from "../signing.js";
import { LiveTournament } from "../tournament/live.js";
import { drawSummary } from "../tournament/summary.js";

/** @param {LiveTournament} live @param {Game} game @param {import("../outbox.js").Outbox} outbox */
async function drawForm(live, game, outbox) {
  const { signup_open, settings, round } = live.state;
  if (!signup_open) return [h("h2", {}, "Sign-up is closed"), h("p", {}, "The tournament is full, or has begun. Ask the organiser.")];
  const picker = await deckPicker(game, live.path, outbox.token);

  /** @param {Record<string, string>} fields */
  async function signUp(fields) {
    const body = { name: fields.name, key: fields.key, ...(await picker.chosen(fields)) };
    await outbox.send({ words: `Signing up ${fields.name}`, path: `${live.path}/players`, body, then: "enter" });
  }

  const { banned = [] } = settings.options;
  const lock = round ? "The tournament has begun, so your deck is locked at once." : "You can change your deck until round 1.";
  return [
    form(
      signUp,
      h("h2", {}, "Sign up"),
      field("Your name, as everyone will see it", input({ name: "name", required: true, maxlength: 64, autocomplete: "nickname" })),
      banned.length > 0 && h("p.hint", {}, `Banned: ${banned.join(", ")}.`),
      picker.fields,
      h("p.hint", {}, `${lock} No other player sees it until the tournament is published.`),
      tournamentKeyField(await deviceKey()),
      h("button.primary", {}, "Sign up"),
    ),
  ];
}

/** @param {string} id @param {string} token */
async function open(id, token) {
  const live = await LiveTournament.open(id, token, { brief: true });
  const game = await gameCalled(live.state.game);
  const pageOf = (/** @type {string} */ player) => linkTo("player", { id, token: player });
  const outbox = outboxOf(token);
  outbox.takers.enter = (reply, { body }) => {
    remember("browser", `entered:${id}`, { name: body.name, token: reply.token });
    location.assign(pageOf(reply.token));
  };
  setPlace(live.state.name);
  await outbox.resume();
  const panel = h("section.panel");
  const showForm = async () => fill(panel, await drawForm(live, game, outbox));
  const entered = recall("browser", `entered:${id}`);
  if (entered) {
    const page = h("a.button.primary", { href: pageOf(entered.token) }, "Open my page");
    fill(panel, h("h2", {}, `${entered.name} has signed up in this browser`), h("div.answers", {}, page, button("", "Sign up someone else", showForm)));
  } else await showForm();
  main.className = "forms";
  fill(main, drawSummary(live, game), panel);
}

const [id, token] = [fromLink("id"), tidy(fromLink("token"), "token")];
try {
  if (id && token) await open(id, token);
  else showAlone("This link is not whole", h("p", {}, "Open all of the link that the organiser gave you."));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  showAlone("This sign-up link does not work", h("p", {}, error.message), h("p", {}, "Ask the organiser for the current one."));
}
