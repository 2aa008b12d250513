// The replay of a page that `judgecall replay --html` wrote. The match is in the page.

import { showReplay } from "./viewer.js";

/** @type {{at: number | null, replays: Replay[]}} */
const { at, replays } = JSON.parse(document.getElementById("match")?.textContent ?? "");
const replayAs = (/** @type {string | null} */ viewer) => replays.find((replay) => replay.viewer === viewer) ?? replays[0];

function open() {
  const link = new URLSearchParams(location.hash.slice(1));
  showReplay(replayAs(link.get("as")), Number(link.get("at") ?? at ?? 3), async (viewer) => replayAs(viewer));
}

addEventListener("hashchange", open);
open();
