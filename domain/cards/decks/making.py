"""Makes legal decks of a designer's own cards, so that a new set can be played at once.

It knows no game's limits. It takes a legal deck, and exchanges one card at a time while that keeps it legal.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.ruleset import Ruleset
from domain.table.face import Deck, Face

MOST_DECKS = 8
_MOST_COPIES = 3
_MOST_TRIED = 150
"""Cards, for one deck."""


def make_decks(
    cards: Sequence[Face], bases: Sequence[Deck], rules: Ruleset, options: Mapping[str, Any]
) -> list[Deck]:
    """As many as it takes to hold every card. What the cards cannot supply comes from one of `bases`."""
    decks: list[Deck] = []
    left = list(cards)
    while left and bases and len(decks) < MOST_DECKS:
        wanted = list(dict.fromkeys([*left, *cards]))[:_MOST_TRIED]
        deck = _exchanged(bases[len(decks) % len(bases)], wanted, rules, options)
        if not any(card in deck for card in left):
            break
        decks.append(deck)
        left = [card for card in left if card not in deck]
    return decks


def _exchanged(base: Deck, wanted: Sequence[Face], rules: Ruleset, options: Mapping[str, Any]) -> Deck:
    deck, own = Counter(base), set(wanted)

    def take(card: Face) -> bool:
        nonlocal deck
        spare = [each for each in deck if each not in own]
        for other in sorted(spare, key=lambda other: (_unlikeness(card, other, rules), -deck[other])):
            if not rules.deck_problems(tried := deck + Counter([card]) - Counter([other]), options):
                deck = tried
                return True
        # Where a deck's size is not fixed, it grows rather than leave a card out.
        grows = card not in deck and sum(deck.values()) < 2 * sum(base.values())
        if grows and not rules.deck_problems(tried := deck + Counter([card]), options):
            deck = tried
            return True
        return False

    for copies in range(1, _MOST_COPIES + 1):
        # Again while any is taken, since one card may need another that comes after it.
        while [card for card in wanted if deck[card] < copies and take(card)]:
            pass
    return {card: deck[card] for card in (*wanted, *base) if deck[card]}


def _unlikeness(card: Face, other: Face, rules: Ruleset) -> tuple[bool, int]:
    """Like for like keeps the deck's balance of types and of costs."""
    cost = rules.layout.card.cost or ""
    return card.type != other.type, abs(card.stats.get(cost, 0) - other.stats.get(cost, 0))
