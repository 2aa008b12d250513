"""Records a real request and its reply for each route, and the manual's error codes, for `/reference`.

After adding a route, call it somewhere below. Then: python -m tests.server.api.examples
"""

import json
import re
import tempfile
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from server.api.app import ROUTES
from server.api.openapi import EXAMPLES, document
from tests.server.card_set import write_set
from tests.server.client import Client
from tests.server.hosting import ROOT, Server
from tests.server.tournaments.organiser import Organised

_TOKEN = "EXAMPLE-TOKEN"
_MOST_ITEMS, _MOST_KEYS, _MOST_LINES = 2, 4, 3


class Recording(Client):
    """Keeps the last exchange with each route that went well."""

    def __init__(self, port, admin):
        super().__init__(port, admin)
        self.kept = {}

    def send(self, method, path, token=None, body=None, **more):
        reply = super().send(method, path, token, body, **more)
        assert reply.status < 300, (method, path, reply.data)
        path, _, query = path.partition("?")
        for route in ROUTES:
            found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[0-9a-f]+)", route.path), path)
            if found and route.method == method:
                parameters = {**found.groupdict(), **dict(parse_qsl(query))}
                self.kept[route.label] = parameters, body, reply
        return reply


def _a_match(client, judge):
    match = client.create(best_of=3, clock={"seconds": 1500}, options={"disclose": "by_judge"})
    match.post("p1", "deck-check", {"deck": "3 Reef Sentry\n2 Reef Sentri"})
    for seat, name, deck in (("p2", "Bo", "wildfire"), ("p1", "Ann", "beacon-and-tide")):
        match.post(seat, "join", {"name": name, "starter_deck": deck, "entropy": "5c1e07a9"})
    match.play(14)
    move = next(fact for event in match.events("p1")[4:] for fact in event["facts"] if fact.get("name"))
    event = next(event["seq"] for event in match.events("p1") if move in event["facts"])
    hand = next(zone for zone in match.view("p1")["table"]["zones"] if zone["cards"])["cards"]
    for rest in (f"/events?after={event - 1}&limit=1", f"/why?event={event}&fact={move['n']}", "/cards"):
        match.get("p1", rest)
    for rest in (f"/why-not?card={hand[0]['handle']}", f"/history?{urlencode({'card': move['name']})}"):
        match.get("p1", rest)
    for rest in ("/diff?from=4&to=8", "/replay?as=p1", "/replay/page?as=p1&at=8", "/export"):
        match.get("p1", rest)
    match.post("p1", "calls", {"message": "I charged the wrong card."})
    match.post("p1", "calls/withdraw", {})
    match.post("p2", "draw", {"scope": "match"})
    for rest in ("/possible-rulings", "/rewind?to=6", "/evidence"):
        match.get(judge, rest)
    match.rule(judge, "rewind", to=6, order="keep")
    match.get("p1", "/hindsight")
    match.post("p2", "concede", {"scope": "match"})
    match.rule(judge, "disclose")
    match.get("p1", "/seed")
    match.post("admin", "archive", {})
    match.post("admin", "restore", {})


def _an_event(client, judge):
    terms = {"event": "Spring Open", "round": 1, "game": "kaijudo", "pairings": "Ann,Bo\nCy,BYE"}
    client.post("/v1/rounds/preview", client.admin, terms)
    match = client.seat(client.post("/v1/rounds", client.admin, terms).ok["tables"][0])
    for seat, name in (("p1", "Ann"), ("p2", "Bo")):
        match.post(seat, "join", {"name": name, "starter_deck": "wildfire", "entropy": "5c1e07a9"})
    match.post(judge, "rulings/preview", {"kind": "game_loss", "seat": "p2"})
    match.post(judge, "rulings", {"kind": "warning", "seat": "p2", "reason": "Slow play."})
    for path in ("rounds", "matches", "results", "penalties"):
        client.get(f"/v1/{path}?event=Spring+Open&round=1", client.admin)


def _practice(client):
    match = client.create("zumbi")
    match.post("admin", "bots", {"seat": "p2", "pace": 0})
    match.post("p1", "join", {"name": "Ann", "starter_deck": "barricade", "entropy": "5c1e07a9"})
    with match.stream("p1") as events:
        asked = next(asked for event in events if (asked := event["decision"]) and asked["seat"] == "p1")
    discard = next(option for option in asked["options"] if option["kind"] == "discard_one")
    match.get("p1", f"/next-step?decision={asked['id']}&option={discard['id']}")
    match.get("p1", "/hint")


def _a_tournament(client, judge):
    tournament = Organised(client, judge=judge, rounds=1, check_in=True)
    tournament.post("admin", "settings", {"cap": 64})
    tournament.post("signup", "deck-check", {"deck": "3 Reef Sentry\n2 Reef Sentri"})
    for name in ("Cy", "Bo", "Ann"):
        tournament.sign_up(name)
        tournament.about(name, name, "check-in")
    tournament.about("Ann", "Ann", "deck", {"starter_deck": "wildfire"})
    tournament.get(f"/players/{tournament.ids['Ann']}/deck", "Ann")
    tournament.about("Ann", "judge", "look", {"reason": "A deck check."})
    tournament.about("Cy", "Cy", "drop")
    tournament.about("Cy", "admin", "reinstate", {"reason": "Dropped by mistake."})
    tournament.about("Cy", "judge", "disqualify", {"reason": "Marked cards."})
    tournament.about("Bo", "admin", "link", {"reason": "A lost phone."})
    tournament.post("admin", "signup-link")
    tournament.on_paper()
    for rest in ("/conduct", f"/players/{tournament.ids['Ann']}/penalties"):
        tournament.get(rest, "judge")
    tournament.get("", "Ann")
    tournament.publish()
    for rest in ("/standings", "/rounds", "/decks"):
        tournament.get(rest)
    client.get("/v1/tournaments", client.admin)


def call_every_route(client):
    for path in ("/healthz", "/readyz", "/metrics", "/v1/openapi.json", "/v1/key", "/v1/decks?game=kaijudo"):
        client.get(path)
    gone, judge = (client.post("/v1/officials", client.admin, {"name": name}).ok for name in ("Al", "Jo"))
    client.post(f"/v1/officials/{gone['id']}/revoke", client.admin, {})
    client.get("/v1/officials", client.admin)
    client.post("/v1/cards/reload", client.admin, {})
    client.get("/v1/cards", client.admin)
    client.get("/v1/cards/types?game=kaijudo")
    spell = {"name": "Zap", "type": "spell", "stats": {"level": 2, "civilizations": ["Fire"]}}
    client.post("/v1/cards/try", client.admin, {"game": "kaijudo", **spell, "text": "Toss 2 cards."})
    client.get(client.get("/v1/art?game=zumbi&card=Rat+A").ok["picture"])
    _practice(client)
    _an_event(client, judge["token"])
    _a_tournament(client, judge["token"])
    _a_match(client, judge["token"])
    client.starter_decks()


def _shortened(value, schema, schemas, name=""):
    """With few items in each list and map, and no token."""
    for each in (schema, *schema.get("anyOf", ())):
        schema = schemas[each["$ref"].rpartition("/")[2]] if "$ref" in each else {**each, **schema}
    if isinstance(value, list):
        most = max(_MOST_ITEMS, schema.get("minItems", 0))
        return [_shortened(item, schema.get("items", {}), schemas) for item in value[:most]]
    if not isinstance(value, dict):
        return _TOKEN if name in ("token", "tokens", "watch") and value else value
    fields, others = schema.get("properties"), schema.get("additionalProperties")
    others = others if isinstance(others, dict) else {}
    return {
        key: _shortened(item, (fields or {}).get(key, others), schemas, name if name == "tokens" else key)
        for key, item in list(value.items())[: None if fields else _MOST_KEYS]
    }


def _example(route, parameters, body, reply, schemas):
    example = {"parameters": parameters, "body": body}
    if route.gives:
        example["reply"] = _shortened(reply.json, schemas[route.gives.__name__], schemas)
    elif (media := reply.headers["Content-Type"]).startswith("text/"):
        example["reply"] = "\n".join([*reply.data.decode().splitlines()[:_MOST_LINES], "..."])
    elif media == "application/json":
        example["reply"] = dict(list(reply.json.items())[:_MOST_ITEMS])
    else:
        example["reply"] = f"{reply.data[:16].hex(' ')} ... ({len(reply.data):,} bytes)"
    return example


def error_codes():
    """The rows of the manual's tables: the statuses, the codes, and when they are given."""
    rows = []
    for page in ("http.md", "tournament-http.md"):
        text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", (ROOT / "docs" / page).read_text("utf-8"))
        for status, codes, when in re.findall(r"(?m)^\| ([45]\d\d[\d, ]*) \| (.*?) \| (.*?) \|$", text):
            rows.append({"status": status, "codes": re.findall(r"`(\w+)`", codes), "when": when})
    return sorted(rows, key=lambda row: row["status"][:3])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_set(Path(scratch) / "set")
        server = Server(Path(scratch), "--archive", "archive", "--cards", "set")
        try:
            call_every_route(recording := Recording(server.ready().port, server.client.admin))
        finally:
            server.kill()
    shapes = document(ROUTES)["components"]["schemas"]
    kept = {
        r.label: _example(r, *recording.kept[r.label], shapes) for r in ROUTES if r.label in recording.kept
    }
    lines = [
        f"{json.dumps(label)}: {json.dumps(example)}".replace(f"{scratch}/", "")
        for label, example in sorted(kept.items())
    ]
    errors = ",\n".join(map(json.dumps, error_codes()))
    EXAMPLES.write_text(
        '{"routes": {\n' + ",\n".join(lines) + '\n}, "errors": [\n' + errors + "\n]}\n", "utf-8"
    )
