"""What is asked and answered about the server's card files."""

from pydantic import Field

from server.api.schemas.bodies import Body
from server.api.schemas.fields import Described
from server.api.schemas.queries import WhichGame


class Reload(Body):
    force: bool = Field(False, description="Load them even if a card that can be played now no longer could.")


class WhichArt(WhichGame):
    card: str = Field(min_length=1, max_length=200, description="The card's name.")


class WhichPicture(WhichArt):
    v: str = Field("", max_length=64, description="Changes with the picture, so that a browser may keep it.")


class Art(Described):
    picture: str | None = Field(description="The path of its picture on this server.")
    flavour: str = Field(description="Empty if it has none.")


class UnplayableCard(Described):
    name: str
    why: str
    source: str = Field(description="Its file.")


class CardWarning(Described):
    name: str
    warning: str


class LoadedGame(Described):
    game: str
    total: int = Field(description="The cards in the files.")
    playable: int
    decks: list[str] = Field(description="Those that can be asked for by name, as a `starter_deck`.")
    unsupported: list[UnplayableCard]
    warnings: list[CardWarning]
    added: list[str] = Field(description="The cards that can be played now, and before this load could not.")
    changed: list[str] = Field(
        description="In their fields, their text, their picture or their flavour text."
    )
    removed: list[str]


class LoadedCards(Described):
    version: int = Field(description="1 when the server starts, and one more with each load.")
    paths: list[str] = Field(description="Those of `--cards`.")
    games: list[LoadedGame] = Field(description="Those that the files have, or had, cards for.")
    notes: list[str] = Field(description="The files, sheets, columns and rows that were passed over.")
