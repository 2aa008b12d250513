"""Real cards that change the rules for a while, replace an event, or wait for an unusual one."""

import pytest

from tests.domain.games.kaijudo.real.stage import (
    at_rest,
    attack,
    choices,
    first,
    held,
    land,
    plays,
    power,
    targets,
)
from tests.domain.games.kaijudo.table import next_turn, pebbles, tapped, tapped_cards

# Who may attack what


@pytest.mark.slow
@plays("Chain-Lash Tatsurion", "Tracer Rounds")
def test_one_untapped_enemy_is_open_to_attack_for_the_turn(card):
    game = card.played({"battle": ["Wolf"]}, {"battle": ["Pup", "Cub"]}).do("Cub")
    assert targets(game, "Wolf") == ["Cub", "p2"]
    assert targets(next_turn(next_turn(game)), "Wolf") == ["p2"]


@plays("Overcharge")
def test_every_friend_grows_and_reaches_untapped_enemies(card):
    game = card.played({"battle": ["Pup", "Wolf"]}, {"battle": ["Cub"]})
    assert (power(game, "Pup"), targets(game, "Wolf")) == (3000, ["Cub", "p2"])


@plays("Allure")
def test_attackers_must_go_for_the_bait_if_they_can(card):
    game = land(attack(card.played({"battle": ["Pup"]}, {"battle": ["Ogre"]}), "Pup", "p2"))
    assert targets(next_turn(game), "Ogre") == ["Pup"]
    assert "End the turn" in game.offers
    assert targets(next_turn(card.played({"battle": ["Pup"]}, {"battle": ["Ogre"]})), "Ogre") == ["p1"]


@plays("Daunting Presence")
def test_weaker_enemies_cannot_attack_the_player(card):
    game = next_turn(card.played({"battle": ["Wolf"]}, {"battle": ["Cub", "Wolf"]}))
    assert (targets(game, "Cub"), targets(game, "Wolf")) == ([], ["p1"])


@plays("Sunmote Field")
def test_its_player_is_safe_for_one_turn_and_can_still_attack(card):
    game = land(attack(card.played({"battle": ["Pup"]}, {"battle": ["Ogre"]}), "Pup", "p2"))
    assert targets(next_turn(game), "Ogre") == ["Pup"]
    assert targets(next_turn(next_turn(game)), "Ogre") == ["p1"]


@plays("Suncloak Protector")
def test_while_tapped_it_covers_its_friends(card):
    game = land(attack(card.standing({"battle": ["Pup"]}, {"battle": ["Ogre"]}), "Pup", "p2"))
    assert targets(next_turn(land(attack(game, card.name, "p2"))), "Ogre") == [card.name, "p1"]


@plays("Squillace Scourge")
def test_both_hands_go_and_the_opponent_neither_blocks_nor_attacks(card):
    game = first(card.played({"hand": ["Cub"], "battle": ["Pup"]}, {"hand": ["Wolf"], "battle": ["Wall"]}))
    assert (held(game, "p1", "hand"), held(game, "p2", "hand")) == ([], [])
    assert attack(game, "Pup", "p2").asking == ("p1", "break")
    assert targets(next_turn(land(game)), "Wall") == []


@plays("Rally the Reserves")
def test_guards_and_skirmishers_attack_the_player_for_a_turn(card):
    game = card.played({"battle": ["Reef-Eye", "Jade Monitor"]})
    assert targets(game, "Reef-Eye") == targets(game, "Jade Monitor") == ["p2"]
    assert targets(next_turn(next_turn(game)), "Reef-Eye") == []


@plays("Galsaur")
def test_enemies_must_attack_a_creature_when_one_is_open(card):
    game = next_turn(land(card.attacking("p2", None, {"battle": ["Pup"]})))
    assert (targets(game, "Pup"), "End the turn" in game.offers) == ([card.name], False)
    assert "End the turn" in next_turn(card.standing(None, {"battle": ["Pup"]})).offers


@plays("Flame Serpent")
def test_only_the_first_attacker_slips_past_blockers(card):
    game = attack(card.standing({"battle": ["Pup", "Cub"]}, {"battle": ["Wall"]}), "Pup", "p2")
    assert game.asking == ("p1", "break")
    assert attack(land(game), "Cub", "p2").asking == ("p2", "block")


@plays("Embolden")
def test_each_friend_is_measured_against_the_blocker(card):
    game = card.played({"battle": ["Pebble", "Pup"]}, {"battle": ["Jade Monitor"]})
    assert attack(game, "Pup", "p2").asking == ("p1", "break")
    assert attack(land(game), "Pebble", "p2").asking == ("p2", "block")


@plays("Cyber Walker Kaylee")
def test_on_arrival_it_reaches_only_tapped_creatures_and_goes_home_if_beaten(card):
    game = card.played(None, {"battle": [tapped("Ogre"), "Pup"]})
    assert targets(game, card.name) == ["Ogre"]
    assert held(attack(game, card.name, "Ogre"), "p1", "hand") == [card.name]


@plays("Issyl of the Frozen Wastes")
def test_enemies_stay_tapped_only_while_it_is(card):
    enemy = {"battle": [tapped("Pup")]}
    assert tapped_cards(next_turn(land(card.attacking("p2", None, enemy))), "p2", "battle") == ["Pup"]
    assert tapped_cards(next_turn(card.standing(None, enemy)), "p2", "battle") == []


@plays("Arc Ward")
def test_the_attacker_stands_up_again_to_block(card):
    game = land(attack(card.played({"battle": ["Wolf"]}, {"battle": ["Pup"]}), "Wolf", "p2"))
    assert attack(next_turn(game), "Pup", "p1").offers == ["Block with Wolf"]


@plays("Onslaught Trooper")
def test_it_attacks_twice_a_turn(card):
    game = land(attack(land(card.attacking()), card.name, "p2"))
    assert (game.count("p2", "shields"), targets(game, card.name)) == (1, [])


# Battles


@plays("Chaotic Skyterror")
def test_its_bonus_against_a_blocker_ends_with_the_battle(card):
    game = card.attacking("p2", None, {"battle": ["Wall"]}).do("Block with Wall")
    assert (held(game, "p1", "battle"), held(game, "p2", "battle")) == ([card.name], [])
    assert power(game, card.name) == 2000


@plays("Mark of Almighty Colossus")
def test_it_calls_its_monarch_or_starts_a_boosted_battle(card):
    sides = {"battle": ["Wolf"], "hand": ["Almighty Colossus"]}, {"battle": ["Ogre"]}
    game = card.played(*sides)
    game.do(game.offers[1])
    assert (held(game, "p2", "discard"), power(next_turn(game), "Wolf")) == (["Ogre"], 4000)
    game = first(first(card.played(*sides)))
    assert (held(game, "p1", "battle"), held(game, "p2", "battle")) == (["Almighty Colossus", "Wolf"], [])


@plays("Striding Hearthwood")
def test_what_it_beats_becomes_mana_but_not_in_a_tie(card):
    assert held(card.attacking("Ogre", None, {"battle": [tapped("Ogre")]}), "p2", "mana") == ["Ogre"]
    game = card.attacking("Brave Giant", None, {"battle": [tapped("Brave Giant")]})
    assert (held(game, "p1", "discard"), held(game, "p2", "discard")) == ([card.name], ["Brave Giant"])


@plays("Scaradorable of Gloom Hollow")
def test_nobody_dies_in_its_battles_with_small_creatures(card):
    for rival, fallen in (("Pebble", []), ("Wolf", []), ("Bear", [card.name])):
        game = card.attacking(rival, None, {"battle": [tapped(rival)]})
        assert held(game, "p1", "discard") + held(game, "p2", "discard") == fallen


@plays("Potato Gun Glu-urrgle")
def test_its_rival_goes_home_only_in_its_own_turn(card):
    game = card.attacking("Giant", None, {"battle": [tapped("Giant"), "Ogre"]})
    assert (held(game, "p2", "hand"), held(game, "p1", "battle")) == (["Giant"], [card.name])
    assert held(attack(next_turn(game), "Ogre", card.name), "p1", "discard") == [card.name]


@plays("King Poseidon")
def test_whatever_beats_a_friend_goes_home(card):
    game = attack(card.standing({"battle": ["Pup"]}, {"battle": [tapped("Ogre")]}), "Pup", "Ogre")
    assert (held(game, "p1", "discard"), held(game, "p2", "hand")) == (["Pup"], ["Ogre"])


@plays("Tatsurion the Relentless")
def test_beating_a_small_creature_untaps_it_and_breaks_a_shield(card):
    game = land(first(card.attacking("Bear", None, {"battle": [tapped("Bear"), tapped("Ogre")]})))
    assert game.count("p2", "shields") == 2
    attack(game, card.name, "Ogre")
    assert (game.count("p2", "shields"), tapped_cards(game, "p1", "battle")) == (2, [card.name])


@plays("Blastforge Captain")
def test_its_victims_share_one_budget_of_power(card):
    game = card.attacking("p2", None, {"battle": ["Pebble", "Pup", "Cub", "Bear"]})
    assert choices(game) == ["Cub", "Pebble", "Pup"]
    assert choices(game.do("Cub")) == ["Pebble"]
    assert held(game.do("Pebble"), "p2", "discard") == ["Cub", "Pebble"]


@plays("Bolshack Dragon")
def test_its_own_players_fire_discards_add_to_its_attack(card):
    game = card.attacking("p2", {"discard": ["Pup", "Jolt", "Shade", "Lux"]}, {"discard": ["Cub"]})
    assert (power(game, card.name), power(land(game), card.name)) == (8000, 6000)


@plays("Virtuous Alcadeus")
def test_only_running_out_of_power_banishes_it(card):
    game = next_turn(card.standing(None, {"hand": ["Smite", "Darkbolt"]}))
    assert held(game.do("Cast Smite"), "p1", "battle") == [card.name]
    assert held(game.do("Cast Darkbolt"), "p1", "discard") == [card.name]


# Replacements


@plays("Scavenging Cenophor")
def test_only_the_first_draw_of_its_players_turn_is_replaced(card):
    side = {"hand": ["Jolt", "Jolt"], "deck": ["Pup", "Cub", "Wolf", "Bear"]}
    game = card.standing(side).do("Cast Jolt").do("Yes").do("Pup", "Cub").do("Cast Jolt")
    assert (held(game, "p1", "hand"), at_rest(game)) == (["Bear", "Wolf"], True)
    game = card.standing(side).do("Cast Jolt").do("No").do("Cast Jolt")
    assert (held(game, "p1", "hand"), at_rest(game)) == (["Cub", "Pup"], True)
    assert next_turn(game).do("End the turn").asking == ("p1", "may")


@plays("Anjak, the All-Kin")
def test_it_falls_into_mana_and_calls_a_creature_out(card):
    game = card.standing({"mana": ["Bear", "Ogre"]}, {"hand": ["Smite"]}, under=["Amberhorn"])
    assert choices(next_turn(game).do("Cast Smite")) == ["Amberhorn", "Bear"]
    assert (held(game.do("Bear"), "p1", "battle"), held(game, "p1", "discard")) == (["Bear"], [])


@plays("Lux")
def test_it_makes_dragons_cheaper_and_dies_for_one(card):
    game = card.standing({"hand": ["Wyrm"]}, {"hand": ["Smite"]}).do("Summon Wyrm")
    assert len(tapped_cards(game, "p1", "mana")) == 4
    next_turn(game).do("Cast Smite").do("Wyrm").do("Yes")
    assert (held(game, "p1", "battle"), held(game, "p1", "discard")) == (["Wyrm"], [card.name])


@plays("Haven's Elite")
def test_champions_banished_together_all_become_shields(card):
    game = card.standing({"battle": ["Starwing", "Pup"], "shields": []}, {"hand": ["Quake"]})
    next_turn(game).do("Cast Quake")
    assert (held(game, "p1", "shields"), held(game, "p1", "discard")) == ([card.name, "Starwing"], ["Pup"])


@plays("Hovercraft Glu-urrgle")
def test_it_saves_friends_from_battles_but_not_from_spells(card):
    game = card.standing({"battle": ["Pup", "Cub"]}, {"battle": [tapped("Ogre")], "hand": ["Smite"]})
    next_turn(attack(game, "Pup", "Ogre")).do("Cast Smite").do("Cub")
    assert (held(game, "p1", "hand"), held(game, "p1", "discard")) == (["Pup"], ["Cub"])


@plays("Dragon Engine Glu-urrgle")
def test_a_draw_shelters_the_one_creature_picked(card):
    game = card.standing({"battle": ["Pup"], "hand": ["Jolt"], "deck": ["Cub"]}, {"hand": ["Quake"]})
    next_turn(game.do("Cast Jolt").do("Pup")).do("Cast Quake")
    assert (held(game, "p1", "hand"), held(game, "p1", "discard")) == (["Cub", "Pup"], [card.name, "Jolt"])


@plays("Zephyr Keeper")
def test_it_dies_for_one_shield_of_a_double_break(card):
    game = next_turn(card.standing(None, {"battle": ["Brave Giant"]}))
    land(first(attack(game, "Brave Giant", "p1"), 2).do("Yes"))
    assert (game.count("p1", "shields"), held(game, "p1", "discard")) == (2, [card.name])


@plays("Regent Sasha")
def test_unleashed_it_cannot_leave_and_creatures_in_hand_save_shields(card):
    game = card.attacking("p2", {"hand": ["Cub"]}, {"hand": ["Smite"], "battle": ["Pup"]}, under=["Halon"])
    next_turn(land(first(game))).do("Cast Smite")
    first(attack(game, "Pup", "p1")).do("Cub")
    assert (held(game, "p1", "battle"), game.count("p1", "shields")) == ([card.name], 3)
    assert held(game, "p1", "discard") == ["Cub", "Halon"]


@plays("Slumbering Titan")
def test_an_enemys_discard_puts_it_into_play_but_its_own_does_not(card):
    game = next_turn(card.laid("hand", None, {"hand": ["Pester"]})).do("Cast Pester").do("Yes")
    assert held(game, "p1", "battle") == [card.name]
    game = card.laid("hand", {"hand": ["Tenuous Trove"]}).do("Cast Tenuous Trove").do(card.name)
    assert card.name in held(game, "p1", "discard")


@plays("Ironwill Tree")
def test_the_opponent_cannot_make_its_player_discard(card):
    game = next_turn(card.standing({"hand": ["Cub"]}, {"hand": ["Skull Shatter"]})).do("Cast Skull Shatter")
    assert held(game, "p1", "hand") == ["Cub"]


@plays("Krakus the Dominator")
def test_enemy_blockers_arrive_tapped_and_new_shields_are_lost(card):
    game = next_turn(card.standing(None, {"hand": ["Wall", "Pup", "Recharge"], "deck": ["Cub", "Wolf"]}))
    game.do("Summon Wall").do("Summon Pup").do("Cast Recharge")
    assert tapped_cards(game, "p2", "battle") == ["Wall"]
    assert (game.count("p2", "shields"), held(game, "p2", "discard")) == (3, ["Recharge", "Wolf"])


@plays("Underworld Stalker")
def test_it_rises_from_the_discard_pile_and_sends_enemy_creatures_under_the_deck(card):
    game = card.laid("discard", {"hand": ["Smite", "Pester"]}, {"battle": ["Ogre"], "hand": ["Cub"]})
    game.do(f"Summon {card.name}").do("Cast Smite").do("Cast Pester")
    assert (held(game, "p2", "discard"), game.cards("p2", "deck")[-2:]) == ([], ["Ogre", "Cub"])
    assert "Cub" in " ".join(game.log("p1")), "p1 is owed proof that the discard was a creature"


@plays("Elder Titan Auralia")
def test_a_spell_on_its_way_from_deck_to_mana_can_be_cast(card):
    sides = {"hand": ["Mana Storm"], "deck": ["Smite", "Cub"]}, {"battle": ["Ogre"]}
    game = card.standing(*sides).do("Cast Mana Storm").do("Yes")
    assert (held(game, "p1", "mana"), held(game, "p2", "discard")) == (["Cub"], ["Ogre"])
    assert held(card.standing(*sides).do("Cast Mana Storm").do("No"), "p1", "mana") == ["Cub", "Smite"]


@plays("Shapeshifter Scaradorable")
def test_anything_evolves_on_it_and_it_comes_back_without_its_base(card):
    assert "Summon Emperor Axon" in card.standing({"hand": ["Emperor Axon"]}, under=["Pup"]).offers
    game = next_turn(card.standing(None, {"hand": ["Smite"]}, under=["Pup"])).do("Cast Smite")
    assert (held(game, "p1", "hand"), held(game, "p1", "discard")) == ([card.name], ["Pup"])


# Costs and permissions


@plays("Aeronaut Glu-urrgle")
def test_a_hand_of_eight_makes_it_free(card):
    assert held(card.played({"hand": pebbles(7), "mana": []}), "p1", "battle") == [card.name]
    assert card.laid("hand", {"hand": pebbles(6), "mana": []}).offers == ["End the turn"]
    for size, offers in ((8, [f"Shield Blast: {card.name}"]), (7, [])):
        game = card.laid("shields", {"hand": pebbles(size), "shields": []}, {"battle": ["Pup"]})
        assert attack(next_turn(game), "Pup", "p1").offers == offers


@plays("Caius of Cloud Legion")
def test_light_creatures_among_the_shields_can_blast(card):
    game = next_turn(card.standing({"shields": ["Halon", "Cub"]}, {"battle": ["Brave Giant"]}))
    assert attack(game, "Brave Giant", "p1").offers == ["Shield Blast: Halon"]
    assert held(first(game), "p1", "battle") == [card.name, "Halon"]


@plays("The Reviled")
def test_its_players_dead_corrupted_make_it_cheaper(card):
    dead = {"discard": ["Aqua Trickster", "Aqua Trickster", "Pup"]}
    assert len(tapped_cards(card.played({**dead, "battle": ["Tygrif"]}, dead), "p1", "mana")) == 5


@plays("Jarbala Hatchery")
def test_only_the_turns_second_summoning_is_cheaper(card):
    game = card.standing({"hand": ["Cub"] * 3})
    assert [len(tapped_cards(game.do("Summon Cub"), "p1", "mana")) for _ in range(3)] == [3, 4, 7]


@plays("Eternal Gaia Dragon")
def test_it_is_summoned_from_mana_and_falls_back_there(card):
    game = card.laid("mana", None, {"hand": ["Smite"]}).do(f"Summon {card.name}")
    assert held(game, "p1", "battle") == [card.name]
    assert held(next_turn(game).do("Cast Smite"), "p1", "mana") == [card.name]


@plays("Infernus the Awakened")
def test_the_opponent_cannot_summon_small_creatures(card):
    game = next_turn(card.standing(None, {"hand": ["Wolf", "Bear", "Jolt"]}))
    assert sorted(game.offers) == ["Cast Jolt", "End the turn", "Summon Bear"]


@plays("Bad Apple")
def test_veggies_count_as_corrupted_for_its_own_trigger(card):
    game = card.standing({"battle": ["Tricky Turnip", "Pup"], "deck": ["Cub"]})
    assert held(land(attack(game, "Tricky Turnip", "p2").do("Yes")), "p1", "mana") == ["Cub"]
    assert attack(game, "Pup", "p2").asking == ("p1", "break")


@plays("Reef Gladiator")
def test_pure_water_mana_gives_it_power_and_a_draw(card):
    game = next_turn(card.standing({"mana": ["Aqua Soldier"], "deck": ["Cub"]}, {"battle": ["Bear"]}))
    first(attack(game, "Bear", "p1")).do("Yes")
    assert (held(game, "p1", "hand"), held(game, "p2", "discard")) == (["Cub"], ["Bear"])
    assert power(card.standing({"mana": ["Aqua Soldier", "Pup"]}), card.name) == 3000


# Unusual triggers


@plays("Spinning Terror")
def test_an_extra_draw_costs_the_opponent_a_shield(card):
    game = next_turn(card.standing(None, {"hand": ["Jolt"]}))
    assert (at_rest(game, "p2"), game.count("p2", "shields")) == (True, 3)
    assert land(first(game.do("Cast Jolt"))).count("p2", "shields") == 2


@plays("Infernus the Immolator")
def test_targeting_it_costs_three_shields_though_it_dies(card):
    game = next_turn(card.standing(None, {"hand": ["Smite"], "shields": pebbles(4)})).do("Cast Smite")
    assert (land(first(game, 3)).count("p2", "shields"), held(game, "p1", "battle")) == (1, [])


@plays("Baelgor, Accursed Dragon")
def test_it_breaks_the_opponents_lead_in_shields(card):
    game = land(first(card.played(None, {"shields": pebbles(5)}), 2))
    assert (game.count("p2", "shields"), game.count("p2", "hand")) == (3, 2)
    assert card.played(None, {"shields": pebbles(2)}).count("p2", "shields") == 2


@plays("Kindrix the Psionic")
def test_the_turns_broken_shields_become_cards(card):
    assert land(card.attacking()).do("End the turn").do("Yes").count("p1", "hand") == 2


@plays("Overshields")
def test_two_shields_come_and_two_go_a_turn_later(card):
    game = next_turn(card.played())
    assert game.count("p1", "shields") == 5
    first(game.do("End the turn"), 2)
    assert (game.count("p1", "shields"), game.count("p1", "discard")) == (3, 3)


@plays("Recon Mission")
def test_it_counts_the_tapped_friends_when_the_turn_ends(card):
    game = card.played({"battle": ["Pup", "Cub", "Wolf"]}, {"battle": [tapped("Ogre")]})
    land(attack(land(attack(game, "Pup", "p2")), "Cub", "p2"))
    assert (game.count("p1", "hand"), next_turn(game).count("p1", "hand")) == (0, 2)


@plays("Kurragar of the Hordes")
def test_its_players_new_mana_turns_up_a_creature(card):
    game = card.standing({"hand": ["Sprout"], "deck": ["Pup", "Giant"]}, {"hand": ["Sprout"]})
    assert held(game.do("Cast Sprout"), "p1", "battle") == ["Giant", card.name]
    assert held(next_turn(game).do("Cast Sprout"), "p1", "battle") == ["Giant", card.name]


@plays("Nix")
def test_only_its_players_dragon_offers_a_card(card):
    game = card.standing({"hand": ["Wyrm", "Pup"], "deck": ["Cub"]}, {"hand": ["Wyrm"]})
    assert held(game.do("Summon Pup").do("Summon Wyrm").do("Yes"), "p1", "hand") == ["Cub"]
    assert at_rest(next_turn(game).do("Summon Wyrm"), "p2")


@plays("Cyber Scamp")
def test_an_enemy_spell_fetches_its_twin(card):
    game = next_turn(card.standing({"deck": ["Cub", card.name]}, {"hand": ["Jolt"]})).do("Cast Jolt")
    assert choices(game) == [card.name]
    assert held(first(game), "p1", "battle") == [card.name] * 2


@plays("Queen Rusalka")
def test_both_its_bases_go_home(card):
    game = card.played({"battle": ["Aqua Soldier", "Bladefish"]})
    assert (held(game, "p1", "hand"), targets(game, card.name)) == (["Aqua Soldier", "Bladefish"], ["p2"])


@plays("Gregoria's Fortress")
def test_each_friend_lost_with_it_costs_the_opponent_a_creature(card):
    game = card.standing({"battle": ["Pup"]}, {"hand": ["Quake"], "battle": ["Cub", "Wolf", "Ogre"]})
    next_turn(game).do("Cast Quake")
    while not at_rest(game, "p2"):
        first(game)
    assert game.count("p2", "battle") == 1


@plays("Snow Fort")
def test_an_armored_dragons_attack_melts_it(card):
    game = land(attack(next_turn(card.standing(None, {"battle": ["Pup", "Wyrm"]})), "Pup", "p1"))
    assert held(game, "p1", "battle") == [card.name]
    assert held(attack(game, "Wyrm", "p1"), "p1", "discard") == [card.name]


@plays("Prism Blade the Ascendant")
def test_the_first_attack_on_its_player_raises_a_blocker(card):
    game = land(attack(card.standing({"battle": ["Wolf"]}, {"battle": ["Pup", "Cub"]}), "Wolf", "p2"))
    attack(next_turn(game), "Pup", "p1").do("Wolf").do("Block with Wolf")
    assert (held(game, "p2", "discard"), attack(game, "Cub", "p1").asking) == (["Pup"], ("p2", "break"))
