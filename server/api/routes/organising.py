"""The admin's routes: judges, matches, rounds and the archive."""

from server.api.access import THE_ADMIN, is_id
from server.api.problems import NotFoundError
from server.api.route import Json, Request, Routes
from server.api.schemas import bodies, queries, staff_replies
from server.api.wire import read_upload
from server.organising.pairings import read_pairings
from server.service.tokens import JUDGE, Caller

route = Routes()


@route("POST /v1/officials", THE_ADMIN, staff_replies.Official, status=201)
def appoint_official(request: Request, body: bodies.NewOfficial) -> Json:
    """Appoint a judge, whose token is good for every match."""
    id = request.service.new_id("official", request.fingerprint)
    request.service.officials.appoint(id, body.name, request.fingerprint)
    return {"id": id, "token": request.service.config.tokens.issue(Caller(JUDGE, id))}


@route("GET /v1/officials", THE_ADMIN, staff_replies.Officials)
def list_officials(request: Request) -> Json:
    """Every judge that was ever appointed, by name."""
    return {"officials": request.service.officials.all()}


@route("POST /v1/officials/{id}/revoke", THE_ADMIN, staff_replies.ListedOfficial)
def revoke_official(request: Request, body: bodies.Nothing) -> Json:
    """End a judge's token, and their open streams. Their rulings stand."""
    if not is_id(request.path_id) or (judge := request.service.officials.revoke(request.path_id)) is None:
        raise NotFoundError("no_such_official", "There is no judge with that id.")
    return judge


@route("POST /v1/matches", THE_ADMIN, staff_replies.CreatedMatch, status=201)
def create_match(request: Request, body: bodies.NewMatch) -> Json:
    """Create a match. It begins when both seats have joined."""
    id = request.service.new_id("match", request.fingerprint)
    terms = body.model_dump(include={"clock", "event"})
    request.service.matches.create(
        id, body.game, body.options or {}, body.best_of, request.fingerprint, **terms
    )
    return {"id": id, "tokens": request.service.match_tokens(id)}


@route("POST /v1/rounds", THE_ADMIN, staff_replies.Round, status=201, errors=(409,))
def create_round(request: Request, body: bodies.NewRound) -> Json:
    """Create a match for each table of a pairings list: all of them, or none.

    The same round sent again gives the same matches, with or without an Idempotency-Key. Other pairings
    for it are refused until each of its matches is void.
    """
    listed = read_upload(body.file) if body.pairings is None else body.pairings
    pairings = read_pairings(listed, body.round)
    terms = body.model_dump(include=set(bodies.Terms.model_fields))
    paired = request.service.rounds.pair(body.event.strip(), body.round, terms, pairings, request.fingerprint)
    return _with_tokens(request, paired)


@route("GET /v1/rounds", THE_ADMIN, staff_replies.Round, errors=(404,))
def find_round(request: Request, query: queries.WhichRound) -> Json:
    """A round's tables again, with the tokens that are good now."""
    if (paired := request.service.rounds.find(query.event, query.round)) is None:
        raise NotFoundError("no_such_round", f"That event has no round {query.round}.")
    return _with_tokens(request, paired)


def _with_tokens(request: Request, paired: Json) -> Json:
    tables = []
    for table in paired["tables"]:
        with request.service.matches.read(table["id"]) as match:
            tables.append(
                {**table, "tokens": request.service.match_tokens(match.id, match.state.generations)}
            )
    return {"event": paired["event"], "round": paired["round"], "tables": tables, "byes": paired["byes"]}


@route("POST /v1/matches/{id}/archive", THE_ADMIN, staff_replies.Archived, errors=(409,))
def archive_match(request: Request, body: bodies.Nothing) -> Json:
    """Move a finished match from Redis to the server's archive folder, from which it is still served."""
    file = request.service.matches.archive(request.path_id, request.service.config.signer)
    return {"id": request.path_id, "archived": True, "file": file}


@route("POST /v1/matches/{id}/restore", THE_ADMIN, staff_replies.Archived)
def restore_match(request: Request, body: bodies.Nothing) -> Json:
    """Bring an archived match back into Redis, so that it takes calls and rulings again."""
    request.service.matches.restore(request.path_id)
    return {"id": request.path_id, "archived": False, "file": None}
