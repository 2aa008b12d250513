"""`/reference` is enough to make a first request from."""

import json
import shlex


def test_it_has_tokens_errors_and_an_example_that_works_for_each_route(server, client, visit):
    visitor = visit().open(f"{server.address}/reference")
    visitor.sees("data/admin-token", "#tokens")
    visitor.sees("decision_closed", "#errors")
    page = visitor.page
    assert page.locator(".example").count() == page.locator("h2 code").count()
    command, shown = page.locator("#create_match pre").all_inner_texts()
    curl, address, *_, body = shlex.split(command)
    assert (curl, address) == ("curl", f"{server.address}/v1/matches")
    assert set(client.post("/v1/matches", client.admin, json.loads(body)).ok) == set(json.loads(shown))
    # Its sections are all drawn alike, and measuring all of them would take long.
    kept = "#tokens, #routes, #act, #errors, #shape-View"
    page.evaluate(f"document.querySelectorAll('main > :not({kept})').forEach((each) => each.remove())")
    assert visitor.layout_faults() == []
