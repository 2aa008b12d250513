"""Writes out the clipped style of a designer's notes, where a colon or a question mark stands for "when"."""

import re
from collections.abc import Iterator

from domain.cards.suggestions import english
from domain.cards.suggestions.english import lowered
from domain.cards.suggestions.fault import Change, Edit, Fault
from domain.engine.effects.english.inflection import base, with_article

_WRITTEN_OUT, _NEXT_WAY = 0.6, 0.05
_EVENTS = english.word_class("attack hit damage kill move evolve defend survive")
_SELF = "this card"


def heads(fault: Fault) -> Iterator[Edit]:
    """ "Enemy dies: draw 1" is "when an enemy dies, draw 1", and "Allies: +1 HP" is "allies get +1 HP"."""
    for first, last in fault.sentences():
        mark = next((at for at in range(first + 1, last - 1) if fault.key(at) in (":", "?")), None)
        if mark is None or (fault.stuck is not None and fault.stuck > mark + 1):
            continue
        start = max((at + 1 for at in range(first, mark) if fault.key(at) in (",", "\u2014")), default=first)
        head, following = fault.words(start, mark), lowered(fault.words(mark + 1, mark + 2))
        ways = _questions(head) if fault.key(mark) == "?" else _leads(fault, start, mark)
        for place, lead in enumerate(ways):
            change = Change(f'takes "{head}" for "{lead.strip(",")}"')
            words = f"{lead} {following}"
            edit = fault.edit(start, mark + 2, words, _WRITTEN_OUT + _NEXT_WAY * place, change)
            yield edit._replace(prepares=True)


def _questions(head: str) -> list[str]:
    head = head[:1].lower() + head[1:]
    if re.match(r"(?:cost|attack|die|survive)s?\b", head):
        return [english.agreed(re.sub(r"^(\w+?)s?\b", r"if it \1*", head) + ",", "")]
    return [f"if it is {head},", f"if it is {with_article(head)},", f"if {head},", f"if it has {head},"]


def _leads(fault: Fault, start: int, mark: int) -> list[str]:
    key, head = fault.key(start), fault.words(start, mark)
    plain = head[:1].lower() + head[1:]
    if key in english.SUBORDINATORS or key in english.VERBS:
        return []
    if key == "on":
        # "On summon next to a Ship" is "when this card is summoned next to a Ship".
        verb, rest = fault.key(start + 1), fault.words(start + 2, mark)
        return [f"when {_SELF} is {verb.removesuffix('e')}ed {rest},", f"when {_SELF} {verb}s {rest},"]
    if key in english.PREPOSITIONS | {"next", "adjacent"}:
        return [f"while {_SELF} is {plain},"]
    if _is_event(key):
        event = f"{_SELF} {'is ' * english.is_participle(key)}{plain}"
    elif any(_is_event(fault.key(at)) for at in range(start + 1, mark)):
        event = _with_subject(key, head, plain)
    else:
        return [english.agreed(f"{lowered(head)} get*", "")] if fault.key(mark + 1)[0] in "+-" else []
    return [f"{'if' if ' would ' in head else 'whenever'} {event},"]


def _is_event(key: str) -> bool:
    is_inflected = base(key) != key and (english.is_verb(key) or base(key) in _EVENTS | {"play", "end"})
    return is_inflected or english.is_participle(key) or key in ("would", "play", "draw", "attack")


def _with_subject(key: str, head: str, plain: str) -> str:
    if key in english.DETERMINERS | english.PRONOUNS:
        return plain
    if key in ("opponent", "holder", "wearer", "bearer"):
        return f"{'your' if key == 'opponent' else 'the'} {plain}"
    return with_article(plain if key == "ally" else lowered(head))
