"""`verify --cards` on cards that another compiler read, and on effects that no compiler made.

The matches in `first_release` come from that release's self-play, with seed 1 and the cards beside them.
The redacted one is cut short after p2 has seen Last Scraps. That release verifies each with those cards.
"""

from pathlib import Path

import pytest

from domain.cards.pool import PoolEntry, load_pool
from domain.cards.printed import Printed
from domain.games import ruleset
from domain.table.face import Face
from replay import selfplay
from replay.checks.readings import is_printed_as
from replay.matchfile import load
from tests.replay.forgery import opened, signed_again
from tests.replay.samples import SIGNER, file_of, run, save, verified

FOLDER = Path(__file__).parent / "first_release"
CARDS = FOLDER / "cards.toml"
KEY = ("--key", SIGNER.key)
ZUMBI = ruleset("zumbi")


def said(report, name):
    return " ".join(check["text"] for check in report["checks"] if check["name"] == name)


@pytest.fixture(scope="module")
def pool():
    return load_pool(ZUMBI, [CARDS])


def forged(folder, pool, revision, actions, **changes):
    """Played by the rules and signed, but with a Salvage that is not what its text says."""
    listed = load(FOLDER / "reread.match").body(2)["deck"]
    deck = {pool.faces[name]: copies for name, copies in listed if name != "Salvage"}
    deck[Face.read("Salvage", pool.faces["Salvage"].pinned() | changes)] = 1
    match = selfplay.seated("zumbi", [("a", deck), ("b", deck)], 1, revision=revision)
    selfplay.play_on(match, actions)
    if match.state.result is None:
        match.concede("p1", selfplay.next_stamp(match))
    path = save(folder, file_of(match))
    assert verified(path, *KEY)[1]["verdict"] == "intact"
    return path


def test_an_old_reading_that_changed_nothing_passes_with_both_readings():
    status, report = verified(FOLDER / "reread.match", *KEY, "--cards", CARDS)
    assert (status, report["verdict"], report["first_bad_event"]) == (0, "partial", None)
    in_the_file, today = said(report, "reading").split("Today:")
    assert "('cards', 'card'," in in_the_file and "('cards', 'unit'," in today
    assert "It went as your cards say" in run("verify", FOLDER / "reread.match", "--cards", CARDS).stdout


def test_a_card_that_is_now_refused_is_unproved_and_no_fraud():
    status, report = verified(FOLDER / "refused.match", *KEY, "--cards", CARDS)
    assert (status, report["verdict"], report["first_bad_event"]) == (2, "cards_unproved", None)
    assert "destroy each unit. Then draw 2 cards. Today it is refused" in said(report, "reading")
    assert "Verdict: cards_unproved." in run("verify", FOLDER / "refused.match", "--cards", CARDS).stdout


def test_a_redacted_file_with_a_card_that_is_now_refused_stays_partial():
    status, report = verified(FOLDER / "refused.p2.match", *KEY, "--cards", CARDS)
    assert (status, report["verdict"]) == (0, "partial")
    assert 'refuses or rewords "Last Scraps"' in said(report, "cards")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("reread", "a Unit card", "an Item card"),
        ("reread", "cost = 1", "cost = 2"),
        ("refused", "draw 2", "draw 3"),
        ("refused", "cost = 1", "cost = 2"),
        # A doubt about one card must not end the comparison of those after it.
        ("refused", 'game = "zumbi"', 'game = "zumbi"\n["Vat Diver"]\ntext = ""'),
    ],
)
def test_an_old_match_with_another_printed_card_still_differs(tmp_path, name, old, new):
    cards = save(tmp_path, CARDS.read_text().replace(old, new).encode(), "cards.toml")
    status, report = verified(FOLDER / f"{name}.match", *KEY, "--cards", cards)
    assert (status, report["verdict"], report["first_bad_event"]) == (3, "rules_differ", 2)


@pytest.mark.parametrize(
    ("revision", "actions", "expected"),
    [
        (2, 0, (3, "rules_differ")),
        (1, 1000, (2, "cards_unproved")),
        (1, 0, (0, "partial")),
    ],
)
def test_forged_effects_are_never_intact_whatever_age_the_match_claims(
    tmp_path, pool, revision, actions, expected
):
    path = forged(tmp_path, pool, revision, actions, abilities=pool.faces["Battery Splash"].abilities)
    status, report = verified(path, *KEY, "--cards", CARDS)
    assert (status, report["verdict"]) == expected
    assert '"Salvage"' in said(report, "cards")


def test_a_token_on_a_card_that_makes_none_is_caught(tmp_path, pool):
    path = forged(tmp_path, pool, 2, 0, tokens={"Rat": pool.faces["Drain Rat"].printed()})
    status, report = verified(path, *KEY, "--cards", CARDS)
    assert (status, "in its tokens" in said(report, "cards")) == (3, True)


@pytest.mark.parametrize(
    ("lines", "same"),
    [
        (["Target unit gets +1 ATK."], True),
        (["Rage: Target unit gets +1 ATK", "once only."], True),
        (["Target unit gets -1 ATK."], False),
        (["Target unit gets +1."], False),
        (["Target enemy unit gets +1 ATK."], False),
        ([], False),
    ],
)
def test_only_labels_brackets_and_punctuation_may_be_tidied_otherwise(lines, same):
    printed = Printed("Rage", "spell", {"cost": 1}, "Rage -- Target unit gets +1 ATK (once only).")
    held = {"type": "spell", "stats": {"cost": 1}, "text": tuple(lines)}
    assert is_printed_as(held, PoolEntry("Rage", printed.text, "", printed, None), ZUMBI) is same


def test_a_tournaments_match_is_never_partial_since_the_tournament_would_then_be_intact(tmp_path):
    events = opened(load(FOLDER / "reread.match"))
    events[0]["body"]["event"] = {"name": "Open", "tournament": "0" * 20}
    _, report = verified(save(tmp_path, signed_again(events)), *KEY, "--cards", CARDS)
    [check] = [each for each in report["checks"] if each["name"] == "cards"]
    assert (check["result"], "A tournament is proved whole" in check["text"]) == ("failed", True)
