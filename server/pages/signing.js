// This device's key, which signs a player's moves. Its private half never leaves the browser.

import { hex } from "./api.js";
import { database } from "./database.js";
import { h, input } from "./dom.js";

const inStore = database("judgecall-key", "keys");
/** @type {Promise<CryptoKeyPair | null> | undefined} */
let pair;

async function storedOrNew() {
  const stored = () => inStore("readonly", (store) => store.get("device"));
  if (!(await stored())) {
    const made = await crypto.subtle.generateKey("Ed25519", false, ["sign"]);
    // Of two tabs that both make one, the first to store it wins.
    await inStore("readwrite", (store) => store.add(made, "device")).catch(() => {});
  }
  return (await stored()) ?? null;
}

/** Null where there is no Ed25519, as on plain HTTP, or where a key could not be kept. */
function keyPair() {
  return (pair ??= storedOrNew().catch(() => null));
}

/** The public key in hex, or null if this browser cannot sign. */
export async function deviceKey() {
  const own = await keyPair();
  return own && hex(await crypto.subtle.exportKey("raw", own.publicKey));
}

/** In base64. @param {string[]} words */
export async function sign(words) {
  const { privateKey } = /** @type {CryptoKeyPair} */ (await keyPair());
  const signature = await crypto.subtle.sign("Ed25519", privateKey, new TextEncoder().encode(["judgecall", ...words].join(" ")));
  return btoa(String.fromCharCode(...new Uint8Array(signature)));
}

const CANNOT_SIGN =
  "Your moves will be unsigned: a browser signs only over HTTPS or on localhost, and only if it can keep a key. Whoever has your link can move for you.";

/** A form's field `key`, which is this device's if it is ticked. @param {string | null} key @param {boolean} checked @param {string} label @param {string} hint */
function offer(key, checked, label, hint) {
  if (!key) return h("p.hint", {}, CANNOT_SIGN);
  return h("div", {}, h("label.choice", {}, input({ type: "checkbox", name: "key", value: key, checked }), label), h("p.hint", {}, hint));
}

/** @param {string | null} key */
export function keyField(key) {
  const hint = "Then your link alone cannot move for you. Changing device, or closing a private window, takes a judge's ruling.";
  return offer(key, true, "Sign my moves on this device", hint);
}

/** Not ticked, since people sign up on one device and play on another. @param {string | null} key */
export function tournamentKeyField(key) {
  const hint = "Then nobody else can move for you in any round, even with your link. Otherwise each match is signed by the device that sits down to it.";
  return offer(key, false, "I will play every round on this device", hint);
}
