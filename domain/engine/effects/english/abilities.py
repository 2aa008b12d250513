"""The English for whole abilities, and for what a card or a player is given."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.effects.english.actions import for_each, sentences
from domain.engine.effects.english.conditions import would_happen
from domain.engine.effects.english.inflection import agreeing, capitalised, listed
from domain.engine.effects.english.pronouns import with_plurals, with_roles
from domain.engine.effects.english.speaker import YOU, Clause, Plural, Speaker
from domain.engine.effects.language import Wording
from domain.table.face import Node
from domain.table.traits import SELF

_PLAYERS = (YOU, ("opponent",), ("each_player",), ("that_player",), ("owner",), ("their",), ("actor",))
_WHOLE = ("when", "instead", "activated", "spell", "extra_cost")
_LIMITS = ("only_if", "use_up")
"""They stand among an ability's prices, but nobody pays them."""
_UNTIL = {"your next turn": "the start of your next turn"}
_ITS = re.compile(r"\bits (?=battles|turn)|(?<=when )it attacks|(?<=turn )it enters|(?<=though )it had")
_THEIR = {"its ": "their ", "it attacks": "they attack", "it enters": "they enter", "it had": "they had"}


def ability(say: Speaker, trait: Node) -> str:
    """One of a card's printed abilities, as whole sentences."""
    trait = with_roles(with_plurals(trait))
    said = say(trait) if trait[0] in (*_WHOLE, "static") else f"this card {_has(say, trait, 'has')}"
    return capitalised(said) + ("" if said.endswith('."') else ".")


def _has(say: Speaker, trait: Node, verb: str) -> str:
    """The trait as a predicate. `verb` is for one that is a thing to have, such as a keyword."""
    match trait:
        case ("keyword", *_):
            return f"{verb} {say(trait)}"
        case ("static", condition, who, traits) if who == SELF:
            had = listed([_has(say, each, "has") for each in traits]).replace("this card", "it")
            return had + (f" while {say(condition).replace('this card', 'it', 1)}" if condition else "")
        case (kind, *_) if kind in (*_WHOLE, "static"):
            return f'{verb} "{ability(say, trait)}"'
    return agreeing(say.all(trait), False)


def _having(subject: str, predicates: Sequence[str]) -> str:
    if isinstance(subject, Plural):
        predicates = [_ITS.sub(lambda found: _THEIR[found[0]], agreeing(each, True)) for each in predicates]
    verbs = {each.split()[0] for each in predicates}
    groups = subject.split(" and each ") if isinstance(subject, Plural) else [subject]
    if verbs == {"can't"} and subject.startswith("each ") and (groups[1:] or not isinstance(subject, Plural)):
        return f"no {' or '.join(groups)[5:]} can {listed([each[6:] for each in predicates], 'or')}"
    if len(verbs) == 1 and verbs <= {"has", "have", "gains", "gain", "gets", "get"}:
        predicates = [predicates[0], *(each.partition(" ")[2] for each in predicates[1:])]
    return f"{'they' if subject == 'them' else subject} {listed(predicates)}"


def _static(say: Speaker, condition: Node | None, who: Node, traits: Sequence[Node]) -> str:
    said = _having(say.each(who), [_has(say, trait, "has") for trait in traits])
    return f"while {say(condition)}, {said}" if condition else said


def say_until(until: str) -> str:
    if until.startswith(("during ", "for ")):
        return until
    if until == "end of game":
        return "for the rest of the game"
    moment = re.sub(r"^end of (?=turn|round|battle|game|next)", "end of the ", until)
    return f"until {_UNTIL.get(until) or re.sub('^end ', 'the end ', moment)}"


def _give(say: Speaker, who: Node, timed: Sequence[tuple[Node, str | None]]) -> str:
    def duration(until: str | None) -> str:
        if until is None:
            return "for the rest of the game" if who in _PLAYERS else "permanently"
        return say_until(until).replace(
            " its ", {YOU: " your "}.get(who, " their " if who in _PLAYERS else " its ")
        )

    match timed:
        case (((("when" | "instead"), *_) as trait, until),) if who == YOU:
            # What an effect has given is counted for that giving, wherever its card goes.
            return Clause(f"{duration(until)}, {say(trait).removesuffix(' while it is in play')}")
    subject, durations = say.each(who), [duration(until) for _, until in timed]
    gains = [_has(say, trait, "gains") for trait, _ in timed]
    if len(set(durations)) > 1:
        return Clause(_having(subject, [" ".join(each) for each in zip(gains, durations, strict=True)]))
    if all(len(each.split()) <= 4 and '"' not in each for each in gains):
        return Clause(f"{_having(subject, gains)} {durations[0]}")
    is_counted = timed[0][1] is None and any(t[0] == "boost" and not isinstance(t[2], int) for t, _ in timed)
    said = _having(subject, gains) + " (counted once, now)" * is_counted
    return Clause(f"{durations[0].replace('permanently', 'from now on')}, {said}")


def _boost(say: Speaker, stat: str, amount: Any) -> str:
    name = say(stat).removesuffix(" bonus")
    match amount:
        case int():
            return f"gets {amount:+} {name}"
        case ("times", int(size), ("count", ("cards", *_)) as counted):
            return f"gets {size:+} {name} {for_each(say, counted)}"
        case ("up_from_printed", _, value):
            return f"has {name} equal to {say(value)}"
        case ("no_more_than", ("times", int(size), counted), most) if size < 0:
            return f"gets -X {name}, where X is {say(('no_more_than', ('times', -size, counted), most))}"
        case ("times", -1, lost):
            return f"gets -X {name}, where X is {say(lost)}"
    return f"gets +X {name}, where X is {say(amount)}"


def _when(say: Speaker, events: Sequence[Node], action: Node) -> str:
    return f"whenever {' or '.join(map(say, events))}, {sentences(say, action)}"


def _instead(say: Speaker, event: Node, action: Node) -> str:
    return f"whenever {would_happen(say, event)}, instead {sentences(say, action)}"


def say_prices(say: Speaker, prices: Sequence[Node]) -> str:
    said = (re.sub(r"^lose ", "pay ", say(price)) for price in prices)
    return listed([re.sub(r"^(.+) takes (?=\d+ damage)", r"have \1 take ", each) for each in said])


def activated(say: Speaker, prices: Sequence[Node], action: Node, times: int = 1) -> str:
    often = {1: "once", 2: "up to twice"}.get(times, f"up to {times} times") + " a turn"
    limits = "".join(f", {say(price)}" for price in prices if price[0] in _LIMITS)
    paid = say_prices(say, [price for price in prices if price[0] not in _LIMITS])
    return f"{often}{limits}, you may {paid or 'use this ability'}. If you do, {sentences(say, action)}"


def when_played(occasion: str) -> Wording:
    return lambda say, action: f"{occasion}, {sentences(say, action)}"


WORDINGS: Mapping[str, Wording] = {
    "spell": when_played("when this card is played"),
    "static": _static,
    "give": _give,
    "when": _when,
    "instead": _instead,
    "keyword": lambda say, name, amount=None: say.fill("{0}{1: %s}", name, amount),
    "boost": _boost,
}
