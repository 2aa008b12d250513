"""Real cards whose text points back at a card, or hangs one step on another."""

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


@plays("Sunstrike")
def test_a_weak_enemy_is_banished_and_a_strong_one_held_down(card):
    enemies = {"battle": ["Bear", "Ogre"]}
    assert held(card.played(None, enemies).do("Bear"), "p2", "discard") == ["Bear"]
    game = next_turn(card.played(None, enemies).do("Ogre"))
    assert (held(game, "p2", "discard"), tapped_cards(game, "p2", "battle")) == ([], ["Ogre"])


@plays("Feral Scaradorable")
def test_nothing_follows_unless_it_broke_a_shield(card):
    enemy = {"hand": ["Cub"], "battle": ["Ogre"]}
    assert held(next_turn(card.standing(None, enemy)), "p2", "discard") == []
    game = land(card.attacking("p2", None, {**enemy, "deck": ["Jolt"]})).do("End the turn")
    assert held(game, "p2", "discard") == ["Jolt", "Ogre"]
    game = land(card.attacking("p2", None, {**enemy, "deck": ["Wolf"]})).do("End the turn").do("Cub")
    assert held(game, "p2", "discard") == ["Cub", "Wolf"]


@plays("Forklift Tank Glu-urrgle")
def test_the_milled_card_decides_and_declining_does_nothing(card):
    def after(top, answer):
        game = card.attacking("p2", {"deck": ["Cub"]}, {"deck": [top], "battle": ["Ogre"]}).do(answer)
        return held(game, "p2", "discard"), held(game, "p2", "hand"), held(game, "p1", "hand")

    assert after("Wolf", "Yes") == (["Wolf"], ["Ogre"], [])
    assert after("Jolt", "Yes") == (["Jolt"], [], ["Cub"])
    assert after("Wolf", "No") == ([], [], [])


@plays("Vile Piercer")
def test_just_the_picked_creature_is_discarded(card):
    game = card.played(None, {"hand": ["Cub", "Wolf", "Jolt", "Hydra Medusa"]})
    assert choices(game) == ["Cub", "Wolf"]
    assert held(game.do("Wolf"), "p2", "discard") == ["Wolf"]
    assert held(card.played(None, {"hand": ["Jolt"]}), "p2", "discard") == []


@plays("Mindwrack Moth")
def test_just_a_spell_is_discarded(card):
    assert held(card.played(None, {"hand": ["Cub", "Jolt"]}), "p2", "discard") == ["Jolt"]


@plays("Gregoria the Malevolent")
def test_both_hands_lose_their_spells(card):
    game = card.played({"hand": ["Jolt", "Pup"]}, {"hand": ["Smite", "Snare", "Cub"]})
    assert (held(game, "p1", "hand"), held(game, "p2", "hand")) == (["Pup"], ["Cub"])


@plays("Glu-urrgle 2.0")
def test_the_four_leave_the_top_though_none_is_taken(card):
    side = {"battle": ["Hydro Spy"], "deck": ["Cub", "Reef Prince Glu-urrgle", "Wolf", "Bear", "Ogre"]}
    for taken in ([], ["Reef Prince Glu-urrgle"]):
        game = card.played(side)
        assert choices(game) == ["Reef Prince Glu-urrgle"]
        game.do(*taken)
        while not at_rest(game):
            first(game)
        assert (held(game, "p1", "hand"), game.cards("p1", "deck")[0]) == (taken, "Ogre")


@plays("Blade Seer")
def test_a_creature_or_a_spell_or_both_can_be_taken(card):
    side = {"deck": ["Cub", "Jolt", "Wolf", "Ogre"]}
    assert held(card.played(side).do("Yes").do("Cub").do("Jolt"), "p1", "hand") == ["Cub", "Jolt"]
    game = card.played(side).do("Yes").do().do("Jolt").do("Wolf")
    assert (held(game, "p1", "hand"), game.cards("p1", "deck")[-2:]) == (["Jolt"], ["Wolf", "Cub"])


@plays("Deep Mind Probe")
def test_three_cards_go_three_ways(card):
    game = card.played({"deck": ["Cub", "Wolf", "Bear", "Ogre"]}).do("Wolf").do("Bear")
    deck = game.cards("p1", "deck")
    assert (held(game, "p1", "hand"), deck[:2], deck[-1]) == (["Wolf"], ["Bear", "Ogre"], "Cub")


@plays("Cetus the Augur")
def test_one_of_two_goes_to_hand_and_the_other_becomes_a_shield(card):
    game = card.played({"battle": ["Halon", "Aqua Soldier"], "deck": ["Cub", "Wolf"], "shields": []})
    game.do("Wolf")
    assert (held(game, "p1", "hand"), held(game, "p1", "shields")) == (["Wolf"], ["Cub"])
    assert held(game, "p1", "battle") == [card.name]


@plays("Bottle of Wishes")
def test_the_top_card_is_put_in_play_or_cast_or_kept(card):
    def after(name, zone):
        return held(card.played({"whole deck": [name] * 5}, {"battle": ["Ogre"]}), "p1", zone)

    assert after("Giant", "battle") == ["Giant"]
    assert after("Smite", "discard") == [card.name, "Smite"]
    assert after("Skull Shatter", "hand") == ["Skull Shatter"]
    assert after("Hydra Medusa", "hand") == ["Hydra Medusa"]


@plays("Morphing Pod")
def test_its_owner_digs_for_a_creature_no_bigger(card):
    game = card.played(None, {"battle": ["Wolf"], "deck": ["Jolt", "Bear", "Cub", "Pup"]})
    deck = game.cards("p2", "deck")
    assert (held(game, "p2", "battle"), deck[0], deck[-3]) == (["Cub"], "Pup", "Wolf")
    assert sorted(deck[-2:]) == ["Bear", "Jolt"]


@plays("Exalarc, Grand Metachron")
def test_the_returned_creatures_level_sets_the_depth_and_the_spell(card):
    side = {"battle": ["Cub"], "deck": ["Smite", "Jolt", "Wolf", "Ogre"]}
    game = card.attacking("p2", side).do("Cub").do("Smite")
    assert (held(game, "p1", "discard"), held(game, "p1", "hand")) == (["Jolt"], ["Cub", "Ogre"])
    assert game.cards("p1", "deck")[-2:] == ["Smite", "Wolf"]
    assert card.attacking("p2", side).do().cards("p1", "deck")[0] == "Smite"


@plays("Krotork the Mirror")
def test_a_spell_from_hand_is_cast_again_but_only_once(card):
    game = card.standing({"hand": ["Jolt"], "deck": ["Cub", "Wolf"]}).do("Cast Jolt").do("Yes")
    assert (held(game, "p1", "hand"), held(game, "p1", "discard")) == (["Cub", "Wolf"], ["Jolt"])
    assert at_rest(game)


@plays("Gilded Archon")
def test_a_small_used_spell_is_cast_and_then_buried(card):
    game = card.played({"discard": ["Jolt", "Smite"], "deck": ["Cub"]})
    assert choices(game) == ["Jolt"]
    game.do("Jolt")
    assert (held(game, "p1", "hand"), game.cards("p1", "deck")[-1]) == (["Cub"], "Jolt")


@plays("Spelljacker")
def test_the_opponents_spell_works_for_its_player_and_goes_back(card):
    game = card.played(None, {"discard": ["Smite"], "battle": ["Ogre"]}).do("Smite")
    assert (held(game, "p2", "discard"), held(game, "p1", "discard")) == (["Ogre", "Smite"], [])


@plays("King Alboran")
def test_a_creature_of_the_spells_level_goes_home(card):
    game = card.standing({"hand": ["Logos Scan"]}, {"battle": ["Pup", "Cub", "Wolf"]}).do("No").do()
    assert choices(game.do("Cast Logos Scan")) == ["Cub"]
    assert held(game.do("Cub"), "p2", "hand") == ["Cub"]


@plays("Wave Spears")
def test_the_discards_level_picks_what_goes_home(card):
    game = card.played({"deck": ["Cub", "Wolf"]}, {"battle": ["Cub", "Wolf"]}).do("Wolf")
    assert choices(game) == ["Wolf"]
    assert held(game.do("Wolf"), "p2", "hand") == ["Wolf"]


@plays("Calamity Bell")
def test_enemies_below_the_discards_level_are_tapped(card):
    enemies = {"battle": ["Cub", "Wolf"]}
    assert tapped_cards(card.played(None, {**enemies, "hand": ["Wolf"]}), "p2", "battle") == ["Cub"]
    assert tapped_cards(card.played(None, enemies), "p2", "battle") == []


@plays("Grip of Despair")
def test_the_owner_of_the_returned_creature_discards(card):
    game = card.played({"battle": ["Pup"], "hand": ["Cub"]}, {"battle": ["Ogre"], "hand": ["Wolf"]})
    assert held(game.do("Pup").do("Cub"), "p1", "hand") == ["Pup"]
    assert held(game, "p2", "hand") == ["Wolf"]


@plays("Cyber Cyclones")
def test_each_player_takes_back_a_creature_of_their_choice(card):
    game = card.played({"battle": ["Pup"]}, {"battle": ["Cub", "Ogre"]})
    assert game.asking[0] == "p2"
    assert (held(game.do("Cub"), "p2", "hand"), held(game, "p1", "hand")) == (["Cub"], ["Pup"])


@plays("Ripper Reaper")
def test_the_opponent_loses_a_creature_only_for_one_of_ours(card):
    sides = {"battle": ["Pup"]}, {"battle": ["Ogre"]}
    assert held(card.played(*sides).do("Pup"), "p2", "discard") == ["Ogre"]
    game = card.played(*sides).do()
    assert (held(game, "p1", "discard"), held(game, "p2", "discard")) == ([], [])


@plays("Queen Kalima")
def test_each_darkness_card_milled_costs_the_opponent_a_creature(card):
    sides = {"deck": ["Shade", "Cub", "Shade"]}, {"battle": ["Pup", "Wolf", "Ogre"]}
    game = card.played(*sides).do("Yes")
    assert (game.asking[0], game.decision["min"]) == ("p2", 2)
    assert held(game.do("Pup", "Wolf"), "p2", "battle") == ["Ogre"]
    game = card.played(*sides).do("No")
    assert (held(game, "p1", "battle"), held(game, "p2", "discard")) == ([card.name], [])


@plays("Grand Manipulator Agaryx")
def test_each_friend_given_up_adds_power_and_a_break(card):
    game = card.attacking("p2", {"battle": ["Pup", "Cub", "Wolf"]}, {"shields": pebbles(5)}).do("Pup", "Cub")
    assert (power(game, card.name), held(game, "p1", "discard")) == (19000, ["Cub", "Pup"])
    assert land(game).count("p2", "shields") == 1
    assert land(card.attacking("p2", {"battle": ["Pup"]}).do()).count("p2", "shields") == 1


@plays("Shadow Strike")
def test_an_enemy_loses_a_friends_power(card):
    game = card.played({"battle": ["Pup", "Wolf"]}, {"battle": ["Ogre"]}).do("Wolf")
    assert (power(game, "Ogre"), power(next_turn(game), "Ogre")) == (2000, 6000)


@plays("Soul Reflection")
def test_an_enemy_loses_the_picked_cards_power_and_all_three_are_discarded(card):
    game = card.played({"deck": ["Pup", "Jolt", "Wolf"]}, {"battle": ["Giant"]}).do("Wolf")
    assert (power(game, "Giant"), held(game, "p1", "discard")) == (5000, ["Jolt", "Pup", card.name, "Wolf"])


@plays("Flamespine Ravager", "Frantic Blast")
def test_the_turned_up_creature_is_the_measure(card):
    sides = {"deck": ["Wolf"]}, {"deck": ["Wolf"], "battle": ["Cub", "Wolf"]}
    game = card.played(*sides) if card.name == "Frantic Blast" else card.attacking("p2", *sides)
    assert held(game, "p2", "battle") == ["Wolf"]


@plays("Radiant Blinderhorn")
def test_the_attacker_is_the_measure(card):
    game = attack(card.standing({"battle": ["Wolf"]}, {"battle": ["Cub", "Wolf"]}), "Wolf", "p2")
    assert tapped_cards(game, "p2", "battle") == ["Cub"]


@plays("Rampaging Tatsurion")
def test_the_beaten_creature_is_the_measure(card):
    game = card.attacking("Wolf", None, {"battle": [tapped("Wolf"), "Cub", "Wolf"]})
    assert held(game, "p2", "discard") == ["Cub", "Wolf"]


@plays("Noble Rumbling Terrasaur")
def test_the_arriving_tusker_is_the_measure(card):
    game = card.standing({"hand": ["Amberhorn"]}, {"battle": ["Pup", "Cub"]}).do("Summon Amberhorn")
    assert held(game, "p2", "mana") == ["Pup"]


@plays("Boulderfist the Pulverizer")
def test_the_unleashed_card_is_the_measure(card):
    game = first(card.attacking("p2", None, {"battle": ["Cub", "Wolf", "Bear"]}, under=["Wolf"]))
    assert (held(game, "p2", "mana"), held(game, "p1", "discard")) == (["Cub", "Wolf"], ["Wolf"])


@plays("Ravenous Detrivore")
def test_it_gains_the_buried_creatures_power_and_the_breaker_that_goes_with_it(card):
    game = card.attacking("p2", {"discard": ["Giant"]}, {"shields": pebbles(5)}).do("Giant")
    assert (power(game, card.name), game.cards("p1", "deck")[-1]) == (14000, "Giant")
    assert land(game).count("p2", "shields") == 2


@plays("Dawn Giant")
def test_a_creature_on_top_makes_it_huge_and_any_card_goes_under(card):
    for top, expected in (("Cub", 12000), ("Jolt", 6000)):
        game = card.attacking("p2", {"deck": [top]}, {"shields": pebbles(5)}).do("Yes")
        assert (power(game, card.name), game.cards("p1", "deck")[-1]) == (expected, top)
    assert power(card.attacking("p2", {"deck": ["Cub"]}).do("No"), card.name) == 6000


@plays("Borran, the Reality Shaper")
def test_a_loss_turns_up_a_card_and_declining_moves_nothing(card):
    def after(top, answer):
        game = card.standing({"battle": ["Pup"], "deck": [top]}, {"battle": [tapped("Ogre")]})
        attack(game, "Pup", "Ogre").do(answer)
        return held(game, "p1", "battle"), held(game, "p1", "hand")

    assert after("Cub", "Yes") == ([card.name, "Cub"], [])
    assert after("Jolt", "Yes") == ([card.name], ["Jolt"])
    assert after("Cub", "No") == ([card.name], [])


@plays("Tatsurion the Champion")
def test_only_a_fire_card_speeds_it(card):
    assert targets(card.played({"deck": ["Cub"]}).do("Yes"), card.name) == ["p2"]
    assert targets(card.played({"deck": ["Shade"]}).do("Yes"), card.name) == []
    assert targets(card.played({"deck": ["Cub"]}).do("No"), card.name) == []


@plays("Krakatoa the Shattered")
def test_the_guest_attacks_and_then_becomes_mana(card):
    game = card.played({"hand": ["Wolf", "Bear"]}).do("Wolf")
    assert (targets(game, "Wolf"), targets(game, card.name)) == (["p2"], [])
    assert held(next_turn(game), "p1", "mana") == ["Wolf"]
    assert held(next_turn(card.played({"hand": ["Wolf"]}).do()), "p1", "battle") == [card.name]


@plays("Infernal Taskmaster")
def test_only_a_newcomer_that_attacked_is_banished(card):
    game = card.standing({"hand": ["Pup", "Cub"]}).do("Summon Pup").do("Summon Cub")
    land(attack(game, "Pup", "p2")).do("End the turn")
    while game.asking[0] == "p1":
        first(game)
    assert held(game, "p1", "battle") == ["Cub", card.name]


@plays("Veil Slip")
def test_the_visitor_goes_home_but_its_arrival_counts(card):
    game = card.played({"hand": ["Blinder Beetle"]}, {"battle": ["Ogre"]}).do("Blinder Beetle")
    assert (held(game, "p1", "hand"), tapped_cards(game, "p2", "battle")) == (["Blinder Beetle"], ["Ogre"])


@plays("The Chronarch")
def test_a_shield_is_swapped_when_the_opponents_turn_ends(card):
    game = next_turn(card.standing({"shields": ["Snare"], "hand": ["Cub"]})).do("End the turn").do("No")
    assert choices(game) == ["Cub", "Snare"]
    assert held(game.do("Cub"), "p1", "shields") == ["Cub"]


@plays("Aerial Bombardment")
def test_three_shields_go_only_from_six(card):
    game = card.played(None, {"shields": ["Snare"] * 6})
    assert game.asking[0] == "p1"
    assert (held(first(game, 3), "p2", "discard"), at_rest(game)) == (["Snare"] * 3, True)
    game = card.played(None, {"shields": pebbles(5)})
    assert (game.count("p2", "shields"), held(game, "p1", "discard")) == (5, [card.name])


@plays("Master Trader Cephelia")
def test_it_draws_level_with_the_opponent_and_then_one_more(card):
    game = card.played({"hand": ["Pup"]}, {"hand": pebbles(4)}).do("Yes")
    assert (game.count("p1", "hand"), game.do("Yes").count("p1", "hand")) == (4, 5)
    assert at_rest(card.played({"hand": ["Pup"]}).do("Yes"))


@plays("Grybolos the Gatherer")
def test_each_spell_milled_from_either_deck_offers_a_card(card):
    assert card.played({"deck": ["Jolt"]}, {"deck": ["Smite"]}).do("Yes").do("Yes").count("p1", "hand") == 2
    assert at_rest(card.played({"deck": ["Cub"]}, {"deck": ["Smite"]}).do("Yes"))


@plays("Sigil of Primacy")
def test_an_evolution_swaps_the_small_boost_for_the_big_one(card):
    assert power(card.played({"battle": ["Pup"]}), "Pup") == 5000
    game = card.played({"battle": ["Pup", "Emperor Axon"]}).do("Pup")
    assert (power(game, "Pup"), land(attack(game, "Pup", "p2")).count("p2", "shields")) == (7000, 1)


@plays("Runes of Fortune")
def test_three_levels_are_kept_and_a_pair_loses_all(card):
    assert held(card.played({"deck": ["Pup", "Cub", "Wolf"]}), "p1", "hand") == ["Cub", "Pup", "Wolf"]
    assert card.played({"deck": ["Pup", "Cub", "Wall"]}).count("p1", "discard") == 4


@plays("Change-o-bot Glu-urrgle")
def test_it_takes_every_card_down_to_the_named_one(card):
    game = first(card.attacking("p2", {"deck": ["Cub", "Jolt", "Wolf", "Bear"]}, under=["Pup"])).do("Wolf")
    assert held(game, "p1", "hand") == ["Cub", "Jolt", "Wolf"]


@plays("Old Man Winter")
def test_both_may_draw_and_only_the_opponent_gets_free_creatures(card):
    game = card.played({"hand": ["Pup"]}, {"deck": ["Giant", "Jolt", "Ogre"]}).do("No").do("Yes")
    assert (game.asking[0], choices(game)) == ("p2", ["Giant", "Ogre"])
    assert held(game.do("Giant", "Ogre"), "p2", "battle") == ["Giant", "Ogre"]
    assert held(game, "p1", "hand") == ["Pup"]


@plays("Malphalgus the Tormenter")
def test_only_a_won_clash_raises_the_dead(card):
    def after(ours, answer):
        game = card.attacking("p2", {"deck": [ours], "discard": ["Giant"]}, {"deck": ["Cub"]}).do(answer)
        return held(game, "p1", "discard")

    assert (after("Cub", "Yes"), after("Pup", "Yes"), after("Ogre", "No")) == ([], ["Giant"], ["Giant"])
