"""What a generator of typed clients needs from the OpenAPI document."""

import pytest

from domain.games import GAMES
from server.api.schemas.match_replies import Event, Fact


@pytest.mark.parametrize("game", GAMES)
def test_a_generated_client_has_a_type_for_every_field_of_an_event_and_its_facts(game, client):
    match = client.begin(game, clock={"seconds": 3_600}).play(30)
    match.post("p1", "calls")
    match.rule(client.judge(), "add_time", seat="p1", seconds=1)
    match.rule(client.judge(), "rewind", to=3, order="reshuffle")
    match.post("p1", "concede")
    for event in match.events("p1"):
        assert set(event) <= set(Event.model_fields)
        for fact in event["facts"]:
            Fact.model_validate(fact, strict=True, extra="forbid")


def test_streams_are_typed_and_no_optional_field_has_a_default_keyword(client):
    document = client.get("/v1/openapi.json").ok
    for path, model in (("/v1/matches", "Line"), ("/v1/matches/{id}/events", "Event")):
        content = document["paths"][path]["get"]["responses"]["200"]["content"]
        assert content["text/event-stream"]["schema"]["$ref"] == f"#/components/schemas/{model}"
    schemas = document["components"]["schemas"]
    assert schemas["NewMatch"]["properties"]["best_of"]["description"].endswith("Default: `1`.")
    fields = [field for schema in schemas.values() for field in schema.get("properties", {}).values()]
    assert not [field for field in fields if "default" in field]
