"""What each card of time-is-key.csv does, and what cards in other everyday words do."""

import pytest

from tests.domain.games.designers.sheets import sheet
from tests.domain.games.time_is_key.races import (
    cast,
    damage,
    fight,
    hurt,
    pass_turns,
    race,
    spell,
    times,
    unit,
    waiting,
)

OX, COG = unit("Ox", 2, 9), unit("Cog", 1, 9, kinds=("Clockwork",))
FOES = {"battlefield": [OX]}


def standing(card, *others, foes=None):
    return race({"battlefield": [card, *others]}, foes)


def arriving(card, p1=None, p2=None):
    """It takes effect as p1's turn starts."""
    zone, p1 = "waiting" if card.type == "unit" else "spell", p1 or {}
    return race({**p1, zone: [waiting(card, 1), *p1.get(zone, ())]}, p2)


def attackers(game):
    return [offer for offer in game.do("Go to battle").offers if offer.startswith("Attack")]


RULINGS = {
    "Tick Soldier": (lambda c: times(fight(standing(c), (c.name, "p2"))), (20, 19)),
    "Gear Captain": (
        lambda c: [standing(c, COG, OX).marks(n).get("atk") for n in ("Cog", "Ox", c.name)],
        [2, None, None],
    ),
    "Dawn Crier": (lambda c: standing(c).count("p1", "hand"), 2),
    "Dusk Monk": (lambda c: times(pass_turns(standing(c))), (20, 20)),
    "Sand Duelist": (lambda c: times(fight(standing(c), (c.name, "p2"))), (20, 16)),
    "Hour Thief": (lambda c: times(fight(standing(c), (c.name, "p2"))), (21, 19)),
    "Cuckoo Bomber": (lambda c: times(fight(standing(c, foes=FOES), (c.name, "Ox"))), (20, 18)),
    "Spring Winder": (lambda c: arriving(c, {"waiting": [waiting(OX, 5)]}).marks("Ox"), {"waiting": 3}),
    "Rust Wraith": (
        lambda c: race({"hand": [OX]}, {"battlefield": [c]}).do("Place Ox").marks("Ox"),
        {"waiting": 2},
    ),
    "Pendulum Guard": (lambda c: attackers(standing(c, OX)), ["Attack with Ox (2/9)"]),
    "Bell Warden": (
        lambda c: damage(
            standing(OX, foes={"battlefield": [COG, c]}).do("Go to battle").do("Attack with Ox"),
            c.name,
        ),
        2,
    ),
    "Grave Timer": (lambda c: arriving(c, {"graveyard": [OX]}).cards("p1", "hand"), ["Ox", "Pebble"]),
    "Epoch Dragon": (lambda c: [damage(arriving(c, p2=FOES), name) for name in ("Ox", c.name)], [2, 0]),
    "Minute Mender": (
        lambda c: (g := standing(hurt(c, 2)).do("Use"), times(g), damage(g, c.name))[1:],
        ((19, 20), 0),
    ),
    "Swarm Cog": (lambda c: standing(c, COG, OX, foes={"battlefield": [COG]}).marks(c.name), {"atk": 2}),
    "Second Strike": (lambda c: damage(arriving(c, p2=FOES), "Ox"), 3),
    "Borrowed Hours": (lambda c: times(arriving(c)), (24, 20)),
    "Time Tax": (lambda c: times(arriving(c)), (20, 17)),
    "Erase From History": (lambda c: arriving(c, {"battlefield": [COG]}, FOES).cards("p2", "exile"), ["Ox"]),
    "Fast Forward": (lambda c: arriving(c, {"waiting": [waiting(OX, 5)]}).marks("Ox"), {"waiting": 2}),
    "Snooze": (lambda c: arriving(c, p2={"waiting": [waiting(OX, 1)]}).marks("Ox"), {"waiting": 3}),
    "Not Yet": (
        lambda c: (
            race({"hand": [c]}, {"spell": [waiting(spell("Plan", "Gain 1 time."), 2)]})
            .do("Place Not")
            .cards("p2", "graveyard")
        ),
        ["Plan"],
    ),
    "Cram Session": (lambda c: (g := arriving(c), g.count("p1", "hand"), times(g))[1:], (3, (19, 20))),
    "Rewind": (lambda c: arriving(c, p2=FOES).cards("p2", "waiting"), ["Ox"]),
    "End of Days": (
        lambda c: [
            arriving(c, {"battlefield": [COG]}, FOES).count(seat, "battlefield") for seat in ("p1", "p2")
        ],
        [0, 0],
    ),
}


@pytest.mark.parametrize("name", RULINGS)
def test_a_card_of_the_sheet_does_what_it_says(name):
    outcome, expected = RULINGS[name]
    assert outcome(sheet("time-is-key")[name]) == expected


def test_every_card_of_the_sheet_has_its_ruling():
    assert list(RULINGS) == list(sheet("time-is-key"))


@pytest.mark.parametrize(
    ("text", "dealt", "taken"),
    [
        ("", 3, 2),
        ("Takes no damage when it attacks.", 3, 0),
        ("Hero deals double damage to enemy cards.", 6, 2),
        ("This card gets +2 Atk when attacking.", 5, 2),
        ("Prevent the first damage dealt to this card each turn.", 3, 0),
        ("When this attacks a card, deal 1 damage to it.", 4, 2),
        ("When this attacks a card, it gets +1 Atk.", 4, 2),
        ("When this card enters battle, the opposing card gets -1 Atk this turn.", 3, 1),
        ("After this attacks, it takes 1 damage.", 3, 3),
        ("This card's Atk is equal to the number of cards in your hand.", 1, 2),
    ],
)
def test_a_battle_with_the_ox(text, dealt, taken):
    game = fight(standing(unit("Hero", 3, 9, text), foes=FOES), ("Hero", "Ox"))
    assert (damage(game, "Ox"), damage(game, "Hero")) == (dealt, taken)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Steal 2 time from your opponent.", (22, 18)),
        ("Set both players' time to 10.", (10, 10)),
        ("Lose 5 time. Swap your time with your opponent's time.", (20, 15)),
        ("Deal 9 damage to an enemy. If it is destroyed, gain 1 time.", (21, 20)),
        ("Deal 8 damage to an enemy. If it is destroyed, gain 1 time.", (20, 20)),
        ("Pay 3 time: Your opponent loses X time, where X is the number of enemy cards.", (17, 19)),
    ],
)
def test_a_spell_that_changes_time(text, expected):
    assert times(cast(text, p2=FOES)) == expected


def test_a_limit_of_once_a_game_outlasts_the_turn():
    game = standing(unit("Hero", text="Once per game, you may pay 1 time to draw a card.")).do("Use Hero")
    assert "has been used once in the game" in pass_turns(game, 2).why_not("Hero", "activate")[0]


def test_an_extra_turn_is_the_opponents_skipped():
    game = pass_turns(cast("Take an extra turn after this one."))
    assert (game.counter("active"), times(game)) == ("p1", (19, 20))


def test_control_that_is_gained_for_a_turn_goes_back():
    game = cast("Gain control of target enemy card until end of turn.", p2={"battlefield": [hurt(OX, 1)]})
    assert (game.cards("p1", "battlefield"), damage(game, "Ox")) == (["Ox"], 1)
    assert pass_turns(game).cards("p2", "battlefield") == ["Ox"]


def test_a_silenced_card_loses_what_is_printed_on_it():
    lord = unit("Lord", text="Your other cards get +1 Atk.")
    game = cast("Target enemy card loses all abilities.", p2={"battlefield": [lord, OX]})
    assert game.marks("Ox") == {"atk": 3} and game.do("Lord").marks("Ox") == {}


def test_running_out_of_time_can_be_replaced():
    saviour = unit(
        "Saviour", text="If your time would reach 0, exile this card and set your time to 3 instead."
    )
    game = cast("Lose 20 time.", {"battlefield": [saviour]})
    assert (times(game), game.cards("p1", "exile"), game.result) == ((3, 20), ["Saviour"], None)


def test_on_a_spell_another_card_is_other_than_the_one_before():
    game = cast(
        "Destroy one of your cards. Return another unit from your graveyard to your hand.",
        {"battlefield": [OX], "graveyard": [COG]},
    )
    assert game.cards("p1", "hand") == ["Pebble", "Cog"]
