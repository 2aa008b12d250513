"""What the replies hold, for the OpenAPI document. A later version may add fields to any of them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

Seat = Literal["p1", "p2"]
Status = Literal["waiting", "playing", "paused", "finished"]


def optional(about: str) -> Any:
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


class Grid(BaseModel):
    zones: list[str] = Field(description="A card in one of these stands where its `slot` mark says.")
    slots: list[list[str]] = Field(description="Rows from top to bottom, as p1 sees them.")
    shared: bool = Field(description="If not, each seat has its own, whose first row faces the opponent.")
    labels: dict[str, str] = Field(description="What the special slots are called.")


class CardStyle(BaseModel):
    cost: str | None = Field(description="The stat in the corner.")
    colour: str | None = Field(description="The stat whose words colour a card.")
    colours: dict[str, str] = Field(description="For each of those words, `#rrggbb`.")
    kinds: list[str] = Field(description="The stats whose words follow the card's type.")
    lines: list[str] = Field(description="The stats that are listed with its text.")
    health: str | None = Field(description="The stat that the mark `damage` is taken from.")
    turns: dict[str, int] = Field(description="Degrees that a mark turns a card, times its value.")
    countdowns: list[str] = Field(description="The marks that count turns down.")


class Layout(BaseModel):
    """How a game's table is drawn."""

    titles: dict[str, str] = Field(description="What players call each zone.")
    rows: list[list[str]] = Field(description="A seat's zones off the grid, nearest the opponent first.")
    piles: list[str] = Field(description="Zones drawn as a count.")
    small: list[str] = Field(description="Zones whose cards are drawn small.")
    singular: dict[str, str] = Field(description="What a face-down card of a zone is called.")
    stats: list[str] = Field(description="The numbers on a card. A mark of the same name overrides one.")
    labels: dict[str, str] = Field(description="How a stat or a counter is printed, if not by its name.")
    score: str = Field(description="The seats' counter, or else the zone, that says who is ahead.")
    grid: Grid | None
    card: CardStyle


class Game(BaseModel):
    id: str
    title: str
    starter_decks: list[str]
    layout: Layout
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
    name: str = optional("If the viewer may read the card.")
    marks: dict[str, Any] = optional("Public values, such as `tapped`.")
    owner: Seat = optional("If it is not the zone's.")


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
    card: str = optional("A handle.")
    target: str = optional("A handle or a seat.")
    slot: str = optional("A place on the board.")


class Decision(BaseModel):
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


class Result(BaseModel):
    winner: Seat | None
    reason: str


class DrawOffer(BaseModel):
    by: Seat
    scope: str


class JudgeCall(BaseModel):
    seq: int
    by: str = Field(description="A seat, or `server`.")
    message: str | None = Field(description="A player's is for them and the judges only.")
    time: str


class Penalty(BaseModel):
    seq: int
    seat: Seat
    kind: Literal["warning", "game_loss", "match_loss"]
    judge: str
    reason: str


class InEvent(BaseModel):
    name: str
    round: int | None
    table: int | None
    players: dict[str, str] | None = Field(description="The names on the pairings, by seat.")


class Clocks(BaseModel):
    """As of the last event. Count the running one down from `as_of`."""

    p1: float | None = Field(description="Seconds left. Null if the match has only other time limits.")
    p2: float | None
    increment: int
    running: Seat | None
    as_of: str
    deadline: str | None = Field(description="When the next time limit is reached if nothing happens.")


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
    warnings: list[str] = optional("On joining: what was odd about the deck list.")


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
    clocks: Clocks | None
    abandoned: bool = optional("True if a rewind has undone it.")
    superseded_by: int = optional("The ruling that has taken this one's place.")
    answered: str = optional("The id of the decision that it answers.")
    chose: list[Option] = optional("For the seat that chose, and a judge who has looked.")
    cards: dict[str, dict[str, Face]] = optional("The cards that the viewer reads for the first time.")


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
    rulings: list[dict[str, Any]] = Field(
        description="Those that any of it comes from. None in ordinary play."
    )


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
    rulings: list[dict[str, Any]] = Field(description="Those made between the two events.")


class Problem(BaseModel):
    """RFC 9457."""

    type: str
    title: str
    status: int
    code: str = Field(description="Stable, for programs.")
    detail: str = Field(description="For people.")
    problems: list[str] = optional("Each fault by itself, where there may be several.")
    receipt: Receipt = optional("With `rules_crashed`.")
