"""Time is Key: what 500 seeded games between the starter decks must show, read from their facts."""

from collections import Counter
from itertools import cycle, permutations

import pytest

from domain.table.seats import SEATS
from tests.domain.games.time_is_key.races import GAME
from tests.domain.playing import starter_decks, steps
from tests.domain.scene import starter_faces

GAMES = 500


@pytest.mark.slow
def test_every_card_and_mechanic_is_used_damage_ends_the_games_and_no_deck_runs_away():
    placed, verbs, at_work = set(), set(), set()
    wins, played, by_damage = Counter(), Counter(), 0
    decks = starter_decks(GAME)
    for seed, names in zip(range(GAMES), cycle(permutations(decks, 2))):
        game = list(steps(GAME, seed, [decks[name] for name in names]))
        facts = [fact for step in game for fact in step.facts]
        placed |= {f.name for f in facts if f.kind == "move" and f.cause.source == "TK-3"}
        verbs |= {f.verb for f in facts if f.kind == "note"}
        at_work |= {f.cause.source.card for f in facts if not isinstance(f.cause.source, str)}
        at_work |= {source for f in facts if f.kind == "mark" for _, source in f.parts or ()}
        winner = game[-1].ended[0]
        for seat, deck in zip(SEATS, names, strict=True):
            played[deck] += 1
            wins[deck] += seat == winner
        last = [f for f in facts if f.kind == "count" and f.counter.endswith(".time")][-1]
        blow = last.cause.parent
        by_damage += last.value == 0 and blow is not None and facts[blow].verb == "damages"

    faces = starter_faces(GAME)
    assert placed == set(faces)
    assert verbs >= {"activates", "triggers", "countered", "delayed", "hastened", "exiled", "over", "healed"}
    # These only keep things from happening, which leaves no fact.
    protections = {"Belfry Colossus", "Escapement Guard", "Mirage Dancer"}
    assert {name for name, face in faces.items() if face.text} - at_work == protections
    assert by_damage >= 0.9 * GAMES
    assert max(wins[deck] / played[deck] for deck in played) <= 0.7
