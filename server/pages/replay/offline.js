// The replay of a page that `judgecall replay --html` wrote. The match is in the page.

import { holdArt } from "../table/art.js";
import { showReplay } from "./viewer.js";

/** @typedef {{viewer: string, texts: [string, Because][], changes: Record<string, number[]>[]}} StoredReasons */
/** @type {{at: number | null, replays: Replay[], reasons: StoredReasons | null, art: Record<string, import("../table/art.js").Art>}} */
const { at, replays, reasons, art } = JSON.parse(document.getElementById("match")?.textContent ?? "");
const replayAs = (/** @type {string | null} */ viewer) => replays.find((replay) => replay.viewer === viewer) ?? replays[0];

/** @param {string} viewer @returns {import("../table/reasons.js").AskWhyNot} */
function whyNotAs(viewer) {
  return async (card, { version }) => {
    if (!reasons) throw new Error("This page was made from a redacted or very long file, and cannot say. The server can.");
    if (reasons.viewer !== viewer) throw new Error("This page answers that only in the viewpoint that it opens with.");
    const numbers = reasons.changes.slice(0, version).findLast((change) => card in change)?.[card] ?? [];
    return { reasons: numbers.map((n) => ({ text: reasons.texts[n][0], because: reasons.texts[n][1] })) };
  };
}

function open() {
  const link = new URLSearchParams(location.hash.slice(1));
  showReplay(replayAs(link.get("as")), Number(link.get("at") ?? at ?? 3), { replayAs: async (viewer) => replayAs(viewer), whyNotAs });
}

holdArt(art);
addEventListener("hashchange", open);
open();
