"""500 seeded games between the starter decks, measured from their facts and decisions."""

from collections import Counter
from itertools import permutations

import pytest

from domain.cards.pool import load_pool
from domain.games import ruleset
from domain.table.table import Table
from tests.domain.playing import starter_decks, steps
from tests.domain.scene import starter_faces

GAMES = 500
RULES = ruleset("zeitgeist")
KEYWORDS = {word.removesuffix(" N") for word in (*RULES.vocabulary.keywords, *RULES.vocabulary.dashed)}


class Tally:
    def __init__(self):
        self.faces = starter_faces("zeitgeist")
        self.played, self.keywords = set(), set()

    def fact(self, fact, table):
        kind, source = fact.kind, fact.cause.source
        if kind == "note":
            if fact.verb in ("plays", "flips"):
                self.played.add(table.cards[fact.card].name)
        elif isinstance(source, tuple):
            # Manipulate's own mark is its price, not its effect.
            if not (kind == "mark" and fact.mark == "manipulated"):
                self.line(self.faces[source.card].text[source.line])
        elif source in KEYWORDS:
            self.keywords.add(source)
        elif kind == "mark":
            gains = fact.value.split(", ") if fact.mark == "gains" and fact.value else ()
            names = [name for _, name in fact.parts or ()] + [g.removeprefix("an effect of ") for g in gains]
            for name in filter(self.faces.get, names):
                # What is shown names only the card, so it counts where that card has no other line.
                if len(text := self.faces[name].text) == 1:
                    self.line(text[0])

    def line(self, text):
        self.keywords.add(text.partition(" — ")[0].rstrip(" 0123456789"))

    def decision(self, ask, table):
        """Zeitguard takes effect by keeping a being off a list of targets."""
        seat, source = ask.seat, ask.source
        if isinstance(source, tuple) and self.faces[source.card].text[source.line].endswith(
            "target enemy being."
        ):
            listed = {option.card for option in ask.options}
            enemies = [
                card for card in table.cards.values() if card.zone.name == "field" and card.owner != seat
            ]
            spared = [card for card in enemies if card.handle not in listed and "under" not in card.marks]
            if any("Zeitguard" in self.faces[card.name].text for card in spared):
                self.keywords.add("Zeitguard")


@pytest.mark.slow
def test_games_use_every_card_and_keyword_end_by_life_and_favour_no_deck(bulk):
    count = bulk(GAMES)
    decks = starter_decks("zeitgeist")
    pairs = list(permutations(decks, 2))
    tally, wins, met, by_life = Tally(), Counter(), Counter(), 0
    pinned, sizes = load_pool(RULES).pinned_options(), Counter()
    for seed in range(count):
        names, table = pairs[seed % len(pairs)], Table()
        for step in steps("zeitgeist", seed, [decks[name] for name in names], pinned):
            for fact in step.facts:
                tally.fact(fact, table)
                table.apply(fact)
            if step.ask:
                tally.decision(step.ask, table)
                sizes[len(step.ask.options)] += 1
        winner, reason = step.ended
        by_life += reason.endswith("has no life left")
        met.update([names, names[::-1]])
        if winner:
            wins[names if winner == "p1" else names[::-1]] += 1
    rates = {pair: round(wins[pair] / met[pair], 2) for pair in pairs}
    print(f"{by_life} of {count} ended by life; wins: {rates}")
    assert set(tally.faces) - tally.played == set()
    assert len(KEYWORDS) == 14 and KEYWORDS - tally.keywords == set()
    assert by_life >= 0.9 * count
    assert max(rates.values()) <= 0.7
    assert sizes[0] < 0.1 * sizes.total(), "too many decisions are empty windows"
