"""What a request about a tournament may say."""

from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from domain.match.terms import LONGEST
from domain.tournament.settings import LARGEST_CUT, LONGEST_PAUSE, MOST_GAMES, MOST_PLAYERS, MOST_ROUNDS
from server.api.schemas.bodies import Body, Number, Terms
from server.api.schemas.fields import Id, Name, PlayerKey

Reason = Annotated[
    str, Field(min_length=1, max_length=LONGEST["reason"], description="It is logged, and published.")
]
OptionalReason = Annotated[
    str | None, Field(max_length=LONGEST["reason"], description="It is logged, and published.")
]
GameCount = Annotated[int, Field(ge=0, le=MOST_GAMES)]


class TournamentSettings(Body):
    rounds: int | None = Field(
        None,
        ge=1,
        le=MOST_ROUNDS,
        description="Of Swiss. Null: the base-2 logarithm of the players, rounded up.",
    )
    top_cut: int | None = Field(
        None, ge=0, le=LARGEST_CUT, description="How many go on to single elimination. Null or 0: no cut."
    )
    cap: int | None = Field(None, ge=2, le=MOST_PLAYERS, description="The most players.")
    late_entry: bool = Field(
        True, description="Whether the sign-up link still works after round 1 is paired."
    )
    drop_no_shows: bool = Field(False, description="Whether a player who loses by not joining is dropped.")
    auto_rounds: int | None = Field(
        None,
        ge=0,
        le=LONGEST_PAUSE,
        description="Seconds from a round's last result until the next starts by itself. Null: it does not.",
    )

    def given(self) -> dict[str, int | None]:
        settings = self.model_dump(include=set(TournamentSettings.model_fields), exclude_unset=True)
        return {**settings, "top_cut": None} if self.top_cut == 0 else settings


class NewTournament(TournamentSettings, Terms):
    name: Name
    check_in: bool = Field(False, description="Whether only those who have checked in are paired.")


class ChosenDeck(Body):
    """Give either `starter_deck` or `deck`."""

    starter_deck: str | None = Field(None, max_length=200, description="A name from /v1/games.")
    deck: str | None = Field(None, min_length=1, description="A deck list as text: `3 Card Name` a line.")

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        if (self.starter_deck is None) == (self.deck is None):
            raise ValueError("Give either starter_deck or deck")
        return self


class SignUp(ChosenDeck):
    """Give either `starter_deck` or `deck`."""

    name: Name
    key: PlayerKey | None = Field(
        None, description="An Ed25519 public key in hex. Your seats then take only the moves that it signs."
    )


class WithReason(Body):
    reason: Reason


class PerhapsWithReason(Body):
    reason: OptionalReason = None


class NextRound(PerhapsWithReason):
    pairings: list[Annotated[list[Id | None], Field(min_length=2, max_length=2)]] | None = Field(
        None,
        max_length=MOST_PLAYERS,
        description="By hand: two players' ids, or one and null for a bye. The others sit the round out.",
    )
    preview: bool = Field(False, description="Give the round, but do not create it.")
    replace: bool = Field(
        False, description="Pair the current round again. It must have no move and no result."
    )
    round: Number | None = Field(
        None, description="Refuse to pair any round but this, as after a double click."
    )


class EnteredResult(WithReason):
    round: Number
    table: Number
    games: list[GameCount] = Field(
        min_length=3, max_length=3, description="Won, lost and drawn, by the table's first player."
    )


class Publication(PerhapsWithReason):
    early: bool = Field(False, description="End the tournament although rounds remain.")


class HowMuch(BaseModel):
    brief: bool = Field(False, description="Leave out every list of players and tables.")


class TournamentPage(BaseModel):
    after: str = Field("", pattern=r"^[0-9a-f.]{0,64}$", description="The `next` of the page before.")
    limit: int = Field(50, ge=1, le=200, description="The most tournaments in a page.")
