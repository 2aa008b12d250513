// A route's example: the request as a command to paste, and what came back.

import { h } from "../dom.js";

/** @typedef {import("./schema.js").Schema} Schema */

/** For a shell. @param {string} text */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {string} label @param {Schema} operation */
function command(label, { parameters, requestBody, security }) {
  let [method, path] = label.split(" ");
  const query = new URLSearchParams();
  for (const { name, in: place, example } of parameters) {
    if (place === "path") path = path.replace(`{${name}}`, example);
    else if (example !== undefined) query.set(name, example);
  }
  const body = requestBody?.content["application/json"].example;
  const parts = [
    `curl ${quoted(`${location.origin}${path}${query.size ? `?${query}` : ""}`)}`,
    security && '-H "Authorization: Bearer $TOKEN"',
    method === "POST" && `-H 'Content-Type: application/json' -d ${quoted(JSON.stringify(body ?? {}))}`,
  ];
  return parts.filter(Boolean).join(" \\\n  ");
}

/** @param {string} label @param {Schema} operation */
export function drawExample(label, operation) {
  const replies = Object.entries(operation.responses).map(([status, { content }]) => [status, Object.values(content)[0]?.example]);
  const [status, reply] = replies.findLast(([, example]) => example !== undefined) ?? [];
  if (!status) return null;
  const part = (/** @type {string} */ title, /** @type {string} */ text) => h("div", {}, h("h3", {}, title), h("pre", { tabindex: 0 }, text));
  const shown = typeof reply === "string" ? reply : JSON.stringify(reply, null, 2);
  return h("div.example", {}, part("A request", command(label, operation)), part(`Its reply, ${status}`, shown));
}
