"""The admin's routes: judges, matches, rounds and the archive."""

from domain.match.match import Stamp
from domain.table.seats import SEATS
from server.api.access import THE_ADMIN, is_id
from server.api.problems import NotFoundError
from server.api.route import Json, Request, Routes
from server.api.schemas import bodies, queries, staff_replies
from server.api.wire import read_upload
from server.organising.bans import ban_warnings
from server.organising.pairings import Pairings, read_pairings
from server.organising.seating import byes_left, require_free, round_tables
from server.service.tokens import JUDGE, Caller
from server.store.matches import new_match

route = Routes()


@route("POST /v1/officials", THE_ADMIN, staff_replies.Official, status=201)
def appoint_official(request: Request, body: bodies.NewOfficial) -> Json:
    """Appoint a judge, whose token is good for every match.

    If another judge has that name, a number is added to it: "Jo (2)".
    """
    id = request.service.new_id("official", request.fingerprint)
    name = request.service.officials.appoint(id, body.name, request.fingerprint)
    return {"id": id, "name": name, "token": request.service.config.tokens.issue(Caller(JUDGE, id))}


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


@route("POST /v1/matches", THE_ADMIN, staff_replies.CreatedMatch, status=201, errors=(409,))
def create_match(request: Request, body: bodies.NewMatch) -> Json:
    """Create a match. It begins when both seats have joined.

    In a round of an `event`, its table and its players must have no other match that is not void.
    """
    id = request.service.new_id("match", request.fingerprint)
    if (place := body.event) and place.round and not request.service.matches.exists(id):
        others = [row for row in request.service.rounds.rows(place.name, place.round) if row["id"] != id]
        require_free(others, [place.table], place.players.model_dump().values() if place.players else ())
    terms = body.model_dump(include={"clock", "event"})
    request.service.matches.create(
        id, body.game, _options(request, body), body.best_of, request.fingerprint, **terms
    )
    return {"id": id, "tokens": request.service.match_tokens(id), **_warnings(request, body)}


@route("POST /v1/rounds", THE_ADMIN, staff_replies.Round, status=201, errors=(409,))
def create_round(request: Request, body: bodies.NewRound) -> Json:
    """Create a match for each table of a pairings list: all of them, or none.

    The same round sent again gives the same matches, with or without an Idempotency-Key. Other pairings
    for it are refused. Once each of its matches is void, any pairings give new ones.
    """
    pairings = _pairings(body)
    terms = body.model_dump(include=set(bodies.Terms.model_fields))
    terms["options"] = _options(request, body)
    paired = request.service.rounds.pair(body.event.strip(), body.round, terms, pairings, request.fingerprint)
    return {**_with_tokens(request, paired), **_warnings(request, body)}


@route("POST /v1/rounds/preview", THE_ADMIN, staff_replies.RoundPreview)
def preview_round(request: Request, body: bodies.NewRound) -> Json:
    """The tables and byes that a pairings list would give. Nothing is created."""
    tables, byes = _pairings(body)
    # A match that is never stored, so that terms that cannot be used are refused here too.
    new_match("preview", stamp=Stamp(0), **body.model_dump(include=set(bodies.Terms.model_fields)))
    listed = [{"table": table, "players": dict(zip(SEATS, names, strict=True))} for table, *names in tables]
    place = {"event": body.event.strip(), "round": body.round}
    return {**place, "tables": listed, "byes": byes, **_warnings(request, body)}


def _pairings(body: bodies.NewRound) -> Pairings:
    return read_pairings(read_upload(body.file) if body.pairings is None else body.pairings, body.round)


def _options(request: Request, terms: bodies.Terms) -> Json:
    """An unknown game is refused when the match is created."""
    pool = request.service.config.pools.get(terms.game)
    return pool.pinned_options(terms.options) if pool else {}


def _warnings(request: Request, terms: bodies.Terms) -> Json:
    warnings = ban_warnings(request.service.config.pools[terms.game], terms.options or {})
    return {"warnings": warnings} if warnings else {}


@route("GET /v1/rounds", THE_ADMIN, staff_replies.Round, errors=(404,))
def find_round(request: Request, query: queries.WhichRound) -> Json:
    """A round's tables again, and those added to it one by one, with the tokens that are good now."""
    if (paired := request.service.rounds.find(query.event, query.round)) is None:
        raise NotFoundError("no_such_round", f"That event has no round {query.round}.")
    return _with_tokens(request, paired)


def _with_tokens(request: Request, paired: Json) -> Json:
    rows = request.service.rounds.rows(paired["event"], paired["round"])
    tables = []
    for table in round_tables(paired["tables"], rows):
        with request.service.matches.read(table["id"]) as match:
            tables.append(
                {**table, "tokens": request.service.match_tokens(match.id, match.state.generations)}
            )
    byes = byes_left(paired["byes"], rows)
    return {"event": paired["event"], "round": paired["round"], "tables": tables, "byes": byes}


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
