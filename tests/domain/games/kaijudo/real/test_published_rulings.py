"""The publisher's rulings on single cards, as far as the scripts of Hello23-Ygopro/ygopro-kj quote them."""

import pytest

from tests.domain.games.kaijudo.real.stage import at_rest, attack, choices, first, held, land, plays, targets
from tests.domain.games.kaijudo.table import next_turn, pebbles, tapped, tapped_cards


@plays("Swift Regeneration")
def test_a_creature_that_cannot_be_banished_survives_a_battle_that_it_still_loses(card):
    game = card.played(
        {"battle": ["Pup", "King Poseidon", "Cave Gulper"]}, {"battle": [tapped("Giant")]}
    ).do()
    attack(game, "Cave Gulper", "Giant")
    assert at_rest(game) and "Cave Gulper" in held(game, "p1", "battle")
    assert held(game, "p2", "hand") == ["Giant"]


@plays("Swift Regeneration")
def test_it_cannot_be_the_price_of_an_ability(card):
    game = card.played(
        {"battle": ["Pup"], "hand": ["Ripper Reaper"], "mana": ["Prism"] * 13}, {"battle": ["Cub"]}
    )
    game.do().do("Summon Ripper Reaper")
    assert at_rest(game) and held(game, "p2", "battle") == ["Cub"]


@plays("Swift Regeneration")
def test_with_no_power_it_is_banished_after_all(card):
    game = next_turn(card.played({"battle": ["Pup", "Bear"]}, {"hand": ["Vengeful Blast"]}).do())
    assert held(game.do("Cast Vengeful Blast").do("Pup"), "p1", "battle") == ["Bear"]


@plays("Rally the Reserves")
def test_a_creature_that_ignores_guard_still_has_it(card):
    game = card.played({"battle": ["Night Haunt"], "hand": ["Inquest"]})
    assert targets(game, "Night Haunt") == ["p2"]
    assert held(game.do("Cast Inquest"), "p1", "battle") == []


@pytest.mark.parametrize(("name", "saved"), [("Lux", "Wyrm"), ("Regent's Attendant", "Giant")])
def test_giving_itself_up_saves_only_one_of_several(card, saved):
    game = next_turn(card.standing({"battle": [saved] * 2}, {"hand": ["Quake"]})).do("Cast Quake").do("Yes")
    assert at_rest(game, "p2") and held(game, "p1", "battle") == [saved]


@plays("Zephyr Keeper")
def test_giving_itself_up_saves_only_one_of_two_shields(card):
    game = attack(
        next_turn(card.standing(None, {"battle": ["Forgelord Vesuvius"]})), "Forgelord Vesuvius", "p1"
    )
    land(first(game, 2).do("Yes"))
    assert at_rest(game, "p2") and game.count("p1", "shields") == 2


@plays("Lyra, the Blazing Sun", "Cassiopeia Starborn")
def test_a_creature_that_is_kept_tapped_can_be_untapped_by_a_card_and_untaps_in_later_turns(card):
    game = next_turn(card.played(None, {"battle": ["Bear"], "hand": ["Eternity Pulse"]}))
    assert tapped_cards(game, "p2", "battle") == ["Bear"]
    assert tapped_cards(game.do("Cast Eternity Pulse"), "p2", "battle") == []
    land(attack(game, "Bear", "p1"))
    assert tapped_cards(next_turn(next_turn(game)), "p2", "battle") == []


@plays("Blade Barrier", "Sunstrike")
def test_a_creature_that_is_tapped_already_can_be_kept_so(card):
    game = next_turn(card.played(None, {"battle": [tapped("Ogre")]}))
    assert tapped_cards(game, "p2", "battle") == ["Ogre"]


@plays("Cyber Lord Wakiki")
def test_a_creature_that_arrives_later_in_the_turn_is_kept_tapped_too(card):
    game = card.played({"hand": ["Pester", "Snare"]}, {"hand": ["Morkaz the Defiant"]})
    game.do("Cast Pester").do("Yes").do("Cast Snare")
    assert tapped_cards(next_turn(game), "p2", "battle") == ["Morkaz the Defiant"]


@plays("Oktuska the Infused")
@pytest.mark.parametrize(("pick", "drawn"), [(0, "Pup"), (1, "Cub")])
def test_two_abilities_of_one_arrival_resolve_in_either_order(card, pick, drawn):
    game = card.played({"deck": ["Pup", "Cub"]})
    assert held(game.do(game.offers[pick]).do("Yes").do("Yes"), "p1", "hand") == [drawn]


@plays("Fight!")
def test_a_battle_by_a_spell_is_no_attack_but_is_a_battle(card):
    game = card.played({"battle": ["Argus, Vigilant Seer"]}, {"battle": ["Pebble"]})
    assert game.do("Yes").count("p1", "hand") == 1
    game = card.played({"battle": ["Aqua Seneschal"]}, {"battle": ["Pebble"]})
    assert at_rest(game) and game.count("p1", "hand") == 0
    game = card.played({"battle": ["Giant"]}, {"battle": ["Hazard Crawler"]})
    assert held(game, "p2", "discard") == ["Hazard Crawler"]


@plays("Fight!")
def test_it_cannot_be_blocked(card):
    game = card.played({"battle": ["Giant"]}, {"battle": ["Pup", "Wall"]}).do("Pup")
    assert at_rest(game) and held(game, "p2", "battle") == ["Wall"]


@plays("Fight!")
@pytest.mark.parametrize(("ours", "theirs"), [(["Giant"], []), ([], ["Pup"])])
def test_with_no_creature_on_one_side_it_does_nothing(card, ours, theirs):
    game = card.played({"battle": ours}, {"battle": theirs})
    assert at_rest(game) and (game.count("p2", "shields"), held(game, "p2", "battle")) == (3, theirs)


@plays("Quetaro the Gladiator")
def test_it_can_battle_the_creature_that_it_attacks_before_anyone_blocks(card):
    game = card.attacking("Pup", None, {"battle": [tapped("Pup"), "Wall"]}).do("Yes")
    assert choices(game) == ["Pup", "Wall"]
    assert held(game.do("Pup"), "p2", "discard") == ["Pup"]


@pytest.mark.parametrize(("name", "drawn"), [("Forgelord Vesuvius", 5), ("Rygar the Tank", 2)])
def test_an_empty_hand_can_be_discarded(card, drawn):
    assert card.attacking("Pup", None, {"battle": [tapped("Pup")]}).do("Yes").count("p1", "hand") == drawn


@plays("Mischievous Fire-Chick", "Blastforge Sweeper", "Ember Adept", "Bile Raptor", "Taksha, Scourge Gunner")
def test_but_with_no_card_to_discard_there_is_no_draw(card, name):
    game = card.attacking() if name.startswith(("Mischievous", "Taksha")) else card.played()
    assert at_rest(land(game)) and game.count("p1", "hand") == 0


@plays("Bronze-Arm Renegade")
def test_it_saves_another_that_is_banished_with_it(card):
    game = next_turn(card.standing({"battle": ["Essence Shade"]}, {"hand": ["Quake"]})).do("Cast Quake")
    assert held(game, "p1", "mana") == ["Bronze-Arm Renegade", "Essence Shade"]


@plays("Ripper Reaper")
def test_if_you_do_asks_what_was_chosen_and_not_what_came_of_it(card):
    game = card.played({"battle": ["Bronze-Arm Renegade"]}, {"battle": ["Giant"]}).do("Bronze-Arm Renegade")
    assert (held(game, "p1", "mana"), held(game, "p2", "discard")) == (["Bronze-Arm Renegade"], ["Giant"])


@plays("Scavenging Cenophor")
def test_the_first_draw_of_a_turn_counts_though_it_came_before_the_creature(card):
    game = next_turn(next_turn(card.laid("hand", {"hand": ["Jolt"]})))
    game.do("Summon Scavenging Cenophor").do("Cast Jolt")
    assert at_rest(game) and held(game, "p1", "hand") == pebbles(2)


@plays("Master Trader Cephelia")
@pytest.mark.parametrize("theirs", [0, 1])
def test_its_last_card_is_drawn_whoever_holds_more(card, theirs):
    assert card.played({"hand": ["Pup"]}, {"hand": pebbles(theirs)}).do("Yes").count("p1", "hand") == 2


@plays("Jarbala Hatchery")
def test_it_counts_itself_as_the_first_creature_summoned(card):
    game = card.played({"hand": ["Bear"]}).do("Summon Bear")
    assert len(tapped_cards(game, "p1", "mana")) == 3 + 5 - 2


@plays("Krotork the Mirror")
def test_a_shield_blast_is_not_cast_from_the_hand(card):
    game = attack(next_turn(card.standing({"shields": ["Snare"]}, {"battle": ["Pup"]})), "Pup", "p1")
    assert at_rest(game.do("Shield Blast: Snare"), "p2")


@plays("Citadel Judge")
def test_a_discount_does_not_change_a_level(card):
    game = card.attacking("p2", None, {"battle": ["Lux", "Wyrm", "Wolf"]}).do("5")
    assert tapped_cards(game, "p2", "battle") == ["Wyrm"]
