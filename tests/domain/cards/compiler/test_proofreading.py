"""No word is dropped in silence: labels, brackets, and effects that can never do anything."""

from functools import cache

import pytest

from domain.cards.compiler.proofreading.proofreader import Proofreader
from domain.cards.pool import load_pool
from domain.cards.printed import Printed
from domain.games import GAMES, ruleset


@cache
def proofreader(game):
    pool = load_pool(ruleset(game))
    return Proofreader(pool.rules, [card.printed for card in pool.cards.values()])


def compiled(game, type, text):
    return proofreader(game).compile(Printed("Example", type, {}, text.replace(" -- ", " \u2014 ")))


BOOST, DRAW = "This unit gets +2 ATK.", "Whenever this unit attacks, draw a card."


@pytest.mark.parametrize(
    ("game", "type", "text", "words", "without"),
    [
        *(
            ("zumbi", "unit", f"{label}{joint}{rest}", label, rest)
            for joint in (" -- ", ": ")
            for rest in (BOOST, DRAW)
            for label in (
                *("Frontline", "Round 5", "On Death", "Damaged", "Once Per Game", "Backline only"),
                *("From the Trash", "Pay 2 CP", "Sacrifice a Zombie", "While Alone", "Mythical"),
            )
        ),
        ("zumbi", "unit", f"Enrage -- {BOOST}", "Enrage", BOOST),
        *(
            ("zumbi", "unit", f"{rest} ({words})", words, rest)
            for rest in (DRAW, "Lifesteal")
            for words in (
                *("Once per game.", "Frontline only", "max 3 times", "if you have 5 CP", "Offensive units"),
                *("This does not work in round 1.", "It works against Mythical units alone."),
            )
        ),
        ("zumbi", "unit", f"{DRAW} (never closed, and only on Tuesdays", "Tuesdays", DRAW),
        ("zumbi", "spell", "Destroy target unit (Frontline only).", "Frontline only", "Destroy target unit."),
        ("zumbi", "spell", "Destroy target unit (enemy).", "enemy", "Destroy target unit."),
        ("kaijudo", "creature", "Blocker (It can't block Dragons.)", "Dragons", "Blocker"),
        ("kaijudo", "creature", "Slayer (This creature can't attack.)", "can't attack", "Slayer"),
        ("time-is-key", "spell", "Draw a card. (You lose 2 time.)", "lose 2 time", "Draw a card."),
    ],
)
def test_what_could_limit_an_ability_is_obeyed_refused_or_warned_of(game, type, text, words, without):
    card = compiled(game, type, text)
    obeyed = card.face and card.face.abilities != compiled(game, type, without).face.abilities
    assert obeyed or not card.face or any(words in warning for warning in card.warnings)


@pytest.mark.parametrize(
    ("type", "text", "plainly"),
    [
        ("spell", "Target unit gets +2 ATK (this turn only).", "Target unit gets +2 ATK this turn."),
        ("spell", "Target unit gets +2 ATK. (Until end of turn.)", "Target unit gets +2 ATK this turn."),
        (
            "spell",
            "Destroy target unit (in the Frontline) and draw a card.",
            "Destroy target frontline unit and draw a card.",
        ),
        ("spell", "Draw (2) cards. Heal target unit by (1).", "Draw 2 cards. Heal target unit by 1."),
        ("unit", "Activate -- Draw a card.", "Activate: Draw a card."),
        ("unit", f"Toxic Spit: {DRAW}\nGutter Rage -- {BOOST}", f"{DRAW}\n{BOOST}"),
        ("unit", "Lifesteal (It heals by the damage that it deals.)", "Lifesteal"),
        ("unit", f"Last Stand -- {DRAW}", DRAW),
    ],
)
def test_a_limit_that_the_grammar_reads_is_obeyed_and_a_name_or_a_reminder_needs_no_warning(
    type, text, plainly
):
    card, plain = compiled("zumbi", type, text), compiled("zumbi", type, plainly)
    assert card.warnings == ()
    assert sorted(repr(card.face.abilities)) == sorted(repr(plain.face.abilities))


@pytest.mark.parametrize(
    ("game", "type", "text"),
    [
        ("time-is-key", "unit", "Your waiting units get +1 Atk."),
        ("time-is-key", "spell", "Target waiting unit gets +1 Atk."),
        ("time-is-key", "spell", "Choose a waiting unit. It gets +1 Health."),
        ("time-is-key", "spell", "Deal 2 damage to target waiting unit."),
        ("time-is-key", "spell", "Delay target card by 0."),
        ("time-is-key", "unit", "Whenever a waiting unit attacks, draw a card."),
        ("zeitgeist", "being", "Your Zeal get +1 HP."),
        ("zeitgeist", "being", "Your hazards get +1 move."),
        ("zeitgeist", "zeitgeist", "Destroy target rotated unrotated being."),
        ("zumbi", "spell", "This card gets +2 ATK."),
        ("zumbi", "spell", "Draw 0 cards."),
        ("zumbi", "spell", "Target item gets +1 ATK."),
        ("zumbi", "spell", "Heal a unit in your trash by 2."),
        ("zumbi", "spell", "Destroy target frontline backline unit."),
        ("zumbi", "spell", "Return a card from your hand to your hand."),
        ("zumbi", "spell", "Return a unit from your trash to your hand. It gets +2 ATK."),
        ("zumbi", "spell", "Destroy target unit that has cost 2 or less and has cost 5 or more."),
        ("zumbi", "unit", "When this unit is destroyed, it gets +2 HP."),
        ("kaijudo", "spell", "Banish target spell in the battle zone."),
        ("kaijudo", "spell", "Return a spell with power 3000 or less from your discard pile to your hand."),
        ("kaijudo", "creature", "Creatures in your hand get +1000 power."),
    ],
)
def test_an_effect_that_can_never_do_anything_is_warned_of(game, type, text):
    [warning] = compiled(game, type, text).warnings
    assert warning.startswith("line 1 can never")


@pytest.mark.parametrize(
    ("game", "type", "text"),
    [
        ("zumbi", "spell", "Put a unit from your trash into the arena. It gets +2 ATK."),
        ("zumbi", "unit", "When this unit is destroyed, put it into the arena. It gets +1 ATK."),
        ("zumbi", "unit", "When this unit is destroyed, target unit gets +1 ATK and heal it by 2."),
        ("time-is-key", "spell", "Destroy target waiting unit."),
    ],
)
def test_one_that_can_is_not(game, type, text):
    card = compiled(game, type, text)
    assert card.face and card.warnings == ()


@pytest.mark.parametrize("game", GAMES)
def test_no_starter_card_has_a_warning(game):
    assert {
        name: card.warnings for name, card in load_pool(ruleset(game)).cards.items() if card.warnings
    } == {}


def test_an_error_points_at_the_first_fault_and_not_at_an_unknown_word_after_it():
    assert 'from "to your' in compiled("kaijudo", "spell", "Draw to your hand a xylophone.").why
