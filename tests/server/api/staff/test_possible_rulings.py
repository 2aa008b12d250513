"""What the server says can be ruled is what it then takes."""

import pytest

from domain.match.events import RULINGS
from tests.server.tournaments.organiser import Organised

ALWAYS = {"look", "note", "warning", "new_token"}
UNFINISHED = ALWAYS | {"pause", "game_loss", "match_loss", "award", "void"}
PLAYING = UNFINISHED | {"new_key", "rewind", "move_card", "set_counter"}


def possible(match, judge):
    return match.get(judge, "/possible-rulings").ok


def test_the_kinds_follow_the_match_from_its_creation_to_its_archiving(client):
    judge, seen = client.judge(), set()

    def kinds(match):
        seen.update(found := set(possible(match, judge)["kinds"]))
        return found

    assert kinds(client.create()) == UNFINISHED
    match = client.begin(clock={"seconds": 3_000}, options={"round_time": 3_000, "disclose": "by_judge"})
    timed = PLAYING | {"add_time", "extend"}
    assert kinds(match) == timed
    match.post("p1", "calls")
    assert kinds(match) == timed | {"answer", "resume"}
    match.rule(judge, "award", winner="p1")
    assert kinds(match) == ALWAYS | {"new_key", "rewind", "reopen", "undo", "disclose"}
    match.rule(judge, "disclose")
    assert kinds(match) == ALWAYS - {"look"}
    assert match.post("admin", "archive").ok
    assert (kinds(match), seen) == (set(), set(RULINGS))


@pytest.mark.parametrize(
    ("game", "counter"), [("kaijudo", None), ("zumbi", "cp"), ("zeitgeist", "life"), ("time-is-key", "time")]
)
def test_each_counter_that_is_listed_can_be_set_and_no_other(client, game, counter):
    match, judge = client.begin(game), client.judge()
    found = possible(match, judge)
    asked = {"kind": "set_counter", "value": 5}
    counters = match.view()["table"]["counters"]
    taken = [
        c for c in counters if match.post(judge, "rulings/preview", {**asked, "counter": c}).status == 200
    ]
    assert sorted(found["counters"]) == sorted(taken)
    assert f"p1.{counter}" in taken if counter else not taken
    assert found["zones"]["hand"] == [] and any(found["zones"].values())


def test_a_ruling_is_undoable_until_play_goes_on_and_a_look_is_only_ones_own(client):
    match, judge = client.begin(best_of=3), client.judge()
    warned, _, lost = (
        match.rule(judge, kind, **details)["version"]
        for kind, details in (("warning", {"seat": "p1"}), ("look", {}), ("game_loss", {"seat": "p1"}))
    )
    assert possible(match, judge)["undoable"] == [warned, lost]
    assert "move_card" not in possible(match, judge)["kinds"]
    assert possible(match.play(1), judge)["undoable"] == [warned]
    assert [possible(match, each)["looked"] for each in (judge, client.judge("Al"))] == [True, False]


def test_a_tournaments_match_is_not_offered_for_disclosure_nor_previewed(client):
    tournament = Organised(client, 2, judge := client.judge())
    match = tournament.seat(tournament.on_paper()["tables"][0], join=())
    assert {"reopen", "disclose"} & set(possible(match, judge)["kinds"]) == {"reopen"}
    assert match.post(judge, "rulings/preview", {"kind": "disclose"}).problem == (409, "not_published")
