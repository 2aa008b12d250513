// The top cut as a bracket, from its first round to the final.

import { h } from "../dom.js";

/** @param {number} pairs */
function stageName(pairs) {
  return { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" }[pairs] ?? `Top ${2 * pairs}`;
}

/** @param {import("./live.js").LiveTournament} live */
export function drawBracket(live) {
  /** @param {string | null} player @param {PairedTable | undefined} table @param {string} otherwise */
  function drawSlot(player, table, otherwise) {
    const entrant = live.state.players.find(({ id }) => id === player);
    if (!entrant) return h("p.hint", {}, otherwise);
    const side = table?.players.indexOf(entrant.id) ?? 0;
    const won = table?.result?.outcome === `p${side + 1}`;
    const seed = h("small", { title: "Seed" }, entrant.seed);
    return h(won ? "p.won" : "p", {}, seed, h("bdi", {}, entrant.name), h("b", {}, table?.result?.games[side]));
  }

  /** @param {(string | null)[][]} slots @param {PairedTable[]} tables @param {string} otherwise */
  function drawStage(slots, tables, otherwise) {
    const pairs = slots.map((pair) => {
      const table = tables.find(({ players }) => players.includes(pair[0] ?? ""));
      return h("li", {}, pair.map((player) => drawSlot(player, table, otherwise)));
    });
    return h("div.leg", {}, h("h3", {}, stageName(slots.length)), h("ol", {}, pairs));
  }

  return live.part(
    "section.panel.bracket",
    ({ bracket }) => bracket,
    (rounds) => {
      if (!rounds.length) return [];
      const stages = rounds.map(({ slots = [], tables }) => drawStage(slots, tables, "Bye"));
      for (let pairs = (rounds.at(-1)?.slots?.length ?? 0) >> 1; pairs; pairs >>= 1) {
        stages.push(drawStage(Array(pairs).fill([null, null]), [], "To be decided"));
      }
      return [h("h2", {}, "Top cut"), h("div.legs", {}, stages)];
    },
  );
}
