// A player's one page for the whole tournament.

import { Refusal, gameCalled } from "../api.js";
import { fill, h } from "../dom.js";
import { fromLink, linkTo, tidy } from "../links.js";
import { remember } from "../memory.js";
import { outboxOf } from "../outbox.js";
import { main, setTools, showAlone } from "../shell.js";
import { LiveTournament } from "../tournament/live.js";
import { drawRecord } from "../tournament/record.js";
import { drawSummary } from "../tournament/summary.js";
import { drawEntry } from "./entry.js";
import { drawNext } from "./next.js";
import { summon } from "./summons.js";

/** @param {string} id @param {string} token */
async function open(id, token) {
  const live = await LiveTournament.open(id, token, { brief: true });
  const { you } = live.state;
  if (!you) return showAlone("This is not a player's link", h("p", {}, "You get yours by signing up."));
  const game = await gameCalled(live.state.game);
  // The table's page comes back here by the first, and the sign-up link by the second.
  remember("tab", `player:${id}`, token);
  remember("browser", `entered:${id}`, { name: you.name, token });
  const outbox = outboxOf(token);
  outbox.delivered = () => live.refresh();
  setTools(h("a.button.quiet", { href: linkTo("tournament", { id }), target: "_blank" }, "Pairings and standings"));
  main.className = "forms slim";
  fill(main, drawSummary(live, game), drawNext(live, outbox), drawRecord(live), drawEntry(live, game, outbox));
  outbox.resume();
  summon(live);
  return live.follow();
}

const [id, token] = [fromLink("id"), tidy(fromLink("token"), "token")];
try {
  if (id && token) await open(id, token);
  else showAlone("This link is not whole", h("p", {}, "Open all of the link that you got on signing up."));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  showAlone("This link does not work", h("p", {}, error.message), h("p", {}, "The organiser or a judge can give you a new one."));
}
