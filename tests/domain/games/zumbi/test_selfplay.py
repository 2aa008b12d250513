"""What 500 games between the starter decks must show, read from their facts and decisions."""

from collections import Counter
from itertools import cycle, permutations

import pytest

from domain.table.seats import OPPONENT, SEATS
from domain.table.table import Table
from tests.domain.playing import starter_decks, steps
from tests.domain.scene import starter_faces

GAMES = 500


def _read(game, played, mechanics):
    """Returns how it ended."""
    table = Table()
    for step in game:
        for fact in step.facts:
            table.apply(fact)
            if fact.kind == "note":
                mechanics.update((fact.verb, (fact.cause.source, fact.verb)))
                if fact.verb in ("plays", "overcasts"):
                    played.add(table.cards[fact.card].name)
        if step.ask and step.ask.prompt.verb == "target":
            mechanics["Gutter Wall"] += _walled(table, step.ask)
    return step.ended


def _walled(table, ask):
    """Whether an attack was not offered a backline unit that has nobody in front of it."""
    standing = {unit.marks["slot"] for unit in table.zones[f"{OPPONENT[ask.seat]}.arena"].cards}
    spared = standing - {option.slot for option in ask.options}
    return any(slot.replace("B", "F") not in standing for slot in spared)


@pytest.mark.slow
def test_every_card_and_ability_is_used_and_no_deck_dominates(bulk):
    count = bulk(GAMES)
    played, mechanics, wins, games, scored = set(), Counter(), Counter(), Counter(), 0
    decks = starter_decks("zumbi")
    for seed, names in zip(range(count), cycle(permutations(decks, 2))):
        winner, reason = _read(steps("zumbi", seed, [decks[name] for name in names]), played, mechanics)
        games.update(names)
        wins[dict(zip(SEATS, names, strict=True)).get(winner)] += 1
        scored += winner is not None and reason.endswith("after round 10")
    assert played == set(starter_faces("zumbi"))
    keywords = [
        "pierces",
        "Gutter Wall",
        ("Acid Burn", "damaged"),
        ("Lifesteal", "healed"),
        ("Neon Glow", "healed"),
    ]
    rules = ["evolves", "overcasts", "activates", ("ZU-6", "destroyed")]
    assert [each for each in keywords + rules if not mechanics[each]] == []
    assert scored >= 0.9 * count
    assert max(wins[deck] / count for deck, count in games.items()) <= 0.7
