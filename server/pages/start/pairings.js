// The pairings of a round, typed or from a file, and what the organiser sees of them before the round is created.

import { field, fill, grid, h, input } from "../dom.js";
import { inBase64 } from "../files.js";
import { readFloor } from "../floor/calls.js";
import { SEATS } from "../table/words.js";

/** @typedef {{table: number, id: string, players: Record<Seat, string>, tokens: Record<string, string>}} Paired */
/** @typedef {{event: string, round: number, tables: Paired[], byes: string[]}} Round */

export class PairingsPicker {
  /** @type {File | undefined} */
  #file;
  #name = h("p.hint", { role: "status" });
  #picker = input({ type: "file", accept: ".csv,.tsv,.txt", onchange: () => this.#choose(this.#picker.files?.[0]) });
  #typed = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { rows: 4, placeholder: "Table,Player 1,Player 2\n1,Ana,Ben\n,Cy,BYE", oninput: () => this.#choose(undefined) })
  );
  fields = [field("Pairings, as CSV or pasted from a spreadsheet", this.#typed), field("Or a file of them", this.#picker), this.#name];

  clear() {
    this.#typed.value = "";
    this.#choose(undefined);
  }

  /** The file is read each time, so that one that has been edited since is never used as it was. */
  async read() {
    const file = this.#file;
    if (!file) return { pairings: this.#typed.value };
    try {
      return { file: await inBase64(file) };
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.#choose(undefined);
      throw new Error(`${file.name} has changed since you chose it. Choose it again.`);
    }
  }

  /** @param {File | undefined} file */
  #choose(file) {
    this.#file = file;
    if (file) this.#typed.value = "";
    // A browser says nothing when the file that is already in the picker is chosen again.
    this.#picker.value = "";
    fill(this.#name, file && `${file.name} will be used.`);
  }
}

/** What is unlike, or too like, the round before. @param {string} admin @param {Round} round @param {{game: string, best_of: number}} terms */
export async function doubtsAbout(admin, { event, round, tables }, { game, best_of }) {
  if (round === 1) return [];
  const { rows } = await readFloor(admin, { event, round: String(round - 1) }, 1);
  if (!rows.length) return [`${event} has no round ${round - 1} here. Check the event's name, and the round.`];
  const pair = (/** @type {Record<Seat, string> | null | undefined} */ players) => JSON.stringify(SEATS.map((seat) => players?.[seat]).sort());
  const paired = new Set(tables.map(({ players }) => pair(players)));
  const doubts = [
    rows.every((row) => paired.has(pair(row.event?.players))) && `These are the pairings of round ${round - 1} again.`,
    rows[0].game !== game && `Round ${round - 1} was of another game.`,
    rows[0].best_of !== best_of && `Round ${round - 1} was ${rows[0].best_of > 1 ? `best of ${rows[0].best_of}` : "of one game"}.`,
  ];
  return doubts.flatMap((doubt) => doubt || []);
}

/** @param {Round} round */
export function drawPairings({ tables, byes }) {
  return [
    grid(["Table", "Player 1", "Player 2"], tables.map(({ table, players }) => [table, players.p1, players.p2])),
    byes.length > 0 && h("p", {}, `To get a bye: ${byes.join(", ")}`),
  ];
}
