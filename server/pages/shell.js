// What every page has around it: the bar at the top, notices, and the offline warning.

import { button, fill, h } from "./dom.js";

const place = h("div.place");
const tools = h("nav.tools", { "aria-label": "Tools" });
const offline = h("p.offline", { role: "status" });
const notices = h("div.notices", { role: "alert" });
/** What must be seen wherever the user is, such as a request that is pending. */
export const floating = h("div.floating", {}, offline, notices);
export const main = h("main");

const brand = h("h1.brand", {}, "Judgecall");
const bar = h("header.bar", {}, brand, place, tools, floating);
fill(document.body, bar, main);

// An open dialog covers the rest of the page, and takes all clicks.
new MutationObserver(() => {
  const host = [...document.querySelectorAll("body > dialog")].at(-1) ?? bar;
  if (floating.parentNode !== host) host.append(floating);
}).observe(document.body, { childList: true });

/** The parts of the tab's title. */
const tabTitle = { calls: "", urgent: "", place: "", brand: "Judgecall" };

/** @param {string} words Where the user is. @param {string} [urgent] Goes before that in the tab's title. */
export function setPlace(words, urgent) {
  place.textContent = words;
  setTitle({ urgent, place: words });
}

/** @param {Partial<typeof tabTitle>} parts */
export function setTitle(parts) {
  document.title = Object.values(Object.assign(tabTitle, parts)).filter(Boolean).join(" · ");
}

/** @param {...(import("./dom.js").Child)} children */
export function setTools(...children) {
  fill(tools, children);
}

/** @param {boolean} is */
export function setOffline(is) {
  const words = is ? "Offline. This page keeps trying." : "";
  if (offline.textContent !== words) offline.textContent = words;
}

export function isOffline() {
  return offline.textContent !== "";
}

/** @param {unknown} what An error, or words. */
export function notify(what) {
  const words = what instanceof Error ? what.message : String(what);
  fill(notices, h("p.notice", {}, words, button(".quiet", "Dismiss", () => fill(notices))));
}

/** @param {string} heading @param {...(import("./dom.js").Child)} children */
export function showAlone(heading, ...children) {
  main.className = "forms narrow";
  fill(main, h("section.panel", {}, h("h2", {}, heading), children));
}
