// What every page has around it: the bar at the top, notices, and the offline warning.

import { button, fill, h } from "./dom.js";

const place = h("div.place");
const tools = h("nav.tools", { "aria-label": "Tools" });
const offline = h("p.offline", { role: "status" });
/** Where an outbox shows what is on its way. */
export const pending = h("div", { role: "status" });
const notices = h("div.notices", { role: "alert" });
export const main = h("main");

const brand = h("h1.brand", {}, "Judgecall");
fill(document.body, h("header.bar", {}, brand, place, tools, h("div.floating", {}, offline, pending, notices)), main);

/** @param {string} words Where the user is. @param {string} [urgent] Goes first in the tab's title. */
export function setPlace(words, urgent) {
  place.textContent = words;
  document.title = [urgent, words, "Judgecall"].filter(Boolean).join(" · ");
}

/** @param {...(import("./dom.js").Child)} children */
export function setTools(...children) {
  fill(tools, children);
}

/** @param {boolean} is */
export function setOffline(is) {
  const words = is ? "Offline. Nothing is lost: this page keeps trying." : "";
  if (offline.textContent !== words) offline.textContent = words;
}

/** @param {unknown} what An error, or words. */
export function notify(what) {
  const words = what instanceof Error ? what.message : String(what);
  fill(notices, h("p.notice", {}, words, button(".quiet", "Dismiss", () => fill(notices))));
}

/** @param {string} title @param {...(import("./dom.js").Child)} children */
export function showAlone(title, ...children) {
  main.className = "forms narrow";
  fill(main, h("section.panel", {}, h("h2", {}, title), children));
}
