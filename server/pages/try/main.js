// The page on which a designer tries a card's text.

import { Refusal, get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { askForToken, takeToken } from "../links.js";
import { main, notify, setPlace, setTools } from "../shell.js";
import { CardForm } from "./card_form.js";
import { Verdict } from "./verdict.js";

const HELP = "Open the link that the server printed as it started, and press “Try a card”. Or paste the admin token.";
const PAUSE = 250;

/** @param {string} admin */
async function open(admin) {
  const { games } = await get("/v1/games");
  // The page opens on a game that the designer has cards for.
  const own = (await get("/v1/cards", admin)).games.map((/** @type {{game: string}} */ each) => each.game);
  const form = new CardForm(games.sort((/** @type {Game} */ a, /** @type {Game} */ b) => own.includes(b.id) - own.includes(a.id)), changed);
  const verdict = new Verdict((text) => form.setText(text));
  let [asking, timer, edits] = [false, 0, 0];

  function changed() {
    edits += 1;
    verdict.outdate();
    clearTimeout(timer);
    timer = setTimeout(() => ask().catch(failed), PAUSE);
  }

  /** One request at a time. The reading comes first, since suggestions take longer. */
  async function ask() {
    if (asking) return;
    asking = true;
    try {
      for (let asked = -1; asked !== edits; ) {
        asked = edits;
        const [card, { layout }] = [form.card(), form.game];
        let tried = await post("/v1/cards/try", admin, { ...card, suggest: false });
        if (asked === edits && tried.face && (!tried.playable || tried.warnings.length)) {
          verdict.draw(card, tried, layout, true);
          tried = await post("/v1/cards/try", admin, card);
        }
        if (asked === edits) verdict.draw(card, tried, layout, false);
      }
    } finally {
      asking = false;
    }
  }

  await form.start();
  main.className = "forms trial";
  fill(main, h("section.panel", {}, h("h2", {}, "Your card"), form.element), verdict.element);
}

/** @param {unknown} error */
function failed(error) {
  if (error instanceof Refusal && [401, 403].includes(error.problem.status)) askForToken("That is not the admin token", HELP, "admin");
  else notify(error);
}

setPlace("Try a card");
setTools(h("a.button.quiet", { href: "/" }, "Organiser's page"));
const admin = takeToken("admin");
if (admin) await open(admin).catch(failed);
else askForToken("For the organiser", HELP, "admin");
