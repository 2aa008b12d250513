// Moves a tournament on: the next round, pairing a round again, and publishing.

import { post } from "../api.js";
import { ask, reasonField, reasonIn } from "../asking.js";
import { button, form, h } from "../dom.js";
import { counted } from "../tournament/summary.js";
import { pairingEditor } from "./by_hand.js";

/** @typedef {import("./staff.js").Staff} Staff */

/** @param {Staff} staff @param {Proposal} proposal */
function drawProposal({ live }, { tables, byes, notes }) {
  const name = (/** @type {string} */ player) => h("span", {}, h("bdi", {}, live.nameOf(player)));
  const rows = tables.map(({ table, players }) => h("li", {}, h("b.table-number", {}, table), h("span.names", {}, players.map(name))));
  const resting = byes.map((player) => h("li", {}, h("b.table-number"), h("span.names", {}, name(player)), h("span.score", {}, "Bye")));
  // The list may scroll, so its length is said.
  const size = h("p.hint", {}, counted(tables.length, "table"), byes.length > 0 && `, ${counted(byes.length, "bye")}`);
  return [size, ...notes.map((note) => h("p.note", {}, note)), h("ol.tables.proposed", { tabindex: 0, "aria-label": "The pairings" }, rows, resting)];
}

/** Nothing is paired unseen. @param {Staff} staff @param {boolean} replace Whether it is the current round that is paired again. */
async function askRound(staff, replace) {
  const { live } = staff;
  const which = replace ? { replace } : {};
  /** @type {Proposal} */
  const proposal = await post(`${live.path}/rounds`, live.token, { preview: true, ...which });
  await live.refresh();
  // With its number the request cannot pair a later round, whatever another tab has done meanwhile.
  const { round } = proposal;
  const start = (/** @type {object} */ more) => staff.send(`Pairing round ${round}`, "rounds", { round, ...which, ...more });
  const verb = replace ? `Pair round ${round} again` : `Start round ${round}`;

  function askByHand() {
    modal.close();
    const { element, pairings } = pairingEditor(live, proposal);
    const bracket = proposal.stage === "cut" ? " The winners of the first two rows meet next, then those of the next two, and so on." : "";
    const about = `Pick a player, then another player or an empty place, to swap them.${bracket} The audit lists a round that was paired by hand.`;
    ask(`Round ${round}, by hand`, about, verb, ({ reason }) => start({ pairings: pairings(), reason }), element, reasonField());
  }

  const absent = live.state.settings.check_in ? live.state.players.filter((each) => each.status === "active" && !each.checked_in) : [];
  const about = [
    replace ? "Its present matches are voided, and the players are sent to their new tables." : "The players are sent to their tables at once.",
    round === 1 && !replace && "Their decks are locked for good.",
    absent.length > 0 && `Not checked in, and so left out: ${absent.map(({ name }) => name).join(", ")}.`,
  ];
  const byHand = button("", "Pair by hand", askByHand);
  const title = `Round ${round}${proposal.stage === "cut" ? ", in the top cut" : ""}`;
  const modal = ask(title, about.filter(Boolean).join(" "), verb, (fields) => start(reasonIn(fields)), drawProposal(staff, proposal), byHand, replace && reasonField());
}

/** @param {Staff} staff */
function askPublish(staff) {
  const early = Boolean(staff.live.state.next);
  const about = `${early ? "Rounds remain, and will never be played. " : ""}Every match and deck list is opened to everyone. This cannot be undone, and no result can change afterwards.`;
  const publish = (/** @type {Record<string, string>} */ fields) => staff.send("Publishing", "publish", early ? { early, ...reasonIn(fields) } : {});
  ask(early ? "End early, and publish?" : "Publish the tournament?", about, "Publish", publish, early && reasonField());
}

/** @param {Staff} staff */
export function drawProgress(staff) {
  const act = (/** @type {unknown} */ _, /** @type {string} */ pressed) => (pressed === "publish" ? askPublish(staff) : askRound(staff, pressed === "again"));
  return staff.live.part(
    "section.panel",
    ({ status, next, unfinished, round }) => ({ status, next, unfinished, begun: Boolean(round), fresh: round?.tables.every(({ result }) => !result || result.outcome === "void") }),
    ({ status, next, unfinished, begun, fresh }) => {
      if (status === "published") return [];
      const disabled = unfinished > 0;
      const buttons = [
        next ? h("button.primary", { value: "next", disabled, "data-key": "next" }, "Next round") : h("button.primary", { value: "publish", disabled }, "Publish"),
        fresh && h("button", { value: "again", "data-key": "again" }, "Pair this round again"),
        begun && next && !disabled && h("button", { value: "publish" }, "End early"),
      ];
      const ready = next ? "You see the pairings before the round starts." : "Every round has been played.";
      return [form(act, h("div.inline", {}, buttons), h("p.hint", {}, disabled ? `Waiting for ${counted(unfinished, "result")}.` : ready))];
    },
  );
}
