// Taking a seat: a name, and a starter deck or one's own.

import { get, post, randomHex } from "../api.js";
import { button, capital, dialog, field, fill, form, h, input } from "../dom.js";
import { inBase64 } from "../files.js";
import { recall, remember } from "../memory.js";
import { drawCard, loose } from "../table/card.js";

/** @typedef {{line: number | null, text: string}} Remark */
/** @typedef {{cards: Record<string, number>, faces: Record<string, Face>}} Listed */
/** @typedef {Listed & {legal: boolean, problems: Remark[], warnings: Remark[], text: string}} Check */

/** @param {import("./outbox.js").Outbox} outbox @param {Game} game */
export async function drawJoining(outbox, { id, title, layout }) {
  const { view, path, token } = outbox.live;
  /** @type {{decks: {name: string, cards: Record<string, number>}[], faces: Record<string, Face>}} */
  const { decks, faces } = await get(`/v1/decks?game=${id}`);
  const box = /** @type {HTMLTextAreaElement} */ (h("textarea", { rows: 8, spellcheck: "false", placeholder: "3 Card Name" }));
  const report = h("div.report", { role: "status" });
  const own = input({ type: "radio", name: "deck", value: "" });
  /** @type {{file: string} | undefined} The file in the box, until it is edited. The server reads its bytes. */
  let dropped;
  let checks = 0;
  let timer = 0;

  async function check() {
    clearTimeout(timer);
    const number = ++checks;
    /** @type {Check} */
    const checked = await post(`${path}/deck-check`, token, dropped ?? { deck: box.value });
    if (number === checks) {
      if (dropped) box.value = checked.text;
      fill(report, drawReport(checked, layout));
    }
    return checked;
  }

  const refused = (/** @type {Error} */ error) => fill(report, h("p.fault", {}, error.message));

  /** @param {File | undefined} file */
  async function read(file) {
    if (!file) return;
    own.checked = true;
    dropped = { file: await inBase64(file) };
    await check();
  }

  box.addEventListener("input", () => {
    [own.checked, dropped] = [true, undefined];
    clearTimeout(timer);
    timer = setTimeout(() => check().catch(refused), 400);
  });
  const picker = input({ type: "file", onchange: () => read(picker.files?.[0]).catch(refused) });

  /** @param {Record<string, string>} fields */
  async function join({ name, deck }) {
    const checked = deck ? undefined : await check();
    if (checked && !checked.legal) throw new Error("Mend the deck's problems first, or pick a starter deck.");
    const list = Object.entries(checked?.cards ?? {}).map(([card, copies]) => `${copies} ${card}`);
    remember("browser", "name", name);
    await outbox.send("join", { name, entropy: randomHex(32), ...(deck ? { starter_deck: deck } : { deck: list.join("\n") }) });
  }

  const starters = decks.map(({ name, cards }, index) => {
    const called = capital(name.replaceAll("-", " "));
    const cost = (/** @type {string} */ card) => faces[card].stats[layout.card.cost ?? ""] ?? 0;
    const stars = Object.keys(cards).sort((a, b) => cost(b) - cost(a)).slice(0, 3);
    const fan = h("span.fan", { "aria-hidden": "true" }, stars.map((card) => drawCard(loose(card, faces[card]), layout, "full")));
    const radio = input({ type: "radio", name: "deck", value: name, checked: !index });
    const look = button(".quiet", `See its ${size(cards)} cards`, () => showDeck(called, { cards, faces }, layout));
    return h("div.deck", {}, h("label", {}, fan, h("span.choice", {}, radio, called)), look);
  });
  const name = view.event?.players?.[/** @type {Seat} */ (view.you)] ?? recall("browser", "name") ?? "Player";
  const element = form(
    join,
    h("h2", {}, `Take your seat for ${title}`),
    h("div.inline", {}, field("Your name", input({ name: "name", value: name, required: true, maxlength: 64 })), h("button.primary", {}, "Join the match")),
    h("fieldset", {}, h("legend", {}, "Your deck"), h("div.decks", {}, starters), h("label.choice", {}, own, "A deck of my own")),
    h("div.own-deck", {}, h("div", {}, field("Paste a list, or drop a file on this page", box), field("Or open a file", picker)), report),
  );
  const panel = h("section.panel", {}, element);
  addEventListener("dragover", (drag) => panel.isConnected && drag.preventDefault());
  addEventListener("drop", (drop) => {
    if (!panel.isConnected || !drop.dataTransfer?.files.length) return;
    drop.preventDefault();
    read(drop.dataTransfer.files[0]).catch(refused);
  });
  return panel;
}

/** @param {Record<string, number>} cards */
function size(cards) {
  return Object.values(cards).reduce((sum, copies) => sum + copies, 0);
}

/** @param {Check} checked @param {Layout} layout */
function drawReport(checked, layout) {
  const lines = checked.text.split("\n");
  const remark = (/** @type {string} */ spec, /** @type {Remark} */ { line, text }) =>
    h(spec, {}, line && h("span.line", {}, h("b", {}, `Line ${line} `), h("code", {}, lines[line - 1])), capital(text[0]) + text.slice(1));
  const { legal, problems, warnings, cards } = checked;
  return [
    h("h3", {}, legal ? `This deck of ${size(cards)} cards is legal.` : "This deck cannot be played yet."),
    h("ul", {}, problems.map((each) => remark("li.problem", each)), warnings.map((each) => remark("li", each))),
    legal && button("", "See its cards", () => showDeck("Your deck", checked, layout)),
  ];
}

/** @param {string} title @param {Listed} deck @param {Layout} layout */
function showDeck(title, { cards, faces }, layout) {
  const drawn = Object.entries(cards).map(([name, copies]) =>
    drawCard({ ...loose(name, faces[name]), marks: { [`× ${copies}`]: true } }, layout, "large"),
  );
  dialog(title, h("div.spread", { tabindex: 0 }, drawn));
}
