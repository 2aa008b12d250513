"""A judge's rulings, and what each viewer gets before and after them."""

import pytest

from domain.match.event import unpack
from domain.match.proof import Signer
from domain.match.refusal import MalformedError, StaleError
from domain.table.seats import VIEWERS
from replay import matchfile
from replay.export import export
from tests.domain.match.moves import GAME, answer, loaded, refused, rule, view
from tests.domain.playing import played, seated
from tests.domain.scene import STAMP

ACTORS = ("p1", "p2", "spectator", "judge:ann", "judge:bo")


def withheld():
    return played(GAME, 0, actions=10, options={"disclose": "by_judge"})


def whose_file_holds_the_seed(match):
    """Checks too that the entropy and the deck's salt go with it, and only with it."""
    holders = []
    secrets = match.referee.seed, "entropy of p1", "entropy of p2", match.records[1].body()["deck_salt"]
    for actor in ACTORS:
        file = matchfile.read(export(match, match.viewer(actor), Signer(bytes(32))))
        bodies = repr([unpack(record.packed_body) for record in file.records])
        (held,) = {repr(secret) in bodies for secret in secrets}
        holders += [actor] * held
    return holders


def read_zones(match, actor):
    zones = view(match, match.viewer(actor))["table"]["zones"]
    hidden = [zone for zone in zones if zone["name"] in ("deck", "hand", "shields")]
    return [f"{z['owner']}.{z['name']}" for z in hidden if any("name" in card for card in z["cards"])]


def test_a_judge_sees_what_the_public_does_until_that_judge_looks():
    match = seated(GAME, 0)
    assert [read_zones(match, actor) for actor in ACTORS] == [["p1.hand"], ["p2.hand"], [], [], []]
    rule(match, "look")
    for each in (match, loaded(match.records)):
        assert [len(read_zones(each, actor)) for actor in ACTORS] == [1, 1, 0, 6, 0]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_everyone_is_told_of_a_look_and_its_reason_and_the_decision_stays_open(viewer):
    match = seated(GAME, 0)
    rule(match, "look")
    (event,) = match.events(viewer, 3, 9)
    assert event["text"] == "Judge Ann rules: look. Reason: Asked by the floor."
    assert (event["actor"], event["decision"]["id"]) == ("judge:ann", "d3")


@pytest.mark.parametrize("winner", ["p1", "p2", None])
def test_an_award_ends_the_whole_match(winner):
    match = seated(GAME, 0, best_of=3, options={"must_win": True})
    rule(match, "award", winner=winner)
    assert view(match)["result"] == {"winner": winner, "reason": "awarded by a judge"}


@pytest.mark.parametrize(
    ("ruling", "details", "error", "code"),
    [
        ("award", {}, MalformedError, "unknown_winner"),
        ("award", {"winner": "p3"}, MalformedError, "unknown_winner"),
        ("scold", {}, MalformedError, "unknown_ruling"),
        ("resume", {}, StaleError, "match_not_paused"),
        ("disclose", {}, StaleError, "match_not_finished"),
    ],
)
def test_a_ruling_that_makes_no_sense_is_refused(ruling, details, error, code):
    match = seated(GAME, 0)
    with refused(match, error, code):
        rule(match, ruling, **details)


def test_a_ruling_needs_a_reason():
    match = seated(GAME, 0)
    with refused(match, MalformedError, "malformed"):
        match.rule("ann", "Ann", "look", " ", STAMP)


def test_a_pause_holds_the_decision_until_a_judge_resumes():
    match = seated(GAME, 0)
    rule(match, "pause")
    with refused(match, StaleError, "match_paused"):
        answer(match)
    with refused(match, StaleError, "match_paused"):
        rule(match, "pause")
    rule(match, "resume", "bo")
    assert answer(match).body()["decision"] == "d3"


def test_the_seed_reaches_a_judge_who_looked_at_the_end_and_the_others_on_disclosure():
    match = withheld()
    rule(match, "look")
    assert whose_file_holds_the_seed(match) == []
    match.concede("p1", STAMP)
    assert (whose_file_holds_the_seed(match), view(match)["disclosed"]) == (["judge:ann"], False)
    rule(match, "disclose")
    assert (whose_file_holds_the_seed(match), view(match)["disclosed"]) == (list(ACTORS), True)
    with refused(match, StaleError, "already_disclosed"):
        rule(match, "disclose")


def test_by_default_the_end_of_the_match_discloses_it_and_the_end_of_a_game_does_not():
    match = seated(GAME, 0, best_of=3)
    match.concede("p1", STAMP, "game")
    assert whose_file_holds_the_seed(match) == []
    match.concede("p1", STAMP)
    assert whose_file_holds_the_seed(match) == list(ACTORS)


@pytest.mark.parametrize("actor", ACTORS[:3])
def test_disclosure_does_not_change_what_a_player_or_the_public_saw(actor):
    match = withheld()
    match.concede("p1", STAMP)
    end, viewer = match.version, match.viewer(actor)
    before = view(match, viewer), match.events(viewer, 0, end)
    rule(match, "disclose")
    assert match.viewer(actor) == viewer
    assert (match.perspective(viewer, end).view(), match.events(viewer, 0, end)) == before
    assert view(match, viewer)["table"] == before[0]["table"]
