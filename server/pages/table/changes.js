// What an event touched, to light up on the table.

/** @param {MatchEvent | undefined} event @returns {Map<string, Light>} */
export function changes(event) {
  const touched = (event?.facts ?? []).flatMap((fact) => {
    if (fact.kind === "move") return [fact.handle, fact.to];
    if (fact.kind === "mark") return fact.cards;
    if (fact.kind === "show") return fact.cards.map((/** @type {Card} */ card) => card.handle);
    return [fact.counter, fact.card, fact.target];
  });
  return new Map(touched.filter(Boolean).map((key) => [key, "changed"]));
}
