// A match as a player or a spectator has it: the table, the log, and the open decision.

import { Refusal, get, serverSkew } from "../api.js";
import { button, fill, focus, h } from "../dom.js";
import { whyNot } from "../live.js";
import { main, notify, setPlace, setTools } from "../shell.js";
import { changes } from "../table/changes.js";
import { countdown } from "../table/clock.js";
import { Log } from "../table/log.js";
import { drawRoundTime } from "../table/round.js";
import { Stage } from "../table/stage.js";
import { delayOf, situation, whereabouts } from "../table/words.js";
import { span } from "../tournament/summary.js";
import { Choosing, foresee } from "./choosing.js";
import { drawGameEnd, drawMatchEnd } from "./ending.js";
import { listenToKeys } from "./keys.js";
import { drawNext, drawPending, drawTools, settings } from "./menu.js";
import { drawPrompt, drawQuestion } from "./prompt.js";
import { botSeat, followHint } from "./teaching.js";

/** Milliseconds. Events that follow each other faster than anyone could read them are drawn as one. */
const GLANCE = 300;
/** Milliseconds for which the table waits for the rest of a move, or for the event that has a new card's text. */
const PATIENCE = 1000;

export class Seated {
  #stage = new Stage((key) => this.#pick(key));
  #log = new Log();
  #prompt = h("section.prompt", { "aria-label": "The decision" });
  #spoken = h("p.unseen", { role: "status" });
  /** @type {Choosing | undefined} */
  #choosing;
  /** @type {Set<Offer>} The options whose second step has been asked for. */
  #foreseeing = new Set();
  #hint = "";
  #answered = "";
  /** @type {{view: View, fresh: MatchEvent[]} | undefined} What is on the screen, and the events that led there from the last. */
  #shown;
  #drawn = { version: 0, events: 0, at: -Infinity };
  /** @type {number | undefined} Since when there has been something new to draw. */
  #behind;
  #timer = 0;

  /** @param {import("./requests.js").SeatRequests} requests @param {Game} game */
  constructor(requests, game) {
    this.requests = requests;
    this.game = game;
    const { live } = requests;
    const stage = this.#stage;
    const why = (/** @type {number} */ seq, /** @type {number} */ n) => get(`${live.path}/why?event=${seq}&fact=${n}`, live.token);
    this.#log.why = why;
    stage.whyHere = (handle) => {
      const moved = (/** @type {Fact} */ fact) => fact.kind === "move" && fact.handle === handle;
      const event = live.events.findLast(({ abandoned, facts }) => !abandoned && facts.some(moved));
      const fact = event?.facts.findLast(moved);
      return event && fact && (() => why(event.seq, fact.n));
    };
    stage.watch(this.#prompt);
    if (live.view.you !== "public") stage.reasons.ask = whyNot(live.path, live.token);
    main.className = "match fitted";
    const dock = h("div.dock", {}, stage.closeUp, stage.reasons.element, this.#prompt);
    fill(main, stage.table, h("div.side", {}, folding(this.#log.element), dock), this.#spoken);
    listenToKeys(() => Boolean(this.#choosing), () => (this.#choosing?.back(), this.#draw()));
  }

  /** Called often, so the table is drawn again only if something on it is new. */
  update() {
    const { live, busy } = this.requests;
    const { view, events } = live;
    const decision = view.status === "playing" && view.decision?.seat === view.you ? view.decision : null;
    const passing = settings.autoPass && decision?.options?.length === 0 && (busy || this.#answered !== decision.id);
    const known = Math.min(events.length, view.version);
    clearTimeout(this.#timer);
    if (view.version !== this.#drawn.version || known !== this.#drawn.events) {
      const now = performance.now();
      this.#behind ??= now;
      const midMove = this.#drawn.version > 0 && (busy || known < view.version);
      const due = Math.max(midMove ? this.#behind + PATIENCE : 0, passing || !decision ? this.#drawn.at + GLANCE : 0);
      if (due > now) this.#timer = setTimeout(() => this.update(), due - now);
      else {
        if (decision?.id !== this.#choosing?.decision.id) {
          this.#choosing = decision ? new Choosing(decision, this.game.layout, view) : undefined;
          this.#hint = "";
        }
        const fresh = this.#drawn.version ? events.slice(this.#drawn.events, known) : events.slice(known - 1, known);
        [this.#drawn, this.#behind] = [{ version: view.version, events: known, at: now }, undefined];
        this.#shown = { view, fresh };
        this.#draw();
      }
    }
    // A ruling's marks on earlier events may come after the view.
    if (this.#behind === undefined) this.#log.draw(view, events);
    this.#markBusy(passing);
    if (passing && !busy) void this.#send(decision, []);
  }

  #markBusy(passing = false) {
    const waiting = passing || this.requests.busy || this.#behind !== undefined || Boolean(this.#choosing?.unforeseen.length);
    this.#prompt.ariaBusy = String(waiting);
  }

  #draw() {
    if (!this.#shown) return;
    const { requests, game } = this;
    const { view, fresh } = this.#shown;
    const choosing = this.#choosing;
    const lights = new Map([...this.#news(view, fresh).flatMap((event) => [...changes(event)]), ...(choosing?.lights ?? [])]);
    const skew = serverSkew() - delayOf(view) * 1000;
    const scene = { view, layout: game.layout, faces: requests.live.faces, lights, skew, events: fresh };
    const hadFocus = main.contains(document.activeElement);
    this.#stage.draw(scene);
    const last = fresh.at(-1);
    fill(
      this.#prompt,
      delayOf(view) > 0 && h("p.pending", {}, `You are watching ${span(delayOf(view))} behind the players.`),
      drawRoundTime(view, skew),
      last?.kind === "ruled" && h("p.pending", {}, last.text),
      drawPending(requests),
      drawGameEnd(requests.live, game.layout, () => this.#draw()),
      choosing && this.#hint && h("p.pending", { role: "status" }, this.#hint),
      choosing ? this.#drawDecision(choosing, scene) : this.#drawWaiting(view, skew),
    );
    Object.assign(this.#prompt.dataset, { decision: choosing?.decision.id ?? "", status: view.status });
    if (hadFocus && !main.contains(document.activeElement)) this.#focusQuestion();
    const words = choosing ? choosing.decision.prompt : standing(view);
    if (this.#spoken.textContent !== words) this.#spoken.textContent = words;
    setPlace(whereabouts(view, game.title), choosing && "Your move");
    setTools(...drawTools(requests, game));
    this.#stage.fit();
    this.#stage.keepInSight();
    this.#markBusy();
    if (choosing) for (const option of choosing.unforeseen) void this.#foresee(choosing, option);
  }

  /** Whose changes are marked, the latest first: for a player, all that others have done since their own last move. @param {View} view @param {MatchEvent[]} fresh */
  #news(view, fresh) {
    const events = this.requests.live.events.slice(0, view.version);
    const own = events.findLastIndex(({ actor }) => actor === view.you);
    return (own < 0 ? fresh : events.slice(own + 1)).filter(({ facts }) => facts[0]?.kind !== "begin").reverse();
  }

  /** @param {Choosing} choosing @param {Scene} scene */
  #drawDecision(choosing, scene) {
    const { live } = this.requests;
    const stage = this.#stage;
    const offTable = [...choosing.lights.keys()]
      .filter((key) => !stage.table.querySelector(`[data-key="${key}"]`))
      .flatMap((key) => stage.cards.get(key) ?? []);
    const hint = async () => {
      const words = await followHint(live, choosing);
      if (choosing === this.#choosing) this.#hint = words;
      this.#draw();
      stage.reveal(...[...choosing.lights].flatMap(([key, light]) => (light === "chosen" ? [key] : [])));
    };
    return drawPrompt(choosing, scene, { offTable, held: stage.cards.get(choosing.held) }, {
      answer: (chosen) => this.#prompt.ariaBusy === "true" || this.#send(choosing.decision, chosen),
      redraw: () => this.#draw(),
      hint: botSeat(live) ? () => hint().catch(notify) : undefined,
    });
  }

  /** @param {View} view @param {number} skew */
  #drawWaiting(view, skew) {
    if (view.result) return [...drawMatchEnd(this.requests.live, this.game.layout), ...drawNext(this.requests, this.game)];
    const deadline = view.status === "waiting" && !delayOf(view) && view.clocks?.deadline;
    return [
      drawQuestion(standing(view)),
      view.status === "playing" && view.decision && h("p.hint", {}, `They are asked: “${view.decision.prompt}”`),
      deadline && h("p.hint", {}, "Time left to join: ", countdown(Date.parse(deadline) - skew)),
    ];
  }

  /** The question is no button, so a second Enter there does nothing. */
  #focusQuestion() {
    focus(this.#prompt.querySelector(".question"));
  }

  /** @param {Choosing} choosing @param {Offer} option */
  async #foresee(choosing, option) {
    if (this.#foreseeing.has(option)) return;
    this.#foreseeing.add(option);
    await foresee(this.requests.live, choosing, option);
    this.#foreseeing.delete(option);
    if (choosing === this.#choosing) this.#draw();
  }

  /** @param {string} key */
  #pick(key) {
    const choosing = this.#choosing;
    if (!choosing?.lights.has(key) || this.requests.busy) return;
    choosing.pick(key);
    this.#draw();
    this.#focusQuestion();
  }

  /** @param {Decision} decision @param {Choice[]} chosen */
  async #send(decision, chosen) {
    this.#answered = decision.id;
    if (chosen.length) this.#stage.putAway();
    if (this.#prompt.contains(document.activeElement)) this.#focusQuestion();
    try {
      await this.requests.move(decision, chosen);
    } catch (error) {
      notify(error instanceof Refusal ? `That move was not taken. ${error.message}` : error);
    }
  }
}

/** Someone who watches with a delay cannot know whether the players have joined since. @param {View} view */
function standing(view) {
  return view.status === "waiting" && delayOf(view) ? "Nothing to show yet. Play appears here once the delay has passed." : situation(view);
}

/** On a phone only the log's last lines show, until it is opened. @param {HTMLElement} log */
function folding(log) {
  const open = (/** @type {boolean} */ is) => {
    toggle.ariaExpanded = String(is);
    if (!is) log.scrollTop = 0;
  };
  const toggle = button(".aside", "Log", () => open(toggle.ariaExpanded !== "true"), { "aria-expanded": "false" });
  log.addEventListener("click", () => open(true));
  return h("div.folding", {}, log, toggle);
}
