// The replay of a match on this server.

import { Refusal, get } from "../api.js";
import { notify } from "../shell.js";
import { askForToken, fromLink, takeToken } from "../links.js";
import { pathOf, whyNot } from "../live.js";
import { recall } from "../memory.js";
import { showReplay } from "./viewer.js";

const HELP = "Paste your own link to this match: a player's, a spectator's or a judge's.";
const match = fromLink("match");
const keptAs = `token:${match}`;
const token = takeToken("token", keptAs) || recall("tab", "judge") || recall("browser", keptAs);

/** @param {string} viewer @returns {Promise<Replay>} */
function replayAs(viewer) {
  return get(`${pathOf({ match, token })}/replay${viewer && `?as=${encodeURIComponent(viewer)}`}`, token);
}

async function open() {
  // A link may come from someone who sees more than this token does.
  const replay = await replayAs(fromLink("as")).catch((refusal) => replayAs("").finally(() => notify(refusal)));
  showReplay(replay, Number(fromLink("at") || 3), replayAs, (viewer) => whyNot(pathOf({ match, token }), token, viewer));
}

try {
  if (token) await open();
  else askForToken("Whose replay is this?", HELP, "token", keptAs);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  askForToken("This link does not open a replay", `${error.message} ${HELP}`, "token", keptAs);
}
