// Leads a player on from a finished table: back to their own page, or to their next table.

import { Refusal } from "../api.js";
import { button, fill, h } from "../dom.js";
import { linkTo } from "../links.js";
import { recall, remember } from "../memory.js";
import { main, notify } from "../shell.js";
import { countdown } from "../table/clock.js";
import { outcome } from "../table/words.js";
import { LiveTournament } from "../tournament/live.js";
import { tableLink } from "./next.js";

/** Milliseconds for which the end of a match stays on the screen. */
const LINGER = 10_000;

/** This tab's, or else the browser's if it is this seat's player who entered there. @param {View} view @returns {string} */
function playerToken({ event, you }) {
  if (you !== "p1" && you !== "p2") return "";
  const entered = recall("browser", `entered:${event?.tournament}`);
  return recall("tab", `player:${event?.tournament}`) ?? (entered && entered.name === event?.players?.[you] ? entered.token : "");
}

/** Gives what to call with each new view. @param {View} view */
export function wayBack(view) {
  const id = view.event?.tournament;
  if (!id) return () => {};
  const bar = h("p.way-back", { role: "status", hidden: true });
  const lingering = `lingering:${id}`;
  let token = playerToken(view);
  /** @type {Tournament | undefined} */
  let tournament;
  let [drawn, timer, following] = ["", 0, false];

  const follow = async () => {
    const live = await LiveTournament.open(id, token, { brief: true });
    live.watch((state) => ((tournament = state), draw()));
    await live.follow();
  };

  /** Without a token that works, the public view still tells of a new round. @param {unknown} error */
  const followAsAnyone = (error) => {
    if (!(error instanceof Refusal) || !token) throw error;
    token = "";
    return follow();
  };

  const draw = () => {
    const you = tournament?.you;
    const next = you?.match && you.match !== view.id && !you.result ? you : undefined;
    const later = view.you !== "public" && tournament?.status === "running" && tournament.round?.round;
    const begun = later && later > (view.event?.round ?? 0) && `Round ${later} has begun.`;
    // A choice to stay outlasts a reload, but not the news of another table.
    const occasion = next?.match ?? view.id;
    const stay = () => (remember("tab", lingering, occasion), draw());
    if (!view.result) remember("tab", lingering, null);
    else if (view.calls.length) remember("tab", lingering, occasion);
    const leaving = Boolean(view.result && token) && recall("tab", lingering) !== occasion;
    bar.hidden = !view.result;
    if (drawn === (drawn = JSON.stringify([occasion, next?.token, begun, leaving, token]))) return;

    const page = token ? linkTo("player", { id, token }) : linkTo("tournament", { id });
    const news = next ? `Round ${next.round}, table ${next.table} is ready.` : begun && `${begun}${token ? "" : " Open your own link to find your table."}`;
    const go = h("a.button.primary", { href: next ? tableLink(next) : page }, next ? "Go to your table" : "Back to the tournament");
    clearTimeout(timer);
    if (!leaving) return fill(bar, news && h("span", {}, news), go);
    timer = setTimeout(() => {
      stay();
      // A player with a dialog open may be calling a judge about that very result.
      if (!document.querySelector("dialog")) location.assign(page);
    }, LINGER);
    const words = h("span", {}, news || outcome(view), next ? " Going there in " : " Going back in ", countdown(Date.now() + LINGER));
    fill(bar, words, go, button("", "Stay here", stay));
  };

  main.before(bar);
  return (/** @type {View} */ latest) => {
    view = latest;
    draw();
    if (!view.result || view.you === "public" || following) return;
    following = true;
    follow().catch(followAsAnyone).catch(notify);
  };
}
