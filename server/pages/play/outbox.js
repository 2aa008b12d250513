// Sends a seat's requests, one at a time. Each is stored first, so that a reload neither loses nor doubles it.

import { Refusal, post, randomHex } from "../api.js";
import { recall, remember } from "../memory.js";
import { deviceKey, sign } from "../signing.js";
import { keep } from "./receipts.js";

/** @typedef {{route: string, body: object, key: string}} Letter */

/** The word that each signed request's signature begins with, by route. @type {Record<string, string>} */
const VERBS = { actions: "move", concede: "concede", draw: "draw" };

export class Outbox {
  busy = false;
  /** @type {string | null} This device's public key, if it can sign. */
  key = null;

  /** @param {import("../live.js").LiveMatch} live */
  constructor(live) {
    this.live = live;
    this.name = `unsent:${live.view.id}:${live.view.you}`;
  }

  /** Whether the seat has a key that is not this device's. */
  get lacksKey() {
    const { keys, you } = this.live.view;
    return ![null, undefined, this.key].includes(keys[you]);
  }

  /** Finds this device's key, and sends what an earlier page never got an answer to. */
  async resume() {
    if (this.live.view.you !== "public") this.key = await deviceKey();
    const letter = recall("browser", this.name);
    if (letter) await this.#deliver(letter);
  }

  /** @param {string} route @param {object} body */
  async send(route, body) {
    if (this.busy) throw new Error("Your last request is still on its way. Try again when it has arrived.");
    this.busy = true;
    const signed = await this.#signed(route, body).finally(() => (this.busy = false));
    const letter = { route, body: signed, key: randomHex() };
    remember("browser", this.name, letter);
    await this.#deliver(letter);
  }

  /** Without the seat's key it goes unsigned, so that the server's refusal is on record. @param {string} route @param {Record<string, any>} body */
  async #signed(route, body) {
    const { id, you, keys, anchor, decision } = this.live.view;
    if (!(route in VERBS) || !keys[you] || this.lacksKey) return body;
    const words = route === "actions" ? [decision?.anchor, body.decision, ...body.choose] : [anchor, body.scope ?? "match"];
    return { ...body, signature: await sign([VERBS[route], id, you, ...words]) };
  }

  /** @param {Letter} letter */
  async #deliver({ route, body, key }) {
    const { live } = this;
    this.busy = true;
    live.changed();
    try {
      const { receipt, view } = await post(`${live.path}/${route}`, live.token, body, key);
      await keep(receipt);
      live.show(view);
    } catch (error) {
      if (error instanceof Refusal && error.problem.receipt) await keep(error.problem.receipt);
      throw error;
    } finally {
      remember("browser", this.name, null);
      this.busy = false;
      live.changed();
    }
  }
}
