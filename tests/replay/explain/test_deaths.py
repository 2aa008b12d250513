"""Why a card died, or a player lost: every hit, every term of it, and the choice that aimed it."""

from collections import Counter
from functools import partial
from unittest.mock import patch

import pytest

from domain.games import GAMES
from domain.match.match import Match
from replay.explain.causes import LONGEST_CHAIN
from replay.html.frames import frames
from replay.story import Story
from replay.why import explain
from tests.domain.games.kaijudo import table as kaijudo
from tests.domain.games.time_is_key import races
from tests.domain.games.zeitgeist import boards
from tests.domain.games.zumbi import arena as zumbi
from tests.replay.explain.deaths import check_bot_games


@pytest.fixture(params=[1, 2], ids=["revision 1", "revision 2"])
def revision(request):
    """Scenes are played under that revision, so that old files are held to the same answers."""
    with patch.object(Match, "create", partial(Match.create, revision=request.param)):
        yield request.param


def answer(game, name=None, viewer="judge"):
    """For the last move of the card of that name, which is what people ask about. Or for the last fact."""
    story = Story(game.match, viewer).read_to()
    moves = (h for h in reversed(story.happenings) if name is None or h.narrated.get("name") == name)
    return explain(story, next(moves))


def began(found):
    return found["choices"][-1]["text"]


def numbers(found):
    return [each["text"] for each in found["sums"]]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("revision", [1, 2])
@pytest.mark.slow
def test_in_bot_games_a_death_has_all_its_damage_and_begins_with_the_choice(game, revision):
    tally = check_bot_games(game, 3, revision)
    assert tally["chosen"] >= 5 and tally["longest chain"] < LONGEST_CHAIN / 2, tally


def test_of_several_attacks_a_death_cites_the_one_on_that_card(revision):
    mine = [races.unit("Ram", 4, 1), races.unit("Fly", 1, 9)]
    game = races.race(
        {"battlefield": mine}, {"battlefield": [races.unit("Gate", 1, 3), races.unit("Post", 0, 9)]}
    )
    races.fight(game, ("Ram", "Gate"), ("Fly", "Post"))
    assert [choice["text"] for choice in answer(game, "Gate")["choices"]] == [
        "p1 chooses: Attack Gate (1/3)."
    ]
    assert began(answer(game, "Ram")) == "p1 chooses: Attack with Ram (4/1)."
    assert "Fly" not in str(answer(game, "Gate")["story"] + answer(game, "Gate")["chain"])


def test_hits_of_6_and_1_at_once_are_both_named(revision):
    mine = [races.unit("Ram", 6, 9), races.unit("Fly", 1, 9)]
    game = races.race({"battlefield": mine}, {"battlefield": [races.unit("Gate", 0, 3)]})
    races.fight(game, ("Ram", "Gate"), ("Fly", "Gate"))
    assert answer(game, "Gate", "public")["story"] == [
        "Turn 1: Ram attacks Gate.",
        "Ram deals 6 damage to Gate.",
        "Fly attacks Gate.",
        "Fly deals 1 damage to Gate.",
        "That is 7 damage against 3 Health, so Gate is destroyed.",
    ]


def test_a_spell_is_quoted_with_its_damage_and_its_choice(revision):
    theirs = {"battlefield": [races.unit("Gate", 0, 3), races.unit("Post")]}
    game = races.cast("Deal 3 damage to target enemy unit.", None, theirs).do("Gate")
    assert answer(game, "Gate", "p2")["story"] == [
        "Turn 1: p1 chooses Gate for Trick.",
        'Trick deals 3 damage to Gate. Trick says: "Deal 3 damage to target enemy unit."',
        "That is 3 damage against 3 Health, so Gate is destroyed.",
    ]


def test_a_bonus_and_a_protection_are_named(revision):
    flag = races.unit("Flag", 0, 1, "Other friendly units get +2 Atk.")
    gate = races.unit("Gate", 0, 3, "This unit takes 1 less damage.")
    game = races.race({"battlefield": [races.unit("Ram", 2, 9), flag]}, {"battlefield": [gate]})
    (hit,) = answer(races.fight(game, ("Ram", "Gate")), "Gate")["hits"]
    told = {
        1: ["+ 2", "+ 2 from Flag", "- 1 by an effect that the log does not name"],
        2: [
            "+ 2",
            '+ 2 from Flag ("Other friendly units get +2 Atk.")',
            '- 1 for the protection of Gate ("This unit takes 1 less damage.")',
        ],
    }
    assert [term["text"] for term in hit["terms"]] == told[revision]


def test_a_death_by_lost_health_names_what_took_it(revision):
    theirs = {"battlefield": [races.hurt(races.unit("Gate", 0, 3), 1), races.unit("Post")]}
    found = answer(races.cast("Target enemy unit gets -2 health.", None, theirs).do("Gate"), "Gate")
    assert found["story"][-2:] == [
        "Turn 1: p1 chooses Gate for Trick.",
        "That is 1 damage against 1 Health (3 - 2 from Trick), so Gate is destroyed.",
    ]
    assert began(found) == "p1 chooses: Gate (p2's battlefield)."


def test_a_loss_on_time_cites_tk2(revision):
    found = answer(races.pass_turns(races.race(time=(1, 20))))
    assert [link["because"]["rule"] for link in found["chain"]] == ["no time", "TK-2"]
    assert (
        found["story"][0]
        == "p1's time is now 0. A player loses 1 time at the end of each of their own turns."
    )


def test_a_weakness_is_named_and_what_had_no_part_is_not(revision):
    flame = boards.spell("Flame", "Deal 2 Elemental damage to target enemy being.")
    straw = boards.being("Straw", hp=3, weakness=("Elemental",))
    game = boards.position(boards.NEIGHBOURS, A=boards.PAWN, x=(straw, {"rotated": 90}), p1={"hand": [flame]})
    found = answer(game.go("Play Flame"), "Straw")
    assert found["story"][-2] == (
        "Flame deals 3 damage to Straw at e4: 2 + 1 for its weakness to Elemental."
        ' Flame says: "Deal 2 Elemental damage to target enemy being."'
    )
    assert numbers(found) == ["Straw: hp 3, as printed", "Straw: damage 3"]


def test_an_attack_owes_nothing_to_the_attackers_earlier_hit(revision):
    drawing = """
        6  . . . x A . . . .
    """
    game = boards.position(drawing, A=boards.PAWN, x=boards.FOE, life=(10, 1))
    game.strike(target="Foe").next_round().strike(target="p2")
    assert answer(game)["story"][:2] == [
        "Pawn at e6 attacks p2 with 1 Scratch.",
        "Pawn at e6 deals 1 damage to p2.",
    ]


def test_an_ability_a_burn_and_a_healing_all_count_through_an_evolution(revision):
    drawing = """
        . . . . . . .
        x . . . . . y
        -------------
        A . . . . . .
        . . . . . . .
    """
    spitter = zumbi.unit("Spitter", "Acid Burn 2\nPay 1 CP: Deal 1 damage to target enemy unit.")
    grub, moth = zumbi.unit("Grub", line="Moth", hp=6), zumbi.unit("Moth", line="Moth", stage=2, hp=4)
    hand = [moth, zumbi.spell("Salve", "Heal each friendly unit by 1.")]
    game = zumbi.arena(drawing, A=spitter, x=grub, y=zumbi.unit("Post"), their_hand=hand)
    found = answer(game.do("Use Spitter").do("Grub").end().play("Salve").play("Moth").end(2), "Moth")
    assert [(hit["amount"], hit["total"]) for hit in found["hits"]] == [(1, 1), (2, 3), (-1, 2), (2, 4)]
    assert began(found) == "p1 chooses: Grub at F1 (p2's arena)."
    assert found["story"][0] == "Turn 9: p1 chooses Grub for Spitter."
    assert [each.split(":")[0] for each in found["story"] if each.startswith("Turn ")] == [
        "Turn 9",
        "Turn 10",
        "Turn 12",
    ]


def test_a_spent_spell_is_told_in_the_logs_words(revision):
    game = races.cast("Draw a card.", None, None)
    assert answer(game, "Trick", "p2")["story"] == [
        "p1 places Trick (wait 0).",
        "Trick takes effect.",
        "Trick goes to p1's graveyard. A spell that has done what it says goes to the graveyard.",
    ]


def test_a_card_that_lay_under_a_dead_one_goes_with_it(revision):
    drawing = """
        . . . . . . .
        x . . . . . .
        -------------
        A . . . . . .
        . . . . . . .
    """
    grub, moth = zumbi.unit("Grub", line="Moth"), zumbi.unit("Moth", line="Moth", stage=2)
    hand = [zumbi.spell("Swat", "Destroy target enemy unit.")]
    game = zumbi.arena(drawing, A=zumbi.unit("Post"), x=grub, hand=hand, their_hand=[moth])
    story = answer(game.end().play("Moth").end().play("Swat"), "Grub")["story"]
    assert story[-1].startswith("Grub was under Moth, and goes with it to p2's trash.")


def test_a_battle_gives_both_powers_and_begins_with_the_block(revision):
    ram, wall = (
        kaijudo.creature("Ram", "Powerful Attack +2000"),
        kaijudo.creature("Wall", "Blocker", power=3000),
    )
    game = kaijudo.duel(ram, wall, p1={"battle": ["Ram"]}, p2={"battle": ["Wall"]})
    found = answer(game.do("Attack p2").do("Block with Wall"), "Wall")
    assert found["story"][2:4] == [
        "Ram (4000) battles Wall (3000).",
        "Ram: power 4000 = 2000 + 2000 Powerful Attack.",
    ]
    assert began(found) == "p2 chooses: Block with Wall."


def test_text_that_decides_a_battle_is_quoted_in_place_of_the_powers():
    hero = kaijudo.creature("Hero", "This creature wins all its battles.", power=500)
    game = kaijudo.duel(hero, p1={"battle": ["Hero"]}, p2={"battle": [kaijudo.tapped("Pebble")]})
    found = answer(game.do("Attack Pebble"), "Pebble")
    assert "For Hero, Hero decides the battle: This creature wins all its battles." in found["story"]
    assert (found["chain"][0]["because"]["rule"], numbers(found)) == ("KJ-11", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "When this creature enters the battle zone, banish it.\n"
        "When this creature is banished, put it from your discard pile into the battle zone.",
        "Whenever a creature enters the battle zone, banish it.\n"
        "When this creature is banished, return it from your discard pile to the battle zone.",
    ],
)
def test_an_endless_chain_is_cut_so_that_a_replay_grows_in_step_with_its_facts(text):
    game = kaijudo.duel(kaijudo.creature("Phoenix", text), p1=kaijudo.casting("Phoenix")).do("Summon Phoenix")
    answers = list(frames(game.match, "p1"))[-1]["why"]
    sizes = Counter((len(each["causes"]), each.get("cut", False)) for each in answers)
    assert len(answers) == 10_000 and max(sizes) == (LONGEST_CHAIN, True)
    assert not any(cut for size, cut in sizes if size < LONGEST_CHAIN)
    assert answer(game)["cut"] and len(answer(game)["chain"]) == LONGEST_CHAIN + 1


def test_targets_chosen_one_at_a_time_each_have_their_own_choice(revision):
    text = "Banish any number of target enemy creatures that have total power 4500 or less."
    cards = [kaijudo.spell("Vent", text), kaijudo.creature("Cub"), kaijudo.creature("Pup")]
    game = kaijudo.duel(*cards, p1=kaijudo.casting("Vent"), p2={"battle": ["Cub", "Pup", "Pebble"]})
    game.do("Cast Vent").do("Pup").do("Cub")
    for name, event in (("Pup", game.match.version - 1), ("Cub", game.match.version)):
        assert {answer(game, name, viewer)["choices"][-1]["event"] for viewer in ("p1", "p2")} == {event}


def test_a_neighbour_of_the_target_was_not_chosen(revision):
    drawing = """
        . . . . . . .
        x y . . . . .
        -------------
        . . . . . . .
        . . . . . . .
    """
    burst = zumbi.spell("Burst", "Deal 3 damage to target enemy unit. Deal 2 damage to each unit next to it.")
    game = zumbi.arena(drawing, x=zumbi.unit("Post"), y=zumbi.unit("Frail", hp=2), hand=[burst])
    game.play("Burst", "Post")
    for viewer in ("p1", "p2"):
        assert [hit["aimed"] for hit in answer(game, "Frail", viewer)["hits"]] == [False]
