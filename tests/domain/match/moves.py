"""What players and judges do to a match in these tests."""

from contextlib import contextmanager

import pytest

from domain.match.match import Match
from domain.views.cache import perspective_of
from tests.domain.scene import STAMP

GAME = "kaijudo"


def created(options=None, best_of=1):
    return Match.create("m", GAME, b"the secret seed", STAMP, options, best_of)


def answer(match, *options, stamp=STAMP):
    """The deciding seat answers with these options, or as the bot would."""
    seat, decision, chosen = match.bot_choice(match.version)
    return match.act(seat, decision, options or chosen, stamp)


def rule(match, ruling, judge="ann", **details):
    return match.rule(judge, judge.title(), ruling, "Asked by the floor.", STAMP, **details)


def view(match, viewer="public"):
    return perspective_of(match, viewer).view()


def loaded(records):
    """The match as another worker would find it in the store."""
    match = Match.opened_by(records[0])
    for record in records[1:]:
        match.apply(record)
    return match


@contextmanager
def refused(match, error, code):
    """The block is refused in this way, and changes nothing."""

    def state():
        return match.version, match.head, [*match.records], [*match.pending_events], view(match, "judge")

    before = state()
    with pytest.raises(error) as refusal:
        yield
    assert refusal.value.code == code
    assert state() == before
