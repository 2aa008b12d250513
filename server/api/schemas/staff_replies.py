"""The replies to judges and organisers."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field

from server.api.schemas.fields import Described, Seat, Status, optional
from server.api.schemas.match_replies import InEvent, JudgeCall, Penalty, Receipt, Result, View


class Official(Described):
    id: str
    name: str = Field(description="With a number added, if another judge has it.")
    token: str


class MatchTokens(Described):
    p1: str
    p2: str
    spectator: str


class CreatedMatch(Described):
    id: str
    tokens: MatchTokens
    warnings: list[str] = optional("Such as a banned name that is no card's.")


class Bot(Described):
    seat: Seat
    name: str


class RulingOutcome(Described):
    receipt: Receipt
    view: View
    token: str = optional("After `new_token`: the seat's.")


class Sight(Described):
    event: int = Field(description="The event that showed the card.")
    owner: Seat
    was_in: str | None = Field(
        description="Where the rewind puts it, such as `p1.deck`. Null in a later game."
    )
    name: str = optional("For a judge who has looked.")


class RewindPreview(Described):
    to: int
    seat: Seat | None = Field(
        description="Whose decision is open again. Null before a ruling at which none was."
    )
    game_number: int
    undone: list[int] = Field(description="The actions that would be abandoned.")
    seen: dict[str, list[Sight]] = Field(description="By seat: the cards read since, and not known then.")
    version: int = Field(description="Send it with the ruling, which is then refused if play has gone on.")
    score: dict[str, int] = Field(description="As it would be.")
    lifted: list[Penalty] = Field(description="The game and match losses that would leave the record.")


class RulingPreview(Described):
    """The match as the ruling would leave it."""

    version: int = Field(description="Send it with the ruling, which is then refused if play has gone on.")
    status: Status
    game_number: int
    score: dict[str, int]
    result: Result | None
    void: bool
    final: bool = Field(description="Whether the match would be disclosed, so that nothing could be undone.")
    lifted: list[Penalty] = Field(description="The penalties that would leave the record.")
    restored: list[Penalty] = Field(description="The earlier penalties that would stand again.")
    undone: list[int] = Field(description="The actions that would be abandoned.")
    seen: dict[str, list[Sight]] = Field(description="By seat, if it goes back: the cards read since.")


class PossibleRulings(Described):
    version: int
    kinds: list[str]
    looked: bool = Field(description="Whether your view holds cards that are hidden from the players.")
    undoable: list[int] = Field(description="The events of the rulings that `undo` can take back.")
    zones: dict[str, list[str] | None] = Field(
        description="Where a card can be moved to, each with the marks that can be set there. Null is any."
    )
    counters: list[str] = Field(description="The players' counters that can be set.")


class Entry(Described):
    time: str
    seat: Seat
    kind: Literal["refused", "connected", "disconnected"]
    route: str = optional("Of a refused request, such as `actions`.")
    status: int = optional("As `route`.")
    code: str = optional("As `route`.")
    decision: str = optional("The one that a refused action named.")
    choose: list[str] = optional("Its first 20 ids, for a judge who has looked.")


class Outage(Described):
    start: str = Field(alias="from")
    to: str


class Evidence(Described):
    entries: list[Entry]
    outages: list[Outage] = Field(description="When no request could be taken, or recorded here.")
    most_kept: int = Field(description="Of each seat's entries. The oldest give way.")


class ListedOfficial(Described):
    id: str
    name: str
    revoked: bool


class Officials(Described):
    officials: list[ListedOfficial]


# A row of the floor. Clients that were generated from the OpenAPI document know it by this name.
class Line(Described):
    """A match on the floor."""

    id: str
    game: str
    created: str
    event: InEvent | None
    players: dict[str, str | None] = Field(description="The names of those who have joined.")
    status: Status
    best_of: int
    game_number: int
    score: dict[str, int]
    drawn_games: int
    calls: list[JudgeCall]
    penalties: list[Penalty]
    result: Result | None
    void: bool
    disclosed: bool
    archived: bool


class Floor(Described):
    streamed: ClassVar[type[BaseModel]] = Line
    matches: list[Line]
    next: str | None = Field(description="Send it as `after` for the next page. Null on the last.")
    version: int = Field(description="Send it as `since` for a stream that goes on from this page.")


class RoundTable(Described):
    table: int
    id: str
    players: dict[str, str]
    tokens: MatchTokens


class Round(Described):
    event: str
    round: int
    tables: list[RoundTable]
    byes: list[str]
    warnings: list[str] = optional("When it is created: such as a banned name that is no card's.")


class PreviewedTable(Described):
    table: int
    players: dict[str, str]


class RoundPreview(Described):
    event: str
    round: int
    tables: list[PreviewedTable]
    byes: list[str]
    warnings: list[str] = optional("Such as a banned name that is no card's.")


class ResultRow(Described):
    event: str
    round: int | None
    table: int | None
    p1: str | None
    p2: str | None
    outcome: Literal["p1", "p2", "draw", "bye", "void", "unplayed", "unfinished"]
    winner: str | None
    p1_games: int | None
    p2_games: int | None
    drawn_games: int | None
    reason: str | None
    match: str | None


class Results(Described):
    results: list[ResultRow]


class PenaltyRow(Described):
    event: str
    player: str | None
    round: int | None
    table: int | None
    penalty: str
    judge: str
    reason: str
    match: str
    seq: int


class Penalties(Described):
    penalties: list[PenaltyRow]


class Archived(Described):
    id: str
    archived: bool
    file: str | None = Field(description="Its name in the archive folder.")
