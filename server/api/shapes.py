"""What the replies hold, for the OpenAPI document. A later version may add fields to any of them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

Seat = Literal["p1", "p2"]
Status = Literal["waiting", "playing", "paused", "finished"]


def _optional(about: str) -> Any:
    """A field that is left out where it does not apply."""
    return Field(default_factory=lambda: None, description=about)


class Health(BaseModel):
    status: Literal["ok"]


class Keys(BaseModel):
    key: str = Field(description="The public Ed25519 key in hex, as `judgecall verify --key` takes it.")
    key_id: str
    retired: list[str] = Field(description="The keys that signed before it, oldest first.")


class GameOption(BaseModel):
    default: Any
    about: str
    expects: str


class Game(BaseModel):
    id: str
    title: str
    starter_decks: list[str]
    options: dict[str, GameOption]


class Games(BaseModel):
    games: list[Game]


class Official(BaseModel):
    id: str
    token: str


class MatchTokens(BaseModel):
    p1: str
    p2: str
    spectator: str


class CreatedMatch(BaseModel):
    id: str
    tokens: MatchTokens


class Card(BaseModel):
    handle: str = Field(description="Changes whenever the card is hidden or shuffled.")
    name: str = _optional("If the viewer may read the card.")
    marks: dict[str, Any] = _optional("Public values, such as `tapped`.")
    owner: Seat = _optional("If it is not the zone's.")


class Zone(BaseModel):
    name: str
    owner: Seat
    count: int
    cards: list[Card] = Field(description="Only those that the viewer can point at.")


class Table(BaseModel):
    zones: list[Zone]
    counters: dict[str, Any]


class Option(BaseModel):
    id: str
    kind: str
    label: str
    card: str = _optional("A handle.")
    target: str = _optional("A handle or a seat.")
    slot: str = _optional("A place on the board.")


class Decision(BaseModel):
    """Any set of `min` to `max` options is a legal answer."""

    id: str
    seat: Seat
    kind: str
    prompt: str
    because: dict[str, Any] = Field(
        description="The `rule`, or the `card` and `line`, that asks; its `text`."
    )
    min: int = _optional("For the deciding seat, and a judge who has looked.")
    max: int = _optional("As `min`.")
    options: list[Option] = _optional("As `min`.")


class Result(BaseModel):
    winner: Seat | None
    reason: str


class DrawOffer(BaseModel):
    by: Seat
    scope: str


class JudgeCall(BaseModel):
    seq: int
    by: str
    message: str


class View(BaseModel):
    """A match as one viewer knows it. It has the same shape in every game."""

    id: str
    game: str
    version: int = Field(description="The number of the last event.")
    status: Status
    you: Literal["p1", "p2", "public", "judge"]
    players: dict[str, str | None]
    options: dict[str, Any]
    commitment: str = Field(description="The server's commitment to the seed of all shuffles.")
    best_of: int
    game_number: int
    score: dict[str, int]
    clocks: dict[str, Any] | None
    table: Table
    decision: Decision | None
    draw_offer: DrawOffer | None
    calls: list[JudgeCall]
    result: Result | None
    disclosed: bool


class Receipt(BaseModel):
    """The server's signed word that it recorded a request. It also repeats what was sent."""

    format: int
    match: str
    seq: int
    head: str
    actor: str
    kind: str
    key_id: str
    signature: str


class Outcome(BaseModel):
    receipt: Receipt
    view: View
    warnings: list[str] = _optional("On joining: what was odd about the deck list.")


class Face(BaseModel):
    type: str
    stats: dict[str, Any]
    text: list[str]


class Cards(BaseModel):
    cards: dict[str, dict[str, Face]] = Field(description="By owner, then by name.")


class Fact(BaseModel):
    """One change to the table. Its other fields depend on its kind."""

    n: int = Field(description="Its number in the current game.")
    kind: str
    cause: dict[str, Any] = Field(description="A `rule`, or a `card` and `line`; the `fact` that set it off.")
    text: str


class Event(BaseModel):
    seq: int
    time: str
    actor: str
    kind: str
    hash: str
    text: str
    facts: list[Fact]
    status: Status
    decision: Decision | None = Field(description="The one that is open after this event.")
    result: Result | None
    answered: str = _optional("The id of the decision that it answers.")
    chose: list[Option] = _optional("For the seat that chose, and a judge who has looked.")
    cards: dict[str, dict[str, Face]] = _optional("The cards that the viewer reads for the first time.")


class Events(BaseModel):
    events: list[Event]
    version: int = Field(description="The number of the match's last event.")
    more: bool = Field(description="Whether events follow this page.")


class Cause(Fact):
    event: int
    because: dict[str, Any] = Field(description="The rule or the line of card text that did it.")


class Why(BaseModel):
    chain: list[Cause] = Field(description="From the fact back to its first cause.")
    choices: list[dict[str, Any]] = Field(description="Those made along it, the one that began it last.")
    sums: list[dict[str, Any]] = Field(description="The cards' numbers, and how each came about.")


class CardHistory(BaseModel):
    name: str | None
    owner: Seat
    game_number: int
    handles: list[str]
    zone: str | None = Field(description="Null if the viewer has lost sight of it.")
    facts: list[Cause]


class History(BaseModel):
    cards: list[CardHistory] = Field(description="One for a handle; for a name, each card seen with it.")


class Change(BaseModel):
    name: str | None
    before: Any
    after: Any
    text: str


class Difference(BaseModel):
    first: int = Field(alias="from")
    second: int = Field(alias="to")
    match: list[Change]
    counters: list[Change]
    zones: list[Change]
    cards: list[Change]


class Problem(BaseModel):
    """RFC 9457."""

    type: str
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="For people.")
    problems: list[str] = _optional("Each fault by itself, where there may be several.")
    receipt: Receipt = _optional("With `rules_crashed`.")
