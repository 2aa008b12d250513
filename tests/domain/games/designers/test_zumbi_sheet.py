"""What each card of zumbi.csv does, and what cards in other everyday words do."""

import pytest

from tests.domain.games.designers.sheets import sheet
from tests.domain.games.zumbi.arena import arena, facing, hurt, spell, unit

OX, PAL = unit("Ox", hp=9), unit("Pal", hp=9)
CROWD = """
    y . z . . . .
    x w . . . . .
    -------------
    A B . . . . .
    . . . . . . .
"""


def crowd(mine=PAL, friend=None, front=OX, **setting):
    others = {"y": unit("Shy", hp=9), "z": unit("Far", hp=9), "w": unit("Side", hp=9)}
    return arena(CROWD, A=mine, B=friend or unit("Friend", hp=9), x=front, **others, **setting)


def played(card, *choices, mine=PAL, **setting):
    return facing(mine, OX, hand=[card], round=9, **setting).play(card.name, *choices)


def evolved(*names):
    """The first stands in the arena, and the second is played on it."""
    base, card = (sheet("zumbi")[name] for name in names)
    return played(card, mine=base)


RULINGS = {
    "Drain Crawler": (lambda c: facing(c, OX).attack(c.name).damage("Ox"), 2),
    "Manhole Mauler": (
        lambda c: (
            arena(CROWD.replace("x w", ". x"), A=PAL, B=OX, x=c, y=OX, z=OX).attack("Pal").damaged("p2")
        ),
        {"F2": 2},
    ),
    "Laser Lurker": (lambda c: crowd(c).attack(c.name, "Shy").damage("Shy"), 3),
    "Leech Kid": (lambda c: facing(hurt(c, 2), OX).attack(c.name).damage(c.name), 0),
    "Battery Spitter": (
        lambda c: [g.end(2).damage("Ox") for g in [facing(c, OX).attack(c.name)] for _ in range(3)],
        [3, 4, 4],
    ),
    "Glowstick Nurse": (lambda c: crowd(hurt(PAL, 3), hurt(c, 2)).end().damaged("p1"), {"F1": 2, "F2": 1}),
    "Boom Bloater": (lambda c: facing(PAL, c).attack("Pal").damage("Pal"), 3),
    "Alley Medic": (lambda c: played(c, "Put it at F2", "Pal", mine=hurt(PAL, 3)).damage("Pal"), 1),
    "Dumpster Diver": (lambda c: played(c, "Put it at F2").count("p1", "hand"), 2),
    "Horde Caller": (
        lambda c: [crowd(friend=c).marks(n).get("atk") for n in ("Pal", c.name, "Ox")],
        [3, None, None],
    ),
    "Rust Hulk": (
        lambda c: (
            facing(PAL, c, hand=[spell("Zap", "Deal 3 damage to an enemy.")])
            .attack("Pal")
            .play("Zap")
            .damage(c.name)
        ),
        1 + 3,
    ),
    "Ooze Pup": (lambda c: played(c, "Put it at B7").board("p1"), {"F1": "Pal", "B7": "Ooze Pup"}),
    "Ooze Hound": (lambda c: evolved("Ooze Pup", c.name).marks(c.name)["hp"], 7),
    "Ooze Cerberus": (
        lambda c: (
            g := facing(c, unit("Ox", hp=20)).attack(c.name).attack(c.name),
            g.damage("Ox"),
            g.can("Attack"),
        )[1:],
        (10, False),
    ),
    "Subway Tyrant": (
        lambda c: crowd(hand=[c], round=9).play(c.name, "Put it at F4").damaged("p2"),
        {"F1": 2, "F2": 2},
    ),
    "Slime Mother": (
        lambda c: crowd(c).board("p1"),
        {"F1": "Slime Mother", "F2": "Friend", "B1": "1/1 Slimelet token"},
    ),
    "Grave Glutton": (lambda c: facing(c, unit("Prey", hp=3)).attack(c.name).marks(c.name)["hp"], 7),
    "Toxic Splash": (lambda c: played(c).damage("Ox"), 3),
    "Neon Transfusion": (lambda c: played(c, mine=hurt(PAL, 7)).damage("Pal"), 2),
    "Acid Rain": (lambda c: list(crowd(hand=[c]).play(c.name).damaged("p2").values()), [2, 2, 2, 2]),
    "Brain Snack": (lambda c: played(c).counter("p1.cp"), 11),
    "Rise Again": (
        lambda c: played(c, trash=[unit("Bones"), spell("Dud", "")]).cards("p1", "hand"),
        ["Filler", "Bones"],
    ),
    "Stop Sign Shield": (lambda c: played(c).marks("Pal")["hp"], 12),
    "Nail Bat": (
        lambda c: [played(c, mine=hurt(PAL, 5)).attack("Pal").damage(n) for n in ("Ox", "Pal")],
        [4, 1],
    ),
    "Taser Trap": (lambda c: [played(c).end().can("Attack"), played(c).end(3).can("Attack")], [False, True]),
}


@pytest.mark.parametrize("name", RULINGS)
def test_a_card_of_the_sheet_does_what_it_says(name):
    outcome, expected = RULINGS[name]
    assert outcome(sheet("zumbi")[name]) == expected


def test_every_card_of_the_sheet_has_its_ruling():
    assert list(RULINGS) == list(sheet("zumbi"))


@pytest.mark.parametrize(
    ("text", "damaged"),
    [
        ("Attacks also deal 1 damage to the Undead behind the target.", {"F1": 2, "B1": 1}),
        ("When this attacks, deal 1 damage to adjacent enemies.", {"F1": 2, "F2": 1, "B1": 1}),
        ("On attack: Deal 1 damage to the enemy opposite this card.", {"F1": 3}),
        ("Deals +2 damage to Frontline units.", {"F1": 4}),
        ("Deals +2 damage to Backline units.", {"F1": 2}),
        ("From Round 6 onward, this gets +2 ATK.", {"F1": 2}),
        ("Round 5: This unit gets +2 ATK.", {"F1": 4}),
        ("Frontline: Gets +1 ATK for each adjacent ally.", {"F1": 3}),
    ],
)
def test_zu19_an_attack_on_the_ox(text, damaged):
    assert crowd(unit("Hero", text)).attack("Hero", "Ox").damaged("p2") == damaged


@pytest.mark.parametrize(
    ("text", "theirs", "ours"),
    [
        ("When this unit is attacked, deal 1 damage to the attacker.", 2, 1),
        ("Attackers take 1 damage.", 2, 1),
        ("When an enemy attacks this, deal 1 damage to it.", 2, 1),
        ("Takes 1 less damage when attacked.", 1, 0),
        ("Immune to spell damage.", 2, 0),
        ("Can't take more than 1 damage from a single attack.", 1, 0),
    ],
)
def test_an_attack_on_a_unit_that_guards_itself(text, theirs, ours):
    game = facing(PAL, unit("Guard", text)).attack("Pal")
    assert (game.damage("Guard"), game.damage("Pal")) == (theirs, ours)


def test_taunt_draws_attacks_and_why_not_says_so():
    game = crowd(front=unit("Bait", "Taunt"))
    assert any("it must attack Bait" in reason for reason in game.why_not("Pal", "attack"))
    assert game.attack("Pal").damaged("p2") == {"F1": 2}


def test_the_first_time_that_it_dies_it_comes_back_and_the_second_time_it_does_not():
    phoenix = unit("Phoenix", "The first time this is destroyed, return it to the Arena with 1 HP.", hp=2)
    game = crowd(front=phoenix).attack("Pal", "Phoenix").do("Put it at F1")
    assert game.damage("Phoenix") == 1
    assert game.attack("Friend", "Phoenix").cards("p2", "trash") == ["Phoenix"]


def test_a_shield_is_used_up():
    ward = spell("Ward", "Prevent the next 3 damage dealt to an enemy Undead.")
    game = crowd(hand=[ward]).play("Ward", "Ox").attack("Pal", "Ox")
    assert game.damage("Ox") == 0 and game.attack("Friend", "Ox").damage("Ox") == 1


def test_the_next_card_alone_is_cheaper():
    game = arena(
        hand=[spell("Coupon", "Your next Undead costs 2 less CP."), *[unit("Buy", cost=3)] * 2], round=9
    )
    assert game.play("Coupon").play("Buy", "Put it at F1").counter("p1.cp") == 9 - 1 - 1
    assert game.can("Play Buy for 3 CP")


def test_a_trigger_with_a_limit_happens_once_a_turn():
    scribe = unit("Scribe", "Whenever a friendly Undead attacks, draw a card. Once per turn.")
    game = crowd(friend=scribe).attack("Pal", "Ox").attack("Scribe", "Ox")
    assert game.count("p1", "hand") == 2
    assert game.end(2).attack("Pal", "Ox").count("p1", "hand") == 4


def test_a_unit_that_spells_cannot_target_is_not_offered_to_one():
    zap = spell("Zap", "Deal 3 damage to an enemy Undead.")
    game = crowd(front=unit("Sly", "Can't be targeted by spells."), hand=[zap]).play("Zap")
    assert len(game.offers) == 3 and not game.can("Sly")


def test_zu19_units_are_moved_and_swapped_on_their_own_side():
    swap = spell("Swap", "Swap the positions of two friendly Undead.")
    shove = spell("Shove", "Move an enemy Frontline Undead to the Backline.")
    game = crowd(hand=[swap, shove]).play("Swap").play("Shove", "Ox", "Put it at B7")
    assert (game.board("p1"), game.board("p2")["B7"]) == ({"F2": "Pal", "F1": "Friend"}, "Ox")


def test_a_keyword_that_its_card_explains_works_once():
    leech = unit("Leech", "Lifesteal. Heals HP equal to the damage it deals.", hp=9)
    assert facing(hurt(leech, 5), OX).attack("Leech").damage("Leech") == 3


def test_counters_of_a_designers_own_kind_are_gained_and_spent():
    text = "At the start of your turn, put a rage counter on this. Remove 2 rage counters: Draw a card."
    game = facing(unit("Brooder", text), OX)
    assert (game.marks("Brooder")["rage counters"], game.can("Use")) == (1, False)
    assert "rage counters" not in game.end(2).do("Use Brooder").marks("Brooder")


def test_a_discount_keeps_to_its_minimum():
    dealer = unit("Dealer", "Your spells cost 2 less CP, to a minimum of 1.")
    assert facing(dealer, OX, hand=[spell("Zap", "Draw a card.", cost=2)]).can("Play Zap for 1 CP")


def test_a_condition_with_no_subject_is_about_this_card_and_not_the_others():
    boss = unit("Boss", "While in the Frontline, enemy Backline units get -1 ATK.")
    assert crowd(boss).marks("Shy")["atk"] == 1


def test_what_damage_kills_is_destroyed_this_way():
    blast = spell("Blast", "Deal 3 damage to all enemies. Gain 2 CP for each unit destroyed this way.")
    games = [facing(unit("Pal"), unit("Foe", hp=hp), hand=[blast]).play("Blast") for hp in (3, 4)]
    assert [game.counter("p1.cp") for game in games] == [6, 4]
