// Takes the player to a new table, or calls them to it while the tab is in the background.

import { button } from "../dom.js";
import { recall, remember } from "../memory.js";
import { setPlace } from "../shell.js";
import { tableLink } from "./next.js";

/** @param {import("../tournament/live.js").LiveTournament} live */
export function summon(live) {
  let called = "";
  live.watch(({ id, name, you }) => {
    const due = you?.match && !you.result ? you.match : null;
    const words = `Table ${you?.table} is ready`;
    setPlace(name, due ? words : "");
    // Whoever opens their last match from here means to stay at it.
    if (you?.result) remember("tab", `lingering:${id}`, you.match);
    if (!you || !due) return remember("tab", `opened:${id}`, null);
    if (document.hidden) {
      if (called !== (called = due)) alertUser(words, `${name}: you play ${you.opponent}.`);
    } else if (recall("tab", `opened:${id}`) !== due) {
      // Only once, or the player could never come back here during the match.
      remember("tab", `opened:${id}`, due);
      location.assign(tableLink(you));
    }
    return undefined;
  });
  document.addEventListener("visibilitychange", () => live.redraw());
}

/** @param {string} title @param {string} body */
function alertUser(title, body) {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  try {
    new Notification(title, { body }).onclick = () => window.focus();
  } catch {
    // Phones take notifications only from a service worker. The tab's title still tells.
  }
}

/** Browsers offer notifications only on HTTPS and localhost, and only after a click. */
export function offerNotifications() {
  if (!isSecureContext || !("Notification" in window) || Notification.permission !== "default") return null;
  const offer = button("", "Notify me of new tables", () => Notification.requestPermission().then(() => offer.remove()));
  return offer;
}
