// Draws the open decision: the question, and the buttons. Only these send a move.

import { button, h } from "../dom.js";
import { drawPlaced } from "../table/table.js";
import { isSeat, source } from "../table/words.js";

/** More options than this that can be tapped on the table get no buttons until one is. */
const FEW = 3;

/**
 * @typedef {object} Acts
 * @property {(chosen: Choice[]) => unknown} answer
 * @property {() => void} redraw
 * @property {(() => unknown) | undefined} hint Asks what the bot would do, in a match that allows it.
 */

/**
 * @param {import("./choosing.js").Choosing} choosing @param {Scene} scene
 * @param {{offTable: Placed[], held: Placed | undefined}} cards Those to choose from that the table does not show, and the one picked up.
 * @param {Acts} acts
 */
export function drawPrompt(choosing, scene, { offTable, held }, { answer, redraw, hint }) {
  const { decision, options, min, max, ticked, own, plain, aim, suggested } = choosing;
  // With the decision in each key, the focus does not stay on a button that now answers another question.
  const keyed = (/** @type {string} */ name) => ({ "data-key": `${decision.id}:${name}` });
  const then = (/** @type {() => void} */ step) => () => (step(), redraw());
  const isAimed = (/** @type {Choice} */ choice) => choosing.aimsOf(choice).length > 0;

  /** @param {Choice} choice @param {"held" | "plain" | "list"} place */
  function offer(choice, place) {
    const attributes = { ...keyed(`${place}:${choice.id}${choice.second?.option.id ?? ""}`), "data-option": choice.id };
    if (max > 1) return button(".tick", choice.label, then(() => choosing.tick(choice)), { ...attributes, "aria-pressed": String(ticked.has(choice)) });
    // After a hint the one bright button is the move that it names.
    const bright = suggested ? suggested.includes(choice) : place === "held";
    if (place !== "held" && choosing.begins(choice)) return button(".begins", choice.label, then(() => choosing.hold(choice)), attributes);
    return button(bright && place !== "list" ? ".primary" : "", choice.label, () => answer([choice]), attributes);
  }

  const aimed = own.filter(isAimed);
  const listed = aim ? choosing.aimedAt(aim) : own.filter((choice) => aimed.length === 1 || !isAimed(choice) || isSeat(choice.target));
  const others = plain.filter((option) => !listed.includes(option) && (plain.length <= FEW || !isAimed(option)));
  const buttons = others.map((option) => offer(option, "plain"));
  if (max > 1 && (min || ticked.size)) {
    buttons.push(button(".primary", `Confirm ${ticked.size} chosen`, () => answer([...ticked]), { disabled: ticked.size < min, ...keyed("confirm") }));
  } else if (!min) buttons.push(button(suggested?.length === 0 ? ".primary" : "", "Pass", () => answer([]), keyed("pass")));

  const all = () => h("div.answers", {}, options.map((option) => offer(option, "list")));
  const list = h("details", {}, h("summary", keyed("all"), `All ${options.length} options`));
  // Most decisions are answered without it, so it is filled when it is first opened.
  list.addEventListener("toggle", () => list.childElementCount < 2 && list.append(all()));
  const aside = choosing.canGoBack
    ? button(".aside", "Back", then(() => choosing.back()), keyed("back"))
    : hint && options.length > 0 && button(".aside", "Hint", hint, keyed("hint"));
  const unlisted = [...aimed, ...plain.filter(isAimed)].filter((choice) => !listed.includes(choice) && !others.includes(choice));
  const advice = adviceOn(choosing, unlisted);
  // A small card, such as a broken shield, shows no text, and nobody has tapped the only one there is.
  const unread = !choosing.canGoBack && scene.layout.small.includes(held?.zone?.name ?? "") && held?.face?.text.join(" · ");
  return [
    h("header", {}, drawQuestion(decision.prompt), aside),
    decision.because.card && h("p.hint", {}, source(decision.because)),
    unread && h("p.hint", {}, `${held?.name}: ${unread}`),
    offTable.length > 0 && h("div.tray", {}, offTable.map((card) => drawPlaced(scene, card, "full"))),
    listed.length > 0 && h("div.answers", {}, listed.map((choice) => offer(choice, "held"))),
    advice && h("p.advice", {}, advice),
    choosing.cards.size > 0 && options.length > 1 && !choosing.canGoBack && list,
    // A card that is aimed looks played already, so "End the turn" beside it would drop a move that the player meant.
    buttons.length > 0 && !aim && h("div.answers", {}, buttons),
  ];
}

/** @param {string} words */
export function drawQuestion(words) {
  return h("h2.question", { tabindex: -1, "data-key": "question" }, words);
}

/** What to tap next. @param {import("./choosing.js").Choosing} choosing @param {Choice[]} unlisted Those that can only be aimed on the table. */
function adviceOn({ options, min, max, cards, held, aim }, unlisted) {
  if (!options.length) return "You have nothing that applies.";
  if (max > 1) return `Choose ${min === max ? min : min ? `${min} to ${max}` : `up to ${max}`}.`;
  if (aim) return "";
  const ways = unlisted.map(({ id, second, target, card, label }) => {
    const what = `a marked ${target ? "target" : "slot"}.`;
    // A label begins with its verb: "Attack".
    const action = second ? options.find((option) => option.id === id)?.label : card && target && label.split(" ")[0];
    return action ? `${action}: pick ${what}` : `Pick ${what}`;
  });
  return [...new Set(ways)].join(" ") || (cards.size && !held ? "Pick a card marked +." : "");
}
