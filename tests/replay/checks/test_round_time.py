"""`verify` on a match that a round's time limit decided, honest and forged."""

import pytest

from domain.table.seats import PUBLIC
from replay.audit import audit
from replay.export import export
from replay.matchfile import read
from tests.domain.match.test_round_time import LIMIT, Table
from tests.replay.forgery import opened, signed_again
from tests.replay.samples import SIGNER


@pytest.fixture(scope="module")
def match():
    table = Table(extra_turns=1).play(to_turn=2).wait(LIMIT)
    table.rule("extend", seconds=60)
    table.play(to_turn=4).wait(LIMIT + 90, [(LIMIT, LIMIT + 30)]).play()
    return table.match


def test_it_verifies_whole_and_redacted_and_the_calls_are_listed(match):
    for data, verdict in (
        (signed_again(opened(match)), "intact"),
        (export(match, PUBLIC, SIGNER), "partial"),
    ):
        report = audit(read(data), [SIGNER.key])
        assert report.verdict == verdict
        texts = [each.text for each in report.interventions]
        assert len(texts) == 4 and "Turn 3 is the last" in texts[0] and "Turn 5 is the last" in texts[3]


@pytest.mark.parametrize("forgery", ["sooner", "fewer turns", "left out"])
def test_a_false_call_of_time_fails_though_it_is_signed(match, forgery):
    events = opened(match)
    call = [event for event in events if event["kind"] == "time_called"][-1]
    if forgery == "sooner":
        events[0]["body"]["options"]["round_time"] += 1
    elif forgery == "fewer turns":
        call["body"]["last_turn"] -= 1
    else:
        events.remove(call)
    checks = audit(read(signed_again(events)), [SIGNER.key]).checks
    assert ("rules", "failed") in [(check.name, check.result) for check in checks]
