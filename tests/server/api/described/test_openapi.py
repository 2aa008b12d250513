"""The OpenAPI document is true of the server, and no request drawn from it gets a 500."""

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from server.api.app import ROUTES
from tests.server.tournaments.organiser import Organised

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def schema(server):
    schema = schemathesis.openapi.from_dict(server.client.get("/v1/openapi.json").ok)
    schema.validate()
    return schema


@pytest.fixture(scope="module", autouse=True)
def _msgpack():
    import msgpack

    @schemathesis.serializer("application/msgpack")
    def pack(context, value):
        try:
            return msgpack.packb(value)
        except (OverflowError, ValueError, TypeError):
            return repr(value).encode()


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.handler.__name__)
def test_no_generated_request_gets_a_500_or_an_undocumented_reply(route, schema, server, client):
    under_way = route.path.startswith("/v1/matches/") and not route.path.endswith("join")
    match = client.begin().play(12) if under_way else client.create()
    match.tokens["judge"] = client.judge()
    tokens, place = match.tokens, {"id": match.id}
    if route.path.startswith("/v1/tournaments/"):
        tournament = Organised(client, 2, tokens["judge"])
        tokens = {**tournament.tokens, "player": tournament.tokens["P1"]}
        place = {"id": tournament.id, "player": tournament.ids["P1"]}
    token = tokens[route.audience.roles[0]] if route.audience.roles else ""
    operation = schema[route.path][route.method]

    @given(st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)))
    @settings(max_examples=20)
    def fuzz(case):
        if "{id}" in route.path:
            case.path_parameters = dict(place)
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        case.call_and_validate(base_url=server.address, headers=headers, checks=CHECKS)

    fuzz()


def test_the_replies_of_real_play_fit_their_schemas(client, event):
    paired = client.pair(event, 1, "Ann,Bo\nCy,BYE", best_of=5, clock={"seconds": 3_600})
    match, judge = client.seat(paired.ok["tables"][0]), client.judge()
    schemas = {route.handler.__name__: route.gives for route in ROUTES}

    def check(name, reply):
        schema = schemas[name].model_validate(reply.ok, strict=True, extra="ignore")
        assert set(reply.json) == set(schema.model_dump(by_alias=True, exclude_unset=True))

    for seat in ("p1", "p2"):
        check("join", match.post(seat, "join", {"name": seat, "starter_deck": client.starter_decks()[0]}))
    match.play(40, lambda: check("view", match.get("p1")))
    name = next(iter(match.get("p1", "/cards").ok["cards"]["p1"])).replace(" ", "+")
    check("concede", match.post("p1", "draw"))
    check("events", match.get("p1", "/events"))
    check("cards", match.get("p1", "/cards"))
    check("why_fact", match.get("p1", "/why?event=3&fact=9"))
    check("card_history", match.get("p1", f"/history?card={name}"))
    held = next(zone for zone in match.get("p1", "?at=4").ok["table"]["zones"] if zone["cards"])["cards"][0]
    check("why_not_card", match.get("p1", f"/why-not?card={held['handle']}&at=4"))
    check("difference", match.get("p1", "/diff?from=3&to=20"))
    match.post("p1", "actions", {"decision": "d3", "choose": []})
    check("call_judge", match.post("p1", "calls"))
    for kind in ("new_token", "warning"):
        check("rule", match.post(judge, "rulings", {"kind": kind, "seat": "p1", "reason": "So."}))
    check("create_round", paired)
    check("preview_rewind", match.get(judge, "/rewind?to=3"))
    check("list_possible_rulings", match.get(judge, "/possible-rulings"))
    check("evidence", match.get(judge, "/evidence"))
    check("list_officials", client.get("/v1/officials", client.admin))
    for name, path in (("floor", "matches"), ("results", "results"), ("penalties", "penalties")):
        check(name, client.get(f"/v1/{path}?event={event}", judge))
