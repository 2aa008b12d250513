// Puts an OpenAPI schema into words, with links to the schemas that it names.

import { grid, h } from "../dom.js";

/** @typedef {Record<string, any>} Schema */

const LIMITS = { minimum: "at least", maximum: "at most", minLength: "length from", maxLength: "length up to", maxItems: "items up to" };

/** Text in which `this` is code. @param {string} [text] */
export function prose(text = "") {
  return text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

/** @param {Schema} schema @returns {(Node | string)[]} */
export function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").pop();
    return [h("a", { href: `#shape-${name}` }, name)];
  }
  if (schema.anyOf) return schema.anyOf.flatMap((/** @type {Schema} */ each, /** @type {number} */ n) => [n ? " or " : "", ...typeOf(each)]);
  const words = schema.enum ?? ("const" in schema ? [schema.const] : null);
  if (words) return [h("code", {}, words.map((/** @type {unknown} */ word) => JSON.stringify(word)).join(" | "))];
  if (schema.type === "array") return ["list of ", ...typeOf(schema.items ?? {})];
  const values = schema.additionalProperties;
  if (schema.type === "object" && typeof values === "object") return ["map to ", ...typeOf(values)];
  const limits = Object.entries(LIMITS).flatMap(([limit, said]) => (limit in schema ? `${said} ${schema[limit]}` : []));
  return [(schema.type ?? "anything") + (limits.length ? ` (${limits.join(", ")})` : "")];
}

/** @param {{name: string, required: boolean, schema: Schema, description?: string}[]} fields */
export function drawFields(fields) {
  const rows = fields.map(({ name, required, schema, description }) => [
    [h("code", {}, name), !required && h("span.hint", {}, " optional")],
    typeOf(schema),
    [...prose(description), schema.default != null && schema.default !== "" && ` Default: ${JSON.stringify(schema.default)}.`],
  ]);
  return rows.length > 0 && grid(["Name", "Type", "Meaning"], rows);
}

/** @param {Schema} schema */
export function drawSchema({ properties = {}, required = [], description }) {
  const fields = Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name), description: schema.description }));
  return [description && h("p", {}, prose(description)), drawFields(fields)];
}
