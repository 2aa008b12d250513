"""A match keeps the format and the revision that it was created with."""

from dataclasses import replace

import pytest

from domain.engine.settings import SHARED_SETTINGS, Setting
from domain.games import kaijudo
from domain.match.match import Match
from domain.match.refusal import IllegalError
from domain.views.cache import perspective_of
from replay.audit import audit
from replay.matchfile import read
from tests.domain.playing import STAMP
from tests.replay.samples import SIGNER, file_of


def created(revision=None, options=None):
    return Match.create("m", "kaijudo", b"seed", STAMP, options, revision=revision)


@pytest.mark.parametrize(("revision", "number", "stored"), [(1, 1, "p1 conceded"), (None, 2, ("conceded",))])
def test_the_log_the_file_and_the_receipts_are_of_the_matchs_format(revision, number, stored):
    match = created(revision)
    record = match.concede("p1", STAMP)
    assert record.body()["then"]["result"] == ("p2", stored)
    assert perspective_of(match, "p2").view()["result"] == {
        "winner": "p2",
        "reason": "p1 conceded",
        "text": "Player 2 wins: Player 1 conceded.",
    }
    data = file_of(match)
    assert (data[17], read(data).seal.format, SIGNER.receipt(record, match.state)["format"]) == (number,) * 3
    assert audit(read(data), [SIGNER.key]).verdict == "intact"


def test_an_older_match_is_created_without_a_newer_setting_and_reads_its_default(monkeypatch):
    own = {**kaijudo.RULESET.own_settings, "own": Setting(3, "", range(9), since=2)}
    monkeypatch.setattr(kaijudo, "RULESET", replace(kaijudo.RULESET, own_settings=own))
    monkeypatch.setitem(SHARED_SETTINGS, "shared", Setting(4, "", range(9), since=2))
    old = created(1)
    assert {"own", "shared"} & set(old.records[0].body()["options"]) == set()
    assert (old.state.options["own"], old.state.options["shared"]) == (3, 4)
    assert {"own", "shared"} <= set(created().records[0].body()["options"])
    with pytest.raises(IllegalError, match="No option is called 'own'"):
        created(1, {"own": 5})


def test_a_revision_that_the_game_does_not_have_is_refused():
    with pytest.raises(IllegalError, match="revisions of Kaijudo run from 1 to"):
        created(99)
