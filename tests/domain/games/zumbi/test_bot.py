"""Where the bot puts a token."""

import pytest

from tests.domain.games.zumbi.arena import facing, spell, unit


@pytest.mark.parametrize(("role", "slot"), [("Offensive", "B1"), ("Defensive", "F2")])
def test_a_copy_of_an_attacker_takes_cover_and_one_of_a_wall_stands_in_front(role, slot):
    double = spell("Double", "Summon a copy of target friendly unit.")
    game = facing(unit("Pal", role=role), unit("Ox"), hand=[double]).play("Double")
    assert game.asking == ("p1", "token_slot")
    for luck in range(5):
        slots = {option["id"]: option["slot"] for option in game.decision["options"]}
        [chosen] = game.match.bot_choice(luck)[2]
        assert slots[chosen] == slot
