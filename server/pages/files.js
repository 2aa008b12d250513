// Files to and from the user.

import { getFile } from "./api.js";
import { h } from "./dom.js";
import { notify } from "./shell.js";

/** In base64 it must fit a request's body. */
const LARGEST_FILE = 48_000;
/** OCTGN saves the picture of a custom sleeve inside a deck. It is left behind. */
const SLEEVE = /(<sleeve\b[^<>]{0,200}>|\bsleeve=["'])[A-Za-z0-9+/=\s]+/g;
const LARGEST_WITH_SLEEVE = 8 * 2 ** 20;

/** @param {string} name @param {Blob} contents */
export function save(name, contents) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A plain link could not send the token. @param {string} name @param {string} path @param {string} token */
export function download(name, path, token) {
  return getFile(path, token).then((contents) => save(name, contents), notify);
}

/** The bytes as they are, since only the server can tell their encoding. @param {File} file */
export async function inBase64(file) {
  const tooLarge = new Error(`${file.name} is too large. A list may have at most 48 KB.`);
  if (file.size > LARGEST_WITH_SLEEVE) throw tooLarge;
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const list = bytes.join("").replace(SLEEVE, "$1");
  if (list.length > LARGEST_FILE) throw tooLarge;
  return btoa(list);
}
