// Moves each card from where it was to where it is, so that the eye can follow.

const TIMING = { duration: 450, easing: "ease-in-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Call it before the table is drawn again, and what it gives afterwards.
 * @param {HTMLElement} table @param {MatchEvent[]} events Those that lead from the one position to the other.
 */
export function prepareMotion(table, events) {
  if (stillness.matches || document.hidden) return () => {};
  const before = placesOn(table);
  const moves = events.flatMap(({ facts }) => facts).filter(({ kind }) => kind === "move");
  // A card that goes to a pile is no longer drawn, so its likeness makes the way.
  const likenesses = new Map(moves.map(({ card }) => [card, before.get(card)?.element.cloneNode(true)]));
  // A card may have a new handle after a move, and may move more than once.
  /** @type {Map<string, {card: string, zone: string, to: string}>} */
  const origins = new Map();
  for (const { card, handle, from, to, n } of moves) {
    const first = origins.get(card) ?? { card, zone: from };
    origins.delete(card);
    origins.set(handle ?? `unseen ${n}`, { ...first, to });
  }

  return () => {
    const after = placesOn(table);
    for (const [key, { element, box }] of after) {
      const origin = origins.get(key);
      const start = before.get(origin?.card ?? key) ?? before.get(origin?.zone ?? "");
      if (!element.matches(".card") || !start) continue;
      // A card that only makes room slides in its row. One that changes places flies over the table.
      if (origin || start.slot !== after.get(key)?.slot) fly(element.cloneNode(true), start.box, box, element);
      else if (Math.abs(box.x - start.box.x) > 2) element.animate({ transform: [`translateX(${start.box.x - box.x}px)`, "none"] }, TIMING);
    }
    for (const [key, { card, to }] of origins) {
      const [start, end, likeness] = [before.get(card), after.get(to), likenesses.get(card)];
      if (!after.has(key) && start && end && likeness) fly(likeness, start.box, end.box);
    }
  };
}

/** By a card's handle or a zone's key. @param {HTMLElement} table */
function placesOn(table) {
  const elements = /** @type {HTMLElement[]} */ ([...table.querySelectorAll(".card[data-key], [data-zone]")]);
  return new Map(
    elements.map((element) => {
      const slot = element.closest(".slot")?.firstChild?.textContent;
      return [element.dataset.zone ?? element.dataset.key ?? "", { element, slot, box: element.getBoundingClientRect() }];
    }),
  );
}

/**
 * A likeness flies above the page, since the card itself could not be seen outside its zone.
 * @param {Node} likeness @param {DOMRect} from @param {DOMRect} to @param {HTMLElement} [card] It appears when the likeness lands.
 */
function fly(likeness, from, to, card) {
  if (!(likeness instanceof HTMLElement)) return;
  const { width, height } = card ? to : from;
  const at = (/** @type {DOMRect} */ box) => `translate(${box.x + (box.width - width) / 2}px, ${box.y + (box.height - height) / 2}px)`;
  for (const name of ["data-key", "data-light"]) likeness.removeAttribute(name);
  likeness.inert = true;
  likeness.classList.add("flying");
  Object.assign(likeness.style, { width: `${width}px`, height: `${height}px` });
  document.body.append(likeness);
  card?.animate({ opacity: [0, 0] }, TIMING);
  const flight = likeness.animate({ transform: [at(from), at(to)], opacity: [1, 1, card ? 1 : 0.2] }, TIMING);
  flight.onfinish = flight.oncancel = () => likeness.remove();
}
