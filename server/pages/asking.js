// Asks before something is done, in a dialog that says what will follow.

import { dialog, field, form, h } from "./dom.js";

/**
 * @param {string} title @param {string} about @param {string} verb The button's label.
 * @param {(fields: Record<string, string>) => unknown} act @param {...(import("./dom.js").Child | import("./dom.js").Child[])} fields
 */
export function ask(title, about, verb, act, ...fields) {
  const send = async (/** @type {Record<string, string>} */ typed) => {
    await act(typed);
    modal.close();
  };
  const modal = dialog(title, form(send, about && h("p", {}, about), ...fields, h("button.primary", {}, verb)));
  return modal;
}

export function reasonField(required = true) {
  const label = `Reason${required ? "" : ", if any"} (it goes in the public record)`;
  return field(label, h("textarea", { name: "reason", rows: 2, required, maxlength: 1000 }));
}

/** The API refuses a blank reason. @param {Record<string, string>} fields */
export function reasonIn({ reason }) {
  return reason?.trim() ? { reason } : {};
}
