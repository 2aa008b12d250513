// Calls the HTTP API, and keeps trying while it cannot be reached.

import { isOffline, setOffline } from "./shell.js";

const SILENCE = 45_000;

/** A request that the server refused. Trying again would not change it. */
export class Refusal extends Error {
  /** @param {{status: number, code: string, detail: string, problems?: string[], receipt?: any}} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** A reply that says to try again later. */
class Later extends Error {
  /** @param {Response} response */
  constructor(response) {
    super(response.statusText);
    // Spread out, so that a crowd with one token does not come back all at once.
    this.wait = Math.min(Number(response.headers.get("Retry-After")) || 1, 60) * (1000 + 250 * Math.random());
  }
}

let skew = 0;

/** How many milliseconds the server's clock is ahead of this browser's. */
export function serverSkew() {
  return skew;
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how a club's own network is served. */
export function randomHex(bytes = 16) {
  return hex(crypto.getRandomValues(new Uint8Array(bytes)).buffer);
}

/** @param {ArrayBuffer} bytes */
export function hex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** One try. @param {string} path @param {string} token @param {RequestInit} init */
async function attempt(path, token, init) {
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  // Through its cache, Firefox holds a request back for 20 seconds while a stream from the same address is open.
  const response = await fetch(path, { ...init, headers, cache: "no-store" });
  if (response.status === 429) throw new Later(response);
  if (response.status >= 500) {
    const problem = await response.json();
    if (["streams_full", "overloaded"].includes(problem.code)) throw new Later(response);
    if (["match_damaged", "too_slow"].includes(problem.code)) throw new Refusal(problem);
    throw new Error(problem.detail);
  }
  setOffline(false);
  // The header is in whole seconds, so a small difference says nothing.
  const ahead = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  if (Math.abs(ahead - skew) > 1500) skew = ahead;
  if (response.ok) return response;
  const bare = { status: response.status, code: "", detail: `The server answered ${response.status}.` };
  throw new Refusal(await response.json().catch(() => bare));
}

/**
 * @template T
 * @param {string} path @param {string} token @param {RequestInit} init @param {(reply: Response) => Promise<T>} read
 * @param {() => void} [trying] Called before each try.
 */
async function persist(path, token, init, read, trying) {
  for (let wait = 250; ; wait = Math.min(wait * 2, 3000)) {
    trying?.();
    try {
      return await read(await attempt(path, token, { ...init, signal: AbortSignal.timeout(SILENCE) }));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      setOffline(!(error instanceof Later));
      await pause(error instanceof Later ? error.wait : wait);
    }
  }
}

/** @param {string} path @returns {Promise<any>} */
export function get(path, token = "") {
  return persist(path, token, {}, (reply) => reply.json());
}

/** @param {string} path @param {string} token */
export function getFile(path, token, accept = "*/*") {
  return persist(path, token, { headers: { Accept: accept } }, (reply) => reply.blob());
}

/**
 * For a question, such as a preview. What changes something goes through the outbox, which stores the key that all its tries have.
 * @param {string} path @param {string} token @param {object} body @param {string} [key] @param {() => void} [trying] @returns {Promise<any>}
 */
export function post(path, token, body, key = randomHex(), trying = undefined) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return persist(path, token, { method: "POST", headers, body: JSON.stringify(body) }, (reply) => reply.json(), trying);
}

/** Waits while the server is known to be out of reach. A browser that says it is offline may still reach its own machine. */
export async function reachable() {
  if (isOffline() || !navigator.onLine) await get("/v1/key");
}

/**
 * Hands on each batch of a live stream's messages. It returns when the stream ends, breaks or goes silent.
 * A browser has six connections to a server for all of its tabs, so a hidden tab waits and holds none.
 * @param {string} path @param {string} token @param {(messages: any[]) => unknown} take
 */
export async function listen(path, token, take) {
  const ending = new AbortController();
  const { signal } = ending;
  const end = () => ending.abort();
  document.addEventListener("visibilitychange", end, { signal });
  addEventListener("offline", end, { signal });
  let timer = setTimeout(end, document.hidden ? 2000 : SILENCE);
  try {
    if (document.hidden) return await new Promise((resolve) => signal.addEventListener("abort", resolve));
    const reply = await attempt(path, token, { headers: { Accept: "text/event-stream" }, signal });
    const reader = /** @type {ReadableStream} */ (reply.body).pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", part; !(part = await reader.read()).done; ) {
      clearTimeout(timer);
      timer = setTimeout(end, SILENCE);
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      const messages = lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
      if (messages.length) await take(messages);
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (error instanceof Later) await pause(error.wait);
  } finally {
    clearTimeout(timer);
    end();
  }
  return pause(250);
}

/** @param {string} id @returns {Promise<Game>} */
export async function gameCalled(id) {
  const { games } = await get("/v1/games");
  return games.find((/** @type {Game} */ game) => game.id === id);
}
