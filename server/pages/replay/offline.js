// The replay of a page that `judgecall replay --html` wrote. The match is in the page.

import { showReplay } from "./viewer.js";

/** @type {{at: number | null, replays: Reel[]}} */
const { at, replays } = JSON.parse(document.getElementById("match")?.textContent ?? "");
const reelOf = (/** @type {string | null} */ viewer) => replays.find((reel) => reel.viewer === viewer) ?? replays[0];

function open() {
  const link = new URLSearchParams(location.hash.slice(1));
  showReplay(reelOf(link.get("as")), Number(link.get("at") ?? at ?? 3), async (viewer) => reelOf(viewer));
}

addEventListener("hashchange", open);
open();
