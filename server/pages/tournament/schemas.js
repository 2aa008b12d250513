// The tournament routes' replies, for the type checker. No page loads this file.

/** @typedef {{outcome: Seat | "draw" | "both_lose" | "void", games: number[], entered: boolean}} TableResult */
/** @typedef {{table: number, players: string[], names: string[], match: string, watch: string, result: TableResult | null}} PairedTable */
/** @typedef {{id: string, name: string, status: "active" | "dropped" | "disqualified", checked_in: boolean, seed: number | null}} Entrant */
/** @typedef {Record<"rank" | "points" | "omw" | "gw" | "ogw" | "wins" | "losses" | "draws", number> & Record<"player" | "name" | "status", string>} Standing */
/** @typedef {{round: number, table: number, match: string, kind: string, judge: string, reason: string}} PastPenalty */
/** @typedef {{round: number, stage: string, tables: {table: number, players: string[]}[], byes: string[], pairings: (string | null)[][], notes: string[]}} Proposal */

/**
 * @typedef {object} TournamentRound
 * @property {number} round
 * @property {"swiss" | "cut"} stage
 * @property {string | null} ends_at
 * @property {boolean} by_hand
 * @property {string[]} byes
 * @property {PairedTable[]} tables
 * @property {(string | null)[][]} [slots]
 */

/**
 * @typedef {object} You
 * @property {string} id
 * @property {string} name
 * @property {Entrant["status"]} status
 * @property {boolean} checked_in
 * @property {boolean} deck_locked
 * @property {number | null} rank
 * @property {number} points
 * @property {object} receipt
 * @property {string | null} match
 * @property {string | null} token
 * @property {Seat | null} seat
 * @property {number | null} round
 * @property {number | null} table
 * @property {string | null} opponent
 * @property {TableResult | null} result
 * @property {boolean} bye
 */

/**
 * A brief one lacks `players`, `standings`, `bracket`, and its round's tables.
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {number} version
 * @property {"signup" | "running" | "finished" | "published"} status
 * @property {Record<string, any>} settings
 * @property {number} swiss_rounds
 * @property {boolean} signup_open
 * @property {number} player_count
 * @property {"swiss" | "cut" | null} next
 * @property {number} unfinished
 * @property {string | null} next_round_at
 * @property {{player: string, name: string} | null} winner
 * @property {TournamentRound | null} round
 * @property {TournamentRound[]} bracket
 * @property {Entrant[]} players
 * @property {Standing[]} standings
 * @property {You} [you]
 * @property {{signup: string}} [tokens]
 */
