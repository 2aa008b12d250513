"""A match loads only from an unbroken chain of its own events."""

import pytest

from domain.match.match import BrokenChainError, Stamp
from domain.match.record import Record, pack
from tests.domain.match.moves import GAME, answer, loaded
from tests.domain.playing import played, seated
from tests.domain.scene import STAMP


@pytest.fixture(scope="module")
def records():
    return played(GAME, 0, actions=5).records


def with_body(record, body):
    return Record(record.header, record.packed_header, body)


def resealed(record, **changes):
    header = record.header._replace(**changes)
    return Record.seal(*header[:6], record.body())


@pytest.mark.parametrize(
    ("damage", "at"),
    [
        (lambda r: [*r[:4], *r[5:]], 6),
        (lambda r: [*r[:5], r[4]], 5),
        (lambda r: [*r[:4], r[5], r[4]], 6),
        (lambda r: [*r[:4], with_body(r[4], r[5].packed_body)], 5),
        (lambda r: [*r[:4], resealed(r[4], time=0), r[5]], 6),
        (lambda r: [*r[:4], resealed(r[4], match="other")], 5),
        (lambda r: [with_body(r[0], pack({**r[0].body(), "best_of": 3}))], 1),
        (lambda r: [with_body(r[0], b"\xc1")], 1),
        (lambda r: r[1:], 2),
    ],
    ids=["dropped", "doubled", "swapped", "body", "resealed", "foreign", "first body", "garbled", "headless"],
)
def test_a_broken_chain_is_refused_at_the_event_where_it_breaks(records, damage, at):
    with pytest.raises(BrokenChainError, match=f"^event {at} "):
        loaded(damage(records))


def test_an_event_that_does_not_fit_leaves_the_match_as_it_was(records):
    match = loaded(records[:4])
    with pytest.raises(BrokenChainError):
        match.apply(with_body(records[4], b""))
    match.apply(records[4])
    assert match.head == records[4].hash


def test_the_logs_times_never_run_backwards():
    assert answer(seated(GAME, 0), stamp=Stamp(STAMP.time - 60_000)).header.time == STAMP.time
