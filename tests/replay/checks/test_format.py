"""docs/format.md is enough to write a verifier from, and the shuffle that it gives has no bias."""

import ast
import random
from pathlib import Path

import pytest
from nacl.exceptions import BadSignatureError

from domain.engine.chance import Chance, game_key
from domain.games import GAMES
from domain.match.events import DETAILS, KINDS, RULINGS
from domain.match.match import Match
from domain.table.facts import FACT_TYPES
from replay.selfplay import next_stamp
from tests.replay import second_verifier
from tests.replay.forgery import decoded, facts_of, opened, packed, signed_again
from tests.replay.samples import SIGNER, STRANGER, file_of, finished, pool, receipts_of, short

PAGE = (Path(__file__).parents[3] / "docs" / "format.md").read_text(encoding="utf-8")


def test_the_second_verifier_imports_nothing_of_ours():
    nodes = list(ast.walk(ast.parse(Path(second_verifier.__file__).read_text())))
    imported = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert imported == {"base64", "hashlib", "hmac", "itertools", "json", "zlib", "msgpack", "nacl.signing"}


@pytest.mark.parametrize("game", GAMES)
def test_the_second_verifier_accepts_our_files_and_receipts(game):
    match = finished(game, "by_judge")
    events, draws = second_verifier.verify(file_of(match), SIGNER.key, receipts_of(match, "p1"))
    assert (events, draws >= 2) == (match.version, True)
    assert second_verifier.verify(file_of(match, "p2"), SIGNER.key, receipts_of(match, "p2")) == (events, 0)


def test_the_second_verifier_agrees_on_text_that_is_not_ascii():
    match = Match.opened_by(short().records[0])
    for seat in ("p1", "p2"):
        deck = next(iter(pool().starter_decks.values()))
        match.join(seat, 'Zoë "🂡"\x7f\n', deck, f"骰子 {seat}", next_stamp(match))
    match.concede("p1", next_stamp(match))
    assert second_verifier.verify(file_of(match), SIGNER.key, receipts_of(match, "p1"))[0] == 4


def test_the_second_verifier_refuses_forgeries():
    with pytest.raises(BadSignatureError):
        second_verifier.verify(file_of(short(), signer=STRANGER), SIGNER.key)
    content = decoded(file_of(short()))
    del content[2][4]
    with pytest.raises(ValueError, match="digests"):
        second_verifier.verify(packed(content), SIGNER.key)
    events = opened(short())
    events[1]["time"] += 1
    with pytest.raises(ValueError, match="receipt"):
        second_verifier.verify(signed_again(events), SIGNER.key, receipts_of(short(), "p2"))
    next(facts_of(events, "shuffle"))[1][4].reverse()
    with pytest.raises(ValueError, match="shuffle"):
        second_verifier.verify(signed_again(events), SIGNER.key)


def test_the_pages_example_is_what_both_derive():
    key = game_key(bytes(32), ("heads", ""), 1)
    order = list(Chance(key).order(10))
    assert (second_verifier.game_key(bytes(32), "heads", "", 1), second_verifier.order(key, 1, 10)) == (
        key,
        order,
    )
    assert f"key = {key.hex()}\n    order of draw 1, for 10 cards = {order}" in PAGE


def test_the_page_lists_each_facts_fields():
    for kind, fact_type in FACT_TYPES.items():
        fields = [name for name in fact_type._fields if name not in ("kind", "cause")]
        assert f"| `{kind}` | {', '.join(fields).replace('_', ' ')} |" in PAGE


SHUFFLES, CARDS = 100_000, 40


def bias(shuffle):
    """Pearson's chi-square over where each card lands, in standard deviations from a fair shuffle's."""
    landed = [[0] * CARDS for _ in range(CARDS)]
    for number in range(SHUFFLES):
        for counts, card in zip(landed, shuffle(number), strict=True):
            counts[card] += 1
    expected, freedom = SHUFFLES / CARDS, (CARDS - 1) ** 2
    # Each shuffle fills every row and column once, which widens the sum by CARDS / (CARDS - 1).
    square = sum((n - expected) ** 2 for counts in landed for n in counts) / expected * (CARDS - 1) / CARDS
    return (square - freedom) / (2 * freedom) ** 0.5


@pytest.mark.slow
def test_no_card_favours_a_position():
    assert abs(bias(lambda number: Chance(game_key(bytes(32), (str(number), ""), 1)).order(CARDS))) < 4


@pytest.mark.slow
def test_that_test_fails_a_naive_swap_shuffle():
    luck = random.Random(1)

    def naive(_):
        cards = list(range(CARDS))
        for place, other in enumerate(luck.choices(range(CARDS), k=CARDS)):
            cards[place], cards[other] = cards[other], cards[place]
        return cards

    assert bias(naive) > 100


def test_the_page_names_every_kind_of_event_and_ruling_and_each_detail():
    assert [name for name in (*KINDS, *RULINGS, *DETAILS) if f"`{name}`" not in PAGE] == []
