// Draws the open decision: the question, and a button for each answer that the table cannot give.

import { button, h } from "../dom.js";
import { drawPlaced } from "../table/table.js";
import { named, source } from "../table/words.js";

/**
 * @param {import("./choosing.js").Choosing} choosing @param {Scene} scene
 * @param {Placed[]} offTable The cards to choose from that the table does not show.
 * @param {{answer: (chosen: Offer[]) => unknown, redraw: () => void}} acts
 */
export function drawPrompt(choosing, scene, offTable, { answer, redraw }) {
  const { decision, options, min, max, ticked } = choosing;

  /** @param {string} spec @param {Offer} option @param {string} place */
  function offer(spec, option, place) {
    const label = named(scene.view, option.label);
    const attributes = { "data-key": `${place}:${option.id}`, "data-option": option.id };
    if (max < 2) return button(spec, label, () => answer([option]), attributes);
    const toggle = () => (choosing.tick(option), redraw());
    return button(".tick", label, toggle, { ...attributes, "aria-pressed": String(ticked.has(option)) });
  }

  const own = choosing.open.filter(({ card }) => card);
  const aimed = own.filter((option) => choosing.aimsOf(option).length);
  const listed = choosing.aim
    ? aimed.filter((option) => choosing.aimsOf(option).includes(choosing.aim))
    : own.filter((option) => aimed.length === 1 || !aimed.includes(option));
  const buttons = options.filter(({ card }) => !card).map((option) => offer("", option, "plain"));
  if (max > 1 && (min || ticked.size)) {
    const attributes = { disabled: ticked.size < min, "data-key": "confirm" };
    buttons.push(button(".primary", `Confirm ${ticked.size} chosen`, () => answer([...ticked]), attributes));
  } else if (!min) buttons.push(button("", "Pass", () => answer([]), { "data-key": "pass" }));

  let hint = choosing.cards.size && !choosing.card ? "Pick a lit card." : "";
  if (aimed.length && !choosing.aim) hint = `${listed.length ? "Or pick" : "Pick"} a marked ${aimed[0].target ? "target" : "slot"}.`;
  if (max > 1) hint = `Choose ${min === max ? min : min ? `${min} to ${max}` : `up to ${max}`}.`;
  if (!options.length) hint = "You have nothing that applies.";
  const said = hint && h("p.hint", {}, hint);
  const all = () => h("div.answers", {}, options.map((option) => offer("", option, "list")));
  const list = h("details", {}, h("summary", { "data-key": "all" }, `All ${options.length} options`));
  // Most decisions are answered without it, so it is filled when it is first opened.
  list.addEventListener("toggle", () => list.childElementCount < 2 && list.append(all()));
  return [
    h("h2.question", { tabindex: -1, "data-key": "question" }, named(scene.view, decision.prompt)),
    decision.because.card && h("p.hint", {}, source(decision.because)),
    !listed.length && said,
    offTable.length > 0 && h("div.tray", {}, offTable.map((card) => drawPlaced(scene, card, "small"))),
    listed.length > 0 && h("div.answers", {}, listed.map((option) => offer(".primary", option, "card"))),
    listed.length > 0 && said,
    h("div.answers", {}, buttons),
    choosing.cards.size > 0 && options.length > 1 && list,
  ];
}
