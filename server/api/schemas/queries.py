"""What the query string of a GET may say."""

from typing import Annotated

from pydantic import BaseModel, Field

from domain.games import GAMES
from server.api.schemas.fields import Id, Name, RoundNumber, Status, Viewer

LAST_NUMBER = 999_999_999
MOST_EVENTS = 1_000
MOST_ROWS = 500
LAST_ID = 999_999_999_999_999
Seq = Annotated[int, Field(ge=1, le=LAST_NUMBER)]


class At(BaseModel):
    at: Seq | None = Field(None, description="As it was after this event. If left out, as it is now.")


class After(BaseModel):
    after: int = Field(0, ge=0, le=LAST_NUMBER, description="The number of the last event that you have.")
    limit: int = Field(
        MOST_EVENTS, ge=1, le=MOST_EVENTS, description="The most events in a page. A stream has no limit."
    )


class WhichFact(BaseModel):
    event: Seq = Field(description="The `seq` of the event.")
    fact: int = Field(ge=0, le=LAST_NUMBER, description="The `n` of one of its facts.")


class WhichCard(At):
    card: str = Field(min_length=1, max_length=200, description="A handle, or a card's name.")


class TwoPoints(BaseModel):
    first: Seq = Field(alias="from", description="The number of an event.")
    second: Seq = Field(alias="to", description="Of another, later or earlier.")


class Viewpoint(BaseModel):
    viewer: Viewer | None = Field(None, alias="as", description="Whose eyes. If left out, the most you may.")


class SavedPage(Viewpoint):
    at: Seq | None = Field(None, description="The event after which the page opens.")


class WhichObstacles(Viewpoint, WhichCard):
    pass


class WhichOption(BaseModel):
    decision: Id = Field(description="The id of the open decision.")
    option: Id = Field(description="The id of one of its options.")


class Back(BaseModel):
    to: Seq = Field(description="The event after which the decision was open.")


class OfEvent(BaseModel):
    event: Name = Field(description="The event's name. Case and spacing do not matter.")
    round: RoundNumber | None = Field(None, description="Only this round.")


class OnTheFloor(BaseModel):
    event: Name | None = Field(None, description="Only this event. Case and spacing do not matter.")
    round: RoundNumber | None = Field(None, description="Only this round.")
    status: Status | None = Field(None, description="Only matches with this status.")
    call: bool = Field(False, description="Only those with an open call, the longest waiting first.")
    after: str = Field("", pattern=r"^[0-9a-f.]{0,64}$", description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=MOST_ROWS, description="The most matches in a page.")
    since: Annotated[int, Field(ge=0, le=LAST_ID)] | None = Field(
        None, description="For a stream: the `version` of a page. If left out, it begins now."
    )


class WhichRound(OfEvent):
    round: RoundNumber = Field(description="Its number.")


class WhichGame(BaseModel):
    game: Id = Field(description="An id from /v1/games.", json_schema_extra={"enum": list(GAMES)})
