// The replay viewer, the same whether it is served or opened from a file.

import { button, dialog, field, fill, focus, h, input } from "../dom.js";
import { main, notify, setPlace, setTools } from "../shell.js";
import { changes } from "../table/changes.js";
import { Stage } from "../table/stage.js";
import { SEATS, nameOf, situation, whereabouts } from "../table/words.js";
import { clockChart, scoreChart } from "./chart.js";
import { Frames } from "./frames.js";
import { askableLines, transcript } from "./transcript.js";
import { drawViewpoints } from "./viewpoint.js";
import { Why } from "./why.js";

/**
 * Where a replay comes from: a server, or the page itself.
 * @typedef {object} Origin
 * @property {(viewer: string) => Promise<Replay>} replayAs
 * @property {(viewer: string) => import("../table/reasons.js").AskWhyNot} whyNotAs
 * @property {string} [you] Whose token it was opened with.
 * @property {(viewer: string, at: () => number) => HTMLElement[]} [tools]
 */

/** Milliseconds for an event that has a line to read, and for a pass. */
const [PACE, PACE_OF_A_PASS] = [1200, 250];
let leaving = new AbortController();

/** @param {Replay} replay @param {number} at The event to begin at. @param {Origin} origin */
export function showReplay(replay, at, origin) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const frames = new Frames(replay);
  const near = SEATS.find((seat) => seat === replay.viewer) ?? SEATS.find((seat) => seat === origin.you);
  const stage = new Stage();
  stage.reasons.ask = origin.whyNotAs(replay.viewer);
  const why = new Why(frames, go);
  /** @type {import("./transcript.js").Ask} */
  const ask = (seq, line) => (stage.putAway(), why.open(seq, line), go(seq));
  const log = transcript(frames, ask);
  const charts = [scoreChart(frames, go), clockChart(frames, go)];
  const slider = input({ type: "range", min: 1, max: frames.length, "aria-label": "Event", oninput: () => go(Number(slider.value)) });
  const position = h("span.position");
  const caption = h("section.caption", { "aria-label": "What happened", "aria-live": "polite", tabindex: 0 });
  let [playing, settling] = [0, 0];

  /** @param {number} to */
  function go(to) {
    const before = at;
    at = Math.min(Math.max(1, Math.round(to) || 1), frames.length);
    const view = { ...frames.views[at - 1], players: frames.last.players };
    const { event } = replay.frames[at - 1];
    const events = at === before + 1 ? [event] : [];
    stage.draw({ view, layout: replay.layout, faces: frames.faces, lights: changes(event), skew: null, near, events });
    stage.table.toggleAttribute("data-abandoned", Boolean(event.abandoned));
    stage.fit();
    // On a phone the cards scroll.
    stage.table.querySelector(".felt .card[data-light=changed]")?.scrollIntoView({ block: "nearest" });
    const abandoned = event.abandoned && h("p.pending", {}, "A judge's rewind abandoned this line of play.");
    fill(caption, abandoned, askableLines(event, ask), !view.result && h("p.hint", {}, comingNext(frames.views[at - 1])));
    caption.scrollTop = 0;
    slider.value = String(at);
    position.textContent = `Event ${at} of ${frames.length}`;
    for (const part of [log, ...charts]) part.show(at);
    setPlace(`Replay · ${whereabouts(view, replay.title)}`);
    // Browsers limit how often the address may change.
    clearTimeout(settling);
    settling = setTimeout(() => history.replaceState(null, "", link()), 300);
  }

  function link() {
    const parts = new URLSearchParams(location.hash.slice(1));
    parts.set("as", replay.viewer);
    parts.set("at", String(at));
    return new URL(`#${parts}`, location.href).href;
  }

  function share() {
    const box = input({ value: link(), readonly: true, onfocus: () => box.select() });
    const help = h("p.hint", {}, "It holds no token, so it opens only for someone who has this match already.");
    dialog(`A link to event ${at}`, field("Copy this", box), help);
  }

  /** @param {boolean} is */
  function setPlaying(is) {
    clearTimeout(playing);
    const pace = replay.frames[at - 1].event.lines.length ? PACE : PACE_OF_A_PASS;
    playing = is && at < frames.length ? setTimeout(() => (go(at + 1), setPlaying(true)), pace) : 0;
    play.textContent = playing ? "Pause" : "Play";
  }

  const keys = {
    PageUp: () => go(frames.turns.findLast((turn) => turn < at) ?? 1),
    ArrowLeft: () => go(at - 1),
    ArrowRight: () => go(at + 1),
    PageDown: () => go(frames.turns.find((turn) => turn > at) ?? frames.length),
    Escape: () => (why.close(), stage.putAway()),
  };
  const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => void} */ onclick) =>
    h("button", { type: "button", "aria-label": label, title: label, onclick }, sign);
  const play = button(".primary", "Play", () => {
    if (!playing && at === frames.length) go(1);
    setPlaying(!playing);
  });
  const controls = h(
    "div.controls",
    {},
    step("« Turn", "Previous turn", keys.PageUp),
    step("‹", "Previous event", keys.ArrowLeft),
    play,
    step("›", "Next event", keys.ArrowRight),
    step("Turn »", "Next turn", keys.PageDown),
  );

  /** @param {string} viewer */
  async function changeViewpoint(viewer) {
    try {
      showReplay(await origin.replayAs(viewer), at, origin);
      focus(main.querySelector(".caption"));
    } catch (error) {
      notify(error);
    }
  }

  /** @param {KeyboardEvent} press */
  function key(press) {
    const act = keys[/** @type {keyof keys} */ (press.key)];
    if (!act || press.altKey || press.metaKey || document.querySelector("dialog")) return;
    press.preventDefault();
    act();
  }

  addEventListener("keydown", key, { signal });
  signal.onabort = () => [playing, settling].forEach(clearTimeout);
  const unfold = button(".unfold", "Log", () => (unfold.ariaExpanded = String(unfold.ariaExpanded !== "true")), { "aria-expanded": "false" });
  const scrubber = h("section.scrubber", { "aria-label": "The scrubber" }, controls, position, slider, unfold);
  const plots = h("section.charts", { "aria-label": "The charts" }, charts.map(({ element }) => element));
  const side = h("div.side", {}, stage.closeUp, stage.reasons.element, why.element, caption, log.element);
  main.className = "match replay";
  // The controls come first for the Tab key, since the table has a stop for every card.
  fill(main, scrubber, side, plots, stage.table);
  setTools(drawViewpoints(replay, frames.last, changeViewpoint), button(".quiet", "Link", share), ...(origin.tools?.(replay.viewer, () => at) ?? []));
  go(at);
}

/** @param {View} view */
function comingNext(view) {
  const { decision } = view;
  return decision && view.status === "playing" ? `Next, ${nameOf(view, decision.seat)} is asked: ${decision.prompt}` : situation(view);
}
