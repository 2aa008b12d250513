// Picking where to rewind to.

import { field, h, input, select } from "../dom.js";
import { nameOf } from "../table/words.js";

/** @param {import("./rulings.js").Case} at */
export function rewindFields({ live, to }) {
  const { view, events } = live;
  const points = events.flatMap(({ seq, decision, abandoned }) => {
    const label = `#${seq}${abandoned ? " (abandoned)" : ""}`;
    if (decision) return [[seq, `${label} ${nameOf(view, decision.seat)}: ${decision.prompt}`]];
    const next = events[seq];
    return view.format > 1 && next?.kind === "ruled" && (next.game_result || next.to) ? [[seq, `${label} Just before the ruling of #${next.seq}`]] : [];
  });
  const lastMove = events.findLast(({ kind, abandoned }) => kind === "acted" && !abandoned);
  const point = select("to", points.reverse(), to ?? (lastMove && lastMove.seq - 1));
  point.required = true;
  const order = (/** @type {string} */ value, /** @type {string} */ label) =>
    h("label.choice", {}, input({ type: "radio", name: "order", value, required: true }), label);
  return [
    field("Back to the decision after", point),
    h("fieldset", {}, h("legend", {}, "The cards that nobody knew then"), order("keep", "Keep their order"), order("reshuffle", "Reshuffle them")),
  ];
}
