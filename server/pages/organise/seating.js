// Who has not sat down. A tournament's log does not hold that, so it is read from the floor, which only staff may see.

import { get, pause } from "../api.js";

/** Milliseconds between readings. A stream would take one more of a browser's six connections. */
const EVERY = 2000;

/** @param {import("../tournament/live.js").LiveTournament} live */
async function readUnseated({ state, token }) {
  /** @type {Record<string, boolean[]>} */
  const unseated = {};
  let after = "";
  do {
    /** @type {{matches: FloorRow[], next: string | null}} */
    const page = await get(`/v1/matches?${new URLSearchParams({ event: state.name, status: "waiting", after })}`, token);
    for (const { id, players } of page.matches) unseated[id] = [!players.p1, !players.p2];
    after = page.next ?? "";
  } while (after);
  return unseated;
}

/** Until it is published. @param {import("../tournament/live.js").LiveTournament} live */
export async function followSeating(live) {
  while (live.state.status !== "published") {
    if (live.state.unfinished && !document.hidden) {
      live.unseated = await readUnseated(live);
      live.redraw();
    }
    await pause(EVERY);
  }
}
