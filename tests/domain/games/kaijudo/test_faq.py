"""Each answer of the publisher's FAQ that states a rule, in the FAQ's order."""

import pytest

from domain.games import ruleset
from domain.views.cache import events_for
from tests.domain.games.kaijudo.table import (
    attacks,
    creature,
    duel,
    next_turn,
    pebbles,
    spell,
    tapped,
    tapped_cards,
)
from tests.domain.playing import seated
from tests.domain.scene import Scene

BEAR = creature("Bear", power=3000)
OX = creature("Ox", power=5000, level=3)
WALL = creature("Wall", "Blocker", power=4000)
TWIN_AXE = creature("Twin Axe", "Double Breaker", power=6000)
STUDY = spell("Study", "Draw 2 cards.")
SMITE = spell("Smite", "Banish target enemy creature.")
DOOM = spell("Doom", "Shield Blast\nBanish target enemy creature.", level=4, civilizations=["Darkness"])
INSIGHT = spell("Insight", "Shield Blast\nDraw a card.", level=9, civilizations=["Water"])


def problems(*copies):
    deck = {creature(f"Card {number}"): count for number, count in enumerate(copies)}
    return ruleset("kaijudo").deck_problems(deck, {})


# Decks and setting up


def test_a_deck_has_forty_cards_or_more():
    assert problems(*[3] * 13) == ["39 cards; at least 40"]
    assert problems(*[2] * 20) == problems(*[3] * 40) == []


def test_a_deck_has_at_most_three_copies_of_a_card():
    assert problems(4, *[3] * 12) == ['4 copies of "Card 0"; at most 3']


def test_each_player_shuffles_then_lays_five_shields_then_draws_five_before_anyone_is_first():
    match = seated("kaijudo", 0)
    facts = events_for(match, "public", 2, 1)[0]["facts"]
    for seat in ("p1", "p2"):
        steps = [
            fact.get("to", fact["kind"])
            for fact in facts
            if f"{seat}.deck" in (fact.get("zone"), fact.get("from"))
        ]
        assert steps == ["deal", "shuffle", *[f"{seat}.shields"] * 5, *[f"{seat}.hand"] * 5]
    assert facts[-1]["verb"] == "toss"
    assert match.state.first is None


def test_either_player_may_win_the_toss():
    winners = [seated("kaijudo", seed).state.asked.seat for seed in range(60)]
    assert 18 <= winners.count("p1") <= 42


@pytest.mark.parametrize(("label", "starts"), [("Go first", True), ("Go second", False)])
def test_the_winner_of_the_toss_chooses_to_play_first_or_second(label, starts):
    game = Scene(seated("kaijudo", 0))
    chooser, _ = game.asking
    assert f"{chooser} wins the toss." in game.log()
    assert (game.do(label).counter("active") == chooser) is starts


def test_a_card_is_drawn_in_every_turn_but_the_very_first():
    game = Scene(seated("kaijudo", 0)).do("Go first").do()
    hands = []
    for _ in range(4):
        hands.append(game.count(game.counter("active"), "hand"))
        next_turn(game)
    assert hands == [5, 6, 6, 7]


# The hand and the deck


def test_a_draw_takes_the_top_card():
    game = next_turn(duel(BEAR, OX, p2={"deck": ["Bear", "Ox"]}))
    assert (game.cards("p2", "hand"), game.cards("p2", "deck")[0]) == (["Bear"], "Ox")


def test_a_spell_can_draw_more_cards():
    game = duel(STUDY, BEAR, OX, p1={"hand": ["Study"], "mana": pebbles(1), "deck": ["Bear", "Ox"]})
    assert game.do("Cast Study").cards("p1", "hand") == ["Bear", "Ox"]


def test_a_hand_is_secret_unless_a_card_says_to_look():
    spy = spell("Spy", "Look at your opponent's hand.")
    game = duel(spy, BEAR, p1={"hand": ["Spy"], "mana": pebbles(1)}, p2={"hand": ["Bear"]})
    assert [game.cards("p2", "hand", viewer) for viewer in ("p1", "p2", "public")] == [[], ["Bear"], []]
    game.do("Cast Spy")
    assert [game.cards("p2", "hand", viewer) for viewer in ("p1", "public")] == [["Bear"], []]


def test_a_hand_has_no_limit():
    game = next_turn(next_turn(duel(p1={"hand": pebbles(30)})))
    assert (game.count("p1", "hand"), game.count("p1", "discard")) == (31, 0)


def test_a_player_who_runs_out_of_cards_loses():
    game = duel(p2={"whole deck": pebbles(1)}).do("End the turn")
    assert game.result == {"winner": "p1", "reason": "p2's deck is empty"}


# Mana


def test_charging_is_optional_and_takes_one_card():
    game = duel(BEAR, p2={"hand": ["Bear"]}).do("End the turn")
    assert (game.asking, game.decision["min"], game.decision["max"]) == (("p2", "charge"), 0, 1)
    assert game.do().count("p2", "mana") == 0


def test_the_card_just_drawn_can_be_charged_and_tapped_at_once():
    game = duel(BEAR, p2={"hand": ["Pebble"], "deck": ["Bear"]}).do("End the turn")
    game.do("Charge Bear").do("Summon Pebble")
    assert tapped_cards(game, "p2", "mana") == ["Bear"]


@pytest.mark.parametrize("charge", [(), ("Charge Ox",)])
def test_there_is_no_charging_later_in_the_turn(charge):
    game = duel(OX, p2={"hand": ["Ox", "Ox"], "deck": ["Ox"]}).do("End the turn").do(*charge)
    assert game.offers == ["End the turn"]


def test_a_players_own_cards_untap_at_the_start_of_their_turn():
    side = {"mana": [tapped("Pebble")], "battle": [tapped("Pebble")], "shields": pebbles(1)}
    game = duel(p1={"hand": ["Pebble"], "mana": pebbles(1), "battle": pebbles(1)}, p2=side)
    next_turn(game.do("Summon Pebble").do("Attack p2").do())
    assert tapped_cards(game, "p2", "mana") == tapped_cards(game, "p2", "battle") == []
    assert tapped_cards(game, "p1", "mana") == tapped_cards(game, "p1", "battle") == ["Pebble"]


def test_text_does_nothing_in_the_mana_zone():
    text = "Blocker\nEach of your creatures gets +5000 power.\nAt the start of your turn, draw a card."
    game = duel(
        creature("Totem", text),
        BEAR,
        p1={"battle": ["Bear"], "mana": ["Totem"]},
        p2={"battle": [tapped("Pebble")], "mana": ["Totem"]},
    )
    game.do("Attack Pebble with Bear")
    assert "Bear (3000) battles Pebble (1000)." in game.log()
    assert game.count("p1", "hand") == 0


def test_mana_from_an_effect_comes_on_top_of_the_charge_and_can_be_tapped():
    sprout = spell("Sprout", "Put the top card of your deck into your mana zone.")
    game = duel(sprout, BEAR, p2={"hand": ["Sprout", "Bear"]}).do("End the turn")
    game.do("Charge Pebble").do("Cast Sprout").do("Summon Bear")
    assert (game.cards("p2", "battle"), tapped_cards(game, "p2", "mana")) == (["Bear"], pebbles(2))


# The discard pile


@pytest.mark.parametrize(
    "text",
    [
        "Banish one of your creatures.",
        "Discard a card.",
        "Put one of your shields into your discard pile.",
        "Put a card from your mana zone into your discard pile.",
    ],
)
def test_what_is_banished_or_discarded_lies_face_up_in_the_discard_pile_under_the_spell(text):
    side = {"hand": ["Loss", "Bear"], "mana": ["Bear"], "battle": ["Bear"], "shields": ["Bear"]}
    game = duel(spell("Loss", text), BEAR, p1=side).do("Cast Loss")
    for viewer in ("p1", "p2", "public"):
        assert game.cards("p1", "discard", viewer) == ["Bear", "Loss"]


def test_a_card_overrides_the_rules():
    stalker = creature("Stalker", "This creature can attack untapped creatures.")
    game = duel(stalker, BEAR, p1={"battle": ["Stalker", "Bear"]}, p2={"battle": ["Pebble"]})
    assert attacks(game) == ["Attack p2 with Stalker", "Attack Pebble with Stalker", "Attack p2 with Bear"]


# Summoning and casting


def test_a_creature_stays_in_the_battle_zone_and_is_paid_for_only_once():
    game = duel(OX, p1={"hand": ["Ox"], "mana": pebbles(3)}, p2={"shields": pebbles(1)}).do("Summon Ox")
    next_turn(next_turn(game)).do("Attack p2 with Ox").do()
    assert (game.cards("p1", "battle"), tapped_cards(game, "p1", "mana")) == (["Ox"], [])


def test_a_card_costs_as_many_untapped_mana_cards_as_its_level():
    game = duel(OX, p1={"hand": ["Ox", "Ox"], "mana": pebbles(5)}).do("Summon Ox")
    assert len(tapped_cards(game, "p1", "mana")) == 3
    assert game.offers == ["End the turn"]


def test_a_spell_is_mana_like_any_other_card():
    game = duel(SMITE, BEAR, p1={"hand": ["Bear"], "mana": ["Smite"]}).do("Summon Bear")
    assert tapped_cards(game, "p1", "mana") == ["Smite"]


def test_one_water_card_unlocks_a_water_spell_which_five_fire_cards_can_pay_for():
    cards = spell("Flood", "Draw a card.", level=5, civilizations=["Water"]), INSIGHT
    assert "Cast Flood" not in duel(*cards, p1={"hand": ["Flood"], "mana": pebbles(6)}).offers
    game = duel(*cards, p1={"hand": ["Flood"], "mana": ["Insight", *pebbles(5)]}, options={"pay": "ask"})
    game.do("Cast Flood").do(*["Tap Pebble"] * 5)
    assert (game.cards("p1", "discard"), tapped_cards(game, "p1", "mana")) == (["Flood"], pebbles(5))


def test_a_spell_with_no_target_can_be_cast_for_its_other_effects():
    hunt = spell("Hunt", "Banish target enemy creature. Draw a card.")
    game = duel(hunt, p1={"hand": ["Hunt"], "mana": pebbles(1)}).do("Cast Hunt")
    assert (game.cards("p1", "hand"), game.cards("p1", "discard")) == (["Pebble"], ["Hunt"])


def test_creatures_means_those_in_the_battle_zone():
    everywhere = {zone: ["Bear"] for zone in ("battle", "mana", "hand", "shields")}
    purge = spell("Purge", "Banish all creatures.")
    game = duel(purge, BEAR, p1={"hand": ["Purge"], "mana": pebbles(1)}, p2=everywhere).do("Cast Purge")
    assert [game.count("p2", zone) for zone in everywhere] == [0, 1, 1, 1]


# Attacking and blocking


def test_a_creature_cannot_attack_in_the_turn_that_it_arrives():
    game = duel(BEAR, p1={"hand": ["Bear"], "mana": pebbles(1)}, p2={"battle": [tapped("Pebble")]})
    assert attacks(game.do("Summon Bear")) == []
    assert attacks(next_turn(next_turn(game))) == ["Attack p2 with Bear"]


def test_a_creature_that_an_effect_brought_waits_a_turn_too():
    call = spell("Call", "Put a creature from your hand into the battle zone.")
    game = duel(call, OX, p1={"hand": ["Call", "Ox"], "mana": pebbles(1)}).do("Cast Call").do("Ox")
    assert (game.cards("p1", "battle"), attacks(game)) == (["Ox"], [])


def test_an_ability_may_limit_what_a_creature_attacks():
    raider = creature("Raider", "This creature can't attack creatures.")
    game = duel(raider, p1={"battle": ["Raider"]}, p2={"battle": [tapped("Pebble")]})
    assert attacks(game) == ["Attack p2 with Raider"]


def test_an_attack_is_on_the_opponent_or_on_a_tapped_enemy_creature():
    game = duel(BEAR, OX, p1={"battle": ["Bear"]}, p2={"battle": ["Ox", tapped("Pebble")]})
    assert attacks(game) == ["Attack p2 with Bear", "Attack Pebble with Bear"]


def test_a_creature_attacks_again_only_if_it_is_untapped():
    dervish = creature("Dervish", "Whenever this creature wins a battle, untap it.")
    game = duel(dervish, p1={"battle": ["Dervish"]}, p2={"battle": [tapped("Pebble")], "shields": pebbles(1)})
    game.do("Attack Pebble with Dervish").do("Attack p2 with Dervish").do()
    assert (game.count("p2", "battle"), game.count("p2", "shields"), attacks(game)) == (0, 0, [])


@pytest.mark.parametrize("target", ["p2", "Pebble"])
def test_a_blocker_taps_and_the_attack_is_on_it_instead(target):
    defence = {"battle": ["Wall", tapped("Pebble")], "shields": pebbles(1)}
    game = duel(BEAR, WALL, p1={"battle": ["Bear"]}, p2=defence).do(f"Attack {target}").do("Block with Wall")
    assert (game.cards("p1", "discard"), game.count("p2", "shields")) == (["Bear"], 1)
    assert tapped_cards(game, "p2", "battle") == ["Wall", "Pebble"]


def test_a_creature_that_blocks_is_being_attacked():
    urchin = creature("Urchin", "Blocker\nWhile this creature is being attacked, it gets +4000 power.")
    game = duel(OX, urchin, p1={"battle": ["Ox"]}, p2={"battle": ["Urchin"]}).do("Attack p2").do("Block")
    assert "Ox (5000) battles Urchin (6000)." in game.log()


def test_only_an_untapped_creature_with_blocker_can_block():
    defence = {"battle": ["Ox", "Wall", tapped("Gate")]}
    game = duel(BEAR, OX, WALL, creature("Gate", "Blocker"), p1={"battle": ["Bear"]}, p2=defence)
    assert game.do("Attack p2").offers == ["Block with Wall"]


def test_the_defender_decides_after_the_attacker_is_tapped_and_its_target_named_and_need_not_block():
    game = duel(BEAR, WALL, p1={"battle": ["Bear"]}, p2={"battle": ["Wall", tapped("Pebble")]})
    game.do("Attack Pebble with Bear")
    assert (game.asking, game.decision["prompt"]) == (("p2", "block"), "Bear attacks Pebble. Block?")
    assert tapped_cards(game, "p1", "battle") == ["Bear"]
    assert game.do().cards("p2", "discard") == ["Pebble"]


def test_an_ability_that_triggers_on_attacking_happens_before_the_block():
    bully = creature("Bully", "Whenever this creature attacks, tap target enemy creature.")
    game = duel(bully, WALL, p1={"battle": ["Bully"]}, p2={"battle": ["Wall"]}).do("Attack p2")
    assert game.result["winner"] == "p1"


def test_a_creature_cannot_block_for_itself():
    stalker = creature("Stalker", "This creature can attack untapped creatures.", power=9000)
    game = duel(stalker, WALL, p1={"battle": ["Stalker"]}, p2={"battle": ["Wall"]}).do("Attack Wall")
    assert (game.asking, game.cards("p2", "discard")) == (("p1", "act"), ["Wall"])


# Shields


def test_the_attacker_chooses_one_shield_which_goes_to_its_owners_hand():
    game = duel(BEAR, OX, p1={"battle": ["Bear"]}, p2={"shields": ["Pebble", "Ox"]}).do("Attack p2")
    assert game.asking == ("p1", "break")
    game.do("Break shield 2").do()
    assert (game.cards("p2", "hand"), game.cards("p2", "shields")) == (["Ox"], ["Pebble"])


def test_nobody_looks_at_a_shield_unless_a_card_says_to():
    peek = spell("Peek", "Look at one of your shields.")
    game = duel(peek, BEAR, OX, p1={"hand": ["Peek"], "mana": pebbles(1), "shields": ["Bear", "Ox"]})
    assert game.cards("p1", "shields", "p1") == game.cards("p1", "shields", "p2") == [None, None]
    game.do("Cast Peek").do("shield 2")
    assert game.cards("p1", "shields", "p1") == [None, "Ox"]
    assert game.cards("p1", "shields", "p2") == [None, None]


def test_the_attacker_does_not_see_the_shield_that_they_break():
    game = duel(BEAR, OX, p1={"battle": ["Bear"]}, p2={"shields": ["Ox"]}).do("Attack p2").do()
    assert not any("Ox" in line for line in game.log("p1"))


def test_a_shield_blast_needs_no_mana_and_no_civilization():
    defence = {"shields": ["Doom"], "mana": [tapped("Pebble"), *pebbles(2)]}
    game = duel(BEAR, DOOM, p1={"battle": ["Bear"]}, p2=defence).do("Attack p2").do("Shield Blast: Doom")
    assert (game.cards("p1", "discard"), game.cards("p2", "discard")) == (["Bear"], ["Doom"])
    assert (game.cards("p2", "hand"), tapped_cards(game, "p2", "mana")) == ([], ["Pebble"])


def test_a_shield_blast_may_be_kept_in_hand_instead():
    game = duel(BEAR, DOOM, p1={"battle": ["Bear"]}, p2={"shields": ["Doom"]}).do("Attack p2").do()
    assert (game.cards("p1", "battle"), game.cards("p2", "hand")) == (["Bear"], ["Doom"])


@pytest.mark.parametrize(("text", "count"), [("", 1), ("Double Breaker", 2), ("Triple Breaker", 3)])
def test_a_breaker_breaks_its_shields_all_at_once(text, count):
    game = duel(creature("Axe", text), p1={"battle": ["Axe"]}, p2={"shields": pebbles(5)}).do("Attack p2")
    assert (game.decision["min"], game.decision["max"]) == (count, count)
    game.do(*["Break"] * count).do()
    assert (game.asking, game.count("p2", "hand")) == (("p1", "act"), count)


@pytest.mark.parametrize(("first", "second"), [("Doom", "Insight"), ("Insight", "Doom")])
def test_several_blasts_are_revealed_together_then_cast_one_at_a_time_in_any_order(first, second):
    game = duel(TWIN_AXE, DOOM, INSIGHT, p1={"battle": ["Twin Axe"]}, p2={"shields": ["Doom", "Insight"]})
    game.do("Attack p2").do("Shield Blast: Doom", "Shield Blast: Insight")
    assert game.cards("p2", "casting", "p1") == ["Doom", "Insight"]
    log = game.do(f"Shield Blast: {first}").log()
    discarded = log.index(f"{first} goes from p2's casting zone to p2's discard pile.")
    assert log.index(f"p2 casts {first}.") < discarded < log.index(f"p2 casts {second}.")


def test_of_several_blasts_only_those_to_be_cast_are_revealed():
    game = duel(TWIN_AXE, DOOM, INSIGHT, p1={"battle": ["Twin Axe"]}, p2={"shields": ["Doom", "Insight"]})
    game.do("Attack p2").do("Shield Blast: Doom")
    assert game.cards("p2", "hand") == ["Insight"]
    assert not any("Insight" in line for line in game.log("p1"))


# Battles and winning


@pytest.mark.parametrize(
    ("power", "ours", "theirs"), [(3500, [], ["Bear"]), (2500, ["Boar"], []), (3000, ["Boar"], ["Bear"])]
)
def test_the_higher_power_wins_a_battle_and_a_tie_banishes_both(power, ours, theirs):
    boar = creature("Boar", power=power)
    game = duel(boar, BEAR, p1={"battle": ["Boar"]}, p2={"battle": [tapped("Bear")]}).do("Attack Bear")
    assert (game.cards("p1", "discard"), game.cards("p2", "discard")) == (ours, theirs)


def test_in_a_tie_both_lose_and_neither_wins():
    scribe = creature(
        "Scribe",
        "Whenever one of your creatures wins a battle, draw 3 cards.\n"
        "Whenever one of your creatures loses a battle, draw a card.",
    )
    game = duel(scribe, p1={"battle": ["Scribe", "Pebble"]}, p2={"battle": ["Scribe", tapped("Pebble")]})
    game.do("Attack Pebble with Pebble")
    assert (game.count("p1", "hand"), game.count("p2", "hand")) == (1, 1)


def test_an_attacker_that_beats_its_blocker_breaks_no_shield():
    game = duel(TWIN_AXE, WALL, p1={"battle": ["Twin Axe"]}, p2={"battle": ["Wall"], "shields": pebbles(2)})
    game.do("Attack p2").do("Block with Wall")
    assert (game.cards("p2", "discard"), game.count("p2", "shields")) == (["Wall"], 2)


def test_an_attack_on_a_player_with_no_shields_wins_only_if_it_is_not_blocked():
    game = duel(OX, WALL, p1={"battle": ["Ox", "Pebble"]}, p2={"battle": ["Wall"]})
    assert game.do("Attack p2 with Ox").do("Block with Wall").result is None
    assert game.do("Attack p2 with Pebble").result["winner"] == "p1"


def test_a_double_breaker_that_breaks_the_last_shield_has_not_won_yet():
    game = duel(TWIN_AXE, p1={"battle": ["Twin Axe"]}, p2={"shields": pebbles(1)}).do("Attack p2").do()
    assert (game.count("p2", "shields"), game.result) == (0, None)
