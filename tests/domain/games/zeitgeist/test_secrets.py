"""The hidden-card swap covers a face-down Hazard and a Trick in hand: it fails once either leaks."""

import pytest

from domain.engine.continuous.effects import printed
from domain.games.zeitgeist import zeal
from domain.games.zeitgeist.responses import windows
from tests.domain.games.zeitgeist.boards import being, hazard, spell
from tests.domain.swapping import swap_shows_nothing

BEING = being("Footman", cost=1)
HAZARDS = [
    hazard(f"{colour} Trap", "Gain 1 life.", colour=colour, cost=cost)
    for colour, cost in (("Earth", 1), ("Fire", 6), ("Water", 6))
]
TRICK, PLAIN = spell("Feint", "Trick\nGain 1 life.", cost=1), spell("Gift", "Gain 1 life.", cost=1)

# Each pool has one kind of secret, so that a failure can come from nothing else.
WITH_HAZARDS = ({BEING: 20, HAZARDS[1]: 20}, HAZARDS)
WITH_TRICKS = ({BEING: 20, PLAIN: 20}, [TRICK, PLAIN])


def swap(pool, viewer):
    deck, spare = pool
    runs = [swap_shows_nothing("zeitgeist", seed, viewer, [deck, deck], spare, 80) for seed in range(3)]
    return sum(followed for followed, _ in runs)


def asks_only_for_a_real_trick(game, player):
    return any("Trick" in printed(card.face) for card in player.hand)


def asks_only_for_a_hazard_that_can_be_paid_for(game, player):
    traps = [card for card in player["zeal"] if zeal.is_face_down(card)]
    return any(card.face.stats["cost"] <= len(player["zeal"]) for card in traps)


def pays_by_the_hidden_colour(card):
    return card.face.stats["colour"]


@pytest.mark.slow
@pytest.mark.parametrize("pool", [WITH_HAZARDS, WITH_TRICKS], ids=["Hazards", "Tricks"])
def test_the_rules_pass_the_swap_to_its_last_action(pool):
    assert swap(pool, "p1") == 240


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pool", "module", "name", "leak"),
    [
        (WITH_TRICKS, windows, "might_respond", asks_only_for_a_real_trick),
        (WITH_HAZARDS, windows, "might_respond", asks_only_for_a_hazard_that_can_be_paid_for),
        (WITH_HAZARDS, zeal, "_likeness", pays_by_the_hidden_colour),
    ],
    ids=["a Trick in hand", "a face-down Hazard's cost", "a face-down Hazard's colour"],
)
def test_the_swap_catches_a_planted_leak(monkeypatch, pool, module, name, leak):
    monkeypatch.setattr(module, name, leak)
    with pytest.raises(AssertionError) as caught:
        swap(pool, "p1")
    assert caught.traceback[-1].name == "_assert_alike"
