// What a newcomer is told: the game's guide, and what the bot would do.

import { get } from "../api.js";
import { capital, dialog, h } from "../dom.js";
import { foresee } from "./choosing.js";

/** @param {Layout} layout */
export function drawGoal({ guide: { goal, turn } }) {
  return h(
    "div.guide",
    {},
    goal && h("p", {}, h("b", {}, "The goal. "), goal),
    turn.length > 0 && [h("h3", {}, "A turn"), h("ol", {}, turn.map((step) => h("li", {}, step)))],
  );
}

/** @param {Game} game */
export function showGuide({ title, layout }) {
  const { keywords, marks } = layout.guide;
  const list = (/** @type {string} */ heading, /** @type {Record<string, string>} */ meanings) => {
    const items = Object.entries(meanings).map(([word, meaning]) => h("li", {}, h("b", {}, `${capital(word)}. `), meaning));
    return items.length > 0 && h("details.guide", {}, h("summary", {}, heading), h("ul", {}, items));
  };
  const table = [
    "Tap any card to read it, with what its keywords mean, or why it cannot be used.",
    "Tap a card marked + to pick it up, and then a dashed target or slot to aim it. Back undoes each step.",
    "Only a button under the question sends a move. Once sent, it cannot be taken back.",
    "Tap a line of the log, or a pile, to learn why something happened.",
    "By keyboard: the arrow keys go round all that you can choose, Enter picks, and Escape goes back. Tab reaches every card.",
  ];
  dialog(
    `How to play ${title}`,
    drawGoal(layout),
    h("div.guide", {}, h("h3", {}, "At this table"), h("ul", {}, table.map((line) => h("li", {}, line)))),
    list("Keywords", keywords),
    list("Marks on a card", marks),
  );
}

/** The seat that the server's bot plays, in a practice game. @param {import("../live.js").LiveMatch} live */
export function botSeat({ view, events }) {
  return view.event ? undefined : events.find((event) => event.bot && event.actor !== view.you)?.actor;
}

/**
 * Asks what the bot would do, and picks that up. It is left to the player to send it.
 * @param {import("../live.js").LiveMatch} live @param {import("./choosing.js").Choosing} choosing
 */
export async function followHint(live, choosing) {
  /** @type {{decision: string, choose: string[], next: {choose: string[]} | null}} */
  const { decision, choose, next } = await get(`${live.path}/hint`, live.token);
  if (decision !== choosing.decision.id) return "";
  /** @type {Choice[]} */
  let chosen = choosing.options.filter(({ id }) => choose.includes(id));
  const [first] = chosen;
  if (next) await foresee(live, choosing, first);
  choosing.putDown();
  if (choosing.max > 1) for (const option of chosen) choosing.tick(option);
  else if (first) {
    if (first.card || next) choosing.hold(first);
    chosen = [choosing.own.find(({ id, second }) => id === first.id && second?.option.id === next?.choose[0]) ?? first];
    choosing.aim = choosing.aimsOf(chosen[0])[0] ?? "";
  }
  choosing.suggest(chosen);
  return chosen.length ? `The bot would choose: ${chosen.map(({ label }) => label).join("; ")}` : "The bot would pass.";
}
