// The API's reference, drawn from its OpenAPI document.

import { get } from "../api.js";
import { fill, grid, h } from "../dom.js";
import { main, setPlace, setTools } from "../shell.js";
import { drawFields, drawSchema, prose, typeOf } from "./schema.js";

/** @typedef {import("./schema.js").Schema} Schema */

const { info, paths, components } = await get("/v1/openapi.json");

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
    parameters.length > 0 && h("h3", {}, "Parameters"),
    drawFields(parameters.map((/** @type {Schema} */ each) => ({ ...each, description: `In the ${each.in}. ${each.description}` }))),
    body && [h("h3", {}, "Body"), ...drawSchema(body)],
    h("h3", {}, "Replies"),
    grid(["Status", "When", "Holds"], replies),
  );
}

const index = routes.map(({ label, operation }) => [h("a", { href: `#${operation.operationId}` }, h("code", {}, label)), prose(operation.summary)]);
const how = "Send a token as `Authorization: Bearer TOKEN`. Bodies are JSON, or msgpack by `Content-Type` and `Accept`.";
const schemas = Object.entries(components.schemas).map(([name, schema]) =>
  h("section.panel", { id: `shape-${name}` }, h("h2", {}, name), drawSchema(schema)),
);
setPlace(`API reference · version ${info.version}`);
setTools(h("a.button.quiet", { href: "/v1/openapi.json" }, "openapi.json"));
main.className = "forms";
fill(main, h("section.panel", {}, h("h2", {}, "Routes"), h("p", {}, prose(`${info.description} ${how}`)), grid(["Route", "Does"], index)), routes.map(drawRoute), schemas);
document.getElementById(location.hash.slice(1))?.scrollIntoView();
