// Appoints and revokes judges.

import { get, post } from "../api.js";
import { button, dialog, field, fill, form, h, input } from "../dom.js";
import { handOut, linkTo } from "../links.js";

/** @typedef {{id: string, name: string, revoked: boolean}} Official */

/** @param {string} admin */
export async function drawJudges(admin) {
  const list = h("ul.judges");
  const name = input({ name: "name", required: true, maxlength: 64 });

  async function refresh() {
    /** @type {{officials: Official[]}} */
    const { officials } = await get("/v1/officials", admin);
    const revoke = (/** @type {Official} */ judge) => button(".quiet", "Revoke", () => askRevoke(judge), { "aria-label": `Revoke ${judge.name}` });
    fill(list, officials.map((judge) => h("li", {}, h("span", {}, judge.name), judge.revoked ? h("span.hint", {}, "Revoked") : revoke(judge))));
  }

  /** @param {Official} judge */
  function askRevoke(judge) {
    const revoke = () => post(`/v1/officials/${judge.id}/revoke`, admin, {}).then(refresh).then(() => modal.close());
    const about = h("p", {}, "Their link stops working at once. Their rulings stand.");
    const modal = dialog(`Revoke ${judge.name}?`, form(revoke, about, h("button.primary", {}, "Revoke")));
  }

  /** @param {Record<string, string>} fields */
  async function appoint(fields) {
    const { token } = await post("/v1/officials", admin, fields);
    name.value = "";
    await refresh();
    const about = h("p", {}, "This link opens the desk for every match. It is shown only now.");
    dialog(`${fields.name} is a judge`, about, handOut("The judge's link", linkTo("desk", { token })));
  }

  await refresh();
  const appointing = form(appoint, h("div.inline", {}, field("Judge's name", name), h("button", {}, "Appoint")));
  return h("section.panel", {}, h("h2", {}, "Judges"), appointing, list);
}
