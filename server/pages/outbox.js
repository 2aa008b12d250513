// Sends every request that changes something. Each is stored with its Idempotency-Key before it leaves, where all of the
// browser's tabs find it, so that a retry, a reload or a second tab neither loses nor doubles it.

import { Refusal, pause, post, randomHex, reachable } from "./api.js";
import { button, fill, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { floating, notify } from "./shell.js";

/**
 * @typedef {object} Parcel
 * @property {string} words What it is, for the user: "Dropping Ana".
 * @property {string} path
 * @property {Record<string, any>} body
 * @property {string} [then] The name of what takes its reply.
 * @property {any} [memo] What that needs to know beside the reply.
 */

/** `tried` is when a page last worked on it, and `left` whether it has ever left the browser. @typedef {Parcel & {key: string, tried: number, left: boolean}} Stored */

/** Milliseconds before a request is shown as pending, so that a quick one does not flicker. */
const SLOW = 600;
/** Milliseconds without a try, after which this tab takes over from the one that was sending. */
const TAKE_OVER = 5000;
/** Milliseconds without a try, after which a request may no longer be meant, and is sent only if the user says so. */
const STALE = 600_000;

/** @type {Map<string, Outbox>} */
const outboxes = new Map();

/** @param {string} token */
export function outboxOf(token) {
  const outbox = outboxes.get(token) ?? new Outbox(token);
  outboxes.set(token, outbox);
  return outbox;
}

export class Outbox {
  /** @type {Record<string, (reply: any, parcel: Parcel) => unknown>} By name, since a reply may come after a reload. */
  takers = {};
  /** @type {(refusal: Refusal, parcel: Parcel) => unknown} */
  refused = () => undefined;
  /** Called after each reply that is no refusal. @type {() => unknown} */
  delivered = () => undefined;
  /** Called when `busy` may have changed. @type {() => unknown} */
  changed = () => undefined;
  #name;
  #element = h("div.outbox", { role: "status" });
  /** @type {Map<string, Stored>} Those that this tab is sending, by key. */
  #sending = new Map();
  /** @type {Set<string>} The keys of those that the browser would not store. */
  #unstored = new Set();
  #drawn = "[]";
  #takingOver = 0;

  /** Use `outboxOf`. @param {string} token */
  constructor(token) {
    this.token = token;
    // A key counts only under the token that first sent it. Staff tokens must not outlast the tab, so only a checksum is stored.
    this.#name = `outbox:${[...token].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0)}`;
    floating.append(this.#element);
    addEventListener("storage", ({ key }) => {
      if (!key?.endsWith(this.#name)) return;
      this.#tell();
      clearTimeout(this.#takingOver);
      this.#takingOver = setTimeout(() => this.resume(), TAKE_OVER);
    });
  }

  get busy() {
    return this.#pending().length > 0;
  }

  /** Sends what another page never got an answer to. */
  async resume() {
    const due = this.#pending().filter((parcel) => !this.#sending.has(parcel.key) && !this.#isHeld(parcel));
    this.#draw();
    await Promise.all(due.map((parcel) => this.#resend(parcel)));
  }

  /** A second request of the same kind is most likely the first, tried again. @param {string} path */
  requireNonePending(path) {
    const earlier = this.#pending().find((parcel) => parcel.path === path);
    if (!earlier) return;
    this.#draw();
    throw new Error(`${earlier.words} is still pending, so this was not sent.`);
  }

  /** @param {Parcel} parcel @returns {Promise<any>} */
  async send(parcel) {
    this.requireNonePending(parcel.path);
    const stored = { ...parcel, key: randomHex(), tried: Date.now(), left: false };
    this.#store([...this.#stored(), stored]);
    if (!this.#stored().some(({ key }) => key === stored.key)) this.#unstored.add(stored.key);
    return this.#deliver(stored);
  }

  /** No form is waiting for its outcome, so that is announced. @param {Stored} parcel */
  async #resend(parcel) {
    try {
      await this.#deliver(parcel);
    } catch (error) {
      // A token is checked before a key is looked up, so its refusal says nothing of an earlier try.
      const verdict = error instanceof Refusal && (error.problem.status === 401 && parcel.left ? "could not be confirmed" : "did not count");
      notify(verdict ? `${parcel.words} ${verdict}. ${error.message}` : error);
    }
  }

  /** @param {Stored} parcel */
  async #deliver(parcel) {
    const { key, words, path, body, then = "" } = parcel;
    this.#sending.set(key, parcel);
    this.#tell();
    let reply;
    try {
      if (!parcel.left && !(await this.#holdWhileOffline(key))) throw new Error(`${words} was withdrawn here, or dealt with in another tab.`);
      reply = await post(path, this.token, body, key, () => this.#note(key, { left: true }));
      await this.takers[then]?.(reply, parcel);
    } catch (error) {
      if (error instanceof Refusal) await this.refused(error, parcel);
      throw error;
    } finally {
      this.#sending.delete(key);
      this.#forget(key);
    }
    await this.delivered();
    return reply;
  }

  /** A request that has never left can truly be withdrawn. False if it is no longer pending. @param {string} key */
  async #holdWhileOffline(key) {
    const back = reachable().then(() => true);
    const wanted = () => this.#pending().some((parcel) => parcel.key === key);
    while (!(await Promise.race([back, pause(250)])) && wanted()) this.#note(key, {});
    return wanted();
  }

  /** @returns {Stored[]} */
  #stored() {
    return recall("browser", this.#name) ?? [];
  }

  /** @param {Stored[]} parcels */
  #store(parcels) {
    remember("browser", this.#name, parcels.length ? parcels : null);
  }

  #pending() {
    return [...this.#stored(), ...[...this.#sending.values()].filter(({ key }) => this.#unstored.has(key))];
  }

  /** @param {string} key @param {Partial<Stored>} news */
  #note(key, news) {
    Object.assign(this.#sending.get(key) ?? {}, news);
    this.#store(this.#stored().map((parcel) => (parcel.key === key ? { ...parcel, ...news, tried: Date.now() } : parcel)));
    if (this.#element.hasChildNodes()) this.#draw();
  }

  /** @param {string} key */
  #forget(key) {
    this.#unstored.delete(key);
    this.#store(this.#stored().filter((parcel) => parcel.key !== key));
    this.#tell();
  }

  #tell() {
    const pending = this.#pending();
    if (!pending.length || this.#element.hasChildNodes()) this.#draw();
    else setTimeout(() => this.#pending().some(({ key }) => key === pending[0].key) && this.#draw(), SLOW);
    this.changed();
  }

  /** A page that cannot take a reply must not fetch it: it may be a link that is shown only once. @param {Stored} parcel */
  #takes({ then }) {
    return !then || then in this.takers;
  }

  /** @param {Stored} parcel */
  #isHeld(parcel) {
    return !this.#sending.has(parcel.key) && (isStale(parcel) || !this.#takes(parcel));
  }

  #draw() {
    const pending = this.#pending().map((parcel) => ({ parcel, held: this.#isHeld(parcel) }));
    // A button that is drawn anew under a finger loses the tap.
    if (this.#drawn === (this.#drawn = JSON.stringify(pending.map(({ parcel, held }) => [parcel.key, parcel.left, held])))) return;
    fill(this.#element, pending.map(({ parcel, held }) => h("p.sending", {}, held ? this.#held(parcel) : this.#onItsWay(parcel))));
  }

  /** @param {Stored} parcel */
  #onItsWay({ key, words, left }) {
    if (left) return [`${words}: on its way, and will count once. It may have arrived, so it cannot be withdrawn.`];
    return [`${words}: not sent yet. It goes when the server can be reached, and will count once.`, button("", "Withdraw", () => this.#withdraw(key))];
  }

  /** @param {Stored} parcel */
  #held(parcel) {
    if (!isStale(parcel)) return [`${parcel.words} is pending, on the page where it was asked for.`];
    const fate = parcel.left ? "was never confirmed, and may have counted. Sending it again cannot double it" : "was never sent";
    return [
      `${parcel.words}, of ${new Date(parcel.tried).toLocaleString()}, ${fate}.`,
      this.#takes(parcel) && button("", "Send it", () => this.#resend(parcel)),
      button("", "Do not send it", () => this.#forget(parcel.key)),
    ];
  }

  /** Another tab may have sent it since the button was drawn. @param {string} key */
  #withdraw(key) {
    if (this.#pending().some((parcel) => parcel.key === key && !parcel.left)) this.#forget(key);
    else notify("It is too late to withdraw that: it has been sent.");
  }
}

/** @param {Stored} parcel */
function isStale({ tried }) {
  return Date.now() - tried > STALE;
}
