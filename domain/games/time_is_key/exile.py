"""TK-8 as the compiler sees it: text may count the cards that it exiles, and must read one before it goes."""

from itertools import pairwise
from typing import Any

from domain.cards.compiler.everyday import terms
from domain.cards.compiler.everyday.meaning.actions import first_step
from domain.cards.compiler.meaning.parts import IT, SELF, every
from domain.cards.compiler.sentences import parts
from domain.table.face import Node
from domain.table.traits import description

_COMPARISONS = ("same_kind", "same_name", "stat")


def counted(part: Any) -> Any:
    """No word finds a card in exile, so "that many" and "exiled this way" go by a tally."""
    match part:
        case ("count", ("cards", noun, _, filters)) if terms.EXILED in filters:
            return ("exiled_count", every(noun, *(test for test in filters if test != terms.EXILED)))
        case ("effect", *steps):
            tally = ("exiled_count", every("card"))
            later = (
                terms.replaced(step, ("that_many",), tally) if _exiles(before) else step
                for before, step in pairwise(steps)
            )
            return ("effect", *steps[:1], *later)
    return part


def _exiles(step: Node) -> bool:
    step = first_step(step)
    return _exiles(step[2]) if step[0] == "by" else step[0] == "exile"


def is_spoken_of(ability: Node) -> bool:
    """Whether the text goes straight on about a card that it has exiled."""
    for steps in (part[1:] for part in parts(ability) if part[:1] == ("effect",)):
        steps = tuple(step for step in steps if step[0] != "search")
        if any(first[0] == "exile" and _points_at(first[1], then) for first, then in pairwise(steps)):
            return True
    return terms.EXILED in parts(ability)


def _points_at(exiled: Node, action: Node) -> bool:
    """Whether the first card that the action speaks of is the one just exiled, or is compared with it."""
    same = [
        IT,
        ("owner",),
        ("that", "card"),
        ("that", cards.noun) if (cards := description(exiled)) else exiled,
    ]
    # Where nothing was chosen, "it" may be a card from before.
    if exiled == SELF:
        same = [SELF]
    spoken = (part for part in parts(action) if part in same or part[:1] in (("cards",), ("top",), ("did",)))
    first = next(spoken, ("nothing",))
    tests = tuple(test for test in first[3] if test[0] in _COMPARISONS) if description(first) else ()
    return first in same or any(part in same for part in parts(tests))
