"""`verify` and the manual claim nothing that does not hold."""

import pytest

from domain.engine.chance import Chance
from domain.match.match import Match, Stamp
from domain.match.record import Record
from domain.table.seats import SEATS
from replay import selfplay
from replay.audit import audit, first_disagreement
from replay.matchfile import read, write
from replay.selfplay import START, next_stamp
from tests.domain.playing import facts_of
from tests.domain.scene import face, scene
from tests.replay import second_verifier
from tests.replay.samples import (
    GAME,
    SIGNER,
    file_of,
    pool,
    receipts_of,
    run,
    save,
    save_receipts,
    short,
    verified,
)

MESSAGE = "I hold a Reef Sentry"


def check(data, name):
    [found] = [each for each in audit(read(data), [SIGNER.key]).checks if each.name == name]
    return found.result, found.text


def conceded(revision=None, bots=(), actions=4, calls=False):
    match = Match.create("m", GAME, bytes(32), Stamp(START), revision=revision)
    for seat in SEATS:
        deck = next(iter(pool().starter_decks.values()))
        match.join(seat, seat, deck, f"of {seat}", next_stamp(match), bot=seat in bots)
    selfplay.play_on(match, actions)
    if calls:
        match.call("p1", MESSAGE, Stamp(next_stamp(match).time, (b"key", b"request")), b"a random salt")
    match.concede("p1", next_stamp(match))
    return match


@pytest.mark.parametrize(("revision", "result"), [(1, "unchecked"), (None, "failed")])
def test_a_log_that_starts_at_another_draw_is_refused_with_no_rules(monkeypatch, revision, result):
    start = Chance.__init__
    with monkeypatch.context() as operator:
        operator.setattr(
            Chance, "__init__", lambda self, key: start(self, key) or setattr(self, "draws", 777)
        )
        data = file_of(conceded(revision))
    assert check(data, "shuffles")[0] == result
    with pytest.raises(ValueError, match="draw number"):
        second_verifier.verify(data, SIGNER.key)


def test_a_draw_that_a_card_takes_is_in_the_log():
    cards = [
        face(
            "kaijudo",
            "Mug",
            "spell",
            "Your opponent discards a card at random.",
            level=1,
            civilizations=("Water",),
        )
    ]
    game = scene("kaijudo", cards, p1={"hand": ["Mug"], "mana": ["Mug"]}, p2={"hand": ["Mug", "Mug"]})
    game.do().do("Cast Mug")
    [draw] = [fact for fact in facts_of(game.match.records) if fact.kind == "note" and fact.verb == "chance"]
    assert (draw.detail, draw.cause.source) == (1, ("Mug", 0))


def test_the_servers_bot_is_not_passed_off_as_a_second_source_of_entropy():
    result, text = check(file_of(conceded(bots=["p2"])), "entropy")
    assert (result, "the server alone could have picked" in text) == ("note", True)
    for match in (conceded(bots=["p1"]), conceded(revision=1, bots=["p2"])):
        assert "only with p2's help, or by playing p2 itself" in check(file_of(match), "entropy")[1]


def test_verify_compares_the_commitment_that_a_player_saw(tmp_path):
    path, seen = save(tmp_path, file_of(short())), short().state.commitment
    assert verified(path, "--commitment", seen)[0] == 0
    assert verified(path, "--commitment", "0" * 64)[1]["verdict"] == "altered"


@pytest.mark.parametrize(
    ("viewer", "reads"), [("p1", True), ("judge", True), ("p2", False), ("public", False)]
)
def test_a_calls_message_stays_with_its_caller_and_the_judges_after_disclosure(tmp_path, viewer, reads):
    match = conceded(calls=True)
    assert match.state.disclosed
    data = file_of(match, viewer)
    held = b"".join(record.packed_body for record in read(data).records)
    assert [secret in held for secret in (MESSAGE.encode(), b"a random salt", b"request")] == [reads] * 3
    path, receipts = save(tmp_path, data), receipts_of(match, "p1")
    assert (MESSAGE in run("replay", path).stdout + run("verify", path).stdout) == reads
    assert (
        verified(path, "--key", SIGNER.key, "--receipts", save_receipts(tmp_path, receipts))[1]["verdict"]
        == "intact"
    )
    assert second_verifier.verify(data, SIGNER.key, receipts)[0] == match.version
    assert first_disagreement(read(file_of(match.until(match.version - 1), "p1")), read(data)) is None


def test_the_operator_cannot_put_other_words_in_a_call():
    records = [
        Record(each.header, each.packed_header, each.packed_body.replace(b"Reef", b"Beef"))
        if each.header.kind == "called"
        else each
        for each in conceded(calls=True).records
    ]
    data = write(records, None, True, SIGNER)
    assert check(data, "chain")[0] == "failed"
    with pytest.raises(ValueError, match="annex"):
        second_verifier.verify(data, SIGNER.key)
