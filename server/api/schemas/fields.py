"""The types of field that several schemas share, and the base of the replies."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from domain.match.signing import KEY_EXPECTED, is_key
from domain.match.terms import HIGHEST_ROUND, LONGEST

Seat = Literal["p1", "p2"]
Status = Literal["waiting", "playing", "paused", "finished"]
Viewer = Literal["p1", "p2", "public", "judge"]


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _player_key(text: str) -> str:
    if not is_key(key := text.strip().lower()):
        raise ValueError(f"must be {KEY_EXPECTED}")
    return key


PlayerKey = Annotated[str, Field(max_length=200), AfterValidator(_player_key)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST["name"]), AfterValidator(_not_blank)]
Id = Annotated[str, Field(max_length=64)]
RoundNumber = Annotated[int, Field(ge=1, le=HIGHEST_ROUND)]


class Described(BaseModel):
    """A reply, or a part of one. Only the OpenAPI document needs it built, so a start does not."""

    model_config = ConfigDict(defer_build=True)


def optional(about: str, alias: str | None = None) -> Any:
    """A field that is left out where it does not apply."""
    return Field(default_factory=lambda: None, description=about, alias=alias)
