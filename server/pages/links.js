// Tokens in links. They travel in the fragment, which a browser sends to no server.

import { button, field, form, h, input } from "./dom.js";
import { showAlone } from "./shell.js";
import { recall, remember } from "./memory.js";

/** @param {string} name */
export function fromLink(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
}

/** @param {string} page @param {Record<string, string>} parts */
export function linkTo(page, parts) {
  return `${location.origin}/${page}#${new URLSearchParams(parts)}`;
}

/**
 * Takes a token out of the address bar, where it would be seen or passed on, and keeps it for this tab.
 * @param {string} name Its name in the link. @param {string} [keptAs]
 * @returns {string}
 */
export function takeToken(name, keptAs = name) {
  const parts = new URLSearchParams(location.hash.slice(1));
  // An admin token may hold any character, so it is all of what follows its name.
  const given = name === "admin" ? decoded(location.hash.split("#admin=")[1] ?? "") : parts.get(name);
  if (given) {
    remember("tab", keptAs, given);
    parts.delete(name);
    history.replaceState(null, "", location.pathname + (name !== "admin" && parts.size ? `#${parts}` : ""));
  }
  return tidy(given ?? "", name) || (recall("tab", keptAs) ?? "");
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A token, from itself or from a whole link. A header can hold only ASCII. @param {string} pasted @param {string} name */
export function tidy(pasted, name) {
  const linked = new RegExp(`[#&]${name}=(${name === "admin" ? ".*" : "[^&]*"})`).exec(pasted.trim());
  return (linked ? decoded(linked[1]) : pasted).replace(/[^!-~]/g, "");
}

/** @param {string} title @param {string} help @param {string} name @param {string} [keptAs] */
export function askForToken(title, help, name, keptAs = name) {
  const open = (/** @type {Record<string, string>} */ { token }) => {
    remember("tab", keptAs, tidy(token, name));
    location.reload();
  };
  const box = input({ name: "token", type: "password", required: true, autocomplete: "off" });
  showAlone(title, h("p", {}, help), form(open, field("Link or token", box), h("button.primary", {}, "Open")));
}

/** A link to hand to someone. @param {string} label @param {string} link */
export function handOut(label, link) {
  const box = input({ value: link, readonly: true, onfocus: () => box.select() });
  const copy = button("", "Copy", () => {
    box.select();
    // `navigator.clipboard` is missing on plain HTTP.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  const open = h("a.button", { href: link, target: "_blank", rel: "noopener" }, "Open");
  return h("div.handout", { role: "group", "aria-label": label }, field(label, box), copy, open);
}

// Another link pasted into this tab changes only the fragment, and so would load nothing.
addEventListener("hashchange", () => location.reload());
