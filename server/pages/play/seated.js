// A match as a player or a spectator has it: the table, the log, and the open decision.

import { Refusal, serverSkew } from "../api.js";
import { fill, focus, h } from "../dom.js";
import { whyNot } from "../live.js";
import { main, notify, setPlace, setTools } from "../shell.js";
import { changes } from "../table/changes.js";
import { countdown } from "../table/clock.js";
import { Log } from "../table/log.js";
import { drawRoundTime } from "../table/round.js";
import { Stage } from "../table/stage.js";
import { headline, named, situation, whereabouts } from "../table/words.js";
import { Choosing } from "./choosing.js";
import { drawKeepsakes, drawPending, drawTools, settings } from "./menu.js";
import { drawPrompt } from "./prompt.js";

/** Milliseconds. Events that follow each other faster than anyone could read them are drawn as one. */
const GLANCE = 300;
const CHOOSABLE = "[data-light=able], [data-light=aim], [data-light=chosen], .prompt > .answers button:enabled";

export class Seated {
  #stage = new Stage((key) => this.#pick(key));
  #log = new Log();
  #prompt = h("section.prompt", { "aria-label": "The decision" });
  #spoken = h("p.unseen", { role: "status" });
  /** @type {Choosing | undefined} */
  #choosing;
  #answered = "";
  #drawn = "";
  #drawnAt = -Infinity;
  #timer = 0;

  /** @param {import("./outbox.js").Outbox} outbox @param {Game} game */
  constructor(outbox, game) {
    this.outbox = outbox;
    this.game = game;
    this.#stage.watch(this.#prompt);
    if (outbox.live.view.you !== "public") this.#stage.reasons.ask = whyNot(outbox.live.path, outbox.live.token);
    main.className = "match";
    fill(main, this.#stage.table, h("div.side", {}, this.#log.element, h("div.dock", {}, this.#stage.closeUp, this.#stage.reasons.element, this.#prompt)), this.#spoken);
    addEventListener("keydown", (press) => this.#key(press));
  }

  /** Called often, so the table is drawn again only if something on it is new. */
  update() {
    const { live, busy } = this.outbox;
    const { view, events } = live;
    const decision = view.status === "playing" && view.decision?.seat === view.you ? view.decision : null;
    if (decision?.id !== this.#choosing?.decision.id) {
      this.#choosing = decision ? new Choosing(decision, this.game.layout) : undefined;
    }
    const passing = settings.autoPass && decision?.options?.length === 0 && (busy || this.#answered !== decision.id);
    const early = this.#drawnAt + GLANCE - performance.now();
    clearTimeout(this.#timer);
    if (early > 0 && (passing || !decision)) this.#timer = setTimeout(() => this.update(), early);
    else {
      // The view of one's own move comes before its event, which has the text of any new card.
      const state = `${view.version} ${events.length >= view.version}`;
      if (state !== this.#drawn) this.#draw();
      this.#drawn = state;
      this.#log.draw(view, events);
    }
    this.#prompt.ariaBusy = String(busy || passing || this.#prompt.dataset.decision !== (decision?.id ?? ""));
    if (passing) this.#answer([]);
  }

  #draw() {
    const { outbox, game } = this;
    const { view, events, faces } = outbox.live;
    const choosing = this.#choosing;
    this.#drawnAt = performance.now();
    const last = events[view.version - 1];
    const lights = new Map([...(last?.actor === view.you ? [] : changes(last)), ...(choosing?.lights ?? [])]);
    const skew = serverSkew() - (view.you === "public" ? view.options.spectator_delay * 1000 : 0);
    const scene = { view, layout: game.layout, faces, lights, skew };
    const hadFocus = main.contains(document.activeElement);
    const stage = this.#stage;
    stage.draw(scene);
    let parts;
    if (choosing) {
      const aims = choosing.open.flatMap((option) => choosing.aimsOf(option));
      const offTable = [...new Set([...choosing.cards, ...aims])]
        .filter((handle) => !stage.table.querySelector(`[data-key="${handle}"]`))
        .flatMap((handle) => stage.cards.get(handle) ?? []);
      parts = drawPrompt(choosing, scene, offTable, { answer: (chosen) => this.#answer(chosen, choosing), redraw: () => this.#draw() });
    } else {
      const deadline = view.status === "waiting" && view.clocks?.deadline;
      parts = [
        h("h2.question", { tabindex: -1, "data-key": "question" }, situation(view)),
        view.status === "playing" && view.decision && h("p.hint", {}, named(view, view.decision.prompt)),
        deadline && h("p.hint", {}, "Time left to join: ", countdown(Date.parse(deadline) - skew)),
        view.result && drawKeepsakes(outbox),
      ];
    }
    const ruling = last?.kind === "ruled" && h("p.pending", {}, headline(view, last));
    fill(this.#prompt, drawRoundTime(view, skew), ruling, drawPending(outbox), parts);
    Object.assign(this.#prompt.dataset, { decision: choosing?.decision.id ?? "", status: view.status });
    if (hadFocus && !main.contains(document.activeElement)) focus(this.#prompt.querySelector(".question"));
    const words = choosing ? named(view, choosing.decision.prompt) : situation(view);
    if (this.#spoken.textContent !== words) this.#spoken.textContent = words;
    setPlace(whereabouts(view, game.title), choosing && "Your move");
    setTools(...drawTools(outbox));
  }

  /** @param {string} key */
  #pick(key) {
    const choosing = this.#choosing;
    if (!choosing || this.outbox.busy || !choosing.lights.has(key)) return false;
    const option = choosing.pick(key);
    if (option) {
      this.#answer([option]);
      return true;
    }
    this.#draw();
    if (choosing.card) focus(this.#prompt.querySelector(".answers .primary") ?? main.querySelector("[data-light=aim]"));
    return Boolean(choosing.aim) || [...choosing.lights.values()].includes("aim");
  }

  /** @param {Offer[]} chosen @param {import("./choosing.js").Choosing | undefined} [asked] What a button was drawn for. */
  async #answer(chosen, asked = this.#choosing) {
    if (!this.#choosing || asked !== this.#choosing || this.outbox.busy) return;
    this.#answered = this.#choosing.decision.id;
    this.#stage.closeUp.removeAttribute("data-open");
    try {
      await this.outbox.send("actions", { decision: this.#answered, choose: chosen.map(({ id }) => id) });
    } catch (error) {
      notify(error instanceof Refusal ? `That move was not taken. ${error.message}` : error);
    }
  }

  /** @param {KeyboardEvent} press */
  #key(press) {
    if (!this.#choosing || document.querySelector("dialog") || press.altKey || press.metaKey) return;
    if (press.key === "Escape") {
      this.#choosing.putDown();
      this.#draw();
    }
    // A key held down would go on to answer the next decision too.
    if (press.key === "Enter" && press.repeat) press.preventDefault();
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[press.key];
    if (!step || document.activeElement === this.#log.element) return;
    press.preventDefault();
    const stops = /** @type {HTMLElement[]} */ ([...main.querySelectorAll(CHOOSABLE)]);
    const at = stops.findIndex((stop) => stop === document.activeElement);
    stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length)?.focus();
  }
}
