"""The route that gives a replay viewer a whole match at once."""

import gevent

from replay import matchfile
from replay.html import frames
from replay.sight import viewers
from server.api.access import A_VIEWER
from server.api.problems import ProblemError
from server.api.route import Json, Request, Routes
from server.api.routes.watching import exported
from server.api.schemas import queries, replay_replies

route = Routes()


@route("GET /v1/matches/{id}/replay", A_VIEWER, replay_replies.Replay)
def replay(request: Request, query: queries.Viewpoint) -> Json:
    """The whole match from one viewpoint, with the why of every fact.

    It is drawn from the file that `/export` would give you, and so holds nothing more.
    """
    log = matchfile.read(exported(request))
    held = viewers(log)
    if (viewer := query.viewer or held[0]) not in held:
        raise ProblemError(403, "wrong_role", f"For now you can see this match only as {' or '.join(held)}.")
    drawn = []
    for frame in frames.frames(log, viewer):
        drawn.append(frame)
        # A long match takes a while, and the worker's other requests need not wait for it.
        gevent.sleep(0)
    return frames.replay_json(log, viewer, held, drawn)
