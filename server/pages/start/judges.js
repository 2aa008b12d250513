// Appoints and revokes judges.

import { get } from "../api.js";
import { ask } from "../asking.js";
import { button, dialog, field, fill, form, h, input } from "../dom.js";
import { handOut, linkTo } from "../links.js";
import { outboxOf } from "../outbox.js";

/** @typedef {{id: string, name: string, revoked: boolean}} Official */

/** @param {string} admin */
export async function drawJudges(admin) {
  const list = h("ul.people.judges");
  const name = input({ name: "name", required: true, maxlength: 64 });

  async function refresh() {
    /** @type {{officials: Official[]}} */
    const { officials } = await get("/v1/officials", admin);
    const revoke = (/** @type {Official} */ judge) => button(".quiet", "Revoke", () => askRevoke(judge), { "aria-label": `Revoke ${judge.name}` });
    fill(list, officials.map((judge) => h("li", {}, h("span", {}, judge.name), judge.revoked ? h("span.hint", {}, "Revoked") : revoke(judge))));
  }

  /** @param {Official} judge */
  function askRevoke(judge) {
    const revoke = () => outbox.send({ words: `Revoking ${judge.name}`, path: `/v1/officials/${judge.id}/revoke`, body: {}, then: "revoked" });
    ask(`Revoke ${judge.name}?`, "Their link stops working at once, and for good. Their rulings stand.", "Revoke", revoke);
  }

  const outbox = outboxOf(admin);
  const appoint = (/** @type {Record<string, string>} */ body) => outbox.send({ words: `Appointing ${body.name}`, path: "/v1/officials", body, then: "judge" });
  outbox.takers.revoked = () => void refresh();
  outbox.takers.judge = (judge) => {
    name.value = "";
    refresh();
    const about = h("p", {}, "This link opens the desk for every match. It is shown only now.");
    dialog(`${judge.name} is a judge`, about, handOut("The judge's link", linkTo("desk", { token: judge.token })));
  };
  await refresh();
  const appointing = form(appoint, h("div.inline", {}, field("Judge's name", name), h("button", {}, "Appoint")));
  return h("section.panel", {}, h("h2", {}, "Judges"), appointing, list);
}
