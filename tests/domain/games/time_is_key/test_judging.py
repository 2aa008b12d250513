"""Time is Key: a judge's corrections."""

import pytest

from tests.domain.correcting import mark, meddle, put, refused
from tests.domain.games.time_is_key.races import lasting, pass_turns, race, spell, times, unit, waiting

HOUND, BOLT = unit("Hound", 3, wait=2), spell("Bolt", "Deal 5 damage to your opponent.", wait=2)
DUSK = lasting("Dusk", "When your turn ends, gain 5 time.", wait=1, lasts=3)


@pytest.mark.parametrize(
    ("name", "zone", "marks", "why"),
    [
        ("Hound", "spell", {}, "A unit never goes to the spell"),
        ("Bolt", "waiting", {}, "A spell never goes to the waiting"),
        ("Dusk", "battlefield", {}, "A lasting spell never goes to the battlefield"),
        ("Bolt", "p2.spell", {}, "holds a spell already"),
        ("Bolt", "spell", {"lasting": 2}, "Only a lasting spell"),
        ("Dusk", "spell", {"lasting": 0}, "move it to the graveyard"),
        ("Hound", "waiting", {"damage": 1}, "that can be set there are: waiting."),
        ("Hound", "battlefield", {"attacking": True}, "can only be cleared"),
    ],
)
def test_a_card_goes_only_where_the_rules_could_have_put_it(name, zone, marks, why):
    game = race({"graveyard": [HOUND, BOLT, DUSK]}, {"spell": [waiting("Sandstorm", 2)]})
    assert why in refused(put, game, name, zone, marks)


def test_tk8_a_judge_undoes_an_exile_and_the_card_starts_its_printed_wait():
    game = put(put(race({"exile": [HOUND, BOLT]}), "Hound", "waiting"), "Bolt", "spell")
    assert game.marks("Hound") == game.marks("Bolt") == {"waiting": 2}
    assert pass_turns(game, 2).cards("p1", "battlefield") == []
    assert pass_turns(game, 2).cards("p1", "battlefield") == ["Hound"] and times(game) == (18, 13)


def test_a_card_that_a_judge_brings_to_0_takes_effect_after_the_next_action():
    game = mark(race({"waiting": [waiting(HOUND, 5)]}), "Hound", "waiting", 0)
    assert game.do("Place Pebble").cards("p1", "battlefield") == ["Hound"]


def test_a_lasting_spell_can_be_put_back_at_work():
    game = put(race({"graveyard": [DUSK]}), "Dusk", "spell", {"lasting": 1})
    assert times(pass_turns(game, 2)) == (24, 19) and game.cards("p1", "graveyard") == ["Dusk"]


def test_tk12_an_attack_that_is_taken_back_and_declared_again_is_one_attack():
    game = race({"battlefield": [HOUND, unit("Pup")]}, {"battlefield": [unit("Post", 0, 20)]})
    game.do("Go to battle").do("Attack with Hound").do("Attack Post")
    mark(game, "Hound", "attacking", None).do("Attack with Hound").do("Attack p2").do("Fight")
    assert times(game) == (20, 17) and "damage" not in game.marks("Post")


def test_play_goes_on_through_any_corrections():
    assert sum(meddle("time-is-key", seed) for seed in range(6)) > 60
