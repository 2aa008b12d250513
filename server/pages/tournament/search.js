// Narrows a tournament's lists to one name, once they are too long to take in.

import { field, input } from "../dom.js";

const LONG = 12;

/** @param {string} name */
function plain(name) {
  return name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** @param {import("./live.js").LiveTournament} live */
export function nameSearch(live) {
  const box = input({ type: "search", oninput: () => live.redraw() });
  const element = field("Find a player", box);
  element.classList.add("search");
  live.watch(({ players }) => (element.hidden = players.length < LONG));
  return { element, wanted: (/** @type {string} */ name) => plain(name).includes(plain(box.value)) };
}
