"""Kaijudo's keywords, and the other rules that its cards need."""

import pytest

from tests.domain.games.kaijudo.table import (
    attacks,
    casting,
    creature,
    duel,
    next_turn,
    pebbles,
    spell,
    tapped,
    tapped_cards,
)

BEAR = creature("Bear", power=3000)
OX = creature("Ox", power=5000)
EEL = creature("Eel", races=["Fish"], civilizations=["Water"])
WALL = creature("Wall", "Blocker", power=4000)
NURSE = creature("Nurse", "Protector", power=4000)
ASP = creature("Asp", "Slayer", power=1000)
MARTYR = creature("Martyr", "When this creature is banished, draw a card.")
STEAM = creature("Steam", civilizations=["Water", "Fire"])
SMITE = spell("Smite", "Banish target enemy creature.")
CALL = spell("Call", "Put a creature from your hand into the battle zone.")
INSIGHT = spell("Insight", "Shield Blast\nDraw a card.", level=9, civilizations=["Water"])


def evolution(name, text=""):
    return creature(
        name, f"Evolution — Put on one of your Hounds.\n{text}".strip(), power=6000, type="evolution creature"
    )


def under(name, top):
    return (name, {"under": top})


ALPHA = evolution("Alpha")
STORM = creature("Storm", "Vortex Evolution — Put on 2 of your Hounds.", type="vortex evolution creature")


# Blocker and Protector


def test_only_one_creature_blocks_an_attack():
    game = duel(OX, WALL, p1={"battle": ["Ox"]}, p2={"battle": ["Wall", "Wall"]}).do("Attack p2")
    assert (len(game.offers), game.decision["max"]) == (2, 1)
    assert (game.do("Block").asking, game.cards("p2", "battle")) == (("p1", "act"), ["Wall"])


def test_a_blocker_can_block_in_the_turn_that_it_arrives():
    spark = creature("Spark", "Shield Blast\nBlocker")
    game = duel(spark, p1={"battle": pebbles(2)}, p2={"shields": ["Spark"]})
    assert game.do("Attack p2").do("Shield Blast").do("Attack p2").offers == ["Block with Spark"]


def test_a_protector_taps_to_take_an_attack_on_another_creature():
    game = duel(BEAR, NURSE, p1={"battle": ["Bear"]}, p2={"battle": ["Nurse", tapped("Pebble")]})
    game.do("Attack Pebble").do("Protect with Nurse")
    assert (game.cards("p1", "discard"), tapped_cards(game, "p2", "battle")) == (
        ["Bear"],
        ["Nurse", "Pebble"],
    )


def test_a_protector_cannot_take_an_attack_on_its_player():
    game = duel(BEAR, NURSE, p1={"battle": ["Bear"]}, p2={"battle": ["Nurse"]})
    assert game.do("Attack p2").result["winner"] == "p1"


def test_a_tapped_protector_cannot_protect():
    game = duel(BEAR, NURSE, p1={"battle": ["Bear"]}, p2={"battle": [tapped("Nurse"), tapped("Pebble")]})
    assert game.do("Attack Pebble").cards("p2", "discard") == ["Pebble"]


def test_cant_be_blocked_stops_a_blocker_and_not_a_protector():
    ghost = creature("Ghost", "This creature can't be blocked.")
    defence = {"battle": ["Wall", "Nurse", tapped("Pebble")]}
    game = duel(ghost, WALL, NURSE, p1={"battle": ["Ghost"]}, p2=defence)
    assert game.do("Attack Pebble").offers == ["Protect with Nurse"]


@pytest.mark.parametrize(("how", "drawn", "power"), [("Block", 1, 3000), ("Protect", 0, 2000)])
def test_protecting_sets_off_nothing_that_blocking_does(how, drawn, power):
    keeper = creature(
        "Keeper", "Blocker\nProtector\nPowerful Block +1000\nWhenever this creature blocks, draw a card."
    )
    ram = creature("Ram", "Whenever this creature is blocked, draw a card.")
    game = duel(keeper, ram, p1={"battle": ["Ram"]}, p2={"battle": ["Keeper", tapped("Pebble")]})
    game.do("Attack Pebble").do(how)
    assert (game.count("p1", "hand"), game.count("p2", "hand")) == (drawn, drawn)
    assert f"Ram (2000) battles Keeper ({power})." in game.log()


# Guard, Skirmisher and Fast Attack


@pytest.mark.parametrize(("keyword", "offered"), [("Guard", []), ("Skirmisher", ["Attack Pebble with Shy"])])
def test_a_guard_attacks_nothing_and_a_skirmisher_only_creatures(keyword, offered):
    game = duel(
        creature("Shy", keyword), BEAR, p1={"battle": ["Shy"]}, p2={"battle": [tapped("Pebble"), "Bear"]}
    )
    assert attacks(game) == offered


def test_fast_attack_need_not_wait_a_turn():
    game = duel(creature("Hare", "Fast Attack"), p1=casting("Hare"), p2={"battle": [tapped("Pebble")]})
    assert attacks(game.do("Summon Hare")) == ["Attack p2 with Hare", "Attack Pebble with Hare"]


# Slayer


def test_a_slayer_that_loses_as_attacker_banishes_the_winner():
    game = duel(ASP, OX, p1={"battle": ["Asp"]}, p2={"battle": [tapped("Ox")]}).do("Attack Ox")
    assert (game.cards("p1", "discard"), game.cards("p2", "discard")) == (["Asp"], ["Ox"])


def test_a_slayer_that_loses_as_defender_banishes_the_winner():
    game = duel(ASP, OX, p1={"battle": ["Ox"]}, p2={"battle": [tapped("Asp")]}).do("Attack Asp")
    assert (game.cards("p1", "discard"), game.cards("p2", "discard")) == (["Ox"], ["Asp"])


def test_a_slayer_that_wins_harms_nobody_else():
    cobra = creature("Cobra", "Slayer", power=9000)
    game = duel(cobra, ASP, OX, p1={"battle": ["Cobra"]}, p2={"battle": [tapped("Ox"), "Pebble"]})
    game.do("Attack Ox")
    assert (game.cards("p1", "battle"), game.cards("p2", "battle")) == (["Cobra"], ["Pebble"])


# Powerful Attack and Powerful Block


def test_powerful_attack_counts_only_while_attacking():
    boar = creature("Boar", "Powerful Attack +2000")
    game = duel(boar, BEAR, p1={"battle": ["Boar"]}, p2={"battle": [tapped("Bear"), "Bear"]})
    next_turn(game.do("Attack Bear")).do("Attack Boar")
    battles = [line for line in game.log() if " battles " in line]
    assert battles == ["Boar (4000) battles Bear (3000).", "Bear (3000) battles Boar (2000)."]


def test_powerful_block_counts_only_while_blocking():
    gate = creature("Gate", "Blocker\nPowerful Block +2000")
    game = duel(gate, BEAR, p1={"battle": ["Bear", "Bear"]}, p2={"battle": ["Gate"]})
    game.do("Attack p2").do("Block").do("Attack Gate")
    battles = [line for line in game.log() if " battles " in line]
    assert battles == ["Bear (3000) battles Gate (4000).", "Bear (3000) battles Gate (2000)."]


def test_powerful_attack_bonuses_add_up():
    boar = creature("Boar", "Powerful Attack +2000")
    drum = creature("Drum", 'Each of your other creatures has "Powerful Attack +1000."')
    game = duel(boar, drum, p1={"battle": ["Boar", "Drum", "Drum"]}, p2={"battle": [tapped("Pebble")]})
    assert "Boar (6000) battles Pebble (1000)." in game.do("Attack Pebble with Boar").log()


# Breakers and Shield Blast


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Double Breaker\nTriple Breaker", 3),
        ('Double Breaker\nEach of your creatures has "Double Breaker."', 2),
        ("This creature breaks an additional shield.", 2),
        ("Triple Breaker\nThis creature breaks an additional shield.", 4),
    ],
)
def test_breakers_do_not_add_up_but_an_additional_shield_adds_one(text, count):
    game = duel(creature("Axe", text), p1={"battle": ["Axe"]}, p2={"shields": pebbles(6)}).do("Attack p2")
    assert (game.decision["min"], game.decision["max"]) == (count, count)


def test_shields_leave_together_so_a_blast_that_banishes_the_attacker_saves_none():
    doom = spell("Doom", "Shield Blast\nBanish target enemy creature.")
    game = duel(
        creature("Axe", "Double Breaker"), doom, p1={"battle": ["Axe"]}, p2={"shields": ["Doom", "Pebble"]}
    )
    game.do("Attack p2").do("Shield Blast: Doom")
    assert (game.count("p1", "battle"), game.count("p2", "shields")) == (0, 0)


def test_a_creature_with_shield_blast_is_summoned_for_nothing_and_attacks_in_its_own_turn():
    lurker = creature("Lurker", "Shield Blast", level=9, civilizations=["Nature"])
    game = duel(lurker, p1={"battle": ["Pebble"]}, p2={"shields": ["Lurker"]})
    game.do("Attack p2").do("Shield Blast: Lurker")
    assert "Attack p1 with Lurker" in next_turn(game).offers


def test_a_shield_that_goes_to_hand_unbroken_offers_no_blast():
    fetch = spell("Fetch", "Put one of your shields into your hand.")
    game = duel(fetch, INSIGHT, p1=casting("Fetch", shields=["Insight"])).do("Cast Fetch")
    assert (game.asking, game.cards("p1", "hand")) == (("p1", "act"), ["Insight"])


def test_a_shield_that_an_ability_breaks_offers_its_blast():
    crack = spell("Crack", "Break one of your opponent's shields.")
    game = duel(crack, INSIGHT, p1=casting("Crack"), p2={"shields": ["Insight"]}).do("Cast Crack")
    assert (game.asking, game.offers) == (("p2", "blast"), ["Shield Blast: Insight"])


def test_from_the_hand_a_card_with_shield_blast_is_paid_for():
    assert duel(INSIGHT, p1={"hand": ["Insight"], "mana": ["Insight"]}).offers == ["End the turn"]


# Clash


@pytest.mark.parametrize(("level", "won"), [(4, True), (3, True), (2, False)])
def test_whoever_starts_a_clash_wins_it_unless_their_level_is_lower(level, won):
    dare = spell("Dare", "Clash with your opponent. If you won the clash, draw a card.")
    cards = dare, creature("Ours", level=level), creature("Theirs", level=3)
    game = duel(*cards, p1=casting("Dare", deck=["Ours"]), p2={"deck": ["Theirs"]}).do("Cast Dare")
    assert game.count("p1", "hand") == won
    assert (game.cards("p1", "deck")[-1], game.cards("p2", "deck")[-1]) == ("Ours", "Theirs")
    assert {"Everyone sees Ours in p1's deck.", "Everyone sees Theirs in p2's deck."} <= {*game.log("public")}


# Evolution


def test_an_evolution_goes_on_one_of_its_players_creatures_of_the_stated_kind():
    game = duel(
        ALPHA, BEAR, OX, EEL, p1=casting("Alpha", battle=["Bear", "Eel", "Ox"]), p2={"battle": ["Pebble"]}
    )
    assert game.do("Summon Alpha").offers == ["Put it on Bear", "Put it on Ox"]
    game.do("Put it on Ox")
    assert (game.cards("p1", "battle"), game.cards("p1", "beneath")) == (["Bear", "Eel", "Alpha"], ["Ox"])


def test_with_no_base_an_evolution_cannot_be_summoned():
    game = duel(ALPHA, EEL, p1=casting("Alpha", battle=["Eel"]), p2={"battle": ["Pebble"]})
    assert "Summon Alpha" not in game.offers


@pytest.mark.parametrize(("battle", "after", "hand"), [("Eel", "Eel", ["Alpha"]), ("Pebble", "Alpha", [])])
def test_an_effect_brings_in_an_evolution_only_onto_a_base(battle, after, hand):
    game = duel(ALPHA, EEL, CALL, p1=casting("Call", hand=["Alpha"], battle=[battle]))
    offers = game.do("Cast Call").offers
    assert len(offers) == (not hand)
    game.do(*offers)
    assert (game.cards("p1", "battle"), game.cards("p1", "hand")) == ([after], hand)


def test_with_no_base_an_evolution_is_no_shield_blast():
    game = duel(evolution("Alpha", "Shield Blast"), p1={"battle": ["Pebble"]}, p2={"shields": ["Alpha"]})
    assert game.do("Attack p2").offers == []


def test_an_evolution_attacks_at_once_even_on_a_new_base():
    game = duel(ALPHA, p1={"hand": ["Pebble", "Alpha"], "mana": pebbles(2)})
    assert attacks(game.do("Summon Pebble").do("Summon Alpha")) == ["Attack p2 with Alpha"]


@pytest.mark.parametrize(("name", "bases", "is_tapped"), [("Alpha", 1, True), ("Storm", 2, False)])
def test_on_tapped_bases_an_evolution_is_tapped_and_a_vortex_is_not(name, bases, is_tapped):
    lull = spell("Lull", "Tap all creatures.")
    side = {"hand": ["Lull", name], "mana": pebbles(2), "battle": pebbles(bases)}
    game = duel(ALPHA, STORM, lull, p1=side).do("Cast Lull").do(f"Summon {name}")
    assert (game.cards("p1", "battle"), "tapped" in game.marks(name)) == ([name], is_tapped)


def test_only_the_top_card_of_a_pile_counts():
    base = creature("Base", "Guard\nEach of your creatures gets +1000 power.")
    game = duel(ALPHA, base, p1=casting("Alpha", battle=["Base"]), p2={"battle": [tapped("Pebble")]})
    assert "Alpha (6000) battles Pebble (1000)." in game.do("Summon Alpha").do("Attack Pebble").log()


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Banish target enemy creature.", "discard"),
        ("Return target enemy creature to its owner's hand.", "hand"),
        ("Put target enemy creature into its owner's mana zone.", "mana"),
    ],
)
def test_a_pile_is_one_creature_and_all_of_it_leaves_for_one_place(text, zone):
    pile = {"battle": ["Alpha"], "beneath": [under("Martyr", "Alpha"), under("Bear", "Alpha")]}
    game = duel(ALPHA, MARTYR, BEAR, spell("Away", text), p1=casting("Away"), p2=pile).do("Cast Away")
    assert sorted(game.cards("p2", zone)) == ["Alpha", "Bear", "Martyr"]
    assert game.count("p2", "deck") == 20


def test_a_pile_follows_a_top_card_that_goes_somewhere_else_instead():
    text = "If this creature would be put into your discard pile, put it into your mana zone instead."
    pile = {"battle": ["Alpha"], "beneath": [under("Bear", "Alpha")]}
    game = duel(evolution("Alpha", text), BEAR, SMITE, p1=casting("Smite"), p2=pile).do("Cast Smite")
    assert (game.cards("p2", "mana"), game.cards("p2", "discard")) == (["Alpha", "Bear"], [])


def test_a_vortex_needs_two_bases():
    assert "Summon Storm" not in duel(STORM, EEL, p1=casting("Storm", battle=["Pebble", "Eel"])).offers


def test_both_bases_and_all_beneath_them_go_under_a_vortex():
    side = casting("Storm", battle=["Alpha", "Ox"], beneath=[under("Bear", "Alpha")])
    game = duel(STORM, ALPHA, OX, BEAR, p1=side).do("Summon Storm")
    (storm,) = game.zone("p1", "battle")["cards"]
    pile = {card["name"]: card["marks"]["under"] for card in game.zone("p1", "beneath")["cards"]}
    assert pile == dict.fromkeys(["Alpha", "Ox", "Bear"], storm["handle"])


# Unleash


def unleashing(text="Unleash — Draw a card.", pile=("Bear", "Ox")):
    side = {"battle": ["Alpha"], "beneath": [under(name, "Alpha") for name in pile]}
    return duel(evolution("Alpha", text), BEAR, OX, WALL, p1=side, p2={"battle": ["Wall"]}).do("Attack p2")


def test_unleash_trades_one_card_from_beneath_for_its_effect_once_an_attack():
    game = unleashing()
    assert game.decision["max"] == 1
    game.do("Discard Ox")
    assert [game.cards("p1", zone) for zone in ("discard", "beneath", "hand")] == [
        ["Ox"],
        ["Bear"],
        ["Pebble"],
    ]
    assert game.asking == ("p2", "block")


def test_unleash_is_optional():
    game = unleashing().do()
    assert (game.count("p1", "beneath"), game.count("p1", "hand")) == (2, 0)


def test_with_nothing_beneath_there_is_no_unleash():
    game = unleashing(pile=())
    assert (game.asking, game.count("p1", "hand")) == (("p2", "block"), 0)


def test_each_unleash_ability_takes_a_card_of_its_own():
    game = unleashing("Unleash — Draw a card.\nUnleash — Draw 2 cards.")
    game.do("Alpha").do("Discard Ox").do("Discard Bear")
    assert (game.count("p1", "beneath"), game.count("p1", "hand")) == (0, 3)


def test_other_words_before_a_dash_mean_nothing():
    text = "When this creature enters the battle zone, draw a card."
    assert creature("Owl", f"Night School! — {text}").abilities == creature("Owl", text).abilities


# Cards of several civilizations


def test_a_card_of_two_civilizations_is_charged_tapped():
    game = duel(STEAM, p2={"hand": ["Steam"]}).do("End the turn").do("Charge Steam")
    assert tapped_cards(game, "p2", "mana") == ["Steam"]


@pytest.mark.parametrize(
    "text",
    ["Put the top card of your deck into your mana zone.", "Put one of your creatures into your mana zone."],
)
def test_a_card_of_two_civilizations_is_tapped_however_it_reaches_the_mana_zone(text):
    game = duel(STEAM, spell("Grow", text), p1=casting("Grow", deck=["Steam"], battle=["Steam"]))
    assert tapped_cards(game.do("Cast Grow"), "p1", "mana") == ["Pebble", "Steam"]


# Power of 0 or less


@pytest.mark.parametrize(("loss", "gone"), [(500, []), (1000, ["Asp"]), (2000, ["Asp"])])
def test_a_creature_with_no_power_is_banished(loss, gone):
    wilt = spell("Wilt", f"Target enemy creature gets -{loss} power until the end of the turn.")
    game = duel(wilt, ASP, p1=casting("Wilt"), p2={"battle": ["Asp"]}).do("Cast Wilt")
    assert game.cards("p2", "discard") == gone


def test_losing_all_power_is_no_battle_so_there_is_no_winner_and_no_slayer():
    hag = creature(
        "Hag",
        "Whenever this creature attacks, target enemy creature gets -1000 power until the end of the turn.\n"
        "Whenever this creature wins a battle, draw a card.",
    )
    game = duel(hag, ASP, p1={"battle": ["Hag"]}, p2={"battle": [tapped("Asp")]}).do("Attack Asp")
    assert (game.cards("p2", "discard"), game.cards("p1", "battle"), game.count("p1", "hand")) == (
        ["Asp"],
        ["Hag"],
        0,
    )


def test_power_is_checked_all_the_time():
    smog = creature("Smog", "Each enemy creature gets -1000 power.")
    drum = creature("Drum", "Each of your other creatures gets +1000 power.", power=1000)
    game = duel(smog, drum, p1=casting("Smog"), p2={"battle": ["Drum", "Pebble"], "mana": pebbles(1)})
    assert game.do("Summon Smog").cards("p2", "discard") == ["Drum", "Pebble"]
    assert next_turn(game).do("Summon Pebble").cards("p2", "battle") == []


# Triggers, limits and replacements


def test_a_spell_finishes_before_what_it_triggers():
    hunt = spell("Hunt", "Banish target enemy creature. Your opponent discards a card.")
    game = duel(hunt, MARTYR, p1=casting("Hunt"), p2={"battle": ["Martyr"]}).do("Cast Hunt")
    assert (game.cards("p2", "hand"), game.cards("p2", "discard")) == (["Pebble"], ["Martyr"])


def test_an_attack_trigger_resolves_once_the_target_is_named():
    brawler = creature("Brawler", "Whenever this creature attacks a creature, draw a card.")
    defence = {"battle": ["Wall", tapped("Pebble")]}
    for target, drawn in (("Pebble", 1), ("p2", 0)):
        game = duel(brawler, WALL, p1={"battle": ["Brawler"]}, p2=defence).do(f"Attack {target}")
        assert (game.asking, game.count("p1", "hand")) == (("p2", "block"), drawn)


@pytest.mark.parametrize("text", ["Fast Attack", "This creature attacks each turn if able."])
def test_cant_prevails_over_can_and_must(text):
    game = duel(creature("Torn", f"Guard\n{text}"), p1={"battle": ["Torn"]})
    assert game.offers == ["End the turn"]


def test_a_creature_that_must_attack_and_can_keeps_the_turn_from_ending():
    hothead = creature("Hothead", "This creature attacks each turn if able.")
    game = duel(hothead, p1={"battle": ["Hothead"]}, p2={"shields": pebbles(1)})
    assert game.offers == ["Attack p2 with Hothead"]
    assert game.do("Attack p2").do().offers == ["End the turn"]


def test_as_though_it_did_not_have_lifts_that_very_limit_and_no_other():
    horn = creature("Horn", 'Each of your creatures can attack as though it didn\'t have "Guard."')
    cards = horn, creature("Sentry", "Guard"), creature("Scout", "Guard\nSkirmisher")
    game = duel(*cards, p1={"battle": ["Horn", "Sentry", "Scout"]})
    assert attacks(game) == ["Attack p2 with Horn", "Attack p2 with Sentry"]


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Banish target enemy creature.", []),
        ("Banish all enemy creatures.", ["Slick"]),
        ("Each enemy creature gets -2000 power until the end of the turn.", ["Slick"]),
        ("Your opponent chooses one of his or her creatures. Banish that creature.", ["Slick"]),
    ],
)
def test_cant_be_the_target_stops_only_what_says_target(text, gone):
    slick = creature("Slick", "This creature can't be the target of your opponent's spells.")
    game = duel(slick, spell("Bane", text), p1=casting("Bane"), p2={"battle": ["Slick"]})
    assert game.do("Cast Bane").cards("p2", "discard") == gone


@pytest.mark.parametrize(("hand", "after"), [(["Bear"], pebbles(2)), ([], [])])
def test_if_you_do_needs_the_step_to_have_happened(hand, after):
    trade = spell("Trade", "Discard a card. If you do, draw 2 cards.")
    assert duel(trade, BEAR, p1=casting("Trade", hand=hand)).do("Cast Trade").cards("p1", "hand") == after


def test_a_creature_that_goes_elsewhere_instead_was_not_banished():
    seed = creature(
        "Seed",
        "If this creature would be banished, put it into your mana zone instead.\n"
        "When this creature is banished, draw a card.",
    )
    game = duel(seed, SMITE, p1=casting("Smite"), p2={"battle": ["Seed"]}).do("Cast Smite")
    assert [game.cards("p2", zone) for zone in ("mana", "discard", "hand")] == [["Seed"], [], []]


@pytest.mark.parametrize(("shields", "offered"), [(2, True), (1, False)])
def test_a_condition_decides_whether_a_creature_can_be_summoned_from_elsewhere(shields, offered):
    text = "While you have 2 or more shields, you may summon this creature from your discard pile."
    game = duel(
        creature("Ghoul", text), p1={"discard": ["Ghoul"], "mana": pebbles(1), "shields": pebbles(shields)}
    )
    assert ("Summon Ghoul from p1's discard pile" in game.offers) is offered


def test_a_creature_type_that_is_given_counts_at_once():
    mask = creature(
        "Mask", "Each of your other creatures is a Wildhorn in addition to its other creature types."
    )
    chief = creature("Chief", "Each of your Wildhorns gets +1000 power.")
    game = duel(mask, chief, p1=casting("Mask", battle=["Chief"])).do("Summon Mask")
    assert game.marks("Chief").get("power") == 3000
