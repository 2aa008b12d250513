"""Refuses a finished ability that could not be played as it is printed."""

import re
from collections.abc import Sequence

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.meaning.parts import SELF, SenselessError
from domain.cards.compiler.sentences import parts, uses
from domain.engine.effects.context import PLAYERS
from domain.engine.everyday.choices import MOST_REPEATS, MOST_SPLIT, is_split
from domain.table.face import Node

_GOINGS = ("destroyed", "leaves", "arrives", "discards", "plays", "damaged", "fought")
_TAKE_AWAY = ("destroy", "throw_away", "move", "shuffle_in", "damage")
_WAITING = ("among", ("waiting_cards",))
_RESCUES = (
    *("set_health", "set_stat", "heal", "overheal", "give"),
    *("move", "enter_at", "shuffle_in", "arrange", "exile"),
)
_IN_ITS_PLACE = re.compile(r"\b(?:instead|prevent|rather than|in its place)\b", re.IGNORECASE)
_OPENS_WITH_A_CONDITION = re.compile(r"(?:While|As long as|If|During)\b", re.IGNORECASE)


def check_condition_reaches(sentence: str, abilities: Sequence[Node]) -> None:
    """A condition that opens the sentence is for all of it, but the grammar may have ended it at "and"."""
    held = [each[0] == "static" and bool(each[1]) for each in abilities if not uses(each, "effect")]
    if _OPENS_WITH_A_CONDITION.match(sentence) and held and held[0] and not all(held):
        raise SenselessError(
            'the words after "and" would hold all the time. Give them a sentence with its own condition'
        )


def check_replaces(ability: Node, line: str) -> None:
    """ "When this would die, draw a card" does not say that the card is spared, unless it says how."""
    for part in () if _IN_ITS_PLACE.search(line) else parts(ability):
        match part:
            case ("instead", ("on", "destroyed" | "leaves", *_), action) if not any(
                step and step[0] in _RESCUES and step[1][0] not in ("cards", "top") for step in parts(action)
            ):
                raise SenselessError(
                    'it has two readings: the card goes, or is spared. Leave out "would", or add "instead"'
                )


def check_difference(lines: Sequence[str], abilities: Node) -> None:
    """It is what a comparison leaves behind, unless an amount of damage or the like has taken its place."""
    if not any(re.search(r"\bthe difference\b", line, re.IGNORECASE) for line in lines):
        return
    compared = (part[2:] for part in parts(abilities) if part[:1] == ("compare",))
    if set(compared) <= {("at least", 1), ("exactly", 0)} or not uses(abilities, "that_number"):
        raise SenselessError('nothing says between which two numbers "the difference" is')


def _could_be_a_pair(cards: Node) -> bool:
    match cards:
        case ("cards", _, None, filters):
            return any(test[0] in ("beside", "among") and test != _WAITING for test in filters)
        case ("cards", _, (_, most), _):
            return bool(most == 2)
        case ("both", *each):
            return all(one[0] != "cards" or one[2] is None or one[2][1] == 1 for one in each)
    return True


def check_settled(ability: Node, never_in_play: Sequence[str]) -> None:
    """Refuses what still holds a word that only the compiler knows, or gives what could do nothing."""
    if ability[:2] == ("takes", ("redirected", SELF)):
        raise SenselessError("it does not say whose damage is redirected")
    if _needs_it_out_of_play(ability):
        raise SenselessError("a card's abilities work only while it is in play")
    if uses(ability, "chosen_slot") and not uses(ability, "choose_slot"):
        raise SenselessError('"that slot" follows no "choose a slot" on its line')
    for part in parts(ability):
        match part:
            case ("the", str() as role):
                raise SenselessError(f"nothing says which card is the {role}")
            case (
                ("x",)
                | ("same",)
                | ("itself",)
                | ("struck", *_)
                | ("has_died", *_)
                | ("attack_hits",)
                | ("or_as_usual", _)
                | ("bare", *_)
                | ("for_each_of", *_)
            ):
                raise SenselessError("it speaks of something that nothing before it has named")
            case ("push" | "push_up_to", cards, _, origin) if cards == origin:
                raise SenselessError("a card cannot be moved away from itself, or towards itself")
            case ("repeat", int() as n, step) if n > (most := MOST_SPLIT if is_split(step) else MOST_REPEATS):
                raise SenselessError(f"an effect is repeated, or split, at most {most} times")
            case ("take_over", ("cards", noun, _, filters)) if noun in never_in_play or any(
                test == _WAITING or (test[0] == "in" and test[1] not in terms.IN_PLAY) for test in filters
            ):
                raise SenselessError("control is gained only of a card in play")
            case ("swap_places" | "swap_waits" | "swap_between", cards, *_) if not _could_be_a_pair(cards):
                raise SenselessError('a swap is between two cards; write "two"')
            case ("static", _, ("self",), (("takes", ("redirected", ("self",)), *_),)):
                raise SenselessError("it does not say whose damage is redirected")
            case ("when", (("on", "turn_starts" | "turn_ends", ("owner",), *_),), action) if _is_for_a_group(
                action
            ):
                raise SenselessError(
                    'a group has no one owner. Write "your turn", or "your opponent\'s turn"'
                )
            case ("move", ("cards", _, _, filters), (zone, *_)) if zone in terms.IN_PLAY and not any(
                test[0] in ("in", "among") for test in filters
            ):
                raise SenselessError('it does not say where from, as in "from your hand"')
            case (
                "instead",
                ("on", "arrives", *_) as on,
                ("effect", ("move", ("it" | "self",), (to, _))),
            ) if to in terms.IN_PLAY and any(p[:1] == ("going",) and p[2] == to for p in parts(on)):
                raise SenselessError('the card is still in play then. Write that it "can\'t leave play"')
            case ("their_choice",) | ("different",):
                raise SenselessError(f'"{part[0].replace("_", " ")}" cannot be said there')
            case ("give", who, given) if who[0] not in PLAYERS and any(t[0] == "costs" for t, _ in given):
                raise SenselessError('a change of cost is for a kind of card, or for "the next" one')


def _is_for_a_group(action: Node) -> bool:
    groups = (part for part in parts(action) if part[:1] == ("cards",) and part[2] is None)
    return any(groups) and not uses(action, "it", "that", "recalled", "attached_unit")


def _fetches_itself(ability: Node) -> bool:
    """Whether the first that it moves this card is from a place where the text does not work."""
    for part in parts(ability):
        if part[:2] == ("only", SELF) and any(t[0] == "in" and t[1] in terms.OUT_OF_PLAY for t in part[2]):
            return True
        if part and part[0] in (*_TAKE_AWAY, "later", "give") and not uses(part[1], "in"):
            return False
    return False


def _needs_it_out_of_play(ability: Node) -> bool:
    match ability:
        case ("static", _, ("self",), traits) if all(trait[0] == "costs" for trait in traits):
            return False
        case ("when", patterns, _) if any(each[1] in _GOINGS and SELF in each[2:4] for each in patterns):
            return False
    tests = (test for part in parts(ability) if part[:2] == ("fit", SELF) for test in part[2])
    waits = any(
        part[:2] in (("fit", SELF), ("only", SELF)) and _WAITING in parts(part[2:]) for part in parts(ability)
    )
    if ability[0] in ("when", "activated") and _fetches_itself(ability):
        return True
    return ability[0] in ("static", "when", "activated") and (
        any(test[0] == "in" and test[1] in (*terms.OUT_OF_PLAY, "waiting") for test in tests)
        or (waits and not uses(ability, "move"))
    )
