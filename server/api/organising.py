"""The admin's routes: judges and matches."""

from domain.match.refusal import IllegalError
from server.api import bodies, shapes
from server.api.access import THE_ADMIN
from server.api.route import Call, Json, Routes
from server.tokens import JUDGE, Caller

route = Routes()


@route("POST /v1/officials", THE_ADMIN, shapes.Official, status=201)
def appoint_official(call: Call, body: bodies.NewOfficial) -> Json:
    """Appoint a judge, whose token is good for every match."""
    id = call.service.new_id("official", call.fingerprint)
    call.service.officials.appoint(id, body.name, call.fingerprint)
    return {"id": id, "token": call.service.setup.tokens.issue(Caller(JUDGE, id))}


@route("POST /v1/matches", THE_ADMIN, shapes.CreatedMatch, status=201)
def create_match(call: Call, body: bodies.NewMatch) -> Json:
    """Create a match. It begins when both seats have joined."""
    if body.clock is not None:
        raise IllegalError("clock_unsupported", "This server keeps no clocks. Leave `clock` out.")
    id = call.service.new_id("match", call.fingerprint)
    call.service.matches.create(id, body.game, body.options or {}, body.best_of, call.fingerprint)
    return {"id": id, "tokens": call.service.match_tokens(id)}
