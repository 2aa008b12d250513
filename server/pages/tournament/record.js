// A published tournament's signed file.

import { h } from "../dom.js";

/** @param {import("./live.js").LiveTournament} live */
export function drawRecord(live) {
  return live.part(
    "section.panel.record",
    ({ status }) => status === "published",
    (published) => {
      if (!published) return [];
      const about = h("p", {}, "One signed file holds every match, deck and pairing. ", h("code", {}, "judgecall verify"), " checks that the winner follows from them.");
      // A plain link, so that the browser streams a large file to the disk.
      return [about, h("a.button.primary", { href: `${live.path}/export`, download: "" }, "Download the tournament file")];
    },
  );
}
