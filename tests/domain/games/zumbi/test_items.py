"""Items: attaching them, what they give, and where they go."""

from tests.domain.games.zumbi.arena import arena, facing, hurt, item, unit


def test_an_item_needs_a_unit_of_its_players_and_takes_no_slot():
    assert not arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        . . . . . . .
        . . . . . . .
        """,
        x=unit("Wall"),
        hand=["Nail Bat"],
    ).can("Play Nail Bat")
    game = arena(
        """
        . . . . . . .
        x . . . . . .
        -------------
        A B . . . . .
        . . . . . . .
        """,
        A=unit("One"),
        B=unit("Two"),
        x=unit("Wall"),
        hand=["Nail Bat"],
    ).play("Nail Bat")
    assert game.offers == ["Attach it to One at F1", "Attach it to Two at F2"]
    game.do("Attach it to Two")
    assert (game.marks("Two")["atk"], "atk" in game.marks("One"), game.counter("p1.cp")) == (4, False, 3)


def test_an_item_goes_to_the_trash_with_its_unit():
    game = facing(unit("Biter"), unit("Wall", atk=5), hand=["Nail Bat"]).play("Nail Bat").end().attack("Wall")
    assert (game.cards("p1", "trash"), game.count("p1", "beneath")) == (["Biter", "Nail Bat"], 0)


def test_zu16_a_unit_holds_any_number_of_items_and_has_their_keywords():
    game = facing(
        hurt(unit("Biter"), 4), unit("Wall", hp=9), hand=[item("Fangs", "Lifesteal"), *["Nail Bat"] * 2]
    )
    game.play("Fangs").play("Nail Bat").play("Nail Bat").attack("Biter")
    assert (game.damage("Wall"), game.damage("Biter"), game.marks("Biter")["gains"]) == (6, 0, "Lifesteal")


def test_zu16_losing_an_items_hp_can_destroy_the_unit():
    game = facing(unit("Biter"), unit("Wall", atk=6), hand=["Traffic Cone"], their_hand=["Bolt Cutters"])
    assert game.play("Traffic Cone").end().attack("Wall").board("p1") == {"F1": "Biter"}
    assert game.play("Bolt Cutters").cards("p1", "trash") == ["Traffic Cone", "Biter"]


def test_copies_of_an_item_are_told_apart_by_their_slots():
    game = arena(
        """
        . . . . . . .
        . . . . . . .
        -------------
        A B . . . . .
        . . . . . . .
        """,
        A=unit("One"),
        B=unit("Two"),
        hand=["Nail Bat"] * 2,
        their_hand=["Bolt Cutters"],
    )
    game.play("Nail Bat", "Attach it to One").play("Nail Bat", "Attach it to Two").end().play("Bolt Cutters")
    assert [label.split(" (")[0] for label in game.offers] == ["Nail Bat at F1", "Nail Bat at F2"]
