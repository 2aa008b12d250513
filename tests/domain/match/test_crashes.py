"""When the rules fail, the action is dropped, the failure is recorded, and the match can still be ended."""

import pytest

from domain.games.kaijudo.duel import Duel
from domain.match.match import Stamp
from domain.match.proof import Signer
from domain.match.refusal import StaleError
from domain.views.cache import events_for
from replay import matchfile
from replay.export import export
from tests.domain.match.moves import GAME, answer, created, loaded, refused, rule, view
from tests.domain.playing import seated, starter_pair
from tests.domain.scene import STAMP

TAKE_TURN = Duel.take_turn


def raises(self, player):
    self.move(player.deck[-1], "discard")
    raise KeyError(f"{player['shields'][0].name}\n\x1b[2J" + "!" * 900)


def notes_what_cannot_be_stored(self, player):
    self.note("ponders", detail=player.deck[-1])
    yield from TAKE_TURN(self, player)


def overflows(self, player):
    self.count("turn", 2**64)
    yield from TAKE_TURN(self, player)


def never_stops_calling_itself(self, player):
    yield from self.take_turn(player)


@pytest.fixture
def crashed(monkeypatch):
    monkeypatch.setattr(Duel, "take_turn", raises)
    match = seated(GAME, 0)
    answer(match, stamp=Stamp(STAMP.time, (b"key", b"request")))
    return match


@pytest.mark.parametrize(
    "fault", [raises, notes_what_cannot_be_stored, overflows, never_stops_calling_itself]
)
def test_a_crash_is_recorded_without_its_facts_and_once_mended_the_game_goes_on(fault, monkeypatch):
    match, sound = seated(GAME, 0), seated(GAME, 0)
    before = view(match, "judge")
    with monkeypatch.context() as broken:
        broken.setattr(Duel, "take_turn", fault)
        record = answer(match, "o1")
    after = view(match, "judge")
    assert (record.header.kind, after["status"]) == ("crashed", "paused")
    assert (after["table"], after["decision"]) == (before["table"], before["decision"])
    assert [call["seq"] for call in after["calls"]] == [record.header.seq]
    with refused(match, StaleError, "match_paused"):
        match.act(after["decision"]["seat"], "d3", ["o1"], STAMP)
    rule(match, "resume")
    assert answer(match, "o1").body()["then"] == answer(sound, "o1").body()["then"]


def test_only_a_judge_who_has_looked_reads_the_error_which_may_name_a_hidden_card(crashed):
    shield = crashed.referee.game().players[crashed.state.asked.seat]["shields"][0].name
    error = events_for(crashed, "judge", 3, 1)[0]["error"]
    assert shield in error
    assert (len(error), error.isprintable()) == (500, True)
    signer = Signer(bytes(32))
    receipt = signer.receipt(crashed.records[-1], crashed.state)
    for actor in ("p1", "p2", "spectator", "judge:ann"):
        viewer = crashed.viewer(actor)
        file = matchfile.read(export(crashed, viewer, signer))
        got = view(crashed, viewer), events_for(crashed, viewer, 3, 1), file.records[-1].body(), receipt
        assert "KeyError" not in repr(got)
        assert shield not in repr(got[1:])


def test_a_retry_of_the_action_finds_the_crash(crashed):
    assert crashed.repeated(crashed.state.asked.seat, (b"key", b"request")) == crashed.records[-1]


def test_resuming_unmended_rules_crashes_and_pauses_again(crashed):
    rule(crashed, "resume")
    assert (answer(crashed).header.kind, view(crashed)["status"]) == ("crashed", "paused")


@pytest.mark.parametrize(
    "ending", [lambda match: rule(match, "award", winner="p2"), lambda match: match.concede("p1", STAMP)]
)
def test_the_match_can_be_loaded_and_ended_though_its_rules_cannot_even_start(crashed, ending, monkeypatch):
    monkeypatch.setattr(Duel, "set_up", None)
    match = loaded(crashed.records)
    ending(match)
    assert (view(match)["status"], view(match)["result"]["winner"]) == ("finished", "p2")


def test_rules_that_no_longer_give_the_recorded_facts_do_not_play_on(monkeypatch):
    match = seated(GAME, 0)
    seat, decision, chosen = match.bot_choice(0)
    monkeypatch.setattr("domain.games.kaijudo.duel.SHIELDS", 4)
    record = loaded(match.records).act(seat, decision, chosen, STAMP)
    assert record.header.kind == "crashed"
    assert "no longer give the facts of event 3" in record.body()["error"]


def test_a_crash_in_the_deal_leaves_the_seat_free(monkeypatch):
    match, (first, second) = created(), starter_pair(GAME, 0)
    match.join("p1", "Ann", first, "", STAMP)
    with monkeypatch.context() as broken:
        broken.setattr(Duel, "set_up", None)
        assert match.join("p2", "Bo", second, "", STAMP).header.kind == "crashed"
    assert view(match)["players"] == {"p1": "Ann", "p2": None}
    rule(match, "resume")
    match.join("p2", "Bo", second, "", STAMP)
    assert answer(match).header.kind == "acted"
