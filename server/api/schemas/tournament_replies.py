"""What the routes of a tournament give."""

from typing import Literal

from pydantic import ConfigDict, Field, JsonValue

from server.api.schemas.bodies import Clock
from server.api.schemas.fields import Described, Seat, optional

Stage = Literal["swiss", "cut"]
PlayerStatus = Literal["active", "dropped", "disqualified"]


class TournamentReceipt(Described):
    """The server's signed word that it logged an event. For a deck, it has `deck_hash` and `deck_salt`."""

    model_config = ConfigDict(extra="allow")

    format: int
    tournament: str
    seq: int
    head: str
    actor: str
    kind: str
    commitment: str
    key_id: str
    signature: str


class Logged(Described):
    receipt: TournamentReceipt


class SignupToken(Described):
    signup: str = Field(description="Whoever has it can sign up.")


class CreatedTournament(Described):
    id: str
    tokens: SignupToken


class NewSignupLink(Logged):
    tokens: SignupToken


class ListedTournament(Described):
    id: str
    name: str
    game: str
    created: str
    published: bool


class Tournaments(Described):
    tournaments: list[ListedTournament]
    next: str | None = Field(description="Send it as `after` for the next page.")


class AllSettings(Described):
    best_of: int
    clock: Clock | None
    options: dict[str, JsonValue]
    check_in: bool
    rounds: int | None
    top_cut: int | None
    cap: int | None
    late_entry: bool
    drop_no_shows: bool
    auto_rounds: int | None


class ChangedSettings(Logged):
    settings: AllSettings


class RegisteredDeck(Logged):
    warnings: list[str]


class PlayerLink(Logged):
    token: str = Field(description="The player's, for the whole tournament.")


class SignedUp(RegisteredDeck, PlayerLink):
    id: str


class NamedPlayer(Described):
    player: str
    name: str


class DeckEntry(Described):
    name: str
    copies: int


class PlayerDeck(NamedPlayer):
    deck: list[DeckEntry]
    deck_hash: str
    deck_salt: str


class LookedAtDeck(PlayerDeck, Logged):
    pass


class PlayerDecks(Described):
    decks: list[PlayerDeck]


class PairedTable(Described):
    table: int
    players: list[str] = Field(description="Two ids. The first has seat p1.")
    match: str | None = Field(description="Null in a preview.")


class PairedRound(Described):
    round: int
    stage: Stage
    tables: list[PairedTable]
    byes: list[str]
    pairings: list[list[str | None]] = Field(
        description="Tables and byes together, as they could be sent. In the cut, in the bracket's order."
    )
    notes: list[str] = Field(description="Rematches, second byes, who sits out, and a cut that is not full.")
    receipt: TournamentReceipt = optional("Not in a preview.")


class TableResult(Described):
    outcome: Literal["p1", "p2", "draw", "both_lose", "void"]
    games: list[int] = Field(description="Won, lost and drawn, by p1, as the standings count them.")
    entered: bool = Field(description="Whether a judge entered it.")


class TournamentTable(PairedTable):
    names: list[str]
    watch: str = Field(description="The match's spectator token, which is kept `spectator_delay` behind.")
    result: TableResult | None


class TournamentRound(Described):
    round: int
    stage: Stage
    started: str
    ends_at: str | None = Field(description="When time is called, but for a table's extension or pause.")
    by_hand: bool
    notes: list[str]
    tables: list[TournamentTable] = optional("Not if `brief`.")
    byes: list[str] = optional("Not if `brief`.")
    slots: list[list[str | None]] = optional(
        "In the cut: its pairings in the bracket's order, with the byes."
    )


class TournamentRounds(Described):
    rounds: list[TournamentRound]


class Standing(NamedPlayer):
    rank: int
    points: int = Field(description="From the Swiss rounds, as are all the figures.")
    omw: float = Field(description="The opponents' mean share of match points, from 0 to 1.")
    gw: float = Field(description="The player's share of game points.")
    ogw: float = Field(description="The opponents' mean share of game points.")
    wins: int
    losses: int
    draws: int
    status: PlayerStatus


class Standings(Described):
    standings: list[Standing]


class TournamentPlayer(Described):
    id: str
    name: str
    status: PlayerStatus
    checked_in: bool
    deck_hash: str
    seed: int | None = Field(description="In the cut.")


class You(TournamentPlayer):
    deck_locked: bool
    rank: int
    points: int
    receipt: TournamentReceipt = Field(description="For the deck that is registered.")
    match: str | None = Field(
        description="Yours in this round, even if it has ended. One that was reopened comes first."
    )
    token: str | None = Field(description="For your seat in that match.")
    seat: Seat | None
    round: int | None
    table: int | None
    opponent: str | None = Field(description="Their name.")
    result: TableResult | None
    bye: bool


class TournamentView(Described):
    id: str
    name: str
    game: str
    version: int = Field(description="The number of its last event.")
    head: str = Field(description="That event's hash.")
    commitment: str = Field(description="To the seed that breaks ties and deals its matches.")
    now: str = Field(description="The server's time, to count down from.")
    status: Literal["signup", "running", "finished", "published"]
    settings: AllSettings
    swiss_rounds: int
    signup_open: bool
    player_count: int = Field(description="Those who have neither dropped nor been disqualified.")
    next: Stage | None = Field(description="What the next round is, if one remains.")
    unfinished: int = Field(description="Tables, of any round, that the next round waits for.")
    next_round_at: str | None
    winner: NamedPlayer | None
    round: TournamentRound | None
    bracket: list[TournamentRound] = optional("The cut's rounds so far. Not if `brief`.")
    players: list[TournamentPlayer] = optional("Not if `brief`.")
    standings: list[Standing] = optional("Not if `brief`.")
    you: You = optional("With a player's token.")
    tokens: SignupToken = optional("With the admin's token.")


class AtTable(Described):
    round: int
    table: int
    match: str


class TableRuling(AtTable):
    seq: int = Field(description="Its event in the match.")
    kind: str
    judge: str
    reason: str


class TablePenalty(TableRuling):
    seat: Seat


class PlayerPenalties(NamedPlayer):
    penalties: list[TablePenalty]


class EarlyConcession(AtTable, NamedPlayer):
    opponent: str
    scope: Literal["match", "game"]
    moves: int = Field(description="By both players, before it.")


class DrawGain(NamedPlayer):
    rank: int = Field(description="By the Swiss rounds.")
    rank_if_lost: int = Field(description="Had they lost 0 to 2, with every other result the same.")
    made_cut: bool
    gained: bool = Field(
        description="A place in the cut that a loss would have cost, or with no cut a better rank."
    )


class AgreedDraw(AtTable):
    moves: int
    players: list[DrawGain]


class SlowPlay(NamedPlayer):
    decisions: int
    seconds_each: float
    longest: float
    times_median: float = Field(description="Against the median of all players' `seconds_each`.")


class JudgeRewinds(Described):
    judge: str
    rewinds: list[TableRuling]


class Conduct(Described):
    penalties: list[PlayerPenalties]
    early_concessions: list[EarlyConcession]
    agreed_draws: list[AgreedDraw]
    slow_play: list[SlowPlay]
    rewinds: list[JudgeRewinds]
