"""The replies that explain a match: why, a card's history, a difference, and the whole replay."""

from typing import Any

from pydantic import Field

from server.api.schemas.fields import Described, Seat, Viewer
from server.api.schemas.game_replies import Layout
from server.api.schemas.match_replies import Fact, Option, Zone


class Cause(Fact):
    event: int
    because: dict[str, Any] = Field(description="The rule or the line of card text that did it.")


class Hit(Cause):
    amount: int = Field(description="The damage that it added. Negative for a healing.")
    total: int = Field(description="The damage on the card after it.")
    terms: list[dict[str, Any]] = Field(description="How the amount came about, if anything changed it.")
    causes: list[Cause] = Field(description="What set it off, back to the first cause.")
    choice: dict[str, Any] | None = Field(description="The decision behind it. Null for a healing.")
    aimed: bool = Field(description="Whether that decision chose this card.")


class Why(Described):
    story: list[str] = Field(description="The answer in a few sentences. The other fields are its details.")
    chain: list[Cause] = Field(description="From the fact back to its first cause.")
    cut: bool = Field(description="Whether the chain has more than the 50 causes that are given.")
    choices: list[dict[str, Any]] = Field(description="Those that had a part, the one that began it last.")
    hits: list[Hit] = Field(description="For a death by damage: all that went into it, in order.")
    sums: list[dict[str, Any]] = Field(description="The numbers that had a part, and how each came about.")
    rulings: list[dict[str, Any]] = Field(
        description="Those that any of it comes from. None in ordinary play."
    )


class Reason(Described):
    action: str = Field(description="What the card is kept from, such as `summon`, `attack` or `choose`.")
    because: dict[str, Any] = Field(description="The `rule`, or the `card` and `line`, with its `text`.")
    text: str
    others: list[str] = Field(
        description="If it holds only between this card and others: their handles or seats."
    )


class WhyNot(Described):
    at: int = Field(description="The event after which this holds.")
    card: str = Field(description="Its handle.")
    name: str | None
    decision: dict[str, str] = Field(
        description="The `id`, `seat`, `kind` and `prompt` of the one then open."
    )
    options: list[Option] = Field(description="Those of its options that name the card, if you may see them.")
    reasons: list[Reason] = Field(description="Empty only if the card is on offer for all that it does.")


class CardHistory(Described):
    name: str | None
    owner: Seat
    game_number: int
    handles: list[str]
    zone: str | None = Field(description="Null if the viewer has lost sight of it.")
    facts: list[Cause]


class History(Described):
    cards: list[CardHistory] = Field(description="One for a handle; for a name, each card seen with it.")


class Change(Described):
    name: str | None
    before: Any
    after: Any
    text: str


class Difference(Described):
    first: int = Field(alias="from")
    second: int = Field(alias="to")
    match: list[Change]
    counters: list[Change]
    zones: list[Change]
    cards: list[Change]
    rulings: list[dict[str, Any]] = Field(description="Those made between the two events.")


class FactWhy(Described):
    because: dict[str, Any] = Field(description="The rule or the line of card text that did it.")
    causes: list[list[int]] = Field(description="The facts that led to it, each as its event and its `n`.")
    choices: list[int] = Field(description="The events whose choices or rulings it comes from.")
    sums: list[str] = Field(description="The numbers that had a part, and how each came about.")
    cut: bool = Field(False, description="True if a loop of effects has more causes than are given.")
    story: list[str] = Field([], description="Of a death, a hit or a game's end: the answer in sentences.")


class Frame(Described):
    event: dict[str, Any] = Field(description="An Event, without `decision`, `clocks` and `result`.")
    changed: dict[str, Any] = Field(description="The View's fields that changed, but `table` and options.")
    counters: dict[str, Any]
    zones: list[Zone | None] = Field(description="Null for one that is as in the frame before.")
    choice: dict[str, Any] = Field(description="Of an answer: `prompt`, `because`, `seconds` and `offered`.")
    why: list[FactWhy] = Field(description="One for each of the event's facts.")


class Replay(Described):
    title: str
    layout: Layout
    viewer: Viewer
    viewers: list[Viewer] = Field(description="The viewpoints that you may ask for.")
    frames: list[Frame] = Field(description="One for each event.")
