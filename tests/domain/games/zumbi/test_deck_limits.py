"""What a deck may hold."""

import pytest

from domain.games.zumbi import RULESET
from tests.domain.games.zumbi.arena import item, spell, unit

LIMITS = {
    "Standard": (5, 20),
    "Common": (5, 10),
    "Legendary": (1, 5),
    "Epic": (1, 3),
    "Mythical": (1, 3),
    "Item/Spell": (5, 10),
}
LEGAL = {"Standard": 10, "Common": 6, "Legendary": 1, "Epic": 1, "Mythical": 1, "Item/Spell": 6}


def problems(counts=(), *more):
    deck = {
        spell("Zap", "Draw a card.") if kind == "Item/Spell" else unit(f"{kind} One", rarity=kind): copies
        for kind, copies in {**LEGAL, **dict(counts)}.items()
        if copies
    }
    return RULESET.deck_problems({**deck, **dict.fromkeys(more, 1)}, {})


@pytest.mark.parametrize("kind", LIMITS)
def test_each_category_has_its_limits_and_copies_have_none(kind):
    least, most = LIMITS[kind]
    roomy = {"Common": 10} if kind == "Standard" else {}
    assert problems({**roomy, kind: least}) == problems({kind: most}) == []
    assert f"{most + 1} {kind} cards; at most {most}" in problems({kind: most + 1})
    assert f"{least - 1} {kind} cards; at least {least}" in problems({kind: least - 1})


def test_a_deck_has_24_to_35_cards():
    assert problems({"Standard": 9}) == problems({"Standard": 20}) == []
    assert problems({"Standard": 8}) == ["23 cards; at least 24"]
    assert problems({"Standard": 20, "Epic": 2}) == ["36 cards; at most 35"]


def test_zu2_an_item_or_a_spell_counts_only_as_that_whatever_its_rarity():
    relic = item("Relic", "Lifesteal")
    relic.stats["rarity"] = "Epic"
    assert problems({"Epic": 0, "Item/Spell": 10}, relic) == [
        "0 Epic cards; at least 1",
        "11 Item/Spell cards; at most 10",
    ]


def test_zu3_a_later_stage_needs_the_earlier_ones_however_their_line_is_spelt():
    first, second = unit("Drop", line="Bog Ooze"), unit("Blob", line="bog-ooze", stage=2)
    third = unit("Tide", line="Bog Ooze", stage=3)
    assert problems({}, first, second, third) == []
    assert problems(
        {}, first, third, unit("Rat", line="Vermin"), unit("Big Rat", line="Vermin", stage=2)
    ) == ['"Tide" is Stage 3 of the Bog Ooze line, but the deck has no Stage 2 of it (ZU-3)']


def test_an_illegal_deck_gets_every_reason_at_once():
    counts = {"Standard": 20, "Common": 1, "Legendary": 7, "Mythical": 0}
    assert problems(counts, unit("Tide", rarity="Epic", line="Ooze", stage=3)) == [
        "36 cards; at most 35",
        "1 Common card; at least 5",
        "7 Legendary cards; at most 5",
        "0 Mythical cards; at least 1",
        '"Tide" is Stage 3 of the Ooze line, but the deck has no Stage 1 or Stage 2 of it (ZU-3)',
    ]
