"""Loading changed card files into a running server, and the cards' art."""

import io
import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.server.card_set import FLAVOUR, RATS, write_set
from tests.server.client import Hosted
from tests.server.hosting import JUDGECALL, Server, environment, eventually
from tests.server.tournaments.organiser import Organised

RELOAD = "/v1/cards/reload"
DECKS = [{"starter_deck": "rats"}] * 2
WHOLE_HANDS = {"opening_hand": 18}
"""So that some rats are in every hand, whatever the deal."""


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("designer")
    write_set(folder / "set")
    started = Server(folder, "--cards", "set", "--workers", "2")
    try:
        yield started.ready(), folder / "set"
    finally:
        started.kill()


@pytest.fixture
def own(running):
    server, folder = running
    return server.client, folder


def reload(client, **body):
    return client.post(RELOAD, client.admin, body)


def hp_everywhere(client):
    """Asked many times at once, so that both workers answer."""
    with ThreadPoolExecutor(8) as threads:
        replies = threads.map(lambda _: client.get("/v1/decks?game=zumbi").ok, range(24))
        [hp] = {reply["faces"]["Rat A"]["stats"]["hp"] for reply in replies}
    return hp


def rats_hp(match, seat):
    owners = match.get(seat, "/cards").ok["cards"].values()
    return {face["stats"]["hp"] for cards in owners for name, face in cards.items() if name in RATS}


def test_new_matches_get_the_new_cards_and_what_has_begun_keeps_the_old(own):
    client, folder = own
    before = hp_everywhere(client)
    begun = client.begin("zumbi", DECKS, options=WHOLE_HANDS).play(3)
    tournament = Organised(client, 0, game="zumbi", options=WHOLE_HANDS)
    tournament.sign_up("Early", starter_deck="rats")
    long_list = {"deck": "1 Newt\n" + "# Long enough to be read in another process.\n" * 50}
    waiting = client.create("zumbi")
    assert waiting.post("p1", "deck-check", long_list).ok["cards"] == {}

    write_set(folder, "Newt,Epic,1,1,1,,gone.png", "Dud,Epic,1,1,1,Juggle three moons.", hp=before + 1)
    [game] = reload(client).ok["games"]
    assert (game["added"], game["changed"], game["removed"]) == (["Newt"], RATS, [])
    assert [card["name"] for card in game["unsupported"]] == ["Dud"]
    assert game["warnings"][0]["warning"].endswith('its picture "gone.png" is not there')
    assert hp_everywhere(client) == before + 1
    assert [waiting.post("p1", "deck-check", long_list).ok["cards"] for _ in range(4)] == [{"Newt": 1}] * 4
    assert rats_hp(client.begin("zumbi", DECKS, options=WHOLE_HANDS), "p1") == {before + 1}
    assert rats_hp(begun.play(3), "p1") == {before}

    # A tournament has one version of each card, so whoever signs up later gets the old one too.
    tournament.sign_up("Late", starter_deck="rats")
    assert tournament.post("admin", "rounds").ok["tables"]
    seats = [tournament.state(name)["you"] for name in ("Early", "Late")]
    table = Hosted(client, seats[0]["match"], {})
    assert [table.post(seat["token"], "join", {}).status for seat in seats] == [200, 200]
    assert [rats_hp(table, seat["token"]) for seat in seats] == [{before}] * 2


def test_a_broken_set_loses_nothing_unless_it_is_forced(running):
    server, folder = running
    client = server.client
    before, version = hp_everywhere(client), client.get("/v1/cards", client.admin).ok["version"]
    (folder / "rats.csv").write_bytes(b"Name,CP\n" + b"," * 300 + b"far")
    assert reload(client, force=True).problem == (422, "unreadable_cards")
    write_set(folder, "Drain Rat,Standard,1,1,x", hp=before + 1)
    refusal = reload(client)
    assert refusal.problem == (422, "broken_cards")
    [problem] = refusal.json["problems"]
    assert '(E10): hp is "x"' in problem and problem.endswith("withdrawn")
    assert (hp_everywhere(client), client.get("/v1/cards", client.admin).ok["version"]) == (before, version)

    assert "Drain Rat" in reload(client, force=True).ok["games"][0]["removed"]
    # A worker that is started later has the set that was loaded, not the first, nor what the files now hold.
    (folder / "rats.csv").unlink()
    for pid in server.members() - {server.process.pid, server.redis_pid}:
        os.kill(pid, signal.SIGKILL)
    eventually(lambda: client.get("/readyz").status == 200)
    assert hp_everywhere(client) == before + 1


def test_the_command_loads_them_and_a_retry_does_not_load_them_twice(running):
    server, folder = running
    client = server.client
    write_set(folder, hp=7)
    command = [JUDGECALL, "cards", "reload", "--server", server.address, "--token", client.admin, "--json"]
    loaded = json.loads(subprocess.check_output(command, env=environment()))
    assert loaded["games"][0]["changed"] == RATS
    with ThreadPoolExecutor(4) as threads:
        replies = threads.map(lambda _: client.post(RELOAD, client.admin, {}, key="once").ok, range(4))
        assert {reply["version"] for reply in replies} == {loaded["version"] + 1}


def test_a_picture_is_served_as_an_image_and_changing_it_changes_no_match(own):
    client, folder = own
    write_set(folder, hp=hp_everywhere(client))
    match = client.begin("zumbi", DECKS).play(2)
    art = client.get("/v1/art?game=zumbi&card=rat+a").ok
    reply = client.get(art["picture"])
    assert (art["flavour"], Image.open(io.BytesIO(reply.data)).format) == (FLAVOUR, "WEBP")
    headers = [reply.headers[name] for name in ("Content-Type", "X-Content-Type-Options", "Cache-Control")]
    assert headers == ["image/webp", "nosniff", "private, max-age=31536000, immutable"]
    assert client.get("/v1/picture?game=zumbi&card=../rats.csv").problem == (404, "no_picture")
    assert client.get("/v1/art?game=chess&card=Rat+A").ok == {"picture": None, "flavour": ""}
    served = [match.get("spectator", rest).data for rest in ("", "/cards", "/events", "/replay", "/export")]
    assert [data for data in served if b"/v1/picture" in data or b"bites" in data or b".png" in data] == []

    decks = client.get("/v1/decks?game=zumbi").ok
    pinned = match.get("p1", "/cards").ok, match.events("p1")
    write_set(folder, hp=hp_everywhere(client), colour="blue")
    assert reload(client).ok["games"][0]["changed"] == ["Rat A"]
    assert client.get("/v1/art?game=zumbi&card=Rat+A").ok["picture"] != art["picture"]
    assert client.get(art["picture"]).headers["Cache-Control"] == "no-store"
    assert (match.get("p1", "/cards").ok, match.events("p1")) == pinned
    assert client.get("/v1/decks?game=zumbi").ok == decks
