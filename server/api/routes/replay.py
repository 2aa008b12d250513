"""The route that gives a replay viewer a whole match at once."""

from typing import Any, Literal

import gevent
from pydantic import BaseModel, Field

from replay import matchfile
from replay.export import export
from replay.html import frames
from replay.sight import viewers
from server.api.access import A_VIEWER
from server.api.problems import ProblemError
from server.api.route import Call, Json, Routes
from server.api.schemas import replies

route = Routes()
Viewer = Literal["p1", "p2", "public", "judge"]


class Viewpoint(BaseModel):
    viewer: Viewer | None = Field(None, alias="as", description="Whose eyes. If left out, the most you may.")


class FactWhy(BaseModel):
    because: dict[str, Any] = Field(description="The rule or the line of card text that did it.")
    causes: list[list[int]] = Field(description="The facts that led to it, each as its event and its `n`.")
    choices: list[int] = Field(description="The events whose choices or rulings it comes from.")
    sums: list[str] = Field(description="The numbers in play, and how each came about.")


class Frame(BaseModel):
    event: dict[str, Any] = Field(description="An Event, without `decision`, `clocks` and `result`.")
    changed: dict[str, Any] = Field(description="The View's fields that changed, but `table` and options.")
    counters: dict[str, Any]
    zones: list[replies.Zone | None] = Field(description="Null for one that is as in the frame before.")
    choice: dict[str, Any] = Field(description="Of an answer: `prompt`, `because`, `seconds` and `offered`.")
    why: list[FactWhy] = Field(description="One for each of the event's facts.")


class Replay(BaseModel):
    title: str
    layout: replies.Layout
    viewer: Viewer
    viewers: list[Viewer] = Field(description="The viewpoints that you may ask for.")
    frames: list[Frame] = Field(description="One for each event.")


@route("GET /v1/matches/{id}/replay", A_VIEWER, Replay)
def replay(call: Call, query: Viewpoint) -> Json:
    """The whole match from one viewpoint, with the why of every fact.

    It is drawn from the file that `/export` would give you, and so holds nothing more.
    """
    with call.reading() as match:
        file = export(match, match.viewer(call.caller.actor), call.service.setup.signer)
    log = matchfile.read(file)
    held = viewers(log)
    if (viewer := query.viewer or held[0]) not in held:
        raise ProblemError(403, "wrong_role", f"For now you can see this match only as {' or '.join(held)}.")
    told = []
    for frame in frames.frames(log, viewer):
        told.append(frame)
        # A long match takes a while, and the worker's other requests need not wait for it.
        gevent.sleep(0)
    return frames.reel(log, viewer, held, told)
