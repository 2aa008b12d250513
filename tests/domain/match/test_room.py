"""A match never outgrows its file."""

import pytest

from domain.match import terms
from domain.match.refusal import IllegalError
from replay import matchfile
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


def test_the_file_has_room_for_a_full_match_and_its_ending():
    # Beside its header and body, an event takes a digest in the seal and a few bytes of framing.
    framing = matchfile.MOST_EVENTS * (32 + 8)
    calls = 4 * terms.MOST_ASKED * (4 * terms.LONGEST["message"] + 300)
    assert terms.FULL_BYTES + matchfile.MOST_BODY_BYTES + framing + calls < matchfile.MOST_BYTES - 2**20
    assert terms.FULL_EVENTS + 4 * terms.MOST_ASKED < matchfile.MOST_EVENTS - 1_000
