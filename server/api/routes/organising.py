"""The admin's routes: judges, matches, rounds and the archive."""

import base64

from pydantic import BaseModel, Field

from server.api.access import THE_ADMIN, is_id
from server.api.problems import NotFoundError, ProblemError
from server.api.route import Call, Json, Routes
from server.api.routes.floor import Round
from server.api.schemas import bodies, replies, staff_replies
from server.pairings import read_pairings
from server.tokens import JUDGE, Caller

route = Routes()


class WhichRound(BaseModel):
    event: bodies.Name = Field(description="The event's name. Case and spacing do not matter.")
    round: Round = Field(description="Its number.")


@route("POST /v1/officials", THE_ADMIN, replies.Official, status=201)
def appoint_official(call: Call, body: bodies.NewOfficial) -> Json:
    """Appoint a judge, whose token is good for every match."""
    id = call.service.new_id("official", call.fingerprint)
    call.service.officials.appoint(id, body.name, call.fingerprint)
    return {"id": id, "token": call.service.setup.tokens.issue(Caller(JUDGE, id))}


@route("GET /v1/officials", THE_ADMIN, staff_replies.Officials)
def list_officials(call: Call) -> Json:
    """Every judge that was ever appointed, by name."""
    return {"officials": call.service.officials.all()}


@route("POST /v1/officials/{id}/revoke", THE_ADMIN, staff_replies.ListedOfficial)
def revoke_official(call: Call, body: bodies.Nothing) -> Json:
    """End a judge's token, and their open streams. Their rulings stand."""
    if not is_id(call.match) or (judge := call.service.officials.revoke(call.match)) is None:
        raise NotFoundError("no_such_official", "There is no judge with that id.")
    return judge


@route("POST /v1/matches", THE_ADMIN, replies.CreatedMatch, status=201)
def create_match(call: Call, body: bodies.NewMatch) -> Json:
    """Create a match. It begins when both seats have joined."""
    id = call.service.new_id("match", call.fingerprint)
    terms = body.model_dump(include={"clock", "event"})
    call.service.matches.create(id, body.game, body.options or {}, body.best_of, call.fingerprint, **terms)
    return {"id": id, "tokens": call.service.match_tokens(id)}


@route("POST /v1/rounds", THE_ADMIN, staff_replies.Round, status=201, errors=(409,))
def create_round(call: Call, body: bodies.NewRound) -> Json:
    """Create a match for each table of a pairings list: all of them, or none.

    The same round sent again gives the same matches, with or without an Idempotency-Key. Other pairings
    for it are refused until each of its matches is void.
    """
    try:
        listed = base64.b64decode(body.file or "", validate=True) if body.pairings is None else body.pairings
    except ValueError:
        raise ProblemError(400, "malformed", "file: must be base64.") from None
    pairings = read_pairings(listed, body.round)
    terms = body.model_dump(include=set(bodies.Terms.model_fields))
    paired = call.service.rounds.pair(body.event.strip(), body.round, terms, pairings, call.fingerprint)
    return _with_tokens(call, paired)


@route("GET /v1/rounds", THE_ADMIN, staff_replies.Round, errors=(404,))
def find_round(call: Call, query: WhichRound) -> Json:
    """A round's tables again, with the tokens that are good now."""
    if (paired := call.service.rounds.find(query.event, query.round)) is None:
        raise NotFoundError("no_such_round", f"That event has no round {query.round}.")
    return _with_tokens(call, paired)


def _with_tokens(call: Call, paired: Json) -> Json:
    tables = []
    for table in paired["tables"]:
        with call.service.matches.read(table["id"]) as match:
            tables.append({**table, "tokens": call.service.match_tokens(match.id, match.state.generations)})
    return {"event": paired["event"], "round": paired["round"], "tables": tables, "byes": paired["byes"]}


@route("POST /v1/matches/{id}/archive", THE_ADMIN, staff_replies.Archived, errors=(409,))
def archive_match(call: Call, body: bodies.Nothing) -> Json:
    """Move a finished match from Redis to the server's archive folder, from which it is still served."""
    file = call.service.matches.archive(call.match, call.service.setup.signer)
    return {"id": call.match, "archived": True, "file": file}


@route("POST /v1/matches/{id}/restore", THE_ADMIN, staff_replies.Archived)
def restore_match(call: Call, body: bodies.Nothing) -> Json:
    """Bring an archived match back into Redis, so that it takes calls and rulings again."""
    call.service.matches.restore(call.match)
    return {"id": call.match, "archived": False, "file": None}
