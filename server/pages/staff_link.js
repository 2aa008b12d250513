// A judge's or the organiser's token. It is kept only while a tab is open, so a new tab asks the open ones for it.

import { pause } from "./api.js";
import { takeToken } from "./links.js";
import { recall, remember } from "./memory.js";

/** Milliseconds to wait for another tab, before the user is asked. */
const PATIENCE = 400;

/** From the link, this tab or another. Empty if there is none. @param {"admin" | "judge"} role @returns {Promise<string>} */
export async function staffToken(role) {
  const tabs = new BroadcastChannel(`judgecall:${role}`);
  let token = takeToken(role === "admin" ? role : "token", role);
  let waiting = true;
  const answered = new Promise((resolve) => {
    tabs.onmessage = ({ data: offered }) => {
      if (!offered) return token && tabs.postMessage(recall("tab", role));
      if (token) return undefined;
      remember("tab", role, (token = offered));
      return waiting ? resolve(undefined) : location.reload();
    };
  });
  if (!token) {
    tabs.postMessage("");
    await Promise.race([answered, pause(PATIENCE)]);
  }
  waiting = false;
  return token;
}
