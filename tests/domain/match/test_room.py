"""A match never outgrows its file."""

from dataclasses import replace

import pytest

from domain.cards.pool import load_pools
from domain.match import terms
from domain.match.proof import Signer
from domain.match.refusal import IllegalError
from replay import matchfile
from replay.audit import audit
from replay.export import export
from tests.domain.match.moves import answer, refused, rule
from tests.domain.playing import seated
from tests.domain.scene import STAMP


@pytest.mark.parametrize(("limit", "value"), [("FULL_EVENTS", 3), ("FULL_BYTES", 1_000)])
@pytest.mark.parametrize("end", [lambda match: match.concede("p1", STAMP), lambda match: rule(match, "void")])
def test_a_full_match_can_only_be_ended(limit, value, end, monkeypatch):
    match = seated("kaijudo", 1, options={"disclose": "by_judge"}, best_of=3)
    monkeypatch.setattr(f"domain.match.referee.{limit}", value)
    match.call("p1", "It takes no move.", STAMP)
    rule(match, "look")
    for request in (
        lambda: answer(match),
        lambda: match.concede("p1", STAMP, "game"),
        lambda: rule(match, "look"),
        lambda: rule(match, "note"),
    ):
        with refused(match, IllegalError, "match_full"):
            request()
    end(match)
    with refused(match, IllegalError, "match_full"):
        rule(match, "reopen")
    rule(match, "disclose")
    assert match.state.disclosed


@pytest.mark.slow
def test_no_game_is_dealt_that_would_make_the_file_unreadable(tmp_path):
    faces = load_pools([])["kaijudo"].faces.values()
    plain = next(face for face in faces if face.type == "creature")
    deck = {replace(plain, name=f"Card {number}"): 3 for number in range(988)}
    match = seated("kaijudo", 1, [deck, deck], {"must_win": True})
    for _ in range(terms.MOST_DEALT // (2 * 2_964)):
        if match.state.between_games:
            answer(match)
        for seat in ("p1", "p2"):
            match.draw(seat, STAMP, "game")
    with refused(match, IllegalError, "match_full"):
        answer(match)
    match.concede("p1", STAMP)
    (file := tmp_path / "full.match").write_bytes(export(match, "judge", Signer(bytes(32))))
    assert audit(file, [Signer(bytes(32)).key]).verdict == "intact"


def test_the_file_has_room_for_a_full_match_and_its_ending():
    # Beside its header and body, an event takes a digest in the seal and a few bytes of framing.
    framing = matchfile.MOST_EVENTS * (32 + 8)
    calls = 4 * terms.MOST_ASKED * (4 * terms.LONGEST["message"] + 300)
    assert terms.FULL_BYTES + matchfile.MOST_BODY_BYTES + framing + calls < matchfile.MOST_BYTES - 2**20
    assert terms.FULL_EVENTS + 4 * terms.MOST_ASKED < matchfile.MOST_EVENTS - 1_000
