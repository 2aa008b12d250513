// Hands the user a file.

import { getFile } from "./api.js";
import { h } from "./dom.js";
import { notify } from "./frame.js";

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
