// A seat's requests: signs each, hands it to the outbox, and keeps its receipt.

import { outboxOf } from "../outbox.js";
import { notify } from "../shell.js";
import { deviceKey, sign } from "../signing.js";
import { keep } from "./receipts.js";

/** By route: what the user is told is pending, and the word that a signature begins with. */
const KINDS = {
  join: { words: "Joining", signed: "" },
  actions: { words: "Your move", signed: "move" },
  concede: { words: "Your concession", signed: "concede" },
  draw: { words: "The draw", signed: "draw" },
  calls: { words: "Your call", signed: "" },
  "calls/withdraw": { words: "Withdrawing your call", signed: "" },
};

export class SeatRequests {
  /** @type {string | null} This device's public key, if it can sign. */
  key = null;
  #outbox;
  #signing = 0;
  /** @type {{decision: string, choose: string[]} | undefined} The second step of a move whose first has arrived. */
  #rest;

  /** @param {import("../live.js").LiveMatch} live */
  constructor(live) {
    this.live = live;
    const outbox = (this.#outbox = outboxOf(live.token));
    outbox.changed = () => live.changed();
    outbox.refused = ({ problem }) => problem.receipt && keep(problem.receipt);
    outbox.takers.seat = async ({ receipt, view }, { memo }) => {
      await keep(receipt);
      // If anything has happened since, such as a ruling, the player chooses again.
      if (memo && view.decision?.id === memo.decision && view.decision.options?.some(isLike(memo.option))) {
        this.#rest = { decision: memo.decision, choose: [memo.option.id] };
      }
      live.show(view);
    };
    outbox.delivered = () => {
      const rest = this.#rest;
      this.#rest = undefined;
      return rest && this.send("actions", rest).catch(notify);
    };
  }

  get busy() {
    return this.#signing > 0 || Boolean(this.#rest) || this.#outbox.busy;
  }

  /** Whether the seat has a key that is not this device's. */
  get lacksKey() {
    const { keys, you } = this.live.view;
    return ![null, undefined, this.key].includes(keys[you]);
  }

  /** Finds this device's key, and starts sending what an earlier page never got an answer to. */
  async resume() {
    if (this.live.view.you === "public") return;
    this.key = await deviceKey();
    void this.#outbox.resume();
  }

  /** Answers a decision, and then the next if the choice has two steps. @param {Decision} decision @param {Choice[]} chosen */
  move(decision, chosen) {
    const second = chosen[0]?.second;
    return this.send("actions", { decision: decision.id, choose: chosen.map(({ id }) => id) }, second);
  }

  /** @param {keyof KINDS} route @param {Record<string, any>} body @param {Choice["second"]} [memo] */
  async send(route, body, memo) {
    this.#signing += 1;
    this.live.changed();
    const signature = await this.#signature(route, body).finally(() => (this.#signing -= 1));
    const parcel = { words: KINDS[route].words, path: `${this.live.path}/${route}`, body: { ...body, signature }, then: "seat", memo };
    await this.#outbox.send(parcel).finally(() => this.live.changed());
  }

  /** Without the seat's key it goes unsigned, so that the server's refusal is on record. @param {keyof KINDS} route @param {Record<string, any>} body */
  async #signature(route, body) {
    const { id, you, keys, anchor, decision } = this.live.view;
    if (!KINDS[route].signed || !keys[you] || this.lacksKey) return undefined;
    const words = route === "actions" ? [decision?.anchor, body.decision, ...body.choose] : [anchor, body.scope ?? "match"];
    return sign([KINDS[route].signed, id, you, ...words]);
  }
}

/** @param {Offer} meant @returns {(option: Offer) => boolean} */
function isLike(meant) {
  return ({ id, label }) => id === meant.id && label === meant.label;
}
