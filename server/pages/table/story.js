// Why something happened, in the server's few sentences.

import { fill, h } from "../dom.js";

/** Sentences. Of a longer story only the end shows at first, since that has the answer. */
const LONG = 6;
const END = 3;

/** @param {string[]} sentences */
function drawStory(sentences) {
  const lines = sentences.map((sentence) => h("p", {}, sentence));
  if (lines.length <= LONG) return lines;
  return [h("details", {}, h("summary", {}, "What came before"), lines.slice(0, -END)), ...lines.slice(-END)];
}

/** A place for a story, and what fills it. @param {() => Promise<{story: string[]}>} ask */
export function storyOf(ask) {
  const element = h("div.story", { "aria-live": "polite" });
  async function tell() {
    fill(element, h("p.hint", {}, "Looking it up…"));
    fill(element, drawStory(await ask().then(({ story }) => story, (error) => [error.message])));
    element.scrollIntoView({ block: "nearest" });
  }
  return { element, tell };
}
