"""Whole matches over HTTP: what was served can be proved, replayed, and stored in little room."""

import pytest

from domain.games import GAMES
from tests.server.playthrough import audit, judgecall, manuals_client, play_with_manuals_client


def bytes_per_event(redis, match):
    keys = list(redis.scan_iter(f"*{match.id}*"))
    assert keys
    return sum(redis.memory_usage(key, samples=0) for key in keys) / match.view()["version"]


def test_the_manuals_client_is_short_and_two_of_them_finish_a_match_that_verifies(server, tmp_path):
    assert len(manuals_client().splitlines()) < 60
    match = play_with_manuals_client(server, tmp_path)
    view = match.view()
    assert view["status"] == "finished"
    assert sorted(receipt["seq"] for receipt in match.receipts) == list(range(2, view["version"] + 1))
    audit(match, tmp_path)


def test_replay_shows_what_p1_was_served_at_every_event(client, tmp_path):
    match = client.create(options={"max_turns": 12})
    served = [match.view("p1")]
    for seat, deck in zip(("p2", "p1"), client.starter_decks(), strict=False):
        match.post(seat, "join", {"name": seat, "starter_deck": deck})
        served.append(match.view("p1"))
    match.play(after_each=lambda: served.append(match.view("p1")))
    file = audit(match, tmp_path)
    assert len(served) > 20 and served[-1]["status"] == "finished"
    for number, view in enumerate(served, 1):
        assert view["version"] == number
        assert judgecall("replay", file, "--at", number, "--as", "p1") == view
        assert match.get("p1", f"?at={number}").ok == view


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_played_to_its_end_in_under_1000_bytes_an_event(game, client, store, tmp_path):
    match = client.begin(game, options={"max_turns": 40}).play()
    audit(match, tmp_path, program=None)
    assert bytes_per_event(store.client, match) <= 1000


def test_the_retail_decks_of_1tvr_play_each_other(shared, serve, own_redis, tmp_path):
    redis = own_redis()
    client = serve("--redis", redis.url, "--cards", shared / "kaijudo/octgn/1TVR.xml").ready().client
    decks = [{"deck": path.read_text("utf-8")} for path in sorted(shared.glob("kaijudo/decks/o8d/1TVR_*"))]
    match = client.begin(decks=decks).play()
    file = audit(match, tmp_path)
    assert judgecall("replay", file, "--as", "p1") == match.view("p1")
    assert match.view()["status"] == "finished"
    assert bytes_per_event(redis.client, match) <= 1000
