// A card's picture: a figure drawn from its name, so that it can be told at a glance.

import { svg } from "../dom.js";

/** @type {Map<string, Element>} */
const drawn = new Map();

/** @param {string} name */
export function emblem(name) {
  if (!drawn.has(name)) drawn.set(name, draw(name));
  return /** @type {Element} */ (drawn.get(name)).cloneNode(true);
}

/** @param {string} name */
function draw(name) {
  let state = 2166136261;
  for (const letter of name) state = Math.imul(state ^ letter.charCodeAt(0), 16777619);
  const between = (/** @type {number} */ low, /** @type {number} */ high) => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 1;
    return low + ((state >>> 8) % (high - low + 1));
  };
  const arms = between(3, 8);
  const layers = [
    { reach: between(70, 95), waist: between(25, 60), turn: 1, opacity: 0.13 },
    { reach: 44, waist: between(12, 46), turn: 0, opacity: 0.45 },
    { reach: between(20, 32), waist: between(4, 18), turn: between(0, 1), opacity: 0.9 },
  ];
  const paths = layers.map(({ reach, waist, turn, opacity }) => {
    const at = (/** @type {number} */ step, /** @type {number} */ radius) => {
      const angle = ((step + turn) * Math.PI) / arms;
      return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
    };
    const stroke = between(0, 1) ? "Q" : "L";
    const edges = Array.from({ length: arms }, (_, n) => `${stroke}${at(2 * n + 1, waist)} ${at(2 * n + 2, reach)}`);
    return svg("path", { d: `M${at(0, reach)}${edges.join("")}Z`, opacity });
  });
  return svg("svg", { viewBox: "-50 -50 100 100", class: "emblem", "aria-hidden": "true" }, paths);
}
