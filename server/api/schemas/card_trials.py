"""What the routes for trying a card take and give."""

from typing import Annotated, Literal

from pydantic import Field

from domain.cards.files.fields import LONGEST_TEXT, MOST_WORDS
from domain.engine.settings import LONGEST_NAME
from server.api.schemas.bodies import Body
from server.api.schemas.fields import Described, Id
from server.api.schemas.game_replies import Face

_Words = Annotated[str, Field(max_length=LONGEST_NAME)]
_MOST_STATS = 30


class CardField(Described):
    name: str
    label: str
    kind: Literal["number", "word", "words"]
    required: bool
    choices: list[str] = Field(description="The words allowed. If empty, any.")


class CardType(Described):
    name: str
    fields: list[CardField] = Field(description="Its stats.")
    example: Face | None = Field(description="A starter card of this type.")


class CardTypes(Described):
    types: list[CardType]


class CardToTry(Body):
    game: Id
    name: _Words = Field(description="The text may call the card by it.")
    type: _Words
    stats: dict[_Words, int | _Words | Annotated[list[_Words], Field(max_length=MOST_WORDS)]] = Field(
        max_length=_MOST_STATS
    )
    text: str = Field(max_length=LONGEST_TEXT)
    suggest: bool = Field(
        True, description="If false, `failed` and `suggestions` are empty, and it is quicker."
    )


class Span(Described):
    """A part of the text as it was sent, counted in Unicode code points from 0."""

    start: int
    end: int = Field(description="The first that is not in it.")


class Suggestion(Described):
    text: str = Field(description="The card's whole text, which compiles.")
    effects: list[str] = Field(description="What the engine would do with it, in English.")
    changes: list[str] = Field(description="How it may differ in meaning from the text that was sent.")


class TriedCard(Described):
    playable: bool
    face: Face | None = Field(description="Null if its fields are faulty.")
    effects: list[str] = Field(description="What the engine would do, in English.")
    problems: list[str] = Field(description="Why it cannot be played.")
    warnings: list[str]
    failed: list[Span] = Field(description="The words that could not be read, or that have no effect.")
    suggestions: list[Suggestion] = Field(description="At most three, the nearest first.")
