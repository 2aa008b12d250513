"""The replies about a match in play: its view, its events and its receipts."""

from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field

from server.api.schemas.fields import Described, Seat, Status, optional
from server.api.schemas.game_replies import Face


class Card(Described):
    handle: str = Field(description="Changes whenever the card is hidden or shuffled.")
    name: str = optional("If the viewer may read the card.")
    marks: dict[str, Any] = optional("Public values, such as `tapped`.")
    owner: Seat = optional("If it is not the zone's.")


class Zone(Described):
    name: str
    owner: Seat
    count: int
    cards: list[Card] = Field(description="Only those that the viewer can point at.")


class Table(Described):
    zones: list[Zone]
    counters: dict[str, Any]


class Option(Described):
    id: str
    kind: str
    label: str
    card: str = optional("A handle.")
    target: str = optional("A handle or a seat.")
    slot: str = optional("A place on the board.")


class Decision(Described):
    """Any set of `min` to `max` options is a legal answer."""

    id: str
    seat: Seat
    kind: str
    prompt: str
    because: dict[str, Any] = Field(
        description="The `rule`, or the `card` and `line`, that asks; its `text`."
    )
    min: int = optional("For the deciding seat, and a judge who has looked.")
    max: int = optional("As `min`.")
    options: list[Option] = optional("As `min`.")
    anchor: str = optional(
        "As `min`, if the seat has a key: the hash of the event that asked, for a move to sign."
    )


class NextStep(Described):
    decision: Decision | None = Field(
        description="Null if the option is a whole move, or the rest is not known yet."
    )


class Result(Described):
    winner: Seat | None
    reason: str
    text: str = Field(description="For people: who won and why.")


class DrawOffer(Described):
    by: Seat
    scope: str


class JudgeCall(Described):
    seq: int
    by: str = Field(description="A seat, or `server`.")
    message: str | None = Field(description="A player's is for them and the judges only.")
    time: str


class Penalty(Described):
    seq: int
    seat: Seat
    kind: Literal["warning", "game_loss", "match_loss"]
    judge: str
    reason: str


class InEvent(Described):
    name: str
    round: int | None
    table: int | None
    players: dict[str, str] | None = Field(description="The names on the pairings, by seat.")
    tournament: str = optional("Its id, if the match is at a tournament's table.")
    player_ids: dict[str, str] = optional("In that tournament, by seat.")


class RoundClock(Described):
    """The round's time limit at this table."""

    left: float = Field(description="Seconds.")
    ends_at: str | None = Field(description="When time is called. Null while this clock is stopped.")
    called: bool = Field(description="Whether time has been called, and the extra turns have begun.")
    last_turn: int | None = Field(description="The counter `turn` at whose end the game is decided.")
    decided_by: str | None = Field(description="What is then compared, such as `shields`. Null: nothing is.")


class Clocks(Described):
    """As of the last event. Count the running one down from `as_of`."""

    p1: float | None = Field(description="Seconds left. Null if the match has only other time limits.")
    p2: float | None
    increment: int
    running: Seat | None
    as_of: str
    deadline: str | None = Field(description="When a time limit ends the match if nothing happens.")
    round: RoundClock = optional("With the option `round_time`.")


class View(Described):
    """A match as one viewer knows it. It has the same shape in every game."""

    id: str
    format: int = Field(description="The revision of the match's own rules. Format 1 has no signed moves.")
    game: str
    version: int = Field(description="The number of the last event.")
    status: Status
    you: Literal["p1", "p2", "public", "judge"]
    players: dict[str, str | None]
    keys: dict[str, str | None] = Field(description="Each seat's public key. Null if it plays unsigned.")
    anchor: str = optional("For a seat with a key: the hash that a concession or a draw signs.")
    options: dict[str, Any]
    commitment: str = Field(description="The server's commitment to the seed of all shuffles.")
    best_of: int
    game_number: int
    score: dict[str, int]
    event: InEvent | None
    clocks: Clocks | None
    table: Table
    decision: Decision | None
    draw_offer: DrawOffer | None
    calls: list[JudgeCall]
    penalties: list[Penalty]
    result: Result | None
    void: bool
    disclosed: bool


class Receipt(Described):
    """The server's signed word that it recorded a request. It also repeats what was sent."""

    format: int
    match: str
    seq: int
    head: str
    actor: str
    kind: str
    key_id: str
    signature: str


class Outcome(Described):
    receipt: Receipt
    view: View
    warnings: list[str] = optional("On joining: what was odd about the deck list.")


class Seed(Described):
    seed: str = Field(description="In hex.")
    commitment: str = Field(description="The SHA-256 of `judgecall seed`, the seed and the match's id.")


class HintedAnswer(Described):
    decision: str = Field(description="The id of the decision.")
    choose: list[str] = Field(description="The ids of the options that the bot would take. It may be empty.")


class Hint(HintedAnswer):
    next: HintedAnswer | None = Field(
        description="For the decision that `/next-step` gives, if there is one."
    )


class Cards(Described):
    cards: dict[str, dict[str, Face]] = Field(description="By owner, then by name.")


class FactCause(Described):
    """Either a `rule`, or a `card` and a `line`."""

    rule: str = optional("A rule's id.")
    card: str = optional("A card's name.")
    line: int = optional("Of that card's text, counted from 1.")
    fact: int | None = Field(description="The `n` of the fact that set this one off. Null if a choice did.")


class SumPart(Described):
    amount: int
    source: str = Field(alias="from")


class CardShown(Described):
    card: str | None = Field(description="Its handle before it was shown.")
    handle: str | None
    name: str | None


class Fact(Described):
    """One change to the table. Each optional field names the kinds that have it."""

    n: int = Field(description="Its number in the current game.")
    kind: str
    cause: FactCause
    text: str
    card: str | None = optional("`move`: its handle before, if the viewer had one. `note`: whom it is about.")
    handle: str | None = optional("`move`: its handle afterwards.")
    name: str | None = optional("`move`: if the viewer may read it.")
    origin: str = optional("`move`: a zone, such as `p1.hand`.", alias="from")
    to: str = optional("`move`: a zone.")
    marks: dict[str, Any] = optional("`move`: what it arrives with.")
    zone: str = optional("`deal`, `shuffle`, `show`, `hide`.")
    count: int = optional("`deal`: how many cards.")
    cards: list[str | CardShown] = optional("`mark`: handles. `show`: the cards.")
    mark: str = optional("`mark`: its name.")
    counter: str = optional("`count`: its name.")
    value: Any = optional("`mark`, `count`. Null clears a mark.")
    parts: list[SumPart] = optional("`mark`: if the value is a sum.")
    verb: str = optional("`note`: what is happening.")
    target: str = optional("`note`: a handle or a seat.")
    slot: str = optional("`note`: a place on the board.")
    detail: Any = optional("`note`: what else its verb needs.")


class LogLine(Described):
    """A line of the log, for people to read."""

    kind: Literal["play", "effect", "turn", "result", "match"] = Field(
        description="What a player did; what came of the line before; a turn's heading; the end of a game "
        "or of the match; or anything else, such as a join, a call or a ruling."
    )
    text: str
    facts: list[int] = Field(description="The `n` of each fact behind it.")


class Event(Described):
    seq: int
    time: str
    actor: str
    kind: str
    hash: str
    text: str
    lines: list[LogLine] = Field(description="The event as a player would tell it. A pass has none.")
    facts: list[Fact]
    status: Status
    decision: Decision | None = Field(description="The one that is open after this event.")
    result: Result | None
    clocks: Clocks | None
    abandoned: bool = optional("True if a rewind has undone it.")
    superseded_by: int = optional("The ruling that has taken this one's place.")
    answered: str = optional("The id of the decision that it answers.")
    chose: list[Option] = optional("For the seat that chose, and a judge who has looked.")
    cards: dict[str, dict[str, Face]] = optional("The cards that the viewer reads for the first time.")
    game_result: Result = optional("If it ends a game.")
    disclosed: bool = optional("True if it discloses the match.")
    call: str = optional("Why the server calls a judge.")
    name: str = optional("`joined`: the player's. `ruled`: the judge's.")
    scope: str = optional("Of a concession or a draw: `match` or `game`.")
    message: str | None = optional("`called`: for the caller and the judges.")
    ruling: str = optional("`ruled`: its kind.")
    reason: str = optional("`ruled`.")
    seat: Seat | None = optional("`ruled`: whom it is for.")
    winner: Seat | None = optional("`ruled`: of an award.")
    seconds: int = optional("`ruled`: the time that is added.")
    to: int = optional("`ruled`: the event that a rewind or a reopening goes back to.")
    order: str = optional("`ruled`: of a rewind, `keep` or `reshuffle`.")
    supersedes: int = optional("`ruled`: the ruling whose place it takes.")
    lost: int = optional("`outage`: the milliseconds that are given back.")
    error: str = optional("`crashed`.")
    key: str | None = optional("`joined`, `ruled`: the public key that signs the seat's moves.")
    bot: bool = optional("`joined`: true if a bot plays the seat.")
    answers: int = optional("`ruled`: the event of the call that it answers.")
    last_turn: int | None = optional("`time_called`: the turn with which the game ends.")


class Superseded(Described):
    seq: int = Field(description="A ruling.")
    by: int = Field(description="The ruling that has taken its place.")


class Hindsight(Described):
    version: int = Field(description="The last event that it takes into account.")
    abandoned: list[int] = Field(description="The events that rewinds have undone.")
    superseded: list[Superseded]


class Events(Described):
    streamed: ClassVar[type[BaseModel]] = Event
    events: list[Event]
    version: int = Field(description="The number of the match's last event.")
    more: bool = Field(description="Whether events follow this page.")
