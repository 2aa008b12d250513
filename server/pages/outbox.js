// Sends a page's requests, one at a time. Each is stored with its key first, so a reload neither loses nor doubles it.

import { post, randomHex } from "./api.js";
import { fill, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { notify, pending } from "./shell.js";

/**
 * @typedef {object} Parcel
 * @property {string} words What it is, for the user: "Dropping Ana".
 * @property {string} path
 * @property {Record<string, any>} body
 * @property {string} [then] The name of what takes its reply.
 */

export class Outbox {
  /** @type {Record<string, (reply: any, parcel: Parcel) => unknown>} By name, since a reply may come after a reload. */
  takers = {};
  /** Called after each reply. @type {() => unknown} */
  delivered = () => undefined;
  #busy = false;

  /** @param {string} name @param {string} token @param {import("./memory.js").Span} [span] How long an unanswered request is kept. */
  constructor(name, token, span = "tab") {
    this.name = `outbox:${name}`;
    this.token = token;
    this.span = span;
  }

  /** Sends what an earlier page never got an answer to. */
  async resume() {
    const stored = recall(this.span, this.name);
    if (stored) await this.#deliver(stored).catch((error) => notify(`${stored.words} was refused. ${error.message}`));
  }

  /** @param {Parcel} parcel */
  async send(parcel) {
    const earlier = recall(this.span, this.name);
    if (earlier || this.#busy) {
      if (!this.#busy) this.resume();
      throw new Error(`${earlier?.words ?? "Your last request"} is still on its way, so this was not sent.`);
    }
    const stored = { ...parcel, key: randomHex() };
    remember(this.span, this.name, stored);
    return this.#deliver(stored);
  }

  /** @param {Parcel & {key: string}} parcel */
  async #deliver(parcel) {
    this.#busy = true;
    const slow = setTimeout(() => fill(pending, h("p.sending", {}, `${parcel.words}: on its way, and will count once.`)), 600);
    let reply;
    try {
      reply = await post(parcel.path, this.token, parcel.body, parcel.key);
    } finally {
      remember(this.span, this.name, null);
      clearTimeout(slow);
      fill(pending);
      this.#busy = false;
    }
    await this.takers[parcel.then ?? ""]?.(reply, parcel);
    await this.delivered();
    return reply;
  }
}
