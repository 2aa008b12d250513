// One match on a judge's desk: its table, its timeline, and the rulings.

import { gameCalled, serverSkew } from "../api.js";
import { button, fill, h, patch } from "../dom.js";
import { download } from "../files.js";
import { drawCaller, drawScore, placeOf } from "../floor/naming.js";
import { linkTo } from "../links.js";
import { LiveMatch, whyNot } from "../live.js";
import { outboxOf } from "../outbox.js";
import { main, notify, setPlace, setTools } from "../shell.js";
import { changes } from "../table/changes.js";
import { Log, entry, told } from "../table/log.js";
import { drawRoundTime } from "../table/round.js";
import { Stage } from "../table/stage.js";
import { nameOf, situation } from "../table/words.js";
import { showEvidence, timeOfDay } from "./evidence.js";
import { Offers } from "./offers.js";
import { PossibleRulings } from "./possible.js";
import { askRuling } from "./ruling_form.js";

const COVERED = "You have looked at this match, so its table and its timeline show hidden cards. Turn the screen away from the players first.";

/** @param {View} view @param {string} title The game's. @param {string[]} kinds Of ruling, that are possible. */
function drawState(view, title, kinds) {
  const { result, decision, clocks, options } = view;
  const game = view.best_of > 1 ? `${title}, game ${view.game_number}, best of ${view.best_of}` : title;
  const calls = view.calls.map((call) => h("p.pending", {}, drawCaller(view, call), call.message));
  const hints = [
    decision && `${nameOf(view, decision.seat)} is asked: ${decision.prompt}`,
    view.status === "paused" && !kinds.includes("resume") && kinds.includes("add_time") && "A player has no time left. Add time, and then resume.",
    clocks?.deadline && options.disclose === "at_end" && "If time runs out, the match is disclosed for good, and cannot be reopened. Pause it first.",
    result && view.disclosed && "The match is disclosed, so its result is final.",
    !kinds.length && "The match is archived, so it takes no ruling. The organiser can restore it.",
  ];
  return [
    h("b.one-line", {}, placeOf(view)),
    drawScore(view),
    ...calls,
    h("h2.question", {}, situation(view)),
    drawRoundTime(view, serverSkew()),
    ...[...hints, game].map((hint) => hint && h("p.hint", {}, hint)),
  ];
}

/** @param {import("../live.js").LiveMatch} live @param {HTMLElement} counter */
function drawTools(live, counter) {
  const { id, event } = live.view;
  setTools(
    counter,
    h("a.button.quiet", { href: "/desk" }, "The floor"),
    event?.tournament && h("a.button.quiet", { href: linkTo("desk", { tournament: event.tournament }) }, "The tournament"),
    button(".quiet", "Evidence", () => showEvidence(live).catch(notify)),
    h("a.button.quiet", { href: linkTo("replay", { match: id }) }, "Replay"),
    button(".quiet", "Match file", () => download(`${id}.match`, `${live.path}/export`, live.token)),
  );
}

/** @param {Ticket} ticket @param {HTMLElement} counter Of the calls at other tables. */
export async function judgeMatch(ticket, counter) {
  const live = await LiveMatch.open(ticket);
  const possible = new PossibleRulings(live);
  const [{ title, layout }] = await Promise.all([gameCalled(live.view.game), possible.refresh()]);
  let [picked, uncovered] = ["", false];
  const stage = new Stage((key) => void (picked = key));
  stage.reasons.ask = whyNot(live.path, ticket.token);
  const isCovered = () => possible.showsSecrets && !uncovered;
  const uncover = () => ((uncovered = true), draw());

  /** @param {string} name @param {number} [to] */
  function rule(name, to) {
    const at = { live, layout, possible: possible.now, cards: stage.cards, covered: isCovered(), picked, to };
    askRuling(name, at, name === "look" ? uncover : undefined);
  }

  const timeline = new Log((view, event) => {
    const { seq } = event;
    // The rewind's own form lists every decision, so the keyboard need not stop at each.
    const back = event.decision && button(".jump", "Rewind to here", () => rule("rewind", seq), { tabindex: -1 });
    const stamp = h("small", {}, `#${seq} · ${timeOfDay(event.time)}`, back);
    return entry(event, stamp, told(view, event, true));
  });
  const cover = h("section.veil", {}, h("p", {}, COVERED), button("", "Show the hidden cards", uncover));
  const state = h("div.state", { "aria-live": "polite", tabindex: 0 });
  const offers = new Offers(rule);

  function draw() {
    const { view, events, faces } = live;
    const covered = isCovered();
    cover.hidden = !covered;
    for (const part of [stage.table, stage.closeUp, timeline.element]) part.hidden = covered;
    stage.draw({ view, layout, faces, lights: changes(events[view.version - 1]), skew: serverSkew() });
    timeline.draw(view, events);
    main.toggleAttribute("data-rewinds", possible.now.kinds.includes("rewind"));
    patch(state, drawState(view, title, possible.now.kinds));
    offers.draw(possible.now);
  }

  const rulings = h("section.prompt", { "aria-label": "Rulings" }, state, offers.element);
  main.className = "match desk";
  fill(main, cover, stage.table, h("div.side", {}, timeline.element, h("div.dock", {}, stage.closeUp, stage.reasons.element, rulings)));
  setPlace(placeOf(live.view));
  drawTools(live, counter);
  outboxOf(ticket.token).resume();
  await live.follow(() => {
    draw();
    possible.refresh().then((news) => news && draw(), notify);
  });
}
