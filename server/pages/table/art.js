// A card's picture and flavour text. They are asked for by name as the card is drawn face up, and never sooner.

import { h } from "../dom.js";
import { emblem } from "./emblem.js";

/** @typedef {{picture: string | null, flavour: string}} Art */

/** @type {Map<string, Art>} */
const known = new Map();
/** @type {Map<string, Element[]>} What was drawn while the answer was on its way. */
const waiting = new Map();
const NONE = { picture: null, flavour: "" };

/** For a page that has no server to ask. @param {Record<string, Art>} byName */
export function holdArt(byName) {
  for (const [name, art] of Object.entries(byName)) known.set(name, art);
}

/** Its picture, or else its emblem. @param {string} name @param {Layout} layout */
export function pictureOf(name, layout) {
  return drawn(name, layout, (art) => (art.picture ? image(art.picture) : /** @type {Element} */ (emblem(name))));
}

/** False if it has none. @param {string} name @param {Layout} layout */
export function flavourOf(name, layout) {
  const element = drawn(name, layout, (art) => h("span.flavour", {}, art.flavour));
  return (element.textContent || element.hasAttribute("data-awaits")) && element;
}

/** @param {string} src */
function image(src) {
  return h("img.picture", { src, alt: "", draggable: "false" });
}

/** @param {string} name @param {Layout & {art?: string}} layout @param {(art: Art) => Element} draw */
function drawn(name, layout, draw) {
  const address = layout.art ? `${layout.art}&card=${encodeURIComponent(name)}` : name;
  const element = draw(known.get(address) ?? NONE);
  if (layout.art && !known.has(address)) {
    if (!waiting.has(address)) ask(address);
    element.setAttribute("data-awaits", address);
    waiting.get(address)?.push(element);
  }
  return element;
}

/** If it fails, the card stays as it is, and the next drawing of it asks again. @param {string} address */
async function ask(address) {
  waiting.set(address, []);
  /** @type {Art | null} */
  const art = await fetch(address).then((reply) => (reply.ok ? reply.json() : null)).catch(() => null);
  // Those that are not on the page yet, and those that `patch` has turned into this card.
  const elements = [...(waiting.get(address) ?? []), ...document.querySelectorAll("[data-awaits]")];
  waiting.delete(address);
  if (!art) return;
  known.set(address, art);
  for (const element of elements.filter((each) => each.getAttribute("data-awaits") === address)) {
    element.removeAttribute("data-awaits");
    if (!element.matches(".flavour")) art.picture && element.replaceWith(image(art.picture));
    else if (art.flavour) element.textContent = art.flavour;
    else element.remove();
  }
}
