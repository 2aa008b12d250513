"""Time is Key: the battle phase, and boosts by kind."""

from tests.domain.games.time_is_key.races import cast, damage, fight, hurt, pass_turns, race, times, unit


def facing(ours, theirs, **staging):
    return race({"battlefield": ours}, {"battlefield": theirs}, **staging)


def test_tk6_the_opponent_loses_time_equal_to_the_atk_and_strikes_nothing_back():
    game = fight(facing([unit("Ox", 4, 1)], [unit("Wall", 9, 9)]), ("Ox", "p2"))
    assert (times(game), game.marks("Ox")) == ((20, 16), {})


def test_tk6_at_most_one_attacker_targets_the_opponent():
    game = facing([unit("Ox"), unit("Elk")], [unit("Rat"), unit("Bat", 2, 3)]).do("Go to battle")
    assert game.do("Attack with Ox").offers == ["Attack p2", "Attack Rat (1/1)", "Attack Bat (2/3)"]
    assert game.do("Attack p2").do("Attack with Elk").offers == ["Attack Rat (1/1)", "Attack Bat (2/3)"]


def test_tk6_with_no_enemy_unit_there_is_no_second_attacker():
    game = facing([unit("Ox", 3), unit("Elk")], []).do("Go to battle").do("Attack with Ox")
    assert (game.asking, times(game)) == (("p1", "end"), (20, 17))


def test_tk6_attacker_and_target_each_take_the_others_atk_and_it_stays():
    game = fight(facing([unit("Ox", 2, 5)], [unit("Elk", 3, 4)]), ("Ox", "Elk"))
    pass_turns(game, 2)
    assert (game.marks("Ox"), game.marks("Elk")) == ({"damage": 3}, {"damage": 2})


def test_tk6_damage_is_dealt_at_once_so_both_may_go_to_the_graveyard():
    game = fight(facing([unit("Ox", 9, 3)], [hurt(unit("Elk", 3, 12), 3)]), ("Ox", "Elk"))
    assert (game.cards("p1", "graveyard"), game.cards("p2", "graveyard"), times(game)) == (
        ["Ox"],
        ["Elk"],
        (20, 20),
    )


def test_tk6_a_card_attacked_by_several_deals_its_atk_to_each():
    game = facing([unit("Ox", 2, 5), unit("Elk", 2, 5)], [unit("Bear", 3, 2)])
    fight(game, ("Ox", "Bear"), ("Elk", "Bear"))
    assert (damage(game, "Ox"), damage(game, "Elk"), game.cards("p2", "graveyard")) == (3, 3, ["Bear"])


def test_tk6_a_boost_counts_in_the_battle_that_kills_its_source():
    chief = unit("Chief", 0, 1, "Other friendly units get +3 Atk.")
    game = fight(facing([chief, unit("Ox", 1)], [unit("Rat")]), ("Chief", "Rat"), ("Ox", "p2"))
    assert (game.cards("p1", "graveyard"), times(game)) == (["Chief"], (20, 16))


def test_tk6_nothing_happens_until_every_attack_is_declared():
    ox = unit("Ox", 4, 4, "Whenever this unit attacks, gain 1 time.")
    game = facing([ox, unit("Elk")], [unit("Rat")]).do("Go to battle").do("Attack with Ox").do("Attack p2")
    assert (times(game), game.marks("Ox")) == ((20, 20), {"attacking": "p2"})
    assert game.offers == ["Attack with Elk (1/1)", "Fight with the attackers declared"]
    assert times(game.do("Fight")) == (21, 16)


def test_tk6_both_players_battle_abilities_resolve_before_damage_the_active_players_first():
    text = "When this card enters battle, it gets +2 Atk until end of turn."
    idle = unit("Idle", text=text)
    game = facing([unit("Ox", 1, 9, text)], [unit("Elk", 2, 9, text), idle])
    fight(game, ("Ox", "Elk"))
    assert (damage(game, "Ox"), damage(game, "Elk")) == (4, 3)
    assert [line.split()[0] for line in game.log() if " triggers: " in line] == ["Ox", "Elk"]


def test_tk12_a_unit_enters_battle_once_but_is_attacked_by_each():
    text = "Whenever this unit enters battle, gain 1 time.\nWhenever this unit is attacked, gain 10 time."
    game = facing([unit("Ox"), unit("Elk")], [unit("Bear", 0, 9, text)])
    fight(game, ("Ox", "Bear"), ("Elk", "Bear")).do("Bear: Whenever this unit enters battle")
    assert times(game) == (20, 41)


def test_tk12_an_attacker_that_is_gone_deals_nothing():
    cactus = unit("Cactus", 1, 9, "Whenever this unit is attacked by a unit, deal 2 damage to that unit.")
    game = fight(facing([unit("Ox", 5, 2)], [cactus]), ("Ox", "Cactus"))
    assert (game.cards("p1", "graveyard"), damage(game, "Cactus")) == (["Ox"], 0)


def test_tk12_a_target_that_left_and_came_back_is_out_of_the_battle():
    blink = unit("Blink", 3, 9, "When this unit enters battle, put it into your waiting zone.", wait=0)
    game = fight(facing([unit("Ox", 5, 9)], [blink]), ("Ox", "Blink"))
    assert game.cards("p2", "battlefield") == ["Blink"]
    assert (damage(game, "Ox"), damage(game, "Blink"), times(game)) == (0, 0, (20, 20))


def test_tk12_atk_below_0_deals_nothing():
    game = cast("Target unit gets -5 Atk until end of turn.", {"battlefield": [unit("Ox", 2)]})
    assert times(fight(game, ("Ox", "p2"))) == (20, 20)


def test_the_attack_that_takes_the_last_time_wins():
    assert fight(facing([unit("Ox", 4)], [], time=(1, 3)), ("Ox", "p2")).result["winner"] == "p1"


def test_all1_cant_attack_and_cant_be_attacked_take_options_away():
    ours = [
        unit("Wall", text="This unit can't attack."),
        unit("Hunter", text="This unit can't attack your opponent."),
    ]
    theirs = [unit("Mirage", text="This unit can't be attacked."), unit("Rat"), unit("Bat")]
    game = facing(ours, theirs).do("Go to battle")
    assert game.offers == ["Attack with Hunter (1/1)", "Do not attack"]
    assert game.do("Attack with Hunter").offers == ["Attack Rat (1/1)", "Attack Bat (1/1)"]


def test_all1_a_player_can_be_kept_from_attacking_or_from_being_attacked():
    game = facing([unit("Ox")], [unit("Gate", text="You can't be attacked."), unit("Rat")])
    assert game.do("Go to battle").do("Attack with Ox").offers == ["Attack Gate (1/1)", "Attack Rat (1/1)"]
    game = facing([unit("Ox")], [unit("Truce", text="Your opponent can't attack.")])
    assert game.do("Go to battle").asking == ("p1", "end")


def test_units_of_one_name_are_told_apart():
    ox = unit("Ox", 2, 3)
    game = facing([ox, hurt(ox, 1)], [ox, ox]).do("Go to battle")
    assert game.offers[:2] == ["Attack with Ox (2/3, no. 1)", "Attack with Ox (2/2, no. 2)"]
    game.do("Attack with Ox (2/2").do("Attack Ox (2/3, no. 2)").do("Fight")
    assert [card.get("marks") for card in game.zone("p2", "battlefield")["cards"]] == [None, {"damage": 2}]


def test_a_boost_by_kind_reaches_friendly_units_of_that_kind_while_its_source_stays():
    master = unit(
        "Master", 0, 1, "Other friendly Clockwork units get +1 Atk and +2 health.", kinds=("Clockwork",)
    )
    cog = unit("Cog", kinds=("Clockwork",))
    game = facing([master, hurt(cog, 1), unit("Flea", kinds=("Dune",))], [cog])
    assert game.marks("Cog", "p1") == {"damage": 1, "atk": 2, "health": 3}
    assert game.marks("Master") == game.marks("Flea") == game.marks("Cog", "p2") == {}
    assert fight(game, ("Master", "Cog")).cards("p1", "graveyard") == ["Master", "Cog"]


def test_a_unit_that_only_a_passing_boost_kept_alive_dies_before_the_next_countdown():
    text = "Target unit gets +3 health until end of turn. Deal 2 damage to it."
    game = cast(text, {"battlefield": [unit("Ox")]})
    assert game.cards("p1", "battlefield") == ["Ox"]
    log = pass_turns(game).log()
    assert log.index("Ox is destroyed.") < log.index("Pebble goes from p2's deck to p2's hand.")


def test_an_attacker_that_a_correction_takes_away_while_it_is_aimed_does_not_attack():
    live = facing([unit("Ox", 4)], [unit("Rat")]).do("Go to battle").do("Attack with Ox").match.referee.game()
    live.move(live.active["battlefield"][0], "hand")
    live.ask_again()
    assert list(live.decision.options) == []
    live.answer([])
    assert (live.decision.prompt.verb, live.counter("p2.time")) == ("end", 20)


def test_tk19_a_further_attack_is_made_in_a_further_battle_by_that_unit_alone():
    game = race({"battlefield": [unit("Twin", 2, 1, "Can attack twice each turn."), unit("Other")]})
    game.do("Go to battle").do("Attack with Twin")
    assert game.offers == ["Attack with Twin (2/1)", "Do not attack"]
    assert (times(game.do("Attack with Twin")), game.asking[1]) == ((20, 16), "end")


def test_tk20_what_a_first_strike_destroys_deals_nothing():
    game = race({"battlefield": [unit("Quick", 2, 1, "First strike")]}, {"battlefield": [unit("Slow", 5, 2)]})
    assert fight(game, ("Quick", "Slow")).cards("p1", "battlefield") == ["Quick"]
    assert game.cards("p2", "graveyard") == ["Slow"]


def test_tk21_when_played_is_as_the_card_is_placed():
    game = race({"hand": [unit("Eager", text="When played, gain 2 time.", wait=3)]}).do("Place Eager")
    assert (times(game), game.cards("p1", "waiting")) == ((22, 20), ["Eager"])
