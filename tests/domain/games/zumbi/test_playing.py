"""Where cards may go: slots, the limits, overcasts and evolution."""

import pytest

from domain.games.zumbi.board import SLOTS
from tests.domain.games.zumbi.arena import arena, facing, hurt, spell, unit

KEEP = {"overcast": "keep"}


def boss(name, text="", **stats):
    return unit(name, text, **{"rarity": "Mythical", "cost": 3, **stats})


def ooze(stage, text="", **stats):
    return unit(
        f"Ooze {stage}", text, **{"line": "Ooze", "stage": stage, "hp": 4 * stage, "cost": stage, **stats}
    )


def test_zu6_any_unit_may_take_any_empty_slot_of_the_fourteen():
    game = facing(unit("Biter"), unit("Wall"), hand=[unit("Fresh")]).play("Fresh")
    assert game.slots == {f"{row}{column}" for row in "FB" for column in range(1, 8)} - {"F1"}
    assert game.do("Put it at B4").board("p1") == {"F1": "Biter", "B4": "Fresh"}


def test_all3_a_card_is_in_the_open_before_its_slot_is_asked():
    game = arena(hand=[unit("Fresh")]).play("Fresh")
    assert game.view("p2")["decision"]["prompt"] == "Choose where Fresh goes."


def test_the_horde_may_fill_every_slot_and_no_more():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        A A A A A A A
        C C C C C C .
        """,
        A=unit("Grunt"),
        C=unit("Mook", rarity="Common"),
        hand=[unit("Grunt")] * 2,
    )
    assert set(game.play("Grunt").board("p1")) == set(SLOTS)
    assert not game.can("Play Grunt")


def test_at_most_five_legendaries_stand_in_one_arena():
    hero = unit("Hero", rarity="Legendary")
    game = arena(
        """
        . . . . . . .
        L L L . . . .
        -------------
        L L L L . . .
        . . . . . . .
        """,
        L=hero,
        hand=[hero, hero, unit("Rare", rarity="Epic")],
    )
    game.play("Hero", "Put it at B1")
    assert (game.can("Play Hero"), game.can("Play Rare")) == (False, True)


def test_a_mythical_goes_only_in_slot_4():
    assert arena(hand=[boss("King")]).play("King").slots == {"F4", "B4"}


def test_a_mythical_cannot_be_played_while_slot_4_is_full():
    assert not arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . A . . .
        . . . A . . .
        """,
        A=unit("Grunt"),
        hand=[boss("King")],
    ).can("Play King")


def test_zu5_a_second_mythical_costs_2_more_and_the_first_is_sacrificed():
    game = arena(
        """
        . . . . . . .
        . . . M . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=boss("Queen"),
        hand=[boss("King")],
    )
    assert not game.can("Play King")
    assert game.do("Overcast King for 5 CP").slots == {"F4", "B4"}
    game.do("Put it at F4")
    assert (game.board("p1"), game.cards("p1", "trash"), game.counter("p1.cp")) == (
        {"F4": "King"},
        ["Queen"],
        0,
    )
    assert game.board("p2") == {"F4": "Queen"}


def test_zu5_an_overcast_needs_the_2_cp():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=boss("Queen"),
        hand=[boss("King")],
        round=4,
    )
    assert game.offers == ["Discard a card", "End the turn"]


def test_zu5_the_sacrifice_makes_the_room():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . A . . .
        . . . M . . .
        """,
        A=unit("Grunt"),
        M=boss("Queen"),
        hand=[boss("King")],
    )
    assert game.do("Overcast King").board("p1") == {"F4": "Grunt", "B4": "King"}


def test_zu5_with_overcast_keep_both_stay_and_there_is_no_room_for_a_third():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=boss("Queen"),
        hand=[boss("King"), boss("Jack")],
        round=10,
        options=KEEP,
    )
    game.do("Overcast King for 5 CP")
    assert (game.board("p1"), game.counter("p1.cp")) == ({"F4": "Queen", "B4": "King"}, 5)
    assert not game.can(("Overcast", "Play"))


def test_discarding_the_mythical_in_the_arena_lifts_the_penalty_and_one_from_the_hand_does_not():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=boss("Queen"),
        hand=[boss("King"), boss("Jack")],
    )
    game.do("Discard a card").do("Discard Jack")
    assert (game.can("Overcast King for 5 CP"), game.can("Play King")) == (True, False)
    game.do("Discard a card").do("Discard Queen")
    assert (game.can("Overcast King"), game.can("Play King for 3 CP")) == (False, True)


def test_zu12_the_sacrificed_mythical_is_destroyed():
    queen = boss("Queen", "When this unit is destroyed, deal 2 damage to each enemy unit.")
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=queen,
        x=unit("Wall"),
        hand=[boss("King")],
    )
    assert game.do("Overcast King").do("Put it at B4").damage("Wall") == 2


def test_all1_a_mythical_that_cant_leave_cannot_be_overcast():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=boss("Queen", "This unit can't leave the arena."),
        hand=[boss("King")],
    )
    assert not game.can(("Overcast", "Play"))


def test_zu13_a_copy_of_the_same_mythical_is_an_overcast():
    assert arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=boss("King"),
        hand=[boss("King")],
    ).can("Overcast King")


def test_zu13_a_mythical_that_evolves_from_the_only_mythical_is_no_overcast():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=ooze(1, rarity="Mythical"),
        hand=[ooze(2, rarity="Mythical")],
    )
    assert not game.can("Overcast")
    assert game.play("Ooze 2").board("p1") == {"F4": "Ooze 2"}


def test_zu13_an_effect_puts_a_unit_only_where_it_could_be_played_and_never_overcasts():
    rise = spell("Rise", "Put each unit from your trash into the arena.")
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        . . . M . . .
        . . . . . . .
        """,
        M=boss("Queen"),
        hand=[rise],
        trash=[boss("King"), ooze(2), unit("Grunt", cost=9)],
    )
    game.play("Rise", "Put it at B2")
    assert game.board("p1") == {"F4": "Queen", "B2": "Grunt"}
    assert game.cards("p1", "trash") == ["King", "Ooze 2", "Rise"]


def test_zu3_a_later_stage_goes_only_on_the_stage_below_it_of_its_own_line():
    other = unit("Rat", line="Vermin")
    game = arena(
        """
        . . . . . . .
        O . . . . . .
        -------------
        R O O . . . .
        . . . . . . .
        """,
        O=ooze(1),
        R=other,
        hand=[ooze(2), ooze(3)],
    )
    assert not game.can("Play Ooze 3")
    assert game.play("Ooze 2").offers == ["Evolve Ooze 1 at F2", "Evolve Ooze 1 at F3"]


def test_zu3_not_in_the_turn_that_the_stage_below_was_played():
    game = arena(hand=[ooze(1), ooze(2), ooze(3)]).play("Ooze 1", "Put it at F1")
    assert not game.can("Play Ooze 2")
    game.end(2).play("Ooze 2")
    assert (game.counter("p1.cp"), game.can("Play Ooze 3")) == (4, False)
    assert game.end(2).play("Ooze 3").board("p1") == {"F1": "Ooze 3"}


def test_zu3_it_keeps_slot_items_and_damage_and_the_stage_below_scores_nothing():
    game = facing(hurt(ooze(1), 3), unit("Wall"), hand=["Traffic Cone", ooze(2)])
    game.play("Traffic Cone").play("Ooze 2")
    assert game.marks("Ooze 2") == {"slot": "F1", "damage": 3, "hp": 10, "new": True}
    assert game.counter("p1.score") == 7


def test_zu3_the_limit_on_legendaries_applies_to_the_result():
    hero, hand = unit("Hero", rarity="Legendary"), [ooze(2, rarity="Legendary")]
    assert not arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        L L L L L O .
        . . . . . . .
        """,
        L=hero,
        O=ooze(1),
        hand=hand,
    ).can("Play Ooze 2")
    assert arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        L L L L O . .
        . . . . . . .
        """,
        L=hero,
        O=ooze(1, rarity="Legendary"),
        hand=hand,
    ).can("Play Ooze 2")


def test_zu3_a_mythical_stage_needs_its_base_in_slot_4_and_may_be_an_overcast():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        O . . O . . .
        . . . M . . .
        """,
        O=ooze(1),
        M=boss("Queen"),
        hand=[ooze(2, rarity="Mythical")],
    )
    assert game.do("Overcast Ooze 2 for 4 CP").board("p1") == {"F1": "Ooze 1", "F4": "Ooze 2"}


def test_zu11_an_evolved_unit_keeps_its_burns_and_boosts_but_not_the_text_below():
    base = (ooze(1, "Neon Pierce\nThis unit gets +5 ATK."), {"burning": 1, "burning later": 1})
    game = facing(
        base, unit("Wall", hp=9), hand=[spell("Rage", "Target friendly unit gets +1 ATK."), ooze(2)]
    )
    game.play("Rage").play("Ooze 2").end(2)
    assert game.damage("Ooze 2") == 2
    assert game.attack("Ooze 2").damage("Wall") == 3


def test_zu11_it_enters_the_arena_and_waits_a_turn_to_attack():
    later = ooze(2, "When this unit enters the arena, gain 4 CP.")
    game = facing(ooze(1, "When this unit leaves the arena, gain 9 CP."), unit("Wall"), hand=[later])
    assert game.can("Attack")
    assert not game.play("Ooze 2").can("Attack")
    assert game.counter("p1.cp") == 7


def test_zu11_the_earlier_stages_go_where_the_unit_goes_and_its_items_to_the_trash():
    back = spell("Back", "Return target friendly unit to your hand.")
    game = facing(ooze(1), unit("Wall"), hand=["Traffic Cone", ooze(2), back])
    game.play("Traffic Cone").play("Ooze 2").play("Back")
    assert sorted(game.cards("p1", "hand")) == ["Filler", "Ooze 1", "Ooze 2"]
    assert game.cards("p1", "trash") == ["Traffic Cone", "Back"]


@pytest.mark.parametrize(("begun", "zone"), [("Play Fresh", "casting"), ("Attack with Biter", "arena")])
def test_an_action_lapses_if_its_card_is_taken_away_during_the_question(begun, zone):
    game = arena(
        """
        . . . . . . .
        x x . . . . .
        -------------
        A . . . . . .
        . . . . . . .
        """,
        A=unit("Biter"),
        x=unit("Wall"),
        hand=[unit("Fresh")],
    ).do(begun)
    live = game.match.referee.game()
    card = live.players["p1"][zone][0]
    live.move(card, "trash")
    asked = live.ask_again().ask
    assert (asked.least, asked.most, asked.options) == (0, 0, ())
    assert live.answer([]).ask.prompt.verb == "act"
    assert (card.zone.name, live.score(live.players["p2"])) == ("trash", 10)
