"""Attacks, the two rows, and the five named abilities."""

import pytest

from tests.domain.games.zumbi.arena import arena, facing, hurt, item, spell, unit


def wall(text="Gutter Wall"):
    return unit("Guard", text, role="Defensive")


def test_zu4_a_unit_deals_its_atk_for_no_cp_takes_nothing_back_and_the_damage_stays():
    game = facing(unit("Biter", atk=3), unit("Wall", atk=9)).attack("Biter")
    assert (game.damage("Biter"), game.counter("p1.cp")) == (0, 5)
    assert game.end(4).damage("Wall") == 3


def test_zu4_a_unit_attacks_once_a_turn_from_the_turn_after_it_is_played():
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        . . . . . . .
        """,
        x=unit("Wall"),
        hand=[unit("Fresh")],
    ).play("Fresh", "Put it at B7")
    assert not game.can("Attack")
    assert not game.end(2).attack("Fresh").can("Attack")
    assert game.end(2).attack("Fresh").damage("Wall") == 4


def test_zu4_only_an_enemy_unit_can_be_attacked():
    assert not arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        A A . . . . .
        . . . . . . .
        """,
        A=unit("Biter"),
    ).can("Attack")


def test_zu4_a_backline_unit_cannot_be_attacked_while_one_stands_in_front_of_it():
    game = arena(
        """
        y . y . . . .
        x . . x . . .
        -------------
        A . . . . . .
        . . . . . . .
        """,
        A=unit("Biter"),
        x=unit("Wall"),
        y=unit("Medic"),
    )
    assert game.targets("Biter") == {"F1", "F4", "B3"}


def test_zu4_once_the_unit_in_front_falls_the_one_behind_is_open_and_does_not_move_up():
    game = arena(
        """
        y . . . . . .
        x . . . . . .
        -------------
        A . . . . . .
        B . . . . . .
        """,
        A=unit("One", atk=5),
        B=unit("Two"),
        x=unit("Wall"),
        y=unit("Medic"),
    )
    game.attack("One").attack("Two")
    assert (game.cards("p2", "trash"), game.damaged("p2")) == (["Wall"], {"B1": 2})


def test_zu9_an_attack_deals_nothing_if_the_attacker_falls_to_what_it_set_off():
    game = facing(unit("Biter", hp=1), "Razorwire Tangle").attack("Biter")
    assert (game.cards("p1", "trash"), game.damage("Razorwire Tangle")) == (["Biter"], 0)


def test_zu14_spells_and_abilities_reach_a_shielded_unit():
    zap = spell("Zap", "Deal 1 damage to target enemy unit.")
    game = arena(
        """
        y . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        . . . . . . .
        """,
        x=unit("Wall"),
        y=unit("Medic"),
        hand=[zap],
    )
    assert game.play("Zap", "Medic").damaged("p2") == {"B1": 1}


def test_zu8_neon_pierce_attacks_a_shielded_unit():
    game = arena(
        """
        y y . . . . .
        g . . . . . .
        -------------
        A . . . . . .
        . . . . . . .
        """,
        A=unit("Lancer", "Neon Pierce"),
        g=wall(),
        y=unit("Medic"),
    )
    assert game.targets("Lancer") == {"F1", "B1", "B2"}
    assert game.do("Attack Medic at B2, with Neon Pierce").damaged("p2") == {"B2": 2}


def test_zu8_gutter_wall_also_shields_the_backline_of_both_neighbouring_columns():
    game = arena(
        """
        y y y y y . .
        . x g . . . .
        -------------
        A . . . . . .
        . . . . . . .
        """,
        A=unit("Biter"),
        g=wall(),
        x=unit("Wall"),
        y=unit("Medic"),
    )
    assert game.targets("Biter") == {"F2", "F3", "B1", "B5"}


def test_zu8_gutter_wall_at_the_edge_does_not_reach_round():
    game = arena(
        """
        y y . . . . y
        g . . . . . .
        -------------
        A . . . . . .
        . . . . . . .
        """,
        A=unit("Biter"),
        g=wall(),
        y=unit("Medic"),
    )
    assert game.targets("Biter") == {"F1", "B7"}


def test_zu8_gutter_wall_does_nothing_from_the_backline_whoever_has_it():
    game = arena(
        """
        g y h . . . .
        . . . . . . .
        -------------
        A . . . . . .
        . . . . . . .
        """,
        A=unit("Biter"),
        g=wall(),
        h=unit("Odd", "Gutter Wall"),
        y=unit("Medic"),
    )
    assert game.targets("Biter") == {"B1", "B2", "B3"}


def test_zu8_acid_burn_strikes_at_the_start_of_the_victims_next_two_turns():
    game = facing(unit("Spitter", "Acid Burn 2", atk=1), unit("Wall", hp=9)).attack("Spitter")
    assert [game.damage("Wall"), *(game.end().damage("Wall") for _ in range(5))] == [1, 3, 3, 5, 5, 5]
    assert game.marks("Wall") == {"slot": "F1", "damage": 5}


def test_zu8_acid_outlasts_its_source_and_kills_before_the_victim_can_act():
    game = facing(unit("Spitter", "Acid Burn 3"), unit("Wall")).attack("Spitter")
    assert game.do("Discard a card").do("Discard Spitter").end().cards("p2", "trash") == ["Wall"]


def test_zu8_acid_burn_needs_damage():
    game = facing(unit("Spitter", "Acid Burn 3"), unit("Wall", "This unit takes 2 less damage."))
    assert game.attack("Spitter").end().damage("Wall") == 0


def test_zu15_each_hit_adds_its_own_burn():
    game = facing(unit("Spitter", "Acid Burn 1", atk=1), unit("Wall", hp=20))
    game.attack("Spitter").end(2).attack("Spitter")
    assert [game.damage("Wall"), *(game.end(turns).damage("Wall") for turns in (1, 2, 2))] == [3, 5, 6, 6]


def test_zu15_the_burns_due_in_one_turn_are_one_blow_which_is_reduced_once():
    game = facing(unit("Spitter", "Acid Burn 1"), unit("Wall", "This unit takes 1 less damage.", hp=20))
    assert game.attack("Spitter").end(2).damage("Wall") == 1
    assert game.attack("Spitter").end().damage("Wall") == 2 + 1


def test_zu15_a_spell_may_have_acid_burn():
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        . . . . . . .
        """,
        x=unit("Wall"),
        hand=["Battery Splash"],
    )
    assert game.play("Battery Splash").end(3).damage("Wall") == 4


def test_zu8_lifesteal_heals_by_the_damage_dealt():
    game = facing(hurt(unit("Leech", "Lifesteal", atk=3), 4), unit("Wall", "This unit takes 1 less damage."))
    assert game.attack("Leech").damage("Leech") == 2


def test_zu15_lifesteal_counts_an_abilitys_damage_and_overkill_but_not_a_burn():
    leech = unit(
        "Leech", "Lifesteal, Acid Burn 1\nActivate: Deal 1 damage to target enemy unit.", atk=4, hp=9
    )
    game = facing(hurt(leech, 8), unit("Wall", hp=3)).do("Use Leech")
    assert game.damage("Leech") == 7
    assert game.end(2).damage("Leech") == 7
    assert game.attack("Leech").damage("Leech") == 3


def test_zu8_neon_glow_heals_friendly_orthogonal_neighbours_as_its_players_turn_ends():
    game = arena(
        """
        . . . . . . .
        . h . . . . .
        -------------
        h G h h . . .
        h h h . . . .
        """,
        G=hurt(unit("Lamp", "Neon Glow 2"), 3),
        h=hurt(unit("Hurt"), 3),
    )
    healed = {"F1": 1, "F2": 3, "F3": 1, "F4": 3, "B1": 3, "B2": 1, "B3": 3}
    assert (game.end().damaged("p1"), game.damaged("p2")) == (healed, {"F2": 3})
    assert game.end().damaged("p1") == healed


@pytest.mark.parametrize(
    "text",
    [
        "Lifesteal",
        "Acid Burn 1",
        "Neon Glow 1",
        "This unit gets +1 ATK.",
        "This unit takes 1 less damage.",
        "Your units get +1 HP.",
        "Whenever this unit attacks, deal 1 damage to each enemy unit.",
        "Activate: Deal 1 damage to each enemy unit.",
        "If an enemy unit would be destroyed, fully heal it instead.",
    ],
)
def test_zu10_a_defensive_unit_in_the_backline_plays_as_if_it_had_no_text(text):
    def outcome(drawing, guard):
        victim = unit("Victim", hp=2 if "destroyed" in text else 9)
        game = arena(drawing, G=hurt(guard, 2), h=hurt(unit("Hurt"), 2), x=victim)
        usable = game.can("Use")
        game.attack(guard.name).end()
        if game.can("Attack"):
            game.attack("Victim", guard.name)
        return usable, game.counter("p1.score"), game.counter("p2.score")

    front = """
        . . . . . . .
        x . . . . . .
        -------------
        G h . . . . .
        . . . . . . .
        """
    back = """
        . . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        G h . . . . .
        """
    assert outcome(back, wall(text)) == outcome(back, wall(""))
    assert outcome(front, wall(text)) != outcome(front, wall(""))
    assert outcome(back, unit("Guard", text, role="Offensive")) != outcome(back, wall(""))


def test_zu10_neon_pierce_is_lost_too():
    game = arena(
        """
        y . . . . . .
        x x . . . . .
        -------------
        . . . . . . .
        G . . . . . .
        """,
        G=wall("Neon Pierce"),
        x=unit("Wall"),
        y=unit("Medic"),
    )
    assert game.targets("Guard") == {"F1", "F2"}


def test_zu10_the_player_is_warned_and_it_neither_enters_nor_dies_with_its_ability():
    guard = wall("When this unit enters the arena, gain 3 CP.\nWhen this unit is destroyed, gain 3 CP.")
    game = arena(hand=[guard]).play("Guard")
    assert {"Put it at F1", "Put it at B1, without its ability"} <= set(game.offers)
    game.do("Put it at B1").do("Discard a card").do("Discard Guard")
    assert game.counter("p1.cp") == 4
    assert "Guard at B1 is in the backline, and loses its ability." in game.log()


@pytest.mark.parametrize(("slot", "cp"), [("F1", 7), ("B1", 4)])
def test_zu10_nor_does_it_go_from_the_backline_to_the_trash_with_it(slot, cp):
    game = arena(hand=[wall("When this unit is put into your trash from the arena, gain 3 CP.")])
    game.play("Guard", f"Put it at {slot}").do("Discard a card").do("Discard Guard")
    assert game.counter("p1.cp") == cp


def test_zu10_it_keeps_what_other_cards_give_it():
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        G . . . . . .
        """,
        G=hurt(wall("Acid Burn 1"), 3),
        x=unit("Wall"),
        hand=[item("Fangs", "Lifesteal")],
    )
    game.play("Fangs").attack("Guard").end()
    assert (game.damage("Guard"), game.damage("Wall")) == (1, 2)


def test_all1_cant_be_attacked_overrides_neon_pierce():
    game = facing(unit("Lancer", "Neon Pierce"), unit("Ghost", "This unit can't be attacked."))
    assert not game.can("Attack")
