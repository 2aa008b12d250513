"""The route that gives a replay viewer a whole match at once."""

from flask import Response

from domain.match.match import Match
from domain.match.proof import Signer
from replay import matchfile
from replay.export import export
from replay.html import frames
from replay.sight import eyes, viewers
from server.api.access import A_VIEWER
from server.api.problems import ProblemError
from server.api.route import Json, Request, Routes
from server.api.schemas import queries, replay_replies
from server.offload.processes import BULK

route = Routes()


@route("GET /v1/matches/{id}/replay", A_VIEWER, replay_replies.Replay)
def replay(request: Request, query: queries.Viewpoint) -> Response:
    """The whole match from one viewpoint, with the why of every fact.

    It is drawn from the file that `/export` would give you, and so holds nothing more.
    """
    return request.offloaded_reply(_replay, query.viewer, request.service.config.signer, lane=BULK)


def _replay(match: Match, caller: str, wanted: str | None, signer: Signer) -> Json:
    log = matchfile.read(export(match, caller, signer))
    held = viewers(log)
    if (viewer := wanted or held[0]) not in held:
        raise ProblemError(403, "wrong_role", f"For now you can see this match only as {eyes(log, held)}.")
    return frames.replay_json(log, viewer, held, list(frames.frames(log, viewer)))
