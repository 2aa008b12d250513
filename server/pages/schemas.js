// The API's replies, for the type checker. No page loads this file.

/** @typedef {"p1" | "p2"} Seat */
/** @typedef {{match: string, token: string}} Ticket */
/** @typedef {{type: string, stats: Record<string, any>, text: string[]}} Face */
/** @typedef {Record<string, Record<string, Face>>} Faces By owner, then by name. */
/** @typedef {{handle: string, name?: string, marks?: Record<string, any>, owner?: Seat}} Card */
/** @typedef {{name: string, owner: Seat, count: number, cards: Card[]}} Zone */
/** @typedef {{rule?: string, card?: string, line?: number, text: string}} Because */
/** @typedef {{id: string, kind: string, label: string, card?: string, target?: string, slot?: string}} Offer */
/** @typedef {Offer & {second?: {decision: string, option: Offer}}} Choice An option, or one with the answer to the decision that it leads to. */
/** @typedef {{winner: Seat | null, reason: string, text: string}} Result */
/** @typedef {{seq: number, by: string, message: string | null, time: string}} JudgeCall */
/** @typedef {{seq: number, seat: Seat, kind: string, judge: string, reason: string}} Penalty */
/** @typedef {{name: string, round: number | null, table: number | null, players: Record<Seat, string> | null, tournament?: string, player_ids?: Record<Seat, string>}} Pairing */
/** @typedef {{left: number, ends_at: string | null, called: boolean, last_turn: number | null, decided_by: string | null}} RoundClock */

/**
 * @typedef {object} Decision
 * @property {string} id
 * @property {Seat} seat
 * @property {string} prompt
 * @property {Because} because
 * @property {number} [min]
 * @property {number} [max]
 * @property {Offer[]} [options]
 * @property {string} [anchor]
 */

/**
 * @typedef {object} Clocks
 * @property {number | null} p1
 * @property {number | null} p2
 * @property {number} increment
 * @property {Seat | null} running
 * @property {string} as_of
 * @property {string | null} deadline
 * @property {RoundClock} [round]
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {string} game
 * @property {number} version
 * @property {"waiting" | "playing" | "paused" | "finished"} status
 * @property {Seat | "public" | "judge"} you
 * @property {Record<Seat, string | null>} players
 * @property {number} format
 * @property {string} commitment
 * @property {Record<string, string | null>} keys
 * @property {string} [anchor]
 * @property {Record<string, any>} options
 * @property {number} best_of
 * @property {number} game_number
 * @property {Record<Seat, number>} score
 * @property {Pairing | null} event
 * @property {Clocks | null} clocks
 * @property {{zones: Zone[], counters: Record<string, any>}} table
 * @property {Decision | null} decision
 * @property {{by: Seat, scope: string} | null} draw_offer
 * @property {JudgeCall[]} calls
 * @property {Penalty[]} penalties
 * @property {Result | null} result
 * @property {boolean} void
 * @property {boolean} disclosed
 */

/** @typedef {{n: number, kind: string, text: string} & Record<string, any>} Fact */

/**
 * @typedef {object} MatchEvent
 * @property {number} seq
 * @property {string} time
 * @property {string} actor
 * @property {string} kind
 * @property {string} text
 * @property {Fact[]} facts
 * @property {{kind: "play" | "effect" | "turn" | "result" | "match", text: string, facts: number[]}[]} lines
 * @property {Decision | null} decision
 * @property {Offer[]} [chose]
 * @property {Faces} [cards]
 * @property {string} [name]
 * @property {string} [ruling]
 * @property {Seat} [seat]
 * @property {Result} [game_result]
 * @property {number} [to]
 * @property {number} [supersedes]
 * @property {string} [reason]
 * @property {string} [message]
 * @property {boolean} [disclosed]
 * @property {boolean} [bot]
 * @property {Result | null} [result]
 * @property {Clocks | null} [clocks]
 * @property {boolean} [abandoned]
 * @property {number} [superseded_by]
 */

/**
 * @typedef {object} CardStyle
 * @property {string | null} cost
 * @property {string | null} colour
 * @property {Record<string, string>} colours
 * @property {string[]} kinds
 * @property {string[]} lines
 * @property {string | null} health
 * @property {Record<string, number>} turns
 * @property {string[]} countdowns
 * @property {string[]} colourless
 */

/** @typedef {{zones: string[], slots: string[][], shared: boolean, labels: Record<string, string>}} Grid */

/**
 * @typedef {object} Layout
 * @property {Record<string, string>} titles
 * @property {string[][]} rows
 * @property {string[]} piles
 * @property {string[]} small
 * @property {Record<string, string>} singular
 * @property {string[]} stats
 * @property {Record<string, string>} labels
 * @property {string} score
 * @property {Grid | null} grid
 * @property {CardStyle} card
 * @property {Record<string, string>} first_steps
 * @property {{goal: string, turn: string[], keywords: Record<string, string>, marks: Record<string, string>}} guide
 */

/** @typedef {{id: string, title: string, starter_decks: string[], layout: Layout}} Game */

/**
 * A card with all that is needed to draw it.
 * @typedef {object} Placed
 * @property {string} handle Empty for one that cannot be pointed at.
 * @property {string} name If it is face down, what such a card is called.
 * @property {Face | undefined} face
 * @property {Record<string, any>} marks
 * @property {Placed[]} beneath
 * @property {Zone} [zone]
 */

/** @typedef {"able" | "chosen" | "aim" | "changed"} Light */

/**
 * What a table is drawn from.
 * @typedef {object} Scene
 * @property {View} view
 * @property {Layout} layout
 * @property {Faces} faces
 * @property {Map<string, Light>} lights By handle, seat, `SEAT.zone`, `SEAT.counter` or slot key.
 * @property {number | null} skew Milliseconds to add to this browser's time. Null stops the clocks.
 * @property {Seat} [near]
 * @property {MatchEvent[]} [events] Those since the table was last drawn, which say where its cards came from.
 */

/**
 * A match on the floor.
 * @typedef {Pick<View, "id" | "game" | "event" | "players" | "status" | "calls" | "result" | "void" | "score" | "best_of">} FloorRow
 */

/** @typedef {[event: number, n: number]} FactNumber */
/** @typedef {{because: Because, causes: FactNumber[], choices: number[], sums: string[], story?: string[], cut?: boolean}} Why */
/** @typedef {{action: string, because: Because, text: string, others: string[]}} Reason */

/**
 * @typedef {object} Frame
 * @property {MatchEvent} event
 * @property {Partial<View>} changed
 * @property {Record<string, any>} counters
 * @property {(Zone | null)[]} zones
 * @property {{prompt?: string, seconds?: number, because?: Because, offered?: string[]}} choice
 * @property {Why[]} why
 */

/** @typedef {{title: string, layout: Layout, viewer: string, viewers: string[], frames: Frame[]}} Replay */
