// Says why a line of the log happened: the rule or card text, its causes, the numbers, and the choices.

import { button, h } from "../dom.js";
import { headline, named, source } from "../table/words.js";

/**
 * @param {import("./frames.js").Frames} frames @param {number} seq @param {number | undefined} n The fact, if not the event itself.
 * @param {(at: number) => void} go
 */
export function drawWhy(frames, seq, n, go) {
  const say = (/** @type {string} */ text) => named(frames.last, text);
  const part = (/** @type {string} */ title, /** @type {any[][]} */ items) =>
    items.length > 0 && h("div", {}, h("h3", {}, title), h("ul", {}, items.map((item) => h("li", {}, ...item))));
  const jump = (/** @type {number} */ at) => button(".jump", `#${at}`, () => go(at), { "aria-label": `Go to event ${at}` });

  /** @param {number} at */
  function choice(at) {
    const { event, choice: asked } = frames.list[at - 1];
    const took = asked.prompt && `Asked “${say(asked.prompt)}”, and took ${asked.seconds?.toFixed(1)} s.`;
    const options = asked.offered?.map((label) => h("li", {}, say(label))) ?? [];
    const offered = options.length > 1 && h("details", {}, h("summary", {}, `${options.length} options`), h("ul", {}, options));
    return [jump(at), headline(frames.last, event), took && h("p.hint", {}, took), offered];
  }

  if (n === undefined) {
    const { because } = frames.list[seq - 1].choice;
    return [part("What was done", [choice(seq)]), part("It was asked because", because ? [[source(because)]] : [])];
  }
  const { text, why } = frames.fact([seq, n]);
  const causes = why.causes.map((number) => {
    const cause = frames.fact(number);
    return [jump(number[0]), say(cause.text), h("p.hint", {}, source(cause.why.because))];
  });
  return [
    h("p", {}, h("b", {}, say(text))),
    why.story && h("ol.story", {}, why.story.map((sentence) => h("li", {}, say(sentence)))),
    part(why.because.card ? "By the card" : "By the rule", [[source(why.because)]]),
    part("The numbers", why.sums.map((sum) => [say(sum)])),
    part("Set off by", causes),
    why.cut && h("p.hint", {}, "A loop of effects led here. Only its last steps are listed."),
    part("It began with", why.choices.toReversed().map(choice)),
  ];
}
