"""A retry gets its first reply, even when the same request would by then be refused."""

from dataclasses import replace

import pytest

from domain.cards.pool import load_pools
from server.api.app import create_app
from server.service.service import Service

ADMIN = "admin"


@pytest.fixture(scope="module")
def designed(tmp_path_factory):
    """The pools with one more card, and the list of a deck that holds it."""
    file = tmp_path_factory.mktemp("cards") / "set.toml"
    file.write_text(
        '["Proof Sentry"]\ntype = "Creature"\nlevel = 2\ncivilizations = ["Water"]\npower = 3000\n'
    )
    pools = load_pools([file])
    deck = next(iter(pools["kaijudo"].starter_decks.values()))
    return pools, "".join(f"{n} {face.name}\n" for face, n in deck.items()) + "1 Proof Sentry\n"


def poster(service):
    app = create_app(service)

    def post(path, key, **body):
        headers = {"Authorization": f"Bearer {ADMIN}", "Idempotency-Key": key}
        return app.test_client().post(path, json=body, headers=headers, buffered=True)

    return post


def test_after_the_servers_cards_have_changed(service, designed, event):
    pools, deck = designed
    before, after = poster(Service(replace(service.config, pools=pools))), poster(service)

    def twice(path, key, **body):
        first, again, other = (
            post(path, k, **body) for post, k in ((before, key), (after, key), (after, key * 2))
        )
        assert first.status_code == again.status_code < 300, again.json
        assert (first.json, other.status_code) == (again.json, 422)
        return first.json

    twice("/v1/tournaments", f"{event} ban", name=event, game="kaijudo", options={"banned": ["Proof Sentry"]})
    path = (
        f"/v1/tournaments/{before('/v1/tournaments', event, name=event, game='kaijudo').json['id']}/players"
    )
    player = twice(path, "enter", name="Ann", deck=deck)["id"]
    twice(f"{path}/{player}/deck", "change", deck=deck)


def test_after_the_round_has_been_voided_and_paired_anew(client, event):
    def void(reply):
        client.seat(reply.ok["tables"][0]).rule(client.judge(), "void")
        return reply.ok["tables"][0]["id"]

    first = void(client.pair(event, 1, "Ann,Bo", key=event))
    void(client.pair(event, 1, "Ann,Cy"))
    assert client.pair(event, 1, "Ann,Bo", key=event).ok["tables"][0]["id"] == first
    assert len(client.floor(event=event)["matches"]) == 2
