"""What the table and the options show of a card that effects have changed."""

from tests.domain.games.kaijudo.table import creature, duel, spell


def test_a_sum_is_shown_again_when_only_its_terms_change():
    cards = (
        creature("Bear"),
        creature("Drummer", "Each of your other creatures gets +1000 power."),
        spell("Swap", "Banish all creatures named Drummer. All your creatures get +1000 power this turn."),
    )
    game = duel(*cards, p1={"hand": ["Swap"], "mana": ["Pebble"], "battle": ["Bear", "Drummer"]})
    sums = [line for line in game.do("Cast Swap").log() if line.startswith("Bear: power")]
    assert sums == ["Bear: power 3000 = 2000 + 1000 Drummer.", "Bear: power 3000 = 2000 + 1000 Swap."]


def test_options_for_two_cards_of_one_name_are_told_apart_by_their_marks():
    side = {"battle": ["Pebble", ("Pebble", {"tapped": True})]}
    game = duel(spell("Zap", "Banish target creature."), p1={"hand": ["Zap"], "mana": ["Pebble"]}, p2=side)
    assert game.do("Cast Zap").offers == ["Pebble (p2's battle zone)", "Pebble (p2's battle zone) [tapped]"]


def test_a_shown_sum_counts_powerful_attack_for_as_long_as_the_attack_lasts():
    cards = (
        creature("Bear", "Powerful Attack +2000"),
        creature("Drummer", "Each of your other creatures gets +1000 power."),
        creature("Wall", "Blocker"),
    )
    game = duel(*cards, p1={"battle": ["Bear", "Drummer"]}, p2={"battle": ["Wall"], "shields": ["Pebble"]})
    assert game.marks("Bear")["power"] == 3000
    assert game.do("Attack p2 with Bear").marks("Bear")["power"] == 5000
    assert game.do().do().marks("Bear")["power"] == 3000
