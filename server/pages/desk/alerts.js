// Tells a judge of the calls at other tables, wherever on the desk they are.

import { button, dialog, fill, h, patch } from "../dom.js";
import { drawCalls } from "../floor/calls.js";
import { drawCaller, drawScore, placeOf } from "../floor/naming.js";
import { linkTo } from "../links.js";
import { floating, setTitle } from "../shell.js";
import { counted } from "../tournament/summary.js";

/** @param {string} match */
export function deskLink(match) {
  return linkTo("desk", { match });
}

/**
 * A new call is announced until it is answered or dismissed. It gives a button that counts the calls, and lists them.
 * @param {import("../floor/calls.js").Calls} calls @param {string} here The match that is open, if one is.
 */
export function alertOfCalls(calls, here) {
  const known = new Set(calls.open.map(({ key }) => key));
  const [alert, list] = [h("div.new-call", { role: "alert" }), h("div.calls", { tabindex: 0 })];
  const counter = button(".quiet.call-count", "", () => (dismiss(), dialog("Open calls", list)));
  let drawn = "";

  function dismiss() {
    for (const { key } of calls.open) known.add(key);
    draw();
  }

  function draw() {
    const others = calls.open.filter(({ match }) => match.id !== here);
    patch(counter, here ? "Other calls " : "Calls ", h(others.length ? "span.badge" : "span", {}, others.length));
    patch(list, drawCalls(others, deskLink));
    setTitle({ calls: calls.open.length ? `${calls.open.length} calling` : "" });
    const [first, ...later] = others.filter(({ key }) => !known.has(key));
    if (drawn === (drawn = JSON.stringify([first?.key, first?.match.score, later.length]))) return;
    if (!first) return fill(alert);
    // Without its message, which may name a hidden card: the judge may be standing by the caller's next opponent.
    const { match, call } = first;
    const who = [drawCaller(match, call), later.length > 0 && h("p.hint", {}, `And ${counted(later.length, "newer call")}.`)];
    fill(alert, h("div", {}, h("a.one-line", { href: deskLink(match.id) }, placeOf(match)), drawScore(match), who), button("", "Later", dismiss));
  }

  floating.append(alert);
  calls.watch(draw);
  return counter;
}
