"""The cards that the community's decks use most, each played for what its printed text promises."""

from tests.domain.games.kaijudo.real.stage import at_rest, attack, choices, first, held, land, plays, targets
from tests.domain.games.kaijudo.table import next_turn, tapped, tapped_cards


@plays("Terror Pit")
def test_any_one_enemy_is_banished(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Giant", tapped("Cub")]})
    assert choices(game) == ["Cub", "Giant"]
    game.do("Giant")
    assert (held(game, "p2", "battle"), held(game, "p2", "discard")) == (["Cub"], ["Giant"])
    assert held(game, "p1", "discard") == [card.name]


@plays(
    *("Terror Pit", "Bone Blades", "Tornado Flame", "Comet Missile", "Stormspark Blast", "Piercing Judgment"),
    *("Containment Field", "Root Trap", "Ice Blade", "Return to the Soil", "Veil Vortex"),
)
def test_from_a_broken_shield_it_stops_the_next_attacker_for_no_mana(card):
    game = card.laid("shields", {"shields": [], "mana": [], "battle": ["Cub"]}, {"battle": ["Giant", "Wall"]})
    attack(next_turn(game), "Giant", "p1").do(f"Shield Blast: {card.name}")
    while not at_rest(game, "p2"):
        game.do("Wall" if "Wall" in choices(game) else "Giant")
    assert game.offers[-1:] == ["End the turn"] and targets(game, "Wall") == []
    assert (held(game, "p1", "discard"), held(game, "p1", "hand")) == ([card.name], [])


@plays("Bone Blades")
def test_an_enemy_up_to_level_four_is_banished(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Cub", "Wolf", "Bear"]})
    assert choices(game) == ["Cub", "Wolf"]
    assert held(game.do("Wolf"), "p2", "discard") == ["Wolf"]


@plays("Tornado Flame")
def test_an_enemy_up_to_5000_is_banished(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Cub", "Bear", "Ogre"]})
    assert choices(game) == ["Bear", "Cub"]
    assert held(game.do("Bear"), "p2", "discard") == ["Bear"]


@plays("Comet Missile")
def test_only_an_enemy_blocker_is_banished(card):
    game = card.played({"battle": ["Wall"]}, {"battle": ["Pup", "Wall"]})
    assert (held(game, "p1", "battle"), held(game, "p2", "battle")) == (["Wall"], ["Pup"])


@plays("Root Trap")
def test_any_enemy_becomes_its_owners_mana(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Giant", "Cub"]})
    assert choices(game) == ["Cub", "Giant"]
    game.do("Giant")
    assert (held(game, "p1", "mana"), held(game, "p2", "mana")) == ([], ["Giant"])


@plays("Return to the Soil")
def test_a_small_enemy_becomes_its_owners_mana(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Wolf", "Bear"]})
    assert (held(game, "p2", "battle"), held(game, "p2", "mana")) == (["Bear"], ["Wolf"])


@plays("Ice Blade")
def test_a_small_creature_of_either_side_goes_home(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Wolf", "Bear"]})
    assert choices(game) == ["Pup", "Wolf"]
    assert held(game.do("Wolf"), "p2", "hand") == ["Wolf"]


@plays("Veil Vortex", "Rusalka, Aqua Chaser")
def test_any_creature_goes_home(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Giant"]})
    assert {"Pup", "Giant"} <= set(choices(game))
    game.do("Giant")
    assert (held(game, "p2", "battle"), held(game, "p2", "hand")) == ([], ["Giant"])


@plays("Piercing Judgment")
def test_one_creature_goes_home_and_then_an_enemy_is_tapped(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Cub", "Wolf", "Giant"]})
    assert choices(game) == ["Cub", "Giant", "Pup", "Wolf"]
    assert choices(game.do("Giant")) == ["Cub", "Wolf"]
    game.do("Cub")
    assert (held(game, "p2", "hand"), tapped_cards(game, "p2", "battle")) == (["Giant"], ["Cub"])


@plays("Stormspark Blast")
def test_every_enemy_is_tapped_even_one_that_cannot_be_targeted(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Cub", "King Neptas"]})
    assert tapped_cards(game, "p2", "battle") == ["Cub", "King Neptas"]
    assert tapped_cards(game, "p1", "battle") == []


@plays("Containment Field")
def test_one_enemy_is_tapped_for_each_friend(card):
    game = card.played({"battle": ["Pup", "Pup"]}, {"battle": ["Cub", "Wolf", "Bear"]})
    assert (game.decision["min"], game.decision["max"]) == (2, 2)
    assert tapped_cards(game.do("Cub", "Bear"), "p2", "battle") == ["Cub", "Bear"]
    assert tapped_cards(card.played(None, {"battle": ["Cub"]}), "p2", "battle") == []


@plays("Blinder Beetle")
def test_its_arrival_taps_an_enemy(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Cub", "Giant"]})
    assert choices(game) == ["Cub", "Giant"]
    assert tapped_cards(game.do("Giant"), "p2", "battle") == ["Giant"]


@plays("Shaw K'Naw")
def test_its_attack_taps_a_blocker_before_that_can_block(card):
    game = land(card.attacking("p2", None, {"battle": ["Wall"]}))
    assert (tapped_cards(game, "p2", "battle"), game.count("p2", "shields")) == (["Wall"], 2)


@plays("Lyra, the Blazing Sun")
def test_the_enemy_that_it_taps_misses_one_untapping(card):
    game = next_turn(card.played(None, {"battle": ["Giant", tapped("Cub")]}).do("Giant"))
    assert tapped_cards(game, "p2", "battle") == ["Giant"]
    assert tapped_cards(next_turn(next_turn(game)), "p2", "battle") == []


@plays("Sprout")
def test_the_top_card_becomes_untapped_mana(card):
    game = card.played({"deck": ["Cub", "Wolf"]})
    assert (held(game, "p1", "mana"), tapped_cards(game, "p1", "mana")) == (["Cub"], ["Prism"] * 2)


@plays("Bronze-Arm Tribe")
def test_its_arrival_offers_mana(card):
    assert held(card.played({"deck": ["Cub"]}).do("Yes"), "p1", "mana") == ["Cub"]
    assert held(card.played({"deck": ["Cub"]}).do("No"), "p1", "mana") == []


@plays("Razorhide")
def test_its_attack_offers_mana(card):
    assert held(card.attacking("p2", {"deck": ["Cub"]}).do("Yes"), "p1", "mana") == ["Cub"]
    assert held(card.attacking("p2", {"deck": ["Cub"]}).do("No"), "p1", "mana") == []


@plays("Logos Scan")
def test_two_cards_are_drawn(card):
    assert held(card.played({"deck": ["Cub", "Wolf", "Bear"]}), "p1", "hand") == ["Cub", "Wolf"]


@plays("Hydro Spy")
def test_its_arrival_offers_a_card(card):
    assert held(card.played({"deck": ["Cub"]}).do("Yes"), "p1", "hand") == ["Cub"]
    assert held(card.played().do("No"), "p1", "hand") == []


@plays("Aqua Seneschal")
def test_its_attack_offers_a_card(card):
    assert held(card.attacking("p2", {"deck": ["Cub"]}).do("Yes"), "p1", "hand") == ["Cub"]
    assert held(card.attacking().do("No"), "p1", "hand") == []


@plays("Mesmerize", "Razorkinder Puppet")
def test_its_player_sees_the_other_hand_and_picks_the_discard(card):
    game = card.played({"hand": ["Pup"]}, {"hand": ["Cub", "Jolt"]})
    assert (game.asking[0], choices(game)) == ("p1", ["Cub", "Jolt"])
    game.do("Jolt")
    assert (held(game, "p2", "hand"), held(game, "p2", "discard")) == (["Cub"], ["Jolt"])


@plays("Fumes")
def test_the_opponent_picks_their_own_discard(card):
    game = card.played(None, {"hand": ["Cub", "Jolt"]})
    assert game.asking[0] == "p2"
    assert held(game.do("Cub"), "p2", "discard") == ["Cub"]


@plays("Keeper of Laws")
def test_it_is_safe_from_targeting_in_company_and_draws_off_enemy_spells(card):
    game = next_turn(card.standing({"battle": ["Pup"], "deck": ["Cub"]}, {"hand": ["Smite", "Smite"]}))
    game.do("Cast Smite").do("Yes")
    assert (held(game, "p1", "discard"), held(game, "p1", "hand")) == (["Pup"], ["Cub"])
    assert held(game.do("Cast Smite"), "p1", "battle") == []


@plays("Aqua Strider", "Jade Monitor", "Keeper of Clouds", "Grand Gure, Tower Keeper")
def test_it_blocks_and_attacks_creatures_but_never_the_player(card):
    game = card.standing(None, {"battle": [tapped("Cub")]})
    assert targets(game, card.name) == ["Cub"]
    attack(next_turn(game), "Cub", "p1").do(f"Block with {card.name}")
    assert (held(game, "p2", "discard"), game.count("p1", "shields")) == (["Cub"], 3)


@plays("Skeeter Swarmer")
def test_it_never_attacks_and_dies_with_what_it_beats(card):
    game = card.standing(None, {"battle": [tapped("Cub")]})
    assert targets(game, card.name) == []
    attack(next_turn(game), "Cub", "p1").do(f"Block with {card.name}")
    assert (held(game, "p1", "discard"), held(game, "p2", "discard")) == ([card.name], ["Cub"])


@plays("Dream Pirate")
def test_it_breaks_its_shield_and_only_then_dies(card):
    game = first(card.attacking())
    assert held(game, "p1", "battle") == [card.name]
    assert (held(land(game), "p1", "discard"), game.count("p2", "shields")) == ([card.name], 2)


@plays("Blaze Belcher")
def test_the_turn_cannot_end_while_it_could_attack(card):
    game = card.standing()
    assert "End the turn" not in game.offers
    assert "End the turn" in land(attack(game, card.name, "p2")).offers
    assert "End the turn" in card.played().offers


@plays("Draglide the Swiftest", "Jet-Thrust Darter")
def test_it_attacks_at_once(card):
    assert land(attack(card.played(), card.name, "p2")).count("p2", "shields") == 2


@plays("Gilaflame the Assaulter")
def test_it_attacks_at_once_and_goes_home_when_the_turn_ends(card):
    game = land(attack(card.played(), card.name, "p2"))
    assert (game.count("p2", "shields"), held(game, "p1", "battle")) == (2, [card.name])
    assert held(next_turn(game), "p1", "hand") == [card.name]


@plays("Flame Spinner")
def test_it_attacks_at_once_only_beside_a_fast_friend(card):
    assert targets(card.played({"battle": ["Jet-Thrust Darter"]}), card.name) == ["p2"]
    assert targets(card.played({"battle": ["Pup"]}, {"battle": ["Jet-Thrust Darter"]}), card.name) == []


@plays("Drakon Weaponsmith")
def test_it_is_stronger_only_on_the_attack(card):
    game = card.attacking("Pup", None, {"battle": [tapped("Pup"), "Wall"]}).do()
    assert (held(game, "p1", "battle"), held(game, "p2", "discard")) == ([card.name], ["Pup"])
    attack(next_turn(game), "Wall", card.name)
    assert (held(game, "p1", "battle"), held(game, "p2", "battle")) == ([], ["Wall"])


@plays("Skull Cutter")
def test_it_takes_its_conqueror_with_it(card):
    game = card.attacking("Giant", None, {"battle": [tapped("Giant")]})
    assert (held(game, "p1", "discard"), held(game, "p2", "discard")) == ([card.name], ["Giant"])


@plays("Magris the Magnetizer")
def test_it_costs_one_and_loses_to_a_thousand_power(card):
    assert tapped_cards(card.played(), "p1", "mana") == ["Prism"]
    game = card.attacking("Pebble", None, {"battle": [tapped("Pebble")]})
    assert (held(game, "p1", "battle"), held(game, "p2", "battle")) == ([], ["Pebble"])


@plays("Andromeda of the Citadel")
def test_it_adds_two_shields_and_each_attack_on_its_player_costs_another_attacker(card):
    game = card.played({"shields": [], "deck": ["Cub", "Wolf"]}, {"battle": ["Pup", "Bear", "Ogre"]})
    assert (held(game, "p1", "shields"), game.cards("p1", "shields", "p1")) == (["Cub", "Wolf"], [None] * 2)
    attack(next_turn(game), "Pup", "p1")
    assert (game.asking[0], choices(game)) == ("p2", ["Bear", "Ogre"])
    assert tapped_cards(game.do("Bear"), "p2", "battle") == ["Pup", "Bear"]


@plays("Rock Bite")
def test_an_enemy_up_to_3000_is_banished(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Cub", "Wolf"]})
    assert (held(game, "p1", "battle"), held(game, "p2", "battle")) == (["Pup"], ["Wolf"])


@plays("Meteosaur")
def test_its_arrival_banishes_one_enemy_up_to_2000(card):
    game = card.played(None, {"battle": ["Pebble", "Pup", "Cub"]})
    assert choices(game) == ["Pebble", "Pup"]
    assert held(game.do("Pup"), "p2", "discard") == ["Pup"]


@plays("Barrage")
def test_every_enemy_up_to_2000_is_banished(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Pebble", "Pup", "Cub"]})
    assert (held(game, "p1", "battle"), held(game, "p2", "battle")) == (["Pup"], ["Cub"])


@plays("Karate Carrot")
def test_it_attacks_with_5000_and_falls_into_mana(card):
    game = card.attacking("Bear", None, {"battle": [tapped("Bear")]})
    assert (held(game, "p1", "mana"), held(game, "p2", "discard")) == ([card.name], ["Bear"])
    assert held(game, "p1", "discard") == []


@plays("Shimmerwing")
def test_its_death_taps_an_enemy(card):
    game = card.attacking("Bear", None, {"battle": [tapped("Bear"), "Ogre"]}).do("Ogre")
    assert tapped_cards(game, "p2", "battle") == ["Bear", "Ogre"]


@plays("Hyperspeed Dragon")
def test_with_a_second_armored_dragon_both_attack_at_once(card):
    game = card.played({"hand": ["Wyrm", "Pup"]}).do("Summon Pup")
    assert targets(game, card.name) == []
    game.do("Summon Wyrm")
    assert [targets(game, name) for name in (card.name, "Wyrm", "Pup")] == [["p2"], ["p2"], []]
