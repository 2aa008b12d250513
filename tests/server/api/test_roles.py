"""Every route against every role. A new route fails here until the table says who may call it."""

import pytest

from server.api.app import ROUTES as ALL_ROUTES
from tests.server.tournaments.organiser import Organised

ROUTES = [route for route in ALL_ROUTES if not route.path.startswith("/v1/tournaments")]
ROLES = ("none", "spectator", "p1", "p2", "stranger", "judge", "revoked", "admin")
# The status for each of ROLES. "stranger" is a seat of another match. 409 is the match's own no, to a
# caller who was let in: so the match stays as it is for the next role.
TABLE = """
GET  /healthz                           200 200 200 200 200 200 200 200
GET  /readyz                            200 200 200 200 200 200 200 200
GET  /metrics                           200 200 200 200 200 200 200 200
GET  /v1/openapi.json                   200 200 200 200 200 200 200 200
GET  /v1/key                            200 200 200 200 200 200 200 200
GET  /v1/games                          200 200 200 200 200 200 200 200
GET  /v1/decks                          200 200 200 200 200 200 200 200
GET  /v1/art                            200 200 200 200 200 200 200 200
GET  /v1/picture                        404 404 404 404 404 404 404 404
GET  /v1/cards                          401 403 403 403 403 403 401 200
POST /v1/cards/reload                   401 403 403 403 403 403 401 409
GET  /v1/cards/types                    200 200 200 200 200 200 200 200
POST /v1/cards/try                      401 403 403 403 403 403 401 200
POST /v1/officials                      401 403 403 403 403 403 401 201
GET  /v1/officials                      401 403 403 403 403 403 401 200
POST /v1/officials/{id}/revoke          401 403 403 403 403 403 401 200
POST /v1/matches                        401 403 403 403 403 403 401 201
POST /v1/rounds                         401 403 403 403 403 403 401 201
POST /v1/rounds/preview                 401 403 403 403 403 403 401 200
GET  /v1/rounds                         401 403 403 403 403 403 401 200
GET  /v1/matches                        401 403 403 403 403 200 401 200
GET  /v1/results                        401 403 403 403 403 200 401 200
GET  /v1/penalties                      401 403 403 403 403 200 401 200
POST /v1/matches/{id}/archive           401 403 403 403 403 403 401 409
POST /v1/matches/{id}/restore           401 403 403 403 403 403 401 200
POST /v1/matches/{id}/bots              401 403 403 403 403 403 401 409
GET  /v1/matches/{id}/hint              401 403 409 409 403 403 401 403
POST /v1/matches/{id}/deck-check        401 403 200 200 403 403 401 403
POST /v1/matches/{id}/join              401 403 409 409 403 403 401 403
POST /v1/matches/{id}/actions           401 403 409 409 403 403 401 403
POST /v1/matches/{id}/concede           401 403 200 409 403 403 401 403
POST /v1/matches/{id}/draw              401 403 200 200 403 403 401 403
POST /v1/matches/{id}/calls             401 403 200 200 403 403 401 403
POST /v1/matches/{id}/calls/withdraw    401 403 409 409 403 403 401 403
POST /v1/matches/{id}/rulings           401 403 403 403 403 200 401 403
POST /v1/matches/{id}/rulings/preview   401 403 403 403 403 200 401 403
GET  /v1/matches/{id}/seed              401 409 409 409 403 409 401 403
GET  /v1/matches/{id}/possible-rulings  401 403 403 403 403 200 401 403
GET  /v1/matches/{id}/rewind            401 403 403 403 403 200 401 403
GET  /v1/matches/{id}/evidence          401 403 403 403 403 200 401 403
GET  /v1/matches/{id}                   401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/cards             401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/hindsight         401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/events            401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/export            401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/replay            401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/replay/page       401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/why               401 200 200 200 403 200 401 403
GET  /v1/matches/{id}/why-not           401 403 404 404 403 404 401 403
GET  /v1/matches/{id}/next-step         401 403 409 409 403 403 401 403
GET  /v1/matches/{id}/history           401 404 404 404 403 404 401 403
GET  /v1/matches/{id}/diff              401 200 200 200 403 200 401 403
"""
EXPECTED = {(m, path): list(map(int, rest)) for m, path, *rest in map(str.split, TABLE.strip().splitlines())}
TOURNAMENT_ROLES = (
    "none",
    "signup",
    "player",
    "rival",
    "replaced",
    "outsider",
    "p1",
    "judge",
    "revoked",
    "admin",
)
# "player" is the one in the path, and "rival" another. "replaced" is the player's old link, "outsider" a
# player of another tournament, and "p1" a match's seat. T is /v1/tournaments/{id}.
TOURNAMENT_TABLE = """
POST /v1/tournaments                401 403 403 403 403 403 403 403 401 201
GET  /v1/tournaments                401 403 403 403 403 403 403 200 401 200
GET  T                              200 200 200 200 401 403 200 200 401 200
GET  T/standings                    200 200 200 200 401 403 200 200 401 200
GET  T/rounds                       200 200 200 200 401 403 200 200 401 200
GET  T/decks                        409 409 409 409 401 403 409 409 401 409
GET  T/export                       409 409 409 409 401 403 409 409 401 409
GET  T/conduct                      401 403 403 403 403 403 403 200 401 200
POST T/settings                     401 403 403 403 403 403 403 403 401 200
POST T/signup-link                  401 403 403 403 403 403 403 403 401 200
POST T/rounds                       401 403 403 403 403 403 403 403 401 201
POST T/results                      401 403 403 403 403 403 403 422 401 403
POST T/publish                      401 403 403 403 403 403 403 403 401 409
POST T/deck-check                   401 200 200 200 401 403 403 403 401 200
POST T/players                      401 201 403 403 403 403 403 403 401 409
POST T/players/{player}/deck        401 403 200 403 401 403 403 403 401 200
GET  T/players/{player}/deck        403 403 200 403 401 403 403 403 401 403
POST T/players/{player}/look        401 403 403 403 403 403 403 200 401 403
POST T/players/{player}/check-in    401 403 409 403 401 403 403 409 401 409
POST T/players/{player}/drop        401 403 200 403 401 403 403 409 401 409
POST T/players/{player}/reinstate   401 403 403 403 403 403 403 409 401 409
POST T/players/{player}/disqualify  401 403 403 403 403 403 403 200 401 403
POST T/players/{player}/link        401 403 403 403 403 403 403 200 401 200
GET  T/players/{player}/penalties   401 403 403 403 403 403 403 200 401 200
"""
OF_TOURNAMENTS = {
    (method, path.replace("T", "/v1/tournaments/{id}")): list(map(int, rest))
    for method, path, *rest in map(str.split, TOURNAMENT_TABLE.strip().splitlines())
}
QUERY = "?decision=d1&option=o1&game=kaijudo&to=3&from=1&fact=0&card=c99999&round=1&event=3"
BODIES = {
    "officials": {"name": "Al"},
    "matches": {"game": "kaijudo"},
    "rounds": {"event": "3", "round": 1, "game": "kaijudo", "pairings": "Ann,Bo"},
    "preview": {"event": "3", "round": 1, "game": "kaijudo", "pairings": "Ann,Bo"},
    "try": {"game": "kaijudo", "name": "Ox", "type": "spell", "stats": {}, "text": ""},
    "bots": {"seat": "p1"},
    "deck-check": {"deck": "1 Nonesuch"},
    "actions": {"decision": "d1", "choose": []},
    "rulings": {"kind": "note", "reason": "So."},
}


@pytest.fixture(scope="module")
def others(client):
    client.post("/v1/rounds", client.admin, BODIES["rounds"])
    revoked = client.post("/v1/officials", client.admin, {"name": "Gone"}).ok
    client.post(f"/v1/officials/{revoked['id']}/revoke", client.admin)
    tokens = {"none": None, "stranger": client.create().tokens["p1"], "judge": client.judge()}
    return {**tokens, "revoked": revoked["token"]}, revoked["id"]


def ask(client, route, id, token, **headers):
    path = route.path.replace("{id}", id)
    if route.method == "GET":
        with client.open("GET", path + QUERY, token, **headers) as reply:
            return reply.status
    bodies = {**BODIES, "join": {"name": "Ann", "starter_deck": client.starter_decks()[0]}}
    last = "rulings" if "/rulings" in path else path.rpartition("/")[2]
    return client.post(path, token, bodies.get(last, {})).status


def test_the_table_has_every_route_and_no_other():
    assert {*EXPECTED, *OF_TOURNAMENTS} == {(route.method, route.path) for route in ALL_ROUTES}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.handler.__name__)
def test_each_role_gets_what_the_table_says(route, client, others):
    (tokens, official), match = others, client.begin()
    tokens, id = {**tokens, **match.tokens}, official if "officials" in route.path else match.id
    expected = dict(zip(ROLES, EXPECTED[route.method, route.path], strict=True))
    for role in ROLES:
        if expected[role] in (401, 403):
            assert ask(client, route, id, tokens[role]) == expected[role], role
    assert match.view()["version"] == 3
    for role in ROLES:
        if expected[role] not in (401, 403):
            assert ask(client, route, id, tokens[role]) == expected[role], role
    if "text/event-stream" in route.media:
        assert {
            role: ask(client, route, id, tokens[role], Accept="text/event-stream") for role in ROLES
        } == expected


@pytest.fixture(scope="module")
def outsiders(client):
    return Organised(client, 1).tokens


@pytest.mark.parametrize(("method", "path"), OF_TOURNAMENTS)
def test_each_role_gets_what_the_tournaments_table_says(method, path, client, others, outsiders):
    tournament, deck = Organised(client, 2), {"starter_deck": client.starter_decks()[0]}
    tokens = {**others[0], **tournament.tokens, "judge": others[0]["judge"], "p1": others[0]["stranger"]}
    tokens |= {"replaced": tokens["P1"], "rival": tokens["P2"], "outsider": outsiders["P1"]}
    tokens["player"] = tournament.about("P1", "admin", "link").ok["token"]
    body = {
        "tournaments": {"name": "Open", "game": "kaijudo"},
        "results": {"round": 1, "table": 1, "games": [2, 0, 0], "reason": "So."},
        "deck-check": BODIES["deck-check"],
        "players": {"name": "Ann", **deck},
        "deck": deck,
        "look": {"reason": "So."},
        "disqualify": {"reason": "So."},
    }.get(path.rpartition("/")[2], {})
    expected = dict(zip(TOURNAMENT_ROLES, OF_TOURNAMENTS[method, path], strict=True))
    filled = path.format(id=tournament.id, player=tournament.ids["P1"])

    def statuses(refused):
        roles = [role for role in TOURNAMENT_ROLES if (expected[role] in (401, 403)) == refused]
        return {
            r: client.send(method, filled, tokens[r], body if method == "POST" else None).status
            for r in roles
        }

    refusals = statuses(refused=True)
    assert tournament.state()["version"] == 4
    assert refusals | statuses(refused=False) == expected


@pytest.mark.parametrize("role", ["signup", "P1"])
def test_a_tournaments_tokens_open_no_other_route(role, client, outsiders):
    match = client.create()
    guarded = [route for route in ROUTES if route.audience.roles]
    assert {ask(client, route, match.id, outsiders[role]) for route in guarded} == {403}


def test_a_seats_replaced_token_is_refused_wherever_a_seat_is_let_in(client, others):
    match = client.begin()
    match.rule(others[0]["judge"], "new_token", seat="p2")
    statuses = {
        r.path: ask(client, r, match.id, match.tokens["p2"]) for r in ROUTES if "p2" in r.audience.roles
    }
    assert len(statuses) > 10 and statuses == dict.fromkeys(statuses, 401)


def test_nothing_that_the_admin_token_gets_names_a_hidden_card(client, event):
    match = client.seat(client.pair(event, 1, "Ann,Bo").ok["tables"][0])
    for seat in ("p1", "p2"):
        match.post(seat, "join", {"name": seat, "starter_deck": client.starter_decks()[0]})
    hand = list(match.get("p1", "/cards").ok["cards"]["p1"])
    match.post("p1", "calls", {"message": f"I hold {hand[0]}."})
    query = f"?event={event}&round=1&to=3&from=1&fact=0&card=c1"

    def served(token):
        paths = [r.path.replace("{id}", match.id) for r in ROUTES if r.method == "GET" and r.audience.roles]
        with client.stream(f"/v1/matches{query}&since=0", token) as stream:
            return b"".join(client.get(path + query, token).data for path in paths).decode("latin-1") + str(
                next(stream)
            )

    assert match.id in (text := served(client.admin)) and not [name for name in hand if name in text]
    assert hand[0] in served(client.judge())
