// The replay of a match on this server.

import { Refusal, get } from "../api.js";
import { button, field, form, h, input } from "../dom.js";
import { download } from "../files.js";
import { fromLink, linkTo, takeToken, tidy } from "../links.js";
import { pathOf, whyNot } from "../live.js";
import { recall, remember } from "../memory.js";
import { showAlone } from "../shell.js";
import { staffToken } from "../staff_link.js";
import { showReplay } from "./viewer.js";

const HELP = "Paste your own link to the match: a player's, a spectator's or a judge's.";
const match = fromLink("match");
const keptAs = `token:${match}`;
const token = takeToken("token", keptAs) || recall("tab", "judge") || recall("browser", keptAs) || (await staffToken("judge"));
const path = pathOf({ match, token });

/** @param {string} viewer @returns {Promise<Replay>} */
function replayAs(viewer) {
  return get(`${path}/replay?as=${encodeURIComponent(viewer)}`, token);
}

/** @param {View["you"]} you @param {string} viewer @param {() => number} at */
function drawTools(you, viewer, at) {
  const save = async () => {
    saving.textContent = "Saving…";
    await download(`${match}.html`, `${path}/replay/page?as=${viewer}&at=${at()}`, token);
    saving.textContent = "Save";
  };
  const holds = viewer === "judge" ? "every hidden card" : "only what this viewpoint shows";
  const saving = button(".quiet", "Save", save, { title: `One file that opens with no server. It holds ${holds}.` });
  if (you === "judge") remember("tab", "judge", token);
  const back = you === "judge" ? linkTo("desk", { match }) : linkTo("play", { match, token });
  return [saving, button(".quiet", you === "judge" ? "Back to the desk" : "Back to the table", () => location.assign(back))];
}

async function open() {
  const { you } = /** @type {View} */ (await get(path, token));
  // Nobody is shown another's hand until they ask for it.
  const own = you === "judge" ? "public" : you;
  const wanted = fromLink("as") || own;
  let replay = await replayAs(wanted === "public" ? wanted : own);
  // A link may come from someone who sees more than this token does. It then opens with one's own eyes.
  if (wanted !== replay.viewer && replay.viewers.includes(wanted)) replay = await replayAs(wanted);
  showReplay(replay, Number(fromLink("at") || 3), {
    you,
    replayAs,
    whyNotAs: (viewer) => whyNot(path, token, viewer),
    tools: (viewer, at) => drawTools(you, viewer, at),
  });
}

/** A seat's link names its match too, so it is enough by itself. @param {string} title @param {string} help */
function askForLink(title, help) {
  const take = (/** @type {Record<string, string>} */ { link }) => {
    const named = /[#&]match=(\w+)/.exec(link)?.[1] ?? match;
    if (!named) throw new Error("That names no match. Paste a player's or a spectator's link, or open the replay from the desk.");
    remember("tab", `token:${named}`, tidy(link, "token"));
    if (named !== match) history.replaceState(null, "", linkTo("replay", { match: named }));
    location.reload();
  };
  const box = input({ name: "link", type: "password", required: true, autocomplete: "off" });
  showAlone(title, h("p", {}, help), form(take, field("Link or token", box), h("button.primary", {}, "Open")));
}

try {
  if (match && token) await open();
  else askForLink("Whose replay is this?", HELP);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  askForLink("This link does not open a replay", `${error.message} ${HELP}`);
}
