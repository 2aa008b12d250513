// The staff's list of players, and all that can be done about one.

import { get } from "../api.js";
import { ask, reasonField, reasonIn } from "../asking.js";
import { button, capital, dialog, h } from "../dom.js";
import { notify } from "../shell.js";
import { counted } from "../tournament/summary.js";
import { drawPenalties } from "./penalties.js";

/** @typedef {import("./staff.js").Staff} Staff */
/** @typedef {{verb: string, about: string, words: string, offered: (player: Entrant) => boolean, byJudge?: boolean, then?: string}} Act */

/** By route. @type {Record<string, Act>} */
const ACTS = {
  link: {
    verb: "Replace the link",
    about: "For a link that was lost or shared. The old one stops working at once and for good, at the table too.",
    words: "A new link for",
    offered: () => true,
    then: "link",
  },
  drop: {
    verb: "Drop",
    about: "The player is not paired again. A match in progress goes on.",
    words: "Dropping",
    offered: ({ status }) => status === "active",
  },
  reinstate: {
    verb: "Bring back",
    about: "The player is paired again from the next round on.",
    words: "Bringing back",
    offered: ({ status }) => status !== "active",
  },
  look: {
    verb: "Look at the deck",
    about: "The public record shows for good that you looked.",
    words: "Looking at the deck of",
    offered: () => true,
    byJudge: true,
    then: "deck",
  },
  disqualify: {
    verb: "Disqualify",
    about: "The player loses a match in progress, is not paired again, and is ranked last.",
    words: "Disqualifying",
    offered: ({ status }) => status !== "disqualified",
    byJudge: true,
  },
};

/** @param {Staff} staff @param {Entrant} player */
async function showPlayer(staff, player) {
  const { live } = staff;
  const { penalties } = await get(`${live.path}/players/${player.id}/penalties`, live.token);
  const offered = Object.entries(ACTS).filter(([, act]) => act.offered(player) && live.state.status !== "published");
  const buttons = offered.map(([route, { verb, about, words, then, ...act }]) => {
    const byJudge = act.byJudge ?? (route === "reinstate" && player.status === "disqualified");
    const send = (/** @type {Record<string, string>} */ fields) =>
      staff[byJudge ? "rule" : "send"](`${words} ${player.name}`, `players/${player.id}/${route}`, reasonIn(fields), then);
    const confirm = () => ask(`${verb}: ${player.name}`, about, verb, send, reasonField(byJudge));
    return button("", verb, () => (modal.close(), byJudge ? staff.asJudge(confirm) : confirm()));
  });
  const modal = dialog(player.name, drawPenalties(penalties), h("div.answers", {}, buttons));
}

/** @param {Staff} staff @param {(name: string) => boolean} wanted */
export function drawPlayers(staff, wanted) {
  /** @param {Entrant} player @param {boolean} checking */
  function drawPlayer(player, checking) {
    const { id, name, status, checked_in } = player;
    const checkIn = () => staff.send(`Checking in ${name}`, `players/${id}/check-in`, {}).catch(notify);
    const due = checking && status === "active" && !checked_in;
    return h(
      "li",
      {},
      button(".link", name, () => showPlayer(staff, player).catch(notify), { "data-key": id }),
      status !== "active" && h("span.hint", {}, capital(status)),
      due && button("", "Check in", checkIn, { "aria-label": `Check in ${name}`, "data-key": `in${id}` }),
    );
  }

  return staff.live.part(
    "section.panel.players",
    ({ players, settings }) => {
      const active = players.filter(({ status }) => status === "active");
      const here = settings.check_in ? `, ${active.filter((each) => each.checked_in).length} checked in` : "";
      return { listed: players.filter(({ name }) => wanted(name)), checking: settings.check_in, count: counted(active.length, "player") + here };
    },
    ({ listed, checking, count }) => [
      h("h2", {}, "Players"),
      h("p.hint", {}, `${count}. Pick a name for a lost link, a drop or a penalty record.`),
      h("ul.people", {}, listed.sort((a, b) => a.name.localeCompare(b.name)).map((player) => drawPlayer(player, checking))),
    ],
  );
}
