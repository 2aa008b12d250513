"""The routes that give a replay viewer a whole match at once."""

from collections.abc import Iterable

from flask import Response

from domain.cards.art import Art
from domain.match.match import Match
from domain.match.proof import Signer
from replay import matchfile
from replay.export import export
from replay.html import frames
from replay.matchfile import MatchFile
from replay.sight import eyes, viewers
from server.api.access import A_VIEWER
from server.api.problems import ProblemError
from server.api.route import Json, Request, Routes
from server.api.routes.card_sets import art_address
from server.api.routes.pages import FOLDER
from server.api.schemas import queries, replay_replies
from server.offload.processes import BULK

PAGE = "text/html"

route = Routes()


@route("GET /v1/matches/{id}/replay", A_VIEWER, replay_replies.Replay)
def replay(request: Request, query: queries.Viewpoint) -> Response:
    """The whole match from one viewpoint, with the why of every fact.

    It is drawn from the file that `/export` would give you, and so holds nothing more.
    """
    with request.reading() as match:
        game = match.state.game
    art = art_address(request, game).get("art")
    return request.offloaded_reply(_replay, query.viewer, art, request.service.config.signer, lane=BULK)


def _replay(match: Match, caller: str, wanted: str | None, art: str | None, signer: Signer) -> Json:
    log, viewer = _as_seen(match, caller, wanted, signer)
    whole = frames.replay_json(log, viewer, viewers(log), list(frames.frames(log, viewer)))
    return {**whole, "layout": {**whole["layout"], "art": art}} if art else whole


@route("GET /v1/matches/{id}/replay/page", A_VIEWER, None, media={PAGE: "One file that needs no server."})
def replay_page(request: Request, query: queries.SavedPage) -> Response:
    """The browser's replay as a page to keep. It holds what that viewpoint saw, and the public's view."""
    signer, art = request.service.config.signer, _art_of_its_decks(request)
    response = request.offloaded_reply(_page, query.viewer, query.at, art, signer, lane=BULK, media=PAGE)
    response.headers["Content-Disposition"] = f'attachment; filename="{request.path_id}.html"'
    return response


def _art_of_its_decks(request: Request) -> tuple[tuple[str, Art], ...]:
    """The page takes from these only what its viewpoint saw. A whole set's is too much to hand over."""
    with request.reading() as match:
        game = match.state.game
    art = request.service.config.pools.now().art.get(game)
    names = request.offload(_card_names, lane=BULK) if art else []
    return tuple((name, art[name]) for name in names if art and name in art)


def _card_names(match: Match, caller: str) -> list[str]:
    joins = (record for record in match.records if record.header.kind == "joined")
    return sorted({name for record in joins for name in record.body()["cards"]})


def _page(
    match: Match,
    caller: str,
    wanted: str | None,
    at: int | None,
    art: Iterable[tuple[str, Art]],
    signer: Signer,
) -> bytes:
    from replay.html.page import offline_page

    log, viewer = _as_seen(match, caller, wanted, signer)
    return offline_page(log, viewer, FOLDER, at and min(at, log.version), art=dict(art)).encode()


def _as_seen(match: Match, caller: str, wanted: str | None, signer: Signer) -> tuple[MatchFile, str]:
    log = matchfile.read(export(match, caller, signer))
    held = viewers(log)
    if (viewer := wanted or held[0]) not in held:
        raise ProblemError(403, "wrong_role", f"For now you can see this match only as {eyes(log, held)}.")
    return log, viewer
