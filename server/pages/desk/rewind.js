// Picking where to rewind to, with a preview of what each player has seen since.

import { get } from "../api.js";
import { field, fill, h, input, select } from "../dom.js";
import { SEATS, nameOf, named } from "../table/words.js";

/** @typedef {{event: number, was_in: string | null, name?: string}} Sight */

/** @param {import("./rulings.js").Case} at */
export function rewindFields({ live, layout, to }) {
  const { view, events } = live;
  const points = events.flatMap(({ seq, decision, abandoned }) =>
    decision ? [[seq, `#${seq}${abandoned ? " (abandoned)" : ""} ${nameOf(view, decision.seat)}: ${named(view, decision.prompt)}`]] : [],
  );
  const lastMove = events.findLast(({ kind, abandoned }) => kind === "acted" && !abandoned);
  const point = select("to", points.reverse(), to ?? (lastMove && lastMove.seq - 1));
  point.required = true;
  const preview = h("div.preview", { role: "status", tabindex: 0 });

  /** @param {Sight} sight */
  function seen({ event, was_in, name }) {
    const [owner, zone] = was_in?.split(".") ?? [];
    const where = was_in ? `goes back to ${nameOf(view, owner)}'s ${layout.titles[zone] ?? zone}` : "is of a later game";
    return h("li", {}, `${name ?? "A card"}, seen at #${event}, ${where}`);
  }

  async function show() {
    const wanted = point.value;
    fill(preview);
    /** @type {{seat: Seat, undone: number[], seen: Record<Seat, Sight[]>}} */
    const found = await get(`${live.path}/rewind?to=${wanted}`, live.token);
    if (wanted !== point.value) return;
    const undone = found.undone.length;
    const sights = SEATS.flatMap((seat) => [
      h("h3", {}, `${nameOf(view, seat)} has since seen${found.seen[seat].length ? ":" : " no new card."}`),
      h("ul", {}, found.seen[seat].map(seen)),
    ]);
    fill(preview, h("p", {}, `Undoes ${undone} action${undone === 1 ? "" : "s"}. ${nameOf(view, found.seat)} decides again.`), sights);
  }

  const update = () => show().catch((error) => fill(preview, error.message));
  point.onchange = update;
  if (points.length) update();
  const order = (/** @type {string} */ value, /** @type {string} */ label) =>
    h("label.choice", {}, input({ type: "radio", name: "order", value, required: true }), label);
  return [
    field("Back to the decision after", point),
    preview,
    h("fieldset", {}, h("legend", {}, "The cards that nobody knew then"), order("keep", "Keep their order"), order("reshuffle", "Reshuffle them")),
  ];
}
