// What the player is to do now: check in, go to a table, or wait.

import { form, h } from "../dom.js";
import { linkTo } from "../links.js";
import { counted } from "../tournament/summary.js";

const WAIT = "Keep this page open. It takes you to your next table.";

/** @param {You} you */
export function tableLink({ match, token }) {
  return linkTo("play", { match: match ?? "", token: token ?? "" });
}

/** @param {You} you @param {TableResult} result */
function verdict({ seat, opponent }, { outcome, games }) {
  const [own, other] = seat === "p1" ? games : [games[1], games[0]];
  if (outcome === "void") return `Your match against ${opponent} is void.`;
  if (outcome === "both_lose") return `You and ${opponent} both lose this round.`;
  return `You ${outcome === "draw" ? "drew with" : outcome === seat ? "beat" : "lost to"} ${opponent}, ${own}–${other}.`;
}

/** The headline and the advice, for a player who has no table to go to. @param {Tournament} state @param {You} you */
function waiting({ status, round, winner, next }, you) {
  if (you.status === "disqualified") return ["You have been disqualified.", "Ask a judge if you do not know why."];
  if (winner?.player === you.id) return ["You won the tournament!", ""];
  if (status === "finished" || status === "published") return ["The tournament is over.", "Thank you for playing."];
  if (you.status === "dropped") return ["You have dropped out.", "The organiser can bring you back."];
  if (!round) return ["You are signed up.", WAIT];
  const out = round.stage === "cut" && !you.bye && you.result?.outcome !== you.seat;
  const advice = out ? "You have no more matches to play." : next ? WAIT : "This is the last round.";
  if (you.result) return [verdict(you, you.result), advice];
  if (you.bye) return [`You have a bye in round ${round.round}, which counts as a win.`, advice];
  return [out ? "You are out of the running." : `You have no table in round ${round.round}.`, advice];
}

/** @param {import("../tournament/live.js").LiveTournament} live @param {import("../outbox.js").Outbox} outbox */
export function drawNext(live, outbox) {
  const panel = live.part(
    "section.panel.next",
    (state) => {
      const you = /** @type {You} */ (state.you);
      const unchecked = state.settings.check_in && !you.checked_in && you.status === "active" && Boolean(state.next);
      return { you, unchecked, words: waiting(state, you), begun: Boolean(state.round) };
    },
    ({ you, unchecked, words: [headline, advice], begun }) => {
      const standing = h("p.hint", {}, h("bdi", {}, you.name), begun && you.rank && ` · ${counted(you.points, "point")} · place ${you.rank}`);
      if (you.match && !you.result) {
        const go = h("a.button.primary", { href: tableLink(you) }, "Go to your table");
        return [standing, h("h2", {}, `Round ${you.round}, table ${you.table}`), h("p", {}, `You play ${you.opponent}.`), go];
      }
      if (unchecked) {
        const checkIn = () => outbox.send({ words: "Checking in", path: `${live.path}/players/${you.id}/check-in`, body: {} });
        return [standing, h("h2", {}, "Check in when you are here."), form(checkIn, h("p", {}, "Until you do, you are not paired."), h("button.primary", {}, "Check in"))];
      }
      return [standing, h("h2", {}, headline), advice && h("p", {}, advice), you.match && h("a", { href: tableLink(you) }, "See your last match")];
    },
  );
  panel.ariaLive = "polite";
  return panel;
}
