// The API's reference, drawn from its OpenAPI document.

import { get } from "../api.js";
import { fill, grid, h } from "../dom.js";
import { main, setPlace, setTools } from "../shell.js";
import { drawExample } from "./example.js";
import { drawFields, drawSchema, prose, typeOf } from "./schema.js";

/** @typedef {import("./schema.js").Schema} Schema */

const { info, paths, components, "x-error-codes": codes } = await get("/v1/openapi.json");

/** @type {{label: string, operation: Schema}[]} */
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ label: `${method.toUpperCase()} ${path}`, operation })),
);

/** @param {Record<string, {schema: Schema}>} content */
function drawContent(content) {
  // A msgpack reply has the schema of the JSON one.
  const media = Object.entries(content).filter(([type]) => !type.includes("msgpack"));
  return media.map(([type, { schema }]) => h("p", {}, !schema.description ? typeOf(schema) : [h("code", {}, type), ": ", ...prose(schema.description)]));
}

/** @param {{label: string, operation: Schema}} route */
function drawRoute({ label, operation }) {
  const { operationId, summary, description, parameters, requestBody, responses } = operation;
  const body = requestBody && components.schemas[requestBody.content["application/json"].schema.$ref.split("/").pop()];
  const replies = Object.entries(responses).map(([status, reply]) => [status, reply.description, drawContent(reply.content)]);
  return h(
    "section.panel",
    { id: operationId },
    h("h2", {}, h("code", {}, label)),
    h("p", {}, prose(`${summary} ${description}`)),
    drawExample(label, operation),
    parameters.length > 0 && h("h3", {}, "Parameters"),
    drawFields(parameters.map((/** @type {Schema} */ each) => ({ ...each, description: `In the ${each.in}. ${each.description}` }))),
    body && [h("h3", {}, "Body"), ...drawSchema(body)],
    h("h3", {}, "Replies"),
    grid(["Status", "When", "Holds"], replies),
  );
}

const index = routes.map(({ label, operation }) => [h("a", { href: `#${operation.operationId}` }, h("code", {}, label)), prose(operation.summary)]);
const how = "Bodies are JSON, or msgpack by `Content-Type` and `Accept`. The examples are real, with their lists and maps cut short.";
const errorsAre = "An error is a `Problem`, sent as `application/problem+json`. Programs should go by its `code`, and show its `detail`.";
const errors = codes.map((/** @type {{status: string, codes: string[], when: string}} */ row) => [
  row.status,
  row.codes.flatMap((code, n) => [n > 0 && ", ", h("code", {}, code)]),
  prose(row.when),
]);
const sections = { tokens: "Getting a token", routes: "Routes", errors: "Error codes" };

/** @param {keyof sections} id @param {...any} children */
function section(id, ...children) {
  return h("section.panel", { id }, h("h2", {}, sections[id]), ...children);
}

/** Paragraphs, of which some are lists. @param {string} text */
function drawText(text) {
  const list = (/** @type {string} */ items) => h("ul.facts", {}, items.split("\n").map((item) => h("li", {}, prose(item.slice(2)))));
  return text.split("\n\n").map((part) => (part.startsWith("- ") ? list(part) : h("p", {}, prose(part))));
}

const schemas = Object.entries(components.schemas).map(([name, schema]) =>
  h("section.panel", { id: `shape-${name}` }, h("h2", {}, name), drawSchema(schema)),
);
setPlace(`API reference · version ${info.version}`);
const links = Object.entries({ "#tokens": "Tokens", "#routes": "Routes", "#errors": "Errors", "/v1/openapi.json": "openapi.json" });
setTools(...links.map(([href, words]) => h("a.button.quiet", { href }, words)));
main.className = "forms";
fill(
  main,
  section("tokens", drawText(components.securitySchemes.token.description)),
  section("routes", h("p", {}, prose(`${info.description} ${how}`)), grid(["Route", "Does"], index)),
  routes.map(drawRoute),
  section("errors", h("p", {}, prose(errorsAre)), grid(["Status", "Code", "When"], errors)),
  schemas,
);
document.getElementById(location.hash.slice(1))?.scrollIntoView();
