"""Warns of an ability that is played as it is printed, but perhaps not as it was meant."""

import re
from collections.abc import Iterator, Sequence

from domain.cards.compiler.everyday.aims import side_of
from domain.cards.compiler.everyday.terms import NEXT_TURN, SoFar
from domain.cards.compiler.meaning.parts import IT, SELF
from domain.cards.compiler.sentences import names_cards, parts, uses
from domain.table.face import Node
from domain.table.traits import description

_GAINS_BUT = re.compile(r"(?!When|At |After|On |Each time)[^,.:]*\bgains \+?\d[^,.:]*, but ", re.IGNORECASE)
_YET = re.compile(r"attacked yet|yet attacked|yet to attack")
_NEXT_TURN_GIVE = re.compile(r"(?:^|[.:] )Next turn, give [^.]*\+\d", re.IGNORECASE)
_ONCE_IS_ALL = ("destroy", "exile", "move", "shuffle_in", "throw_away")


def of_an_ability(ability: Node) -> Iterator[str]:
    match ability:
        case ("when", (("on", "enters" | "plays", subject, other, _),), action) if SELF in (subject, other):
            if _may_be_each_turn(action):
                yield '"at the end of your turn" is read as once. For every turn, give it a line of its own'
        case ("when", (("on", "enters", subject, *_),), _) if uses(subject, "played_by"):
            yield "it is read as for every such card that enters play, even a token or one that is put there"
        case ("when", (("on", "healed", subject, _, condition),), action) if not uses(condition, "unspent"):
            if any(part[:1] == ("heal",) and _could_be(part[1], subject) for part in parts(action)):
                yield 'its healing sets it off again, for as long as there is damage. Add "Once per turn."'


def of_a_line(line: str, abilities: Sequence[Node]) -> Iterator[str]:
    if _GAINS_BUT.match(line) and [each[0] for each in abilities] == ["when"]:
        yield 'the gain before "but" is read as made anew each time. If it is had just once, write "gets"'
    if _NEXT_TURN_GIVE.search(line) and any(map(_is_for_next_turn, parts(tuple(abilities)))):
        yield 'it is read as for that turn alone. For good, write "at the start of your next turn"'
    if _YET.search(line) and any(
        uses(a, "effect") and any(isinstance(p, SoFar) for p in parts(a)) for a in abilities
    ):
        yield 'in an effect, "has not attacked yet" is read as in this turn'


def _is_for_next_turn(part: Node) -> bool:
    return part[:1] == ("give",) and any(t[0] == "boost" and until == NEXT_TURN for t, until in part[2])


def _may_be_each_turn(action: Node) -> bool:
    """Whether a step that is put off is about this card, and could as well happen again and again."""
    match action:
        case ("effect", _, *_, ("later", ("on", "turn_ends", ("you",), *_), step)):
            return not (names_cards(action[:-1]) or uses(step, *_ONCE_IS_ALL))
    return False


def _could_be(cards: Node, subject: Node) -> bool:
    """Whether the cards could be such as a trigger waits for."""
    if cards == IT or cards[0] == "that":
        return True
    if description(cards) and description(subject):
        return len({side_of(cards), side_of(subject)} - {None}) < 2
    group, one = (cards, subject) if description(cards) else (subject, cards)
    if (described := description(group)) is None:
        return cards == subject
    return all(test[0] == "is" or test == ("whose", ("you",)) for test in described.filters) and one == SELF
