"""A new kind of event, or of ruling, is one class."""

import pytest

from domain.match.events import KINDS, RULINGS, Event, Ruled
from domain.match.fields import ACTOR_AND_JUDGE, EVERY_VIEWER, field
from domain.match.outcome import Outcome
from domain.match.proof import Signer
from domain.match.refusal import IllegalError, MalformedError
from domain.views.cache import events_for
from replay.audit import audit
from replay.export import export
from replay.matchfile import load
from tests.domain.match.moves import GAME, loaded, refused, rule
from tests.domain.playing import seated
from tests.domain.scene import STAMP

SIGNER = Signer(bytes(32))
VIEWERS = ("p1", "p2", "public", "official", "judge")


@pytest.fixture
def match():
    return seated(GAME, 1)


@pytest.fixture
def greeted():
    class Greeted(Event):
        kind = "greeted"
        intervention = "greeting"
        greeting: str = field(EVERY_VIEWER, in_receipt=True)
        aside: str = field(ACTOR_AND_JUDGE)
        thought: str = field()

        def outcome(self, referee, actor, time):
            return Outcome(paused=True)

        def headline(self, actor, names):
            return f"{names[actor]} says {self.greeting}."

    yield Greeted(greeting="hello", aside="an aside", thought="a thought")
    del KINDS["greeted"]


def last_event(match, viewer):
    return events_for(match, viewer, match.version - 1, 1)[0]


def test_a_new_kind_is_refereed_sealed_and_loaded(match, greeted):
    with refused(match, IllegalError, "not_a_seat"):
        match.submit("server", greeted, STAMP)
    record = match.submit("p1", greeted, STAMP)
    assert record.header.kind == "greeted"
    assert list(record.body()) == ["salt", "greeting", "aside", "thought", "then"]
    assert loaded(match.records).state.status == "paused"


def test_a_new_kind_is_worded_and_each_field_is_shown_to_whom_it_says(match, greeted):
    match.submit("p1", greeted, STAMP)
    shown = {viewer: last_event(match, viewer) for viewer in VIEWERS}
    assert {(event["text"], event["greeting"]) for event in shown.values()} == {("p1 says hello.", "hello")}
    assert [viewer for viewer in VIEWERS if "an aside" in str(shown[viewer])] == ["p1", "judge"]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_a_field_is_secret_unless_it_says_otherwise(match, greeted, viewer, tmp_path):
    match.submit("p1", greeted, STAMP)
    (path := tmp_path / "one.match").write_bytes(export(match, viewer, SIGNER))
    for got in (last_event(match, viewer), load(path).records[-1].body()):
        assert "hello" in str(got) and "a thought" not in str(got)


def test_a_receipt_holds_only_the_fields_that_say_so(match, greeted):
    receipt = SIGNER.receipt(match.submit("p1", greeted, STAMP), match.state)
    assert (receipt["kind"], receipt["greeting"]) == ("greeted", "hello")
    assert receipt.keys().isdisjoint({"aside", "thought", "salt", "then"})


def test_a_new_kind_is_audited(match, greeted, tmp_path):
    match.submit("p1", greeted, STAMP)
    match.concede("p2", STAMP)
    (path := tmp_path / "one.match").write_bytes(export(match, "judge", SIGNER))
    report = audit(path, keys=[SIGNER.key])
    assert report.verdict == "intact"
    assert [(each.kind, each.text) for each in report.interventions] == [
        ("greeting", "Event 4: p1 says hello.")
    ]


def test_two_kinds_cannot_share_a_name():
    with pytest.raises(TypeError, match="acted"):

        class Again(Event):
            kind = "acted"


def test_a_new_kind_of_ruling_is_one_class(match):
    class DeckCheck(Ruled):
        called = "deck_check"
        seat: str

        def follows(self, referee, judge):
            return Outcome(paused=True)

    try:
        for details in ({}, {"seat": "p1", "seconds": 5}):
            with refused(match, MalformedError, "malformed"):
                rule(match, "deck_check", **details)
        rule(match, "deck_check", seat="p2")
        assert match.state.status == "paused"
        assert last_event(match, "public")["text"].startswith("Judge Ann rules: deck check for p2.")
    finally:
        del RULINGS["deck_check"]
