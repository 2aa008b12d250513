"""What the body of a POST may say."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, model_validator

from domain.games import GAMES
from domain.match.events import RULINGS
from domain.match.terms import BEST_OF, HIGHEST_ROUND, LONGEST, SCOPES
from server.api.schemas.fields import Id, Name, PlayerKey, Seat

MOST_CHOSEN = 1_000


def _among(words: tuple[str, ...], about: str) -> Any:
    def check(word: str) -> str:
        if word not in words:
            raise ValueError(f"must be one of {', '.join(words)}")
        return word

    return Field(description=about, json_schema_extra={"enum": list(words)}), AfterValidator(check)


Number = Annotated[int, Field(ge=0, le=999_999_999)]
Signature = Annotated[str, Field(pattern=r"^[A-Za-z0-9+/]{86}==$")]
_SIGNATURE = "From a seat with a key, and no other: Ed25519, in base64, over `judgecall {}`."


class Body(BaseModel):
    """A field that the server does not know is refused, since the sender expects it to have an effect."""

    model_config = ConfigDict(strict=True, extra="forbid")


class NewOfficial(Body):
    name: Name = Field(description="Stands beside each of the judge's rulings.")


class Clock(Body):
    seconds: int = Field(description="For each player, for the whole match.")
    increment: int = Field(0, description="Seconds that each answer adds.")


class Players(Body):
    p1: Name
    p2: Name


class Placing(Body):
    name: Name
    round: int | None = None
    table: int | None = None
    players: Players | None = Field(None, description="The names that results go by.")


class Terms(Body):
    game: Id = Field(description="An id from /v1/games.", json_schema_extra={"enum": list(GAMES)})
    options: dict[str, JsonValue] | None = Field(None, description="/v1/games lists each game's.")
    best_of: int = Field(1, json_schema_extra={"enum": list(BEST_OF)})
    clock: Clock | None = Field(None, description="A chess clock. With none, there is no time limit.")


class NewMatch(Terms):
    event: Placing | None = Field(None, description="Makes `judged` and `disclose: by_judge` the defaults.")


class NewRound(Terms):
    """Give either `pairings` or `file`."""

    event: Name
    round: int = Field(ge=1, le=HIGHEST_ROUND)
    pairings: str | None = Field(
        None, description="CSV, such as `Table,Player 1,Player 2` and a line for each."
    )
    file: str | None = Field(None, description="A CSV file's bytes in base64, whatever its encoding.")

    @model_validator(mode="after")
    def _one_list(self) -> Self:
        if (self.pairings is None) == (self.file is None):
            raise ValueError("Give either pairings or file")
        return self


class Join(Body):
    """Give a `name`, and either `starter_deck` or `deck`. At a tournament's table, leave them out."""

    name: Name | None = None
    starter_deck: str | None = Field(None, max_length=200, description="A name from /v1/games.")
    deck: str | None = Field(None, min_length=1, description="A deck list as text: `3 Card Name` a line.")
    entropy: str | None = Field(
        None, max_length=LONGEST["entropy"], description="Random text of your own, mixed into each shuffle."
    )
    key: PlayerKey | None = Field(
        None, description="An Ed25519 public key in hex. The seat then takes only the moves that it signs."
    )

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        if self.starter_deck is not None and self.deck is not None:
            raise ValueError("Give either starter_deck or deck")
        return self


class Action(Body):
    decision: Id = Field(description="The id of the open decision.")
    choose: list[Id] = Field(max_length=MOST_CHOSEN, description="The ids of `min` to `max` of its options.")
    signature: Signature | None = Field(
        None, description=_SIGNATURE.format("move MATCH SEAT ANCHOR DECISION OPTION...")
    )


class Scope(Body):
    scope: Annotated[str, *_among(SCOPES, "The whole match, or only its current game.")] = "match"
    signature: Signature | None = Field(
        None, description=_SIGNATURE.format("concede|draw MATCH SEAT ANCHOR SCOPE")
    )


class RulingToPreview(Body):
    kind: Annotated[str, *_among(RULINGS, "What the judge does.")]
    reason: str = Field("", max_length=LONGEST["reason"], description="A preview does not need it.")
    seat: Seat | None = Field(
        None, description="For a penalty, `new_token` and `new_key`. `add_time`: both if left out."
    )
    seconds: Number | None = Field(None, description="For `add_time` and `extend`.")
    winner: Seat | None = Field(None, description="For `award`, where null awards a draw.")
    to: Number | None = Field(None, description="For `rewind`: the event after which the decision was open.")
    order: Literal["keep", "reshuffle"] | None = Field(
        None, description="For `rewind`: of the unknown cards."
    )
    card: Id | None = Field(None, description="A handle, for `move_card`, or `set_counter` on a card.")
    zone: Id | None = Field(None, description="For `move_card`: one of its owner's, or any as `p2.battle`.")
    bottom: bool | None = Field(None, description="For `move_card`: under the zone's cards.")
    marks: dict[Id, bool | Number | Id | None] | None = Field(
        None, description="For `move_card`, such as `slot`."
    )
    counter: Id | None = Field(None, description="For `set_counter`: a counter, or a mark of the `card`.")
    value: bool | Number | None = Field(None, description="For `set_counter`. Null takes a mark away.")
    key: PlayerKey | None = Field(None, description="For `new_key`, where null lets the seat play unsigned.")
    answers: Number | None = Field(None, description="For `answer`: a call's event. If left out, the oldest.")
    supersedes: Number | None = Field(
        None, description="The event of a ruling to replace or `undo`. What that did to the score is undone."
    )
    version: Number | None = Field(
        None, description="That of the view or preview that you went by. Refused if play has gone on since."
    )

    @model_validator(mode="after")
    def _winner_if_award(self) -> Self:
        if self.kind == "award" and "winner" not in self.model_fields_set:
            raise ValueError('An award needs a winner: "p1", "p2", or null for a draw')
        return self


class NewRuling(RulingToPreview):
    reason: str = Field(min_length=1, max_length=LONGEST["reason"], description="Both players see it.")


class NewCall(Body):
    message: str = Field(
        "Judge, please.",
        min_length=1,
        max_length=LONGEST["message"],
        description="For the judges. Your opponent sees only that you have called.",
    )


class Nothing(Body):
    """The body may be left out."""


class DeckToCheck(Body):
    """Give either `deck` or `file`."""

    deck: str | None = Field(None, description="A deck list as text.")
    file: str | None = Field(None, description="A deck file's bytes in base64, whatever its encoding.")

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        if (self.deck is None) == (self.file is None):
            raise ValueError("Give either deck or file")
        return self


class NewBot(Body):
    seat: Seat
    starter_deck: str | None = Field(None, max_length=200, description="With no `deck`, one at random.")
    deck: str | None = Field(None, min_length=1, description="Any legal deck list, as text.")
    pace: float = Field(0.6, ge=0, le=10, description="Seconds that the bot waits before each answer.")

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        if self.deck is not None and self.starter_deck is not None:
            raise ValueError("Give either starter_deck or deck")
        return self
