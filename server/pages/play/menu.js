// What a player can do beside playing: call a judge, draw, concede, play again, and take the proof home.

import { ask } from "../asking.js";
import { button, dialog, field, h, input, select } from "../dom.js";
import { download, save } from "../files.js";
import { linkTo } from "../links.js";
import { recall, remember } from "../memory.js";
import { notify } from "../shell.js";
import { nameOf } from "../table/words.js";
import { drawKeys, drawLostKey, drawSeedCheck } from "./proof.js";
import { keptReceipts } from "./receipts.js";
import { drawRematch } from "./rematch.js";
import { showGuide } from "./teaching.js";

/** @typedef {import("./requests.js").SeatRequests} SeatRequests */

export const settings = { autoPass: recall("browser", "auto-pass") === true };

/** @param {SeatRequests} requests @param {Game} game */
export function drawTools(requests, game) {
  const { view } = requests.live;
  const seated = view.you in view.players;
  const scope = () => view.best_of > 1 && field("Of", select("scope", [["game", "This game"], ["match", "The whole match"]]));
  const call = () => {
    const message = h("textarea", { name: "message", rows: 3, required: true, maxlength: 1000 });
    const label = `What happened? Only judges read this${view.format > 1 ? "" : ", until the match is disclosed"}.`;
    const about = view.options.judged && !view.result ? "The match is paused until a judge comes, or you withdraw the call." : "";
    ask("Call a judge", about, "Call a judge", (fields) => requests.send("calls", fields), field(label, message));
  };
  const draw = () => {
    const about = "You cannot withdraw the offer. If your opponent accepts, it is a draw. They decline by playing on.";
    ask("Offer a draw", about, "Offer a draw", (fields) => requests.send("draw", fields), scope());
  };
  const concede = () => ask("Concede", "Your opponent wins. You cannot take it back.", "Concede", (fields) => requests.send("concede", fields), scope());
  const playing = seated && !view.result;
  return [
    button(".quiet", "How to play", () => showGuide(game), { "data-key": "guide" }),
    seated && !view.disclosed && button(".quiet", "Call a judge", call, { "data-key": "call" }),
    playing && button(".quiet", "Offer a draw", draw, { "data-key": "draw" }),
    playing && button(".quiet", "Concede", concede, { "data-key": "concede" }),
    button(".quiet", "More", () => showMore(requests, seated), { "data-key": "more" }),
  ];
}

/** It names the viewpoint, since this browser may hold a token that sees more. @param {View} view */
function drawReplayLink({ id, you }) {
  return h("a.button", { href: linkTo("replay", { match: id, ...(you === "judge" ? {} : { as: you }) }) }, "Watch the replay");
}

/** What there is to do once the match is over. @param {SeatRequests} requests @param {Game} game */
export function drawNext(requests, game) {
  const { live } = requests;
  return [h("div.answers", {}, drawRematch(live, game), drawReplayLink(live.view)), drawSeedCheck(requests), drawDownloads(live)];
}

/** @param {import("../live.js").LiveMatch} live */
function drawDownloads(live) {
  const { view, path, token } = live;
  return h(
    "div.answers.downloads",
    {},
    button("", "Download the match file", () => download(`${view.id}.match`, `${path}/export`, token)),
    view.you in view.players && button("", "Download your receipts", () => downloadReceipts(live)),
  );
}

/** @param {import("../live.js").LiveMatch} live */
async function downloadReceipts({ view: { id, you }, events }) {
  const receipts = await keptReceipts(id, you);
  const due = events.filter(({ actor }) => actor === you).length;
  const where = "A receipt is kept only in the browser that made the move.";
  if (!receipts.length) return notify(`This browser has no receipts of this match. ${where}`);
  if (receipts.length < due) notify(`This browser has ${receipts.length} of your ${due} receipts. ${where}`);
  // One a line, as `judgecall verify --receipts` reads them.
  const lines = receipts.map((receipt) => `${JSON.stringify(receipt)}\n`);
  return save(`${id}-${you}-receipts.jsonl`, new Blob(lines, { type: "application/jsonl" }));
}

/** @param {SeatRequests} requests @param {boolean} seated */
function showMore(requests, seated) {
  const { live } = requests;
  const box = input({ type: "checkbox", checked: settings.autoPass });
  box.addEventListener("change", () => {
    remember("browser", "auto-pass", (settings.autoPass = box.checked));
    live.changed();
  });
  dialog(
    "More",
    seated && [
      h("label.choice", {}, box, "Pass for me when passing is all that I can do"),
      h("p.hint", {}, "Speed can give that away: an instant pass tells your opponent that you had nothing to play."),
    ],
    drawReplayLink(live.view),
    h("h3", {}, "Proof"),
    h("p", {}, "The server signs the match file, and a receipt for each move. ", h("code", {}, "judgecall verify"), " checks both."),
    drawKeys(requests),
    drawSeedCheck(requests),
    drawDownloads(live),
  );
}

/** Open calls and offers. @param {SeatRequests} requests */
export function drawPending(requests) {
  const { view } = requests.live;
  const withdraw = () => requests.send("calls/withdraw", {}).catch(notify);
  const lines = view.calls.map(({ by }) =>
    by === view.you
      ? ["You have called a judge.", button("", "Withdraw the call", withdraw)]
      : [by === "server" ? "A judge is needed." : `${nameOf(view, by)} has called a judge.`],
  );
  if (view.draw_offer && !view.result) {
    const { by, scope } = view.draw_offer;
    const send = () => {
      // The same request makes an offer, if the opponent's has lapsed while the question was open.
      if (requests.live.view.draw_offer?.by !== by) throw new Error("That offer no longer stands.");
      return requests.send("draw", { scope });
    };
    const accept = () => ask("Accept the draw", `The ${scope} ends with no winner. You cannot take it back.`, "Accept the draw", send);
    const mine = by !== view.you && view.you in view.players;
    lines.push([`${nameOf(view, by)} offers to draw the ${scope}.${mine ? " To decline, play on." : ""}`, mine ? button("", "Accept the draw", accept) : ""]);
  }
  return [drawLostKey(requests), ...lines.map((line) => h("p.pending", {}, line))];
}
