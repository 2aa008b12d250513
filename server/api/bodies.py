"""What a request may say."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, model_validator
from pydantic.json_schema import SkipJsonSchema

from domain.games import GAMES
from domain.match.requests import SCOPES
from domain.match.rulings import RULINGS
from domain.match.terms import BEST_OF, LONGEST
from server.api.shapes import Seat

MOST_CHOSEN = 1_000


def _among(words: tuple[str, ...], about: str) -> Any:
    def check(word: str) -> str:
        if word not in words:
            raise ValueError(f"must be one of {', '.join(words)}")
        return word

    return Field(description=about, json_schema_extra={"enum": list(words)}), AfterValidator(check)


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


Name = Annotated[str, Field(min_length=1, max_length=LONGEST["name"]), AfterValidator(_not_blank)]
Id = Annotated[str, Field(max_length=64)]


class Body(BaseModel):
    """A field that the server does not know is refused, since the sender expects it to have an effect."""

    model_config = ConfigDict(strict=True, extra="forbid")


class NewOfficial(Body):
    name: Name = Field(description="Stands beside each of the judge's rulings.")


class NewMatch(Body):
    game: Id = Field(description="An id from /v1/games.", json_schema_extra={"enum": list(GAMES)})
    options: dict[str, JsonValue] | None = Field(None, description="/v1/games lists each game's.")
    best_of: int = Field(1, json_schema_extra={"enum": list(BEST_OF)})
    clock: SkipJsonSchema[JsonValue] = None


class Join(Body):
    """Give either `starter_deck` or `deck`."""

    name: Name
    starter_deck: str | None = Field(None, max_length=200, description="A name from /v1/games.")
    deck: str | None = Field(None, min_length=1, description="A deck list as text: `3 Card Name` a line.")
    entropy: str | None = Field(
        None, max_length=LONGEST["entropy"], description="Random text of your own, mixed into each shuffle."
    )

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        if (self.starter_deck is None) == (self.deck is None):
            raise ValueError("Give either starter_deck or deck")
        return self


class Action(Body):
    decision: Id = Field(description="The id of the open decision.")
    choose: list[Id] = Field(max_length=MOST_CHOSEN, description="The ids of `min` to `max` of its options.")


class Scope(Body):
    scope: Annotated[str, *_among(SCOPES, "The whole match, or only its current game.")] = "match"


class NewRuling(Body):
    kind: Annotated[str, *_among(RULINGS, "What the judge does.")]
    reason: str = Field(min_length=1, max_length=LONGEST["reason"], description="Both players see it.")
    winner: Seat | None = Field(None, description="Needed by `award`, and only there. Null awards a draw.")

    @model_validator(mode="after")
    def _winner_if_award(self) -> Self:
        if self.kind == "award" and "winner" not in self.model_fields_set:
            raise ValueError('An award needs a winner: "p1", "p2", or null for a draw')
        if self.kind != "award" and self.winner:
            raise ValueError("Only an award takes a winner")
        return self
