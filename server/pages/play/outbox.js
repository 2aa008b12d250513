// Sends a seat's requests, one at a time. Each is stored first, so that a reload neither loses nor doubles it.

import { Refusal, post, randomHex } from "../api.js";
import { recall, remember } from "../memory.js";
import { keep } from "./receipts.js";

/** @typedef {{route: string, body: object, key: string}} Letter */

export class Outbox {
  busy = false;

  /** @param {import("../live.js").LiveMatch} live */
  constructor(live) {
    this.live = live;
    this.name = `unsent:${live.view.id}:${live.view.you}`;
  }

  /** Sends what an earlier page never got an answer to. */
  async resume() {
    const letter = recall("browser", this.name);
    if (letter) await this.#deliver(letter);
  }

  /** @param {string} route @param {object} body */
  async send(route, body) {
    if (this.busy) throw new Error("Your last request is still on its way. Try again when it has arrived.");
    const letter = { route, body, key: randomHex() };
    remember("browser", this.name, letter);
    await this.#deliver(letter);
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
