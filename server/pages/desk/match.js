// One match on a judge's desk: its table, its timeline, and the rulings.

import { gameCalled, serverSkew } from "../api.js";
import { button, capital, fill, h, select } from "../dom.js";
import { download } from "../files.js";
import { main, notify, setPlace, setTools } from "../shell.js";
import { linkTo } from "../links.js";
import { LiveMatch, whyNot } from "../live.js";
import { Outbox } from "../outbox.js";
import { changes } from "../table/changes.js";
import { Log, entry, told } from "../table/log.js";
import { drawRoundTime } from "../table/round.js";
import { Stage } from "../table/stage.js";
import { headline, nameOf, named, situation, whereabouts } from "../table/words.js";
import { showEvidence, timeOfDay } from "./evidence.js";
import { RULINGS, askRuling, takeRuling } from "./rulings.js";

/** @param {Ticket} ticket */
export async function judgeMatch(ticket) {
  const live = await LiveMatch.open(ticket);
  const { title, layout } = await gameCalled(live.view.game);
  const outbox = new Outbox(`rulings:${ticket.match}`, ticket.token);
  outbox.takers.ruling = (reply, { body }) => takeRuling(live, reply, body.seat);
  outbox.resume();
  let picked = "";
  const stage = new Stage((key) => (picked = key));
  stage.reasons.ask = whyNot(live.path, ticket.token);
  const rule = (/** @type {string} */ name, /** @type {number | undefined} */ to = undefined) =>
    askRuling(name, { live, outbox, layout, cards: stage.cards, picked, to });
  const timeline = new Log((view, event) => {
    const { seq } = event;
    // The rewind's own form lists every decision, so the keyboard need not stop at each.
    const back = event.decision && button(".jump", "Rewind to here", () => rule("rewind", seq), { tabindex: -1 });
    const stamp = h("small", {}, `#${seq} · ${timeOfDay(event.time)}`, back);
    return entry(event, stamp, h("p.head", {}, headline(view, event)), told(view, event));
  });

  const state = h("div.state", { "aria-live": "polite" });
  const usual = h("div.answers");
  const others = select("ruling", [["", "Another ruling…"], ...Object.entries(RULINGS).map(([name, each]) => [name, each.title])]);
  others.ariaLabel = "Another ruling";
  const open = button("", "Rule", () => others.value && rule(others.value));
  const rulings = h("section.prompt", { "aria-label": "Rulings" }, state, usual, h("div.answers", {}, others, open));
  main.className = "match desk";
  fill(main, stage.table, h("div.side", {}, timeline.element, h("div.dock", {}, stage.closeUp, stage.reasons.element, rulings)));
  const tournament = live.view.event?.tournament;
  setTools(
    h("a.button.quiet", { href: "/desk" }, "The floor"),
    tournament && h("a.button.quiet", { href: linkTo("desk", { tournament }) }, "The tournament"),
    button(".quiet", "Evidence", () => showEvidence(live).catch(notify)),
    h("a.button.quiet", { href: linkTo("replay", { match: ticket.match }) }, "Replay"),
    button(".quiet", "Match file", () => download(`${ticket.match}.match`, `${live.path}/export`, ticket.token)),
  );

  await live.follow(() => {
    const { view, events, faces } = live;
    stage.draw({ view, layout, faces, lights: changes(events[view.version - 1]), skew: serverSkew() });
    timeline.draw(view, events);
    setPlace(`Judge's desk · ${whereabouts(view, title)}`, view.calls.length ? "Call" : "");
    const calls = view.calls.map(({ by, message }) => h("p.pending", {}, h("b", {}, `${by === "server" ? "The server" : nameOf(view, by)} calls`), message));
    const asked = view.decision && h("p.hint", {}, `${nameOf(view, view.decision.seat)} is asked: ${named(view, view.decision.prompt)}`);
    fill(state, drawRoundTime(view, serverSkew()), calls, h("h2.question", {}, situation(view)), asked);
    const names = [
      view.calls.length > 0 && "answer",
      !view.disclosed && "look",
      !view.disclosed && "rewind",
      !view.result && (view.status === "paused" ? "resume" : "pause"),
      !view.result && view.clocks?.round && "extend",
      view.result && !view.disclosed && (tournament ? "reopen" : "disclose"),
    ];
    fill(usual, names.map((name) => name && button(name === "answer" ? ".primary" : "", capital(name), () => rule(name), { "data-key": name })));
  });
}
