"""The English for amounts, conditions and trigger events."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.effects.english.cards import COMPARISONS, noun_phrase, placed, predicates
from domain.engine.effects.english.inflection import base, past, with_article
from domain.engine.effects.english.speaker import Plural, Quantity, Speaker
from domain.engine.effects.language import Wording
from domain.table.face import Node
from domain.table.traits import description


def _how_many(say: Speaker, filters: Sequence[Node], how: str, number: int) -> str:
    if (how, number) == ("at least", 1):
        return with_article(noun_phrase(say, filters, False))
    if number == 0 and how in ("exactly", "at most"):
        return Plural(f"no {noun_phrase(say, filters, True)}")
    bound = {"under": "fewer than", "over": "more than"}.get(how, how)
    said = f"{bound} {number} {noun_phrase(say, filters, number != 1)}"
    return said if number == 1 else Plural(said)


def _compare(say: Speaker, first: Any, how: str, second: Any) -> str:
    match first, second:
        case ("count", ("cards", _, _, (("among", cards), ("in", zone, None)))), 1 if how == "at least":
            subject = f"any of {say(cards)}" if isinstance(say(cards), Plural) else say(cards)
            return say.clause(subject, f"is in the {say.zone(zone)}")
        case ("count", ("cards", _, _, filters)), int():
            whose = next((test for test in filters if test[0] == "whose"), None)
            rest = [t for t in placed(filters) if t != whose and not (whose and t[:2] == ("in", say.in_play))]
            cards = _how_many(say, rest, how, second)
            if whose:
                return say.clause(say(whose[1]), f"has {cards}")
            return f"there {'are' if isinstance(cards, Plural) else 'is'} {cards}"
        case ("counter", player, name), int():
            return say.clause(say(player), f"has {COMPARISONS.get(how, how)} {second} {say(name)}")
        case ("so_far", event), 0 if how == "exactly":
            return f"it is not true that {_in_the_past(say, event)} this turn"
        case ("so_far", event), 1 if how == "at least":
            return f"{_in_the_past(say, event)} this turn"
    return f"{say(first)} is {COMPARISONS.get(how, how)} {say(second)}"


def _fit(say: Speaker, group: Node, filters: Sequence[Node]) -> str:
    subject = say.each(group)
    return say.clause(subject, predicates(say, filters, isinstance(subject, Plural)))


def _untrue(say: Speaker, condition: Node) -> str:
    match condition:
        case ("did",):
            return "that was not done"
        case ("compare", first, "at least", 1) if first[0] == "count":
            return say(("compare", first, "exactly", 0))
        case ("compare", first, "exactly", 0) if first[0] == "count":
            return say(("compare", first, "at least", 1))
        case ("compare", first, "exactly", int() as number) if first[0] != "count":
            return f"{say(first)} is not {number}"
        case ("fit", group, (test,)) if group[0] != "cards":
            return say(("fit", group, (("not", test),)))
    return f"it is not true that {say(condition)}"


def _in_the_past(say: Speaker, event: Node) -> str:
    _, name, subject, other, _ = event
    who = say.any(subject) if subject else "a card"
    happens = say.any((f"on_{name}", subject, other))
    if not happens.startswith(f"{who} "):
        return happens
    return f"{who} {past(happens.removeprefix(f'{who} '), isinstance(who, Plural))}"


def _times(say: Speaker, first: Any, second: Any) -> str:
    if first == 1:
        return say(second)
    whole = (
        f"({say(second)})" if isinstance(second, tuple) and second[0] in ("sum", "excess") else say(second)
    )
    return Quantity(f"twice {whole}" if first == 2 else f"{say(first)} times {whole}")


def _going(say: Speaker, to: str | None, source: str | None) -> str:
    route = (f" from the {say.zone(source)}" if source else "") + (f" to the {say.zone(to)}" if to else "")
    return f"it {'goes' if to else 'comes'}{route}"


def _conjuncts(condition: Node | None) -> list[Node]:
    if condition is None:
        return []
    return _conjuncts(condition[1]) + _conjuncts(condition[2]) if condition[0] == "and" else [condition]


def _on(say: Speaker, name: str, subject: Node | None, other: Node | None, condition: Node | None) -> str:
    conditions = _conjuncts(condition)
    described = description(subject) if subject else None
    for each in [each for each in conditions if each[:2] == ("fit", ("it",)) and each[2][0][0] == "whose"]:
        if described:
            subject = described._replace(filters=(*described.filters, *each[2]))
            conditions.remove(each)
    said, others = say.any((f"on_{name}", subject, other)), []
    if subject is None and other and name in ("plays", "discards"):
        said = say.clause(say.any(other), f"is {name[:-1]}ed")
    for each in conditions:
        match each:
            case ("going", _, _) if name == "arrives":
                said = say.clause(say.any(subject), say(each).removeprefix("it "))
            case ("going", to, None) if name == "leaves":
                said += f" for the {say.zone(to)}"
            case ("done_by", means):
                how = {"damages": "with", "destroys": "with", "destroyed": "with" if other else "by"}.get(
                    name, "from"
                )
                said += f" {how} an {means}"
            case ("going", None, source):
                said += f" from the {say.zone(source)}"
            case ("turn_of", player):
                said += f" during {say.whose(player)} turn"
            case ("unspent", *_):
                pass  # The action says how often.
            case ("first_time",):
                said += " for the first time in a turn"
            case _:
                others.append(say(each))
    return said + (f" and {' and '.join(others)}" if others else "")


def would_happen(say: Speaker, event: Node) -> str:
    """ "This card is destroyed" as "this card would be destroyed"."""
    verb = re.compile(r"(?<= )(?:is|are|goes|go|draws?|makes|loses?|leaves|enters|takes?|deals?|attacks)\b")
    said, start = say(event), len(say.any(event[2])) if say(event).startswith(say.any(event[2])) else 0
    found = verb.search(said, start)
    if not found:
        return said
    return f"{said[: found.start()]}would {base(found[0]).replace('are', 'be')}{said[found.end() :]}"


def _turn(verb: str) -> Wording:
    return lambda say, player=None, *_: f"{say.whose(player)} turn {verb}"


WORDINGS: Mapping[str, Wording] = {
    "count": lambda say, group: Quantity(f"the number of {say.all(group)}"),
    "stat_of": lambda say, group, name: Quantity(
        f"the total {say(name)} of {say.all(group)}"
        if group[0] in ("cards", "those")
        else f"{say.whose(group)} {say(name)}"
    ),
    "times": _times,
    "excess": Quantity("{0} minus {1}"),
    "that_number": Quantity("that number"),
    "counter": Quantity("{0:'s} {1}"),
    "so_far": lambda say, event: Quantity(f"the number of times that {_in_the_past(say, event)} this turn"),
    "compare": _compare,
    "fit": _fit,
    "untrue": _untrue,
    "and": lambda say, *both: " and ".join(map(say, both)),
    "or": lambda say, *either: " or ".join(map(say, either)),
    "going": _going,
    "on": _on,
    "on_turn_starts": _turn("starts"),
    "on_turn_ends": _turn("ends"),
}
