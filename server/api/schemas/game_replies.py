"""The replies about games and decks, before any match is played."""

from typing import Any

from pydantic import Field

from server.api.schemas.fields import Described


class GameOption(Described):
    default: Any
    about: str
    expects: str


class Grid(Described):
    zones: list[str] = Field(description="A card in one of these stands where its `slot` mark says.")
    slots: list[list[str]] = Field(description="Rows from top to bottom, as p1 sees them.")
    shared: bool = Field(description="If not, each seat has its own, whose first row faces the opponent.")
    labels: dict[str, str] = Field(description="What the special slots are called.")


class CardStyle(Described):
    cost: str | None = Field(description="The stat in the corner.")
    colour: str | None = Field(description="The stat whose words colour a card.")
    colours: dict[str, str] = Field(description="For each of those words, `#rrggbb`.")
    kinds: list[str] = Field(description="The stats whose words follow the card's type.")
    lines: list[str] = Field(description="The stats that are listed with its text.")
    health: str | None = Field(description="The stat that the mark `damage` is taken from.")
    turns: dict[str, int] = Field(description="Degrees that a mark turns a card, times its value.")
    countdowns: list[str] = Field(description="The marks that count turns down.")
    colourless: list[str] = Field(description="The marks under which a card has no colour.")


class Guide(Described):
    """What a newcomer needs to know. A game may leave any part empty."""

    goal: str
    turn: list[str] = Field(description="The steps of a turn, in order.")
    keywords: dict[str, str] = Field(description="By their names as printed. A keyword's number is called N.")
    marks: dict[str, str] = Field(description="What the marks on a card mean.")


class Layout(Described):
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
    guide: Guide
    first_steps: dict[str, str] = Field(
        description="The kinds of option that `/next-step` may go on from, each with the next kind."
    )
    art: str | None = Field(
        None,
        description="Only if some cards have a picture or flavour text. Add `&card=NAME` to ask for them.",
    )


class Game(Described):
    id: str
    title: str
    starter_decks: list[str]
    layout: Layout
    options: dict[str, GameOption]


class Games(Described):
    games: list[Game]


class Face(Described):
    type: str
    stats: dict[str, Any]
    text: list[str]


class StarterDeck(Described):
    name: str
    cards: dict[str, int] = Field(description="How many copies of each.")


class StarterDecks(Described):
    decks: list[StarterDeck]
    faces: dict[str, Face] = Field(description="What is printed on their cards, by name.")


class Remark(Described):
    line: int | None = Field(description="From 1. Null if it is about the whole deck.")
    text: str


class DeckCheck(Described):
    legal: bool
    cards: dict[str, int] = Field(description="How many copies of each card were read.")
    faces: dict[str, Face] = Field(description="What is printed on those that can be played.")
    problems: list[Remark]
    warnings: list[Remark]
    text: str = Field(description="The list whose lines are meant. Empty if the file is not text.")
