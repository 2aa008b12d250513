// Keeps a seat's receipts in this browser. IndexedDB has room for many matches, as localStorage has not.

import { database } from "../database.js";
import { notify } from "../shell.js";

/** @typedef {{match: string, actor: string, seq: number}} Receipt */

const inStore = database("judgecall", "receipts", { keyPath: ["match", "actor", "seq"] });
/** @type {Receipt[]} Those that could not be stored. */
const unstored = [];

/** @param {Receipt} receipt */
export async function keep(receipt) {
  try {
    await inStore("readwrite", (store) => store.put(receipt));
  } catch {
    if (unstored.push(receipt) === 1) notify("This browser cannot store your receipts. Download them before you leave.");
  }
}

/** @param {string} match @param {string} seat @returns {Promise<Receipt[]>} */
export async function keptReceipts(match, seat) {
  const range = IDBKeyRange.bound([match, seat, 0], [match, seat, Infinity]);
  const stored = await inStore("readonly", (store) => store.getAll(range)).catch(() => []);
  return [...stored, ...unstored];
}
