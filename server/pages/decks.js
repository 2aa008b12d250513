// Picking a deck: a starter deck, or one's own as a pasted list or a file, which is checked as it is given.

import { get, post } from "./api.js";
import { button, capital, dialog, field, fill, h, input } from "./dom.js";
import { inBase64 } from "./files.js";
import { drawCard, loose } from "./table/card.js";

/** @typedef {{line: number | null, text: string}} Remark */
/** @typedef {{cards: Record<string, number>, faces: Record<string, Face>}} Listed */
/** @typedef {Listed & {legal: boolean, problems: Remark[], warnings: Remark[], text: string}} Check */

/**
 * The fields for a form, and `chosen`, which makes their values into a request's `starter_deck` or `deck`.
 * @param {Game} game @param {string} path Of the match or the tournament whose rules the deck must meet.
 * @param {string} token @param {boolean} [preselect] Whether the first starter deck is picked already.
 */
export async function deckPicker({ id, layout }, path, token, preselect = false, title = "Your deck") {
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
    // Emptied first, so that a file that cannot be read does not leave the last one standing.
    [own.checked, dropped, box.value] = [true, undefined, ""];
    try {
      dropped = { file: await inBase64(file) };
    } finally {
      // Otherwise the browser would report no change when the same file is chosen again after an edit.
      picker.value = "";
    }
    await check();
  }

  box.addEventListener("input", () => {
    [own.checked, dropped] = [true, undefined];
    clearTimeout(timer);
    timer = setTimeout(() => check().catch(refused), 400);
  });
  const picker = input({ type: "file", onchange: () => read(picker.files?.[0]).catch(refused) });
  addEventListener("dragover", (drag) => box.isConnected && drag.preventDefault());
  addEventListener("drop", (drop) => {
    if (!box.isConnected || !drop.dataTransfer?.files.length) return;
    drop.preventDefault();
    read(drop.dataTransfer.files[0]).catch(refused);
  });

  /** @param {Record<string, string>} fields */
  async function chosen({ deck }) {
    if (deck === undefined) throw new Error("Pick a starter deck, or give a deck of your own.");
    if (deck) return { starter_deck: deck };
    const { legal, problems, cards } = await check();
    const first = problems.slice(0, 3).map(({ line, text }) => (line ? `Line ${line}: ${text}` : sentence(text)));
    if (!legal) throw new Error(["Mend the deck's problems first, or pick a starter deck.", ...first].join("\n"));
    return { deck: Object.entries(cards).map(([card, copies]) => `${copies} ${card}`).join("\n") };
  }

  const starters = decks.map(({ name, cards }, index) => {
    const called = capital(name.replaceAll("-", " "));
    const cost = (/** @type {string} */ card) => faces[card].stats[layout.card.cost ?? ""] ?? 0;
    const stars = Object.keys(cards).sort((a, b) => cost(b) - cost(a)).slice(0, 3);
    const fan = h("span.fan", { "aria-hidden": "true" }, stars.map((card) => drawCard(loose(card, faces[card]), layout, "full")));
    const radio = input({ type: "radio", name: "deck", value: name, checked: preselect && !index });
    const look = button(".quiet", `See its ${size(cards)} cards`, () => showDeck(called, { cards, faces }, layout));
    return h("div.deck", {}, h("label", {}, fan, h("span.choice", {}, radio, called)), look);
  });
  const fields = [
    h("fieldset", {}, h("legend", {}, title), h("div.decks", {}, starters), h("label.choice", {}, own, "A deck of my own")),
    h("div.own-deck", {}, h("div", {}, field("Paste a list, or drop a file on this page", box), field("Or open a file", picker)), report),
  ];
  return { fields, chosen };
}

/** @param {Record<string, number>} cards */
function size(cards) {
  return Object.values(cards).reduce((sum, copies) => sum + copies, 0);
}

/** @param {string} text */
function sentence(text) {
  return capital(text[0]) + text.slice(1);
}

/** @param {Check} checked @param {Layout} layout */
function drawReport(checked, layout) {
  const lines = checked.text.split("\n");
  const remark = (/** @type {string} */ spec, /** @type {Remark} */ { line, text }) =>
    h(spec, {}, line && h("span.line", {}, h("b", {}, `Line ${line} `), h("code", {}, lines[line - 1])), sentence(text));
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
