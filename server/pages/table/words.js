// What the pages say of a match in their own words: its players, its place and its state.

/** @type {Seat[]} */
export const SEATS = ["p1", "p2"];

/** @typedef {Pick<View, "players"> & {event?: Pairing | null}} Named */

/** @param {unknown} key @returns {key is Seat} */
export function isSeat(key) {
  return key === "p1" || key === "p2";
}

/** The name on the pairings counts, as it does in the results, whatever was typed on joining. @param {Named} view @param {string} seat */
export function nameOf(view, seat) {
  if (!isSeat(seat)) return seat;
  const called = (/** @type {Seat} */ each) => view.event?.players?.[each] ?? view.players[each] ?? `Player ${each[1]}`;
  return called("p1") === called("p2") ? `${called(seat)} (${seat[1]})` : called(seat);
}

/** @param {{result: Result | null}} match */
export function outcome({ result }) {
  return result?.text ?? "";
}

/** @param {View} view @param {string} title */
export function whereabouts(view, title) {
  const { event } = view;
  const parts = [title, event?.name, event?.round && `Round ${event.round}`, event?.table && `Table ${event.table}`];
  if (view.best_of > 1) parts.push(`Game ${view.game_number}, best of ${view.best_of}`);
  return parts.filter(Boolean).join(" · ");
}

/** The seconds that this viewer is kept behind the players. @param {View} view @returns {number} */
export function delayOf({ you, options, disclosed }) {
  return you === "public" && !disclosed ? options.spectator_delay : 0;
}

/** What is going on, for someone who is not deciding. @param {View} view */
export function situation(view) {
  if (view.result) return outcome(view);
  if (view.status === "paused") return "Paused, until a judge resumes the match.";
  if (view.decision) return `${nameOf(view, view.decision.seat)} is deciding.`;
  const absent = SEATS.filter((seat) => !view.players[seat]).map((seat) => nameOf(view, seat));
  return `Waiting for ${absent.join(" and ")} to join.`;
}

/** @param {Because} because */
export function source(because) {
  return because.card ? `${because.card}: ${because.text}` : because.text;
}
