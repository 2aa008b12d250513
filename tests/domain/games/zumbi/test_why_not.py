"""Each reason names the one obstacle: take it away, and the option is there."""

from tests.domain.correcting import mark, put
from tests.domain.games.zumbi.arena import arena, facing, item, unit


def test_a_card_costs_cp():
    game = arena(hand=[unit("Dear", cost=6)], round=5)
    assert game.why_not("Dear", "play") == ["Dear can't be played: it costs 6 CP, and you have 5."]
    assert mark(game, None, "p1.cp", 6).can("Play Dear")


def test_an_item_needs_a_unit_and_a_later_stage_its_base():
    grub, moth = unit("Grub", line="Moth"), unit("Moth", line="Moth", stage=2)
    game = arena(hand=[item("Hat", "Lifesteal"), moth], trash=[grub])
    assert game.why_not("Hat") == ["Hat can't be played: there is no friendly unit to attach it to."]
    assert game.why_not("Moth") == [
        "Moth can't be played: it goes on a Stage 1 unit of the line Moth that was not played this turn."
    ]
    put(game, "Grub", "arena", {"slot": "F1", "new": True})
    assert game.can("Play Hat")
    assert game.why_not("Moth", "evolve") == ["Moth can't evolve Grub at F1: that unit was played this turn."]
    assert mark(game, "Grub", "new", None).can("Play Moth")


def test_a_second_mythical_must_be_overcast():
    game = facing(
        unit("Foe"),
        unit("Foe"),
        hand=[unit("King", rarity="Mythical", cost=4)],
        trash=[unit("Queen", rarity="Mythical")],
    )
    assert game.why_not("King") == ["King can't be overcast: it costs 6 CP, and you have 5."]
    put(game, "Queen", "arena", {"slot": "F4"})
    assert game.why_not("King", "play") == [
        "King can't be played: a second Mythical must be overcast, for 2 CP more."
    ]
    assert put(game, "Queen", "trash").can("Play King")


def test_a_unit_attacks_once_and_not_in_its_first_turn():
    game = facing((unit("Biter"), {"new": True}), unit("Foe"))
    assert game.why_not("Biter") == ["Biter at F1 can't attack: it was played this turn."]
    mark(game, "Biter", "new", None).attack("Biter")
    assert game.why_not("Biter") == ["Biter at F1 can't attack: it has attacked this turn."]
    assert mark(game, "Biter", "attacked", None).can("Attack with Biter")


def test_a_shielded_unit_says_what_shields_it():
    drawing = """
        . m . . . . .
        w . . . . . p
        -------------
        A . . . . . .
        . . . . . . .
    """
    game = arena(drawing, A=unit("Biter"), w=unit("Wall", "Gutter Wall"), m=unit("Medic"), p=unit("Post"))
    game.do("Attack with Biter")
    assert game.why_not("Medic")[0] == (
        "Biter at F1 can't attack Medic at B2: that unit is shielded by Wall at F1, which has Gutter Wall."
    )
    assert put(game, "Wall", "trash").can("Attack Medic")


def test_zu10_a_defensive_unit_in_the_backline_has_no_ability_to_use():
    game = arena(hand=[unit("Spare")], trash=[unit("Nurse", "Pay 1 CP: Draw a card.", role="Defensive")])
    put(game, "Nurse", "arena", {"slot": "B1"})
    assert game.why_not("Nurse", "activate") == [
        "Nurse at B1 can't use its ability: it is Defensive, and in the backline."
    ]
    assert put(game, "Nurse", "arena", {"slot": "F1"}).can("Use Nurse")


def test_zu18_healing_is_not_offered_with_nothing_to_heal():
    game = facing(unit("Nurse", "Pay 2 CP: Heal target friendly unit by 4."), unit("Foe"))
    assert game.why_not("Nurse") == [
        "Nurse at F1 can't use its ability: it would do nothing, since no card that it could heal is damaged"
        " (line 1 of your Nurse)."
    ]
    assert mark(game, "Nurse", "damage", 1).can("Use Nurse")
