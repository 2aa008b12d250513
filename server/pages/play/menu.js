// What a player can do beside playing: call a judge, draw, concede, and take the proof home.

import { button, dialog, field, form, h, input, select } from "../dom.js";
import { download, save } from "../files.js";
import { notify } from "../shell.js";
import { linkTo } from "../links.js";
import { recall, remember } from "../memory.js";
import { nameOf } from "../table/words.js";
import { drawKeys, drawLostKey, drawSeedCheck } from "./proof.js";
import { receiptsFile } from "./receipts.js";

/** @typedef {import("./outbox.js").Outbox} Outbox */

export const settings = { autoPass: recall("browser", "auto-pass") === true };

/** @param {Outbox} outbox @param {string} title @param {string} route @param {...import("../dom.js").Child} children */
function ask(outbox, title, route, ...children) {
  const send = (/** @type {object} */ fields) => outbox.send(route, fields).then(() => modal.close());
  const modal = dialog(title, form(send, children, h("button.primary", {}, title)));
}

/** @param {Outbox} outbox */
export function drawTools(outbox) {
  const { view } = outbox.live;
  const seated = view.you === "p1" || view.you === "p2";
  const scope = () => view.best_of > 1 && field("Of", select("scope", [["game", "This game"], ["match", "The whole match"]]));
  const call = () => {
    const message = h("textarea", { name: "message", rows: 3, required: true, maxlength: 1000 });
    ask(outbox, "Call a judge", "calls", field(`What happened? Only judges read this${view.format > 1 ? "" : ", until the match is disclosed"}.`, message));
  };
  const draw = () => ask(outbox, "Offer a draw", "draw", h("p", {}, "Your opponent declines by playing on."), scope());
  const concede = () => ask(outbox, "Concede", "concede", h("p", {}, "Your opponent wins. You cannot take it back."), scope());
  const playing = seated && !view.result;
  return [
    seated && !view.disclosed && button(".quiet", "Call a judge", call, { "data-key": "call" }),
    playing && button(".quiet", "Offer a draw", draw, { "data-key": "draw" }),
    playing && button(".quiet", "Concede", concede, { "data-key": "concede" }),
    button(".quiet", "More", () => showMore(outbox, seated), { "data-key": "more" }),
  ];
}

/** @param {Outbox} outbox */
export function drawKeepsakes(outbox) {
  const { view, path, token } = outbox.live;
  const { id, you } = view;
  const receipts = async () => save(`${id}-${you}-receipts.jsonl`, await receiptsFile(id, you));
  const keepsakes = h(
    "div.answers",
    {},
    h("a.button.primary", { href: linkTo("replay", { match: id }) }, "Watch the replay"),
    button("", "Download the match file", () => download(`${id}.match`, `${path}/export`, token)),
    (you === "p1" || you === "p2") && button("", "Download your receipts", receipts),
  );
  return h("div", {}, drawSeedCheck(outbox), keepsakes);
}

/** @param {Outbox} outbox @param {boolean} seated */
function showMore(outbox, seated) {
  const box = input({ type: "checkbox", checked: settings.autoPass });
  box.addEventListener("change", () => {
    remember("browser", "auto-pass", (settings.autoPass = box.checked));
    outbox.live.changed();
  });
  dialog(
    "More",
    seated && [
      h("label.choice", {}, box, "Pass for me when passing is all that I can do"),
      h("p.hint", {}, "Speed can give that away: an instant pass tells your opponent that you had nothing to play."),
      h("h3", {}, "By keyboard"),
      h("p", {}, "The arrow keys go round all that you can choose. Enter picks, and Escape puts a card down. Tab reaches every card."),
    ],
    h("h3", {}, "Proof"),
    h("p", {}, "The server signs the match file, and a receipt for each move. ", h("code", {}, "judgecall verify"), " checks both."),
    drawKeys(outbox),
    drawKeepsakes(outbox),
  );
}

/** Open calls and offers. @param {Outbox} outbox */
export function drawPending(outbox) {
  const { view } = outbox.live;
  const send = (/** @type {string} */ route, body = {}) => outbox.send(route, body).catch(notify);
  const lines = view.calls.map(({ by }) =>
    by === view.you
      ? ["You have called a judge.", button("", "Withdraw the call", () => send("calls/withdraw"))]
      : [by === "server" ? "A judge is needed." : `${nameOf(view, by)} has called a judge.`],
  );
  if (view.draw_offer && !view.result) {
    const { by, scope } = view.draw_offer;
    const mine = by !== view.you && view.you in view.players;
    lines.push([`${nameOf(view, by)} offers to draw the ${scope}.`, mine ? button("", "Accept the draw", () => send("draw", { scope })) : ""]);
  }
  return [drawLostKey(outbox), ...lines.map((line) => h("p.pending", {}, line))];
}
