// What a player can check for themselves: the seed's commitment, and whose key signs for their seat.

import { get, hex } from "../api.js";
import { button, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { notify } from "../shell.js";
import { SEATS, nameOf } from "../table/words.js";

/** @typedef {import("./requests.js").SeatRequests} SeatRequests */

const digits = (/** @type {string} */ text) => h("code.digits", {}, text);
const keptCommitment = (/** @type {View} */ view) => recall("browser", `commitment:${view.id}`);

/** For a seat that has yet to join. It also keeps the first commitment that it is given. @param {View} view */
export function drawCommitment(view) {
  if (!keptCommitment(view)) remember("browser", `commitment:${view.id}`, view.commitment);
  return h("p.hint", {}, "The server has committed to its seed. This page keeps that, and checks it at the end: ", digits(view.commitment));
}

/** @type {Promise<[boolean, string]> | undefined} */
let verdict;

/** Whether all is well, and in words. @param {import("../live.js").LiveMatch} live @returns {Promise<[boolean, string]>} */
async function checkSeed({ view, path, token }) {
  const kept = keptCommitment(view);
  if (!kept) return [true, "This browser did not see the commitment before joining, so it cannot check the seed."];
  if (kept !== view.commitment) return [false, "The commitment is NOT the one that you saw before joining. Tell a judge."];
  if (!view.disclosed) return [true, "The commitment is the one that you saw before joining. The seed is checked once the match is disclosed."];
  if (!crypto.subtle) return [true, "The commitment is the one that you saw before joining. Over plain HTTP only judgecall verify can check the seed."];
  const { seed } = await get(`${path}/seed`, token);
  const bytes = seed.match(/../g).map((/** @type {string} */ byte) => parseInt(byte, 16));
  const encode = (/** @type {string} */ text) => new TextEncoder().encode(text);
  const hash = await crypto.subtle.digest("SHA-256", new Uint8Array([...encode("judgecall seed"), ...bytes, ...encode(view.id)]));
  return hex(hash) === kept
    ? [true, "Checked: the server kept its shuffle seed."]
    : [false, "The seed does NOT fit the commitment that you saw before joining. Tell a judge."];
}

/** @param {SeatRequests} requests */
export function drawSeedCheck({ live }) {
  if (!(live.view.you in live.view.players)) return null;
  const line = h("p.hint");
  const checked = live.view.disclosed ? (verdict ??= checkSeed(live)) : checkSeed(live);
  checked.then(([holds, words]) => {
    line.className = holds ? "hint" : "fault";
    fill(line, words);
  }, notify);
  return line;
}

/** Each seat's key, and what to give `judgecall verify`. @param {SeatRequests} requests */
export function drawKeys({ live: { view }, key: own }) {
  const kept = keptCommitment(view);
  const lines = SEATS.filter((seat) => view.players[seat]).map((seat) => {
    const key = view.keys[seat];
    return h("p", {}, nameOf(view, seat), key ? [" signs with ", digits(key)] : " plays unsigned.");
  });
  return [
    ...lines,
    own && h("p", {}, "This device's key, for ", h("code", {}, "--player-key"), ": ", digits(own)),
    kept && h("p", {}, "The commitment that you saw, for ", h("code", {}, "--commitment"), ": ", digits(kept)),
  ];
}

/** If another device's key signs for this seat. @param {SeatRequests} requests */
export function drawLostKey(requests) {
  const { view } = requests.live;
  if (view.result || !requests.lacksKey) return null;
  const message = requests.key ? `My device has changed. Its key is ${requests.key}` : "My device has changed, and this one cannot sign.";
  const ask = () => requests.send("calls", { message }).catch(notify);
  return h(
    "p.pending",
    {},
    h("span", {}, "Another device signs for this seat. Play there, or have a judge change the key. ", requests.key && ["This one's begins ", digits(requests.key.slice(0, 8))]),
    !view.calls.some(({ by }) => by === view.you) && button("", "Ask for a new key", ask),
  );
}
