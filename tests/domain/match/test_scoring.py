"""The score and the penalties agree, whatever a judge rules and in whatever order."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    run_state_machine_as_test,
)
from hypothesis.stateful import rule as step

from domain.match.match import Match
from domain.match.refusal import IllegalError, RefusedError, StaleError
from domain.table.seats import OPPONENT, SEATS
from domain.views.previews import preview_ruling
from replay.audit import audit
from replay.matchfile import read
from tests.domain.match.moves import GAME, answer, loaded, refused, rule, view
from tests.domain.playing import starter_pair
from tests.domain.scene import STAMP
from tests.replay import second_verifier
from tests.replay.samples import SIGNER, file_of


def join(match, seat):
    match.join(seat, seat, starter_pair(GAME, 1)[SEATS.index(seat)], seat, STAMP)


def begun(seats=SEATS, revision=None, disclose="by_judge", best_of=3):
    match = Match.create("m", GAME, b"seed", STAMP, {"disclose": disclose}, best_of, revision=revision)
    for seat in seats:
        join(match, seat)
    return match


def ruled(match, kind, **details):
    return rule(match, kind, **details).header.seq


def record(match):
    shown = view(match)
    return (
        shown["status"],
        tuple(shown["score"].values()),
        [(p["seat"], p["kind"]) for p in shown["penalties"]],
    )


CLEAN = ("playing", (0, 0), [])


@pytest.mark.parametrize(("seat", "score"), [("p1", (0, 1)), ("p2", (1, 0))])
def test_a_game_loss_in_place_of_a_game_loss_is_one_loss(seat, score):
    match = begun()
    rule(match, "game_loss", seat=seat, supersedes=ruled(match, "game_loss", seat="p1"))
    assert record(match) == ("playing", score, [(seat, "game_loss")])


def test_in_format_1_it_is_still_a_second_loss_and_there_is_no_undo():
    match = begun(revision=1)
    second = ruled(match, "game_loss", seat="p1", supersedes=ruled(match, "game_loss", seat="p1"))
    assert record(match) == ("finished", (0, 2), [("p1", "game_loss")])
    with refused(match, IllegalError, "old_format"):
        rule(match, "undo", supersedes=second)


def test_a_warning_in_place_of_a_match_loss_lets_the_game_go_on():
    match = begun()
    before = view(match, "p1")["table"]
    rule(match, "warning", seat="p1", supersedes=ruled(match, "match_loss", seat="p1"))
    assert (record(match), view(match, "p1")["table"]) == (("playing", (0, 0), [("p1", "warning")]), before)
    answer(match)


def test_a_disclosed_result_is_final_as_its_preview_says():
    match = begun(disclose="at_end")
    assert preview_ruling(match, "ann", "match_loss", 0, seat="p1")["final"]
    lost = ruled(match, "match_loss", seat="p1")
    with refused(match, StaleError, "match_disclosed"):
        rule(match, "warning", seat="p1", supersedes=lost)


def test_reopening_lifts_the_match_loss_and_undoing_that_restores_it():
    match = begun()
    rule(match, "match_loss", seat="p1")
    reopened = ruled(match, "reopen")
    assert record(match) == CLEAN
    rule(match, "undo", supersedes=reopened)
    assert record(match) == ("finished", (0, 1), [("p1", "match_loss")])
    rule(match, "reopen")
    assert record(match) == CLEAN


def test_a_rewind_past_a_game_loss_lifts_it_as_its_preview_says():
    match = begun()
    lost = ruled(match, "game_loss", seat="p1")
    answer(match)
    preview = match.preview(lost - 1, "official")
    assert (preview["score"], [each["seq"] for each in preview["lifted"]]) == ({"p1": 0, "p2": 0}, [lost])
    rule(match, "rewind", to=lost - 1, order="keep")
    assert record(match) == CLEAN


def test_once_play_has_gone_on_superseding_a_loss_is_refused_with_the_remedy():
    match = begun()
    lost = ruled(match, "game_loss", seat="p1")
    answer(match)
    with pytest.raises(StaleError, match=f"rewind to event {lost - 1}"):
        rule(match, "note", supersedes=lost)
    with refused(match, IllegalError, "score_would_differ"):
        rule(match, "pause", supersedes=lost)
    with refused(match, IllegalError, "score_would_differ"):
        rule(match, "rewind", to=lost, order="keep", supersedes=lost)
    rule(match, "game_loss", seat="p1", supersedes=lost)
    assert (record(match), match.state.game_number) == (("playing", (0, 1), [("p1", "game_loss")]), 2)


@pytest.mark.parametrize("then", ["nothing", "join", "play"])
def test_a_game_loss_before_both_have_joined_can_be_undone(then):
    match = begun(["p1"])
    lost = ruled(match, "game_loss", seat="p2")
    if then != "nothing":
        join(match, "p2")
    if then == "play":
        answer(match)
        rule(match, "rewind", to=lost - 1, order="reshuffle")
    else:
        rule(match, "undo", supersedes=lost)
    if then == "nothing":
        join(match, "p2")
    answer(match)
    assert (record(match), match.state.game_number) == (CLEAN, 1)


def test_undoing_a_ruling_restores_what_it_superseded():
    match = begun()
    harsher = ruled(match, "game_loss", seat="p1", supersedes=ruled(match, "warning", seat="p1"))
    rule(match, "undo", supersedes=harsher)
    assert record(match) == ("playing", (0, 0), [("p1", "warning")])
    looked = ruled(match, "look")
    with refused(match, IllegalError, "cannot_undo"):
        rule(match, "undo", supersedes=looked)


def test_a_rewind_that_names_its_preview_is_refused_once_play_has_gone_on():
    match = begun()
    answer(match)
    version = match.preview(3, "official")["version"]
    answer(match)
    with refused(match, StaleError, "match_moved_on"):
        rule(match, "rewind", to=3, order="keep", version=version)
    version = match.preview(3, "official")["version"]
    rule(match, "pause")
    rule(match, "rewind", to=3, order="keep", version=version)


def test_an_answer_leaves_a_later_call_open():
    match = begun()
    first, second = (match.call(seat, "Judge?", STAMP).header.seq for seat in SEATS)
    with refused(match, StaleError, "match_moved_on"):
        rule(match, "resume", version=first)
    rule(match, "answer")
    assert [call.seq for call in match.state.calls] == [second]
    third = match.call("p1", "Again", STAMP).header.seq
    with refused(match, StaleError, "no_call"):
        rule(match, "answer", answers=first)
    rule(match, "answer", answers=third)
    assert [call.seq for call in match.state.calls] == [second]


seats = st.sampled_from(SEATS)
KINDS = ["game_loss"] * 3 + ["undo"] * 3 + ["rewind"] * 2 + ["reopen"] * 2
KINDS += ["match_loss", "warning", "note", "award", "void", "look"]


class Judging(RuleBasedStateMachine):
    """Games are played to an end by conceding them, so that each game's reason says what decided it."""

    @initialize(present=st.sampled_from([(), ("p1",), SEATS, SEATS]), best_of=st.sampled_from([1, 3, 5]))
    def create(self, present, best_of):
        self.match = begun(present, best_of=best_of)

    @precondition(lambda self: self.match.state.result is None)
    @step()
    def play(self):
        if absent := [seat for seat in SEATS if seat not in self.match.state.names]:
            join(self.match, absent[0])
        else:
            assert answer(self.match).header.kind == "acted"

    @precondition(lambda self: self.match.state.in_game)
    @step(seat=seats)
    def lose_a_game(self, seat):
        self.match.concede(seat, STAMP, "game")

    @step(kinds=st.lists(st.sampled_from(KINDS), min_size=1, max_size=3), data=st.data())
    def give_rulings(self, kinds, data):
        for kind in kinds:
            match, details = self.match, {}
            if kind in ("game_loss", "match_loss", "warning", "award"):
                details["winner" if kind == "award" else "seat"] = data.draw(seats)
            if kind == "rewind":
                details["to"] = data.draw(st.integers(1, match.version))
                details["order"] = data.draw(st.sampled_from(["keep", "reshuffle"]))
            if match.state.rulings and (kind == "undo" or data.draw(st.booleans())):
                details["supersedes"] = data.draw(st.sampled_from(match.state.rulings[::-1]))
            self.rule_as_previewed(kind, details)
            self.the_score_is_what_the_standing_penalties_and_the_played_games_make_it()

    def rule_as_previewed(self, kind, details):
        match, before = self.match, view(self.match)
        try:
            preview = preview_ruling(match, "ann", kind, STAMP.time, **details)
        except RefusedError as refusal:
            with refused(match, type(refusal), refusal.code):
                rule(match, kind, **details)
            return
        assert view(match) == before
        rule(match, kind, version=preview["version"], **details)
        after = view(match)
        assert all(after[name] == preview[name] for name in ("status", "score", "result", "void"))
        assert preview["lifted"] == [each for each in before["penalties"] if each not in after["penalties"]]
        assert details.get("supersedes") not in [each["seq"] for each in after["penalties"]]

    @invariant()
    def the_score_is_what_the_standing_penalties_and_the_played_games_make_it(self):
        match, shown = self.match, view(self.match)
        line = [match.records[seq - 1] for seq in match.state.timeline(match.version)]
        losers = [each.header.actor for each in line if each.header.kind == "conceded"]
        losers += [each["seat"] for each in shown["penalties"] if each["kind"] == "game_loss"]
        score = {seat: losers.count(OPPONENT[seat]) for seat in SEATS}
        forfeits = [each["seat"] for each in shown["penalties"] if each["kind"] == "match_loss"]
        reason, winner = (shown["result"] or {}).get("reason", ""), (shown["result"] or {}).get("winner")
        assert forfeits == ([OPPONENT[winner]] if "match loss" in reason else [])
        if forfeits or "by a judge" in reason:
            # Ending the match also gives its winner the game that was being played, if there was one.
            assert shown["score"] in (score, {seat: score[seat] + (seat == winner) for seat in SEATS})
        else:
            leaders = [seat for seat in SEATS if score[seat] > match.state.best_of // 2]
            assert (shown["score"], [winner] if winner else []) == (score, leaders)
        assert shown["result"] or shown["decision"] or None in shown["players"].values()

    def teardown(self):
        if match := getattr(self, "match", None):
            if match.state.result is None:
                rule(match, "void")
            assert view(loaded(match.records), "p1") == view(match, "p1")
            assert audit(read(file_of(match)), [SIGNER.key]).verdict == "intact"
            assert audit(read(file_of(match, "p1")), [SIGNER.key]).verdict == "partial"
            second_verifier.verify(file_of(match), SIGNER.key)


@pytest.mark.slow
def test_rulings_in_any_order_with_play_between_them():
    run_state_machine_as_test(Judging, settings=settings(max_examples=60, stateful_step_count=14))
