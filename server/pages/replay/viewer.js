// The replay viewer, the same whether it is served or opened from a file.

import { button, dialog, field, fill, h, input, select } from "../dom.js";
import { main, notify, setPlace, setTools } from "../shell.js";
import { changes } from "../table/changes.js";
import { Stage } from "../table/stage.js";
import { nameOf, named, situation, whereabouts } from "../table/words.js";
import { clockChart, scoreChart } from "./chart.js";
import { Frames } from "./frames.js";
import { transcript } from "./transcript.js";
import { drawWhy } from "./why.js";

const PACE = 900;
let leaving = new AbortController();

/**
 * @param {Replay} replay @param {number} at The event to begin at.
 * @param {(viewer: string) => Promise<Replay>} replayAs Gives another viewpoint's.
 * @param {(viewer: string) => import("../table/reasons.js").AskWhyNot} whyNotAs
 */
export function showReplay(replay, at, replayAs, whyNotAs) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const frames = new Frames(replay);
  const stage = new Stage();
  stage.reasons.ask = whyNotAs(replay.viewer);
  const why = h("section.prompt.why", { "aria-label": "Why", "aria-live": "polite", tabindex: 0 });
  const log = transcript(frames, (seq, n) => {
    const close = button(".quiet.close", "Close", () => go(at));
    go(seq, [close, ...drawWhy(frames, seq, n, go)]);
  });
  const charts = [scoreChart(frames, go), clockChart(frames, go)];
  const slider = input({ type: "range", min: 1, max: frames.length, "aria-label": "Event", oninput: () => go(Number(slider.value)) });
  const position = h("span.position");
  let [playing, settling] = [0, 0];

  /** @param {number} to @param {any[]} [answer] What to say beside the table. */
  function go(to, answer) {
    at = Math.min(Math.max(1, Math.round(to) || 1), frames.length);
    const view = { ...frames.views[at - 1], players: frames.last.players };
    const { event } = replay.frames[at - 1];
    stage.draw({ view, layout: replay.layout, faces: frames.faces, lights: changes(event), skew: null });
    stage.table.toggleAttribute("data-abandoned", Boolean(event.abandoned));
    const now = [situation(frames.views[at - 1]), view.decision && named(view, view.decision.prompt)];
    const abandoned = event.abandoned && h("p.pending", {}, "A judge's rewind abandoned this line of play.");
    fill(why, answer ?? [abandoned, h("p", {}, now.filter(Boolean).join(" "))]);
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

  function toggle() {
    clearInterval(playing);
    if (!playing && at === frames.length) go(1);
    playing = playing ? 0 : setInterval(() => (at < frames.length ? go(at + 1) : toggle()), PACE);
    play.textContent = playing ? "Pause" : "Play";
  }

  const steps = {
    PageUp: () => go(frames.turns.findLast((turn) => turn < at) ?? 1),
    ArrowLeft: () => go(at - 1),
    ArrowRight: () => go(at + 1),
    PageDown: () => go(frames.turns.find((turn) => turn > at) ?? frames.length),
  };
  const step = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => void} */ onclick) =>
    h("button", { type: "button", "aria-label": label, title: label, onclick }, sign);
  const play = button(".primary", "Play", toggle);
  const controls = h(
    "div.controls",
    {},
    step("« Turn", "Previous turn", steps.PageUp),
    step("‹", "Previous event", steps.ArrowLeft),
    play,
    step("›", "Next event", steps.ArrowRight),
    step("Turn »", "Next turn", steps.PageDown),
  );
  const called = (/** @type {string} */ viewer) =>
    ({ judge: "Every card", public: "A spectator's view" })[viewer] ?? `${nameOf(frames.last, viewer)}'s view`;
  const eyes = select("viewer", replay.viewers.map((viewer) => [viewer, called(viewer)]), replay.viewer);
  eyes.ariaLabel = "Viewpoint";
  eyes.dataset.key = "viewpoint";
  eyes.onchange = () => replayAs(eyes.value).then((next) => next.viewer === eyes.value && showReplay(next, at, replayAs, whyNotAs), notify);

  /** @param {KeyboardEvent} press */
  function key(press) {
    const act = steps[/** @type {keyof steps} */ (press.key)];
    if (!act || press.altKey || press.metaKey || press.target === eyes || document.querySelector("dialog")) return;
    press.preventDefault();
    act();
  }

  addEventListener("keydown", key, { signal });
  signal.onabort = () => [playing, settling].forEach(clearTimeout);
  const scrubber = h("section.scrubber", { "aria-label": "The scrubber" }, controls, position, slider, charts.map(({ element }) => element));
  main.className = "match replay";
  fill(main, stage.table, scrubber, h("div.side", {}, log.element, h("div.dock", {}, stage.closeUp, stage.reasons.element, why)));
  setTools(eyes, button(".quiet", "Link to this event", share));
  go(at);
}
