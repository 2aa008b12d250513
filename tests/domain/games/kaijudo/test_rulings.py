"""The numbered rulings of docs/rules.md and docs/games/kaijudo.md, as a duel shows them.

ALL-4's concessions and draws, and ALL-6, are a match's business: see tests/domain/match.
"""

import re
from pathlib import Path

import pytest

from domain.games import ruleset
from domain.match.match import Match
from domain.match.refusal import IllegalError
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
from tests.domain.playing import seated, starter_pair
from tests.domain.scene import STAMP

ROOT = Path(__file__).resolve().parents[4]
BEAR = creature("Bear", power=3000)
OX = creature("Ox", power=5000, level=3)
EEL = creature("Eel", civilizations=["Water"])
STEAM = creature("Steam", civilizations=["Water", "Fire"])
WALL = creature("Wall", "Blocker", power=4000)
SMITE = spell("Smite", "Banish target enemy creature.")
INSIGHT = spell("Insight", "Shield Blast\nDraw a card.")
SNIPER = creature("Sniper", "Whenever this creature attacks, banish all tapped enemy creatures.", power=5000)


def triggered(game):
    return [line.partition(" triggers")[0] for line in game.log() if " triggers: " in line]


def test_all1_an_effect_does_as_much_as_it_can():
    rob = spell("Rob", "Your opponent discards 3 cards. Draw a card.")
    game = duel(rob, p1=casting("Rob"), p2={"hand": pebbles(2)}).do("Cast Rob")
    assert (game.count("p2", "discard"), game.count("p1", "hand")) == (2, 1)


def test_all1_cant_overrides_can():
    stalker = creature("Stalker", "This creature can attack untapped creatures.")
    mist = creature("Mist", "This creature can't be attacked.")
    game = duel(stalker, mist, p1={"battle": ["Stalker"]}, p2={"battle": ["Mist", "Pebble"]})
    assert attacks(game) == ["Attack p2 with Stalker", "Attack Pebble with Stalker"]


@pytest.mark.parametrize("order", ["ABCD", "BADC"])
def test_all2_the_active_player_orders_and_resolves_theirs_and_then_the_other_does(order):
    cards = [creature(name, "When this creature is banished, draw a card.") for name in "ABCD"]
    purge = spell("Purge", "Banish all creatures.")
    game = next_turn(duel(*cards, purge, p1={"battle": ["C", "D"]}, p2=casting("Purge", battle=["A", "B"])))
    assert game.do("Cast Purge").asking == ("p2", "which_ability")
    assert game.do(order[0]).asking == ("p1", "which_ability")
    assert triggered(game.do(order[2])) == list(order)


@pytest.mark.parametrize(("held", "offered"), [("Smite", 1), ("Bear", 0)])
def test_all3_a_player_is_asked_whether_or_not_their_hidden_cards_allow_a_choice(held, offered):
    sift = spell("Sift", "You may discard a spell.")
    game = duel(sift, SMITE, BEAR, p1=casting("Sift", hand=[held])).do("Cast Sift")
    assert (game.asking, len(game.offers)) == (("p1", "choose_to_discard"), offered)


def test_all3_a_player_with_nothing_to_play_is_still_asked():
    game = duel(OX, p1={"hand": ["Ox"]})
    assert (game.asking, game.offers) == (("p1", "act"), ["End the turn"])


def test_all4_both_losing_at_once_is_a_draw():
    last = {"whole deck": pebbles(1)}
    game = duel(spell("Feast", "Each player draws a card."), p1={**casting("Feast"), **last}, p2=last)
    assert game.do("Cast Feast").result == {"winner": None, "reason": "both players lost at once"}


def test_all5_an_endless_chain_draws_the_game_and_the_judges_are_told():
    top = creature("Top", "Whenever this creature becomes tapped, untap it. Tap it.")
    game = duel(top, p1={"battle": ["Top"]}).do("Attack p2")
    assert game.result == {"winner": None, "reason": "an endless chain of effects (ALL-5)"}
    assert len(game.match.records[-1].body()["then"]["facts"]) == 10_000
    (call,) = game.view(game.match.viewer("judge:ann"))["calls"]
    assert (call["seq"], call["by"], "ALL-5" in call["message"]) == (game.match.version, "server", True)


@pytest.mark.parametrize(("options", "turns"), [({"max_turns": 3}, 3), ({}, 200)])
def test_all7_the_game_is_a_draw_once_the_last_turn_allowed_has_been_played(options, turns):
    side = {"whole deck": pebbles(102)}
    game = duel(p1=side, p2=side, options=options)
    for _ in range(turns - 1):
        next_turn(game)
    assert (game.counter("turn"), game.result) == (turns, None)
    assert game.do("End the turn").result == {"winner": None, "reason": f"the limit of {turns} turns (ALL-7)"}


@pytest.mark.parametrize(("pick", "zone"), [("Seed", "mana"), ("Medic", "hand")])
def test_all8_the_player_whom_it_befalls_picks_one_of_several_replacements(pick, zone):
    seed = creature("Seed", "If this creature would be banished, put it into your mana zone instead.")
    medic = creature("Medic", "If one of your creatures would be banished, return it to your hand instead.")
    game = duel(seed, medic, SMITE, p1=casting("Smite"), p2={"battle": ["Seed", "Medic"]})
    assert game.do("Cast Smite").do("Seed").asking == ("p2", "which_replacement")
    assert game.do(pick).cards("p2", zone) == ["Seed"]


def test_all8_when_the_one_picked_is_declined_another_still_applies():
    seed = creature("Seed", "If this creature would be banished, you may put it into your mana zone instead.")
    medic = creature("Medic", "If one of your creatures would be banished, return it to your hand instead.")
    game = duel(seed, medic, SMITE, p1=casting("Smite"), p2={"battle": ["Seed", "Medic"]})
    assert game.do("Cast Smite").do("Seed").do("Seed").do("No").cards("p2", "hand") == ["Seed"]


def test_kj1_a_turn_runs_untap_draw_charge_summon_attack_end():
    clock = creature(
        "Clock", "At the end of your turn, put the top card of your deck into your discard pile."
    )
    side = {"battle": [tapped("Clock")], "hand": ["Bear"]}
    game = duel(clock, BEAR, p1={"shields": pebbles(1)}, p2=side).do("End the turn")
    game.do("Charge Pebble").do("Summon Bear").do("Attack p1").do().do("End the turn")
    steps = [
        "Clock: no longer tapped.",
        "Pebble goes from p2's deck to p2's hand.",
        "Pebble goes from p2's hand to p2's mana zone.",
        "Bear goes from p2's hand to p2's battle zone (new).",
        "Clock attacks p1.",
        "Pebble goes from p2's deck to p2's discard pile.",
        "Turn: 3.",
    ]
    assert [line for line in game.log() if line in steps] == steps


def test_kj1_nothing_is_summoned_or_cast_by_hand_after_the_first_attack():
    game = duel(
        BEAR, SMITE, p1=casting("Smite", hand=["Bear"], battle=pebbles(2)), p2={"shields": pebbles(1)}
    )
    assert {"Summon Bear", "Cast Smite"} <= set(game.offers)
    assert game.do("Attack p2").do().offers == ["Attack p2 with Pebble", "End the turn"]


def test_kj1_an_ability_may_still_cast_a_spell_during_an_attack():
    mage = creature("Mage", "Whenever this creature attacks, you may cast a spell from your hand for free.")
    game = duel(mage, SMITE, WALL, p1={"battle": ["Mage"], "hand": ["Smite"]}, p2={"battle": ["Wall"]})
    assert game.do("Attack p2").do("Smite").cards("p2", "discard") == ["Wall"]


@pytest.mark.parametrize("text", ["Draw a card.", "Put the top card of your deck into your mana zone."])
def test_kj2_a_player_loses_the_moment_their_deck_is_empty(text):
    gamble = spell("Gamble", f"{text} Put a card from your hand on the bottom of your deck.")
    game = duel(gamble, p1={**casting("Gamble", hand=["Pebble"]), "whole deck": pebbles(1)})
    assert game.do("Cast Gamble").result == {"winner": "p2", "reason": "p1's deck is empty"}


def test_kj2_holds_when_the_last_card_goes_in_place_of_a_banishing():
    moth = creature(
        "Moth", "If this creature would be banished, put it into your mana zone and draw a card instead."
    )
    smog = creature("Smog", "Each enemy creature gets -2000 power.")
    game = duel(moth, smog, p1=casting("Smog"), p2={"battle": ["Moth"], "whole deck": pebbles(1)})
    assert game.do("Summon Smog").result == {"winner": "p1", "reason": "p2's deck is empty"}


def test_kj3_the_attacker_picks_shields_by_position_and_the_owner_sees_only_those():
    axe = creature("Axe", "Double Breaker")
    game = duel(axe, BEAR, OX, EEL, p1={"battle": ["Axe"]}, p2={"shields": ["Bear", "Ox", "Eel"]})
    assert game.do("Attack p2").offers == ["Break shield 1", "Break shield 2", "Break shield 3"]
    assert game.cards("p2", "shields", "p2") == [None, None, None]
    game.do("Break shield 1", "Break shield 3")
    assert game.cards("p2", "shields", "p2") == ["Bear", None, "Eel"]
    assert game.cards("p2", "shields", "p1") == [None, None, None]


@pytest.mark.parametrize(("shield", "offered"), [("Insight", ["Shield Blast: Insight"]), ("Pebble", [])])
def test_kj4_the_owner_is_asked_about_shield_blast_at_every_break(shield, offered):
    game = duel(INSIGHT, p1={"battle": ["Pebble"]}, p2={"shields": [shield]}).do("Attack p2")
    assert (game.asking, game.offers, game.decision["because"]["rule"]) == (("p2", "blast"), offered, "KJ-4")


def test_kj5_a_tapped_card_unlocks_its_civilization():
    game = duel(EEL, p1={"hand": ["Eel", "Eel"], "mana": ["Eel", "Pebble"]}).do("Summon Eel")
    assert (tapped_cards(game, "p1", "mana"), "Summon Eel" in game.offers) == (["Eel"], True)


@pytest.mark.parametrize(
    ("mana", "offered"), [(["Eel"], False), (["Pebble"], False), (["Eel", "Pebble"], True), (["Steam"], True)]
)
def test_kj5_a_card_of_several_civilizations_needs_each(mana, offered):
    assert ("Summon Steam" in duel(EEL, STEAM, p1={"hand": ["Steam"], "mana": mana}).offers) is offered


def test_kj6_the_server_taps_the_oldest_mana_and_the_log_says_which():
    game = duel(OX, EEL, BEAR, STEAM, p1={"hand": ["Ox"], "mana": ["Eel", "Bear", "Steam", "Pebble"]})
    assert "Eel, Bear, Steam: tapped." in game.do("Summon Ox").log("public")


def test_kj6_a_creature_summoned_from_the_mana_zone_pays_for_itself_first():
    mole = creature("Mole", "You may summon this creature from your mana zone.")
    game = duel(mole, p1={"mana": ["Pebble", "Mole"]}).do("Summon Mole")
    assert (tapped_cards(game, "p1", "mana"), game.marks("Mole")) == ([], {"new": True})


def test_kj6_with_pay_ask_the_player_picks_the_mana():
    game = duel(EEL, BEAR, p1={"hand": ["Bear"], "mana": ["Pebble", "Eel"]}, options={"pay": "ask"})
    assert game.do("Summon Bear").offers == ["Tap Pebble", "Tap Eel"]
    assert tapped_cards(game.do("Tap Eel"), "p1", "mana") == ["Eel"]


def test_kj7_no_card_is_banned_unless_the_match_lists_it():
    deck = {**starter_pair("kaijudo", 0)[0], spell("Bottle of Wishes", "Draw a card."): 1}
    assert seated("kaijudo", 0, [deck, deck]).state.status == "playing"
    match = Match.create("m", "kaijudo", b"seed", STAMP, {"banned": ["bottle of wishes"]})
    with pytest.raises(IllegalError, match='"Bottle of Wishes" is banned'):
        match.join("p1", "Ann", deck, "", STAMP)


def test_kj8_an_attack_whose_target_has_left_can_still_be_blocked():
    game = duel(SNIPER, WALL, p1={"battle": ["Sniper"]}, p2={"battle": ["Wall", tapped("Pebble")]})
    assert game.do("Attack Pebble").do("Block with Wall").cards("p2", "discard") == ["Pebble", "Wall"]


def test_kj8_otherwise_it_ends_and_there_is_nobody_to_protect():
    defence = {"battle": ["Nurse", tapped("Pebble")]}
    game = duel(SNIPER, creature("Nurse", "Protector"), p1={"battle": ["Sniper"]}, p2=defence)
    game.do("Attack Pebble")
    assert (game.asking, game.marks("Sniper"), game.cards("p2", "battle")) == (
        ("p1", "act"),
        {"tapped": True},
        ["Nurse"],
    )


def test_kj9_a_target_is_chosen_as_its_part_of_the_effect_resolves():
    snare = spell("Snare", "Tap target enemy creature. Banish target tapped enemy creature.")
    game = duel(snare, BEAR, OX, p1=casting("Snare"), p2={"battle": ["Bear", "Ox", tapped("Pebble")]})
    game.do("Cast Snare").do("Ox")
    assert game.offers == ["Ox (p2's battle zone)", "Pebble (p2's battle zone)"]


def test_kj9_a_choice_that_public_facts_leave_one_way_is_made_without_asking():
    game = duel(SMITE, p1=casting("Smite"), p2={"battle": ["Pebble"]}).do("Cast Smite")
    assert (game.asking, game.cards("p2", "discard")) == (("p1", "act"), ["Pebble"])


@pytest.mark.parametrize(("grooms", "paid"), [(1, 1), (2, 0)])
def test_kj10_discounts_add_up_and_a_cost_stops_at_nothing(grooms, paid):
    groom = creature("Groom", "You tap 2 less mana cards to summon Hounds.")
    game = duel(groom, OX, p1={"hand": ["Ox"], "mana": pebbles(3), "battle": ["Groom"] * grooms})
    assert tapped_cards(game.do("Summon Ox"), "p1", "mana") == pebbles(paid)


def test_kj10_a_cost_of_nothing_still_needs_the_civilization():
    groom = creature("Groom", "You tap 2 less mana cards to summon Hounds.")
    assert "Summon Eel" not in duel(groom, EEL, p1=casting("Eel", battle=["Groom"])).offers


WINS, LOSES = "This creature wins all its battles.", "This creature loses all its battles."


@pytest.mark.parametrize(
    ("small", "big", "survivor"),
    [
        (WINS, "", "Small"),
        ("", LOSES, "Small"),
        (WINS, LOSES, "Small"),
        (f"{WINS}\n{LOSES}", "", "Big"),
    ],
)
def test_kj11_winning_or_losing_all_battles_beats_power(small, big, survivor):
    cards = creature("Small", small, power=1000), creature("Big", big, power=9000)
    game = duel(*cards, p1={"battle": ["Small"]}, p2={"battle": [tapped("Big")]}).do("Attack Big")
    assert game.cards("p1", "battle") + game.cards("p2", "battle") == [survivor]


def test_kj12_a_blocked_attack_stays_blocked_when_the_blocker_leaves():
    ram = creature("Ram", "Whenever this creature is blocked, banish all enemy creatures.")
    game = duel(ram, WALL, p1={"battle": ["Ram"]}, p2={"battle": ["Wall"]}).do("Attack p2").do("Block")
    assert (game.result, game.cards("p1", "battle"), game.cards("p2", "discard")) == (None, ["Ram"], ["Wall"])


def test_kj12_an_attack_ends_when_the_attacker_leaves():
    yoyo = creature("Yoyo", "Whenever this creature attacks, return it to your hand.")
    game = duel(yoyo, WALL, p1={"battle": ["Yoyo"]}, p2={"battle": ["Wall"]}).do("Attack p2")
    assert (game.result, game.asking) == (None, ("p1", "act"))


def test_kj12_an_attack_goes_on_when_its_target_untaps():
    sleeper = creature("Sleeper", "Whenever this creature is attacked, untap it.")
    game = duel(sleeper, BEAR, p1={"battle": ["Bear"]}, p2={"battle": [tapped("Sleeper")]})
    assert game.do("Attack Sleeper").cards("p2", "discard") == ["Sleeper"]


def test_kj12_a_block_does_not_declare_the_attack_again():
    gate = creature("Gate", "Blocker\nWhenever this creature is attacked, draw a card.")
    brawler = creature("Brawler", "Whenever this creature attacks a creature, draw a card.")
    game = (
        duel(gate, brawler, p1={"battle": ["Brawler"]}, p2={"battle": ["Gate"]}).do("Attack p2").do("Block")
    )
    assert (triggered(game), game.cards("p2", "discard")) == ([], ["Gate"])


def test_kj13_what_a_blast_triggers_resolves_before_the_next_blast_and_what_the_break_did_after_the_last():
    axe = creature("Axe", "Double Breaker\nWhenever this creature breaks a shield, draw a card.")
    owl = creature("Owl", "Shield Blast\nWhen this creature enters the battle zone, draw a card.")
    game = duel(axe, owl, INSIGHT, p1={"battle": ["Axe"]}, p2={"shields": ["Owl", "Insight"]})
    game.do("Attack p2").do("Shield Blast: Owl", "Shield Blast: Insight").do("Shield Blast: Owl")
    while game.asking[1] == "which_ability":
        game.do("Axe")
    steps = [line.split(":")[0] for line in game.log() if " triggers: " in line or " casts " in line]
    assert steps == ["Owl triggers", "p2 casts Insight.", "Axe triggers", "Axe triggers"]


def test_kj13_a_blast_that_can_no_longer_be_played_goes_to_the_hand():
    axe = creature("Axe", "Double Breaker")
    purge = spell("Purge", "Shield Blast\nBanish all creatures.")
    text = "Shield Blast\nEvolution — Put on one of your Hounds."
    alpha = creature("Alpha", text, type="evolution creature")
    game = duel(
        axe, purge, alpha, p1={"battle": ["Axe"]}, p2={"shields": ["Purge", "Alpha"], "battle": ["Pebble"]}
    )
    game.do("Attack p2").do("Shield Blast: Purge", "Shield Blast: Alpha").do("Shield Blast: Purge")
    assert (game.cards("p2", "hand"), game.cards("p2", "casting")) == (["Alpha"], [])


def test_kj13_a_blast_that_an_earlier_one_has_forbidden_goes_to_the_hand():
    axe = creature("Axe", "Double Breaker")
    hush = creature("Hush", "Shield Blast\nPlayers can't cast spells.")
    game = duel(axe, hush, INSIGHT, p1={"battle": ["Axe"]}, p2={"shields": ["Hush", "Insight"]})
    game.do("Attack p2").do("Shield Blast: Hush", "Shield Blast: Insight").do("Shield Blast: Hush")
    assert (game.cards("p2", "hand"), game.cards("p2", "discard")) == (["Insight"], [])


def test_kj14_a_slayer_that_ties_has_lost_and_banishes_a_survivor():
    asp = creature("Asp", "Slayer")
    cat = creature("Cat", "If this creature would be banished, you may discard a card instead.")
    game = duel(asp, cat, p1={"battle": ["Asp"]}, p2={"battle": [tapped("Cat")], "hand": ["Pebble"]})
    assert game.do("Attack Cat").do("Pebble").cards("p2", "discard") == ["Pebble", "Cat"]


def test_kj15_evolving_ends_the_effects_on_the_base_which_does_not_leave_the_battle_zone():
    base = creature("Base", "When this creature leaves the battle zone, draw a card.")
    boost = spell("Boost", "One of your creatures gets +2000 power until the end of the turn.")
    alpha = creature("Alpha", "Evolution — Put on one of your Hounds.", power=6000, type="evolution creature")
    side = {"hand": ["Boost", "Alpha"], "mana": pebbles(2), "battle": ["Base"]}
    game = duel(base, boost, alpha, p1=side, p2={"battle": [tapped("Pebble")]})
    game.do("Cast Boost").do("Summon Alpha").do("Attack Pebble")
    assert ("Alpha (6000) battles Pebble (1000)." in game.log(), triggered(game)) == (True, [])


def test_kj16_abilities_of_the_start_of_a_turn_come_between_the_untap_and_the_draw():
    text = "At the start of your turn, tap this creature. Put the top card of your deck into your mana zone."
    game = duel(creature("Lark", text), BEAR, OX, p2={"battle": ["Lark"], "deck": ["Bear", "Ox"]})
    next_turn(game)
    assert (game.cards("p2", "mana"), game.cards("p2", "hand")) == (["Bear"], ["Ox"])
    assert tapped_cards(game, "p2", "battle") == ["Lark"]


@pytest.mark.parametrize(("prefix", "page"), [("ALL", "rules.md"), ("KJ", "games/kaijudo.md")])
def test_the_rulings_are_numbered_without_a_gap_and_each_that_is_cited_is_stated_and_tested(prefix, page):
    def numbers(pattern, paths):
        return {int(number) for path in paths for number in re.findall(pattern, path.read_text())}

    stated = numbers(rf"\| {prefix}-(\d+) \|", [ROOT / "docs" / page])
    assert stated == set(range(1, len(stated) + 1))
    assert numbers(rf"\b{prefix}-(\d+)", (ROOT / "domain").rglob("*.py")) <= stated
    assert numbers(rf"def test_{prefix.lower()}(\d+)_", (ROOT / "tests" / "domain").rglob("*.py")) == stated


def test_the_pages_list_every_option_keyword_and_kind_of_decision():
    rules = ruleset("kaijudo")
    shared, own = ((ROOT / "docs" / page).read_text() for page in ("rules.md", "games/kaijudo.md"))
    for name in rules.settings:
        assert f"| `{name}` |" in (own if name in rules.own_settings else shared)
    for keyword in (*rules.vocabulary.keywords, *rules.vocabulary.dashed):
        assert f"| {keyword.replace(' N', ' +N')} |" in own
    for kind in rules.layout.prompts:
        assert kind.startswith(("choose_to_", "may:")) or f"| `{kind}` |" in own
