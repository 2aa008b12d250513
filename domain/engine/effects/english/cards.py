"""The English for descriptions of cards: "up to 2 other enemy creatures with level 3 or less"."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.effects.english.inflection import agreeing, listed, negated, past, with_article, with_s
from domain.engine.effects.english.pronouns import ROLES
from domain.engine.effects.english.speaker import YOU, Plural, Quantity, Speaker
from domain.engine.effects.language import Wording
from domain.table.face import Node

_SIDES = {YOU: "friendly", ("opponent",): "enemy"}
_BEFORE_THE_NOUN = ("other", "target", "random", "marked", "whose", "is")
_MARKS = {"damage": "damaged", "lasting": "active", "attacked": "defending", "face down": "face-down"}
_OPPOSITES = {"tapped": "untapped", "rotated": "unrotated", "damage": "undamaged"}
_RECALLED = {
    "found": "the revealed card", "revealed": "the revealed cards", "other": "the other card",
    "subject": "that card", "picked": "the chosen card", "each": "that one",
    "loser": "the loser", "winner": "the winner", "unleashed": "the unleashing card",
    **{f"other {event}": role for event, role in ROLES.items()},
}  # fmt: skip
COMPARISONS = {"under": "less than", "over": "more than"}


def _kind(say: Speaker, word: str) -> str:
    return word if word in say.nouns or word == "card" else word.title().replace("'S", "'s")


def _adjective(say: Speaker, test: Node) -> str | None:
    """The test as a word before the noun, if it can stand there."""
    match test:
        case ("other" | "target" | "random" as word,):
            return str(word)
        case ("marked", mark):
            return _MARKS.get(mark, mark)
        case ("not", ("marked", mark)):
            return _OPPOSITES.get(mark)
        case ("whose", player):
            return _SIDES.get(say.actor if player == ("actor",) and say.actor == YOU else player)
        case ("is", word):
            return _kind(say, word)
        case ("not", ("is", word)):
            return f"non-{_kind(say, word)}"
    return None


def predicate(say: Speaker, test: Node) -> str:
    """The test as it follows "it": "is tapped", "has Blocker"."""
    match test:
        case ("not", ("any_of", tests)) if {"is"} < {test[0] for test in tests}:
            # "Not" is said of all the tests together, which a list of them would not show.
            return "is not " + say.any(("cards", "card", None, tests))
        case ("not", unwanted):
            return negated(predicate(say, unwanted))
        case ("any_of", tests):
            return predicates(say, tests)
        case ("any_of", *choices) if not any(test[0] == "is" for tests in choices for test in tests):
            return listed([predicates(say, tests) for tests in choices], "or")
        case ("any_of", *choices):
            return "is " + listed([say.any(("cards", "card", None, tests)) for tests in choices], "or")
        case ("is", _):
            return "is " + say.any(("cards", "card", None, (test,)))
        case ("marked", mark):
            return f"is {_MARKS.get(mark, mark)}"
        case ("whose", player):
            return f"is controlled by {say(player)}"
    said = say.any(test)
    word, _, rest = said.partition(" ")
    return rest if word == "that" else f"has {rest}" if word == "with" else f"is {said}"


def predicates(say: Speaker, tests: Sequence[Node], plural: bool = False) -> str:
    kinds = tuple(test for test in tests if test[0] == "is")
    said = [predicate(say, test) for test in tests if test not in kinds]
    if kinds:
        said.insert(0, "is " + (say.all if plural else say.any)(("cards", "card", None, kinds)))
    return listed([agreeing(each, True) if plural else each for each in said]) or "is a card"


def _after_the_noun(say: Speaker, test: Node, plural: bool) -> str:
    said = say.any(test) if test[0] not in ("not", "any_of") else f"that {predicate(say, test)}"
    if not said.startswith(("that ", "with ", "in ", "on ", "of ")) and " " not in said:
        said = f"that is {said}"
    return (
        f"that {agreeing(said[5:], True)}"
        if plural and said.startswith(("that is", "that do", "that has"))
        else said
    )


def placed(filters: Sequence[Node]) -> list[Node]:
    """With "enemy" and "in the hand" joined into "in your opponent's hand"."""
    whose = next((test for test in filters if test[0] == "whose"), None)
    places = [test for test in filters if test[0] == "in"]
    if not whose or not places or any(place[2] not in (None, whose[1]) for place in places):
        return list(dict.fromkeys(filters))
    joined = (("in", test[1], whose[1]) if test in places else test for test in filters if test != whose)
    return list(dict.fromkeys(joined))


def noun_phrase(say: Speaker, filters: Sequence[Node], plural: bool) -> str:
    """Without its article or number."""
    if say.nouns and ("is", say.nouns[0]) in filters:
        # Where a card is in play goes without saying.
        homes = [test for test in filters if test[:2] == ("in", say.in_play)]
        owners = [("whose", test[2]) for test in homes if test[2]]
        filters = [*(test for test in filters if test not in homes), *owners]
    filters = placed(filters)
    head = next((test for test in reversed(filters) if test[0] == "is" and test[1] in say.nouns), None)
    sorts = next((test for test in filters if test[0] == "any_of" and _only_kinds(say, test)), None)
    if head or not sorts:
        noun, sorts = head[1] if head else "card", None
        noun = with_s(noun) if plural else noun
    else:
        noun = listed([noun_phrase(say, tests, plural) for tests in sorts[1:]], "or")
    rest = [test for test in filters if test not in (head, sorts)]
    before = [test for test in rest if _adjective(say, test)]
    after = [_after_the_noun(say, test, plural) for test in rest if test not in before]
    before = list({_adjective(say, test): test for test in before}.values())
    before.sort(key=lambda test: _BEFORE_THE_NOUN.index(test[1][0] if test[0] == "not" else test[0]))
    # A relative clause goes last, or it would swallow the words after it.
    clauses = [each.removeprefix("that ") for each in after if each.startswith("that ")]
    havings = [each.removeprefix("with ") for each in after if each.startswith("with ")]
    after = [each for each in after if not each.startswith(("that ", "with "))]
    after += [f"with {' and '.join(havings)}"] if havings else []
    after += [f"that {' and '.join(clauses)}"] if clauses else []
    return " ".join([*(_adjective(say, test) or "" for test in before), noun, *after])


def _only_kinds(say: Speaker, choice: Node) -> bool:
    return all(_adjective(say, test) for tests in choice[1:] for test in tests)


def _cards(say: Speaker, noun: str, count: Any, filters: Sequence[Node]) -> str:
    one, several = noun_phrase(say, filters, False), noun_phrase(say, filters, True)
    match count:
        case None if say.group == "each":
            return f"each {one}"
        case None:
            return with_article(one) if say.group == "any" else Plural(several)
        case (1, 1):
            return one if one.startswith("target ") else with_article(one)
        case (_, None):
            return Plural(f"any number of {several}")
        case (_, 1):
            return f"up to 1 {one}"
    fewest, most = count
    up_to = "" if fewest == most else "up to "
    if isinstance(many := say(most), Quantity):
        return Plural(f"{up_to}as many {several} as {many}")
    return Plural(f"{up_to}{many} {several}")


def _stat(say: Speaker, name: str, how: str, amount: Any) -> str:
    if isinstance(amount, int) and name.endswith(" left"):
        return f"with {COMPARISONS.get(how, how)} {amount} {name}"
    if isinstance(amount, int) and how not in COMPARISONS:
        return f"with {say(name)} {amount}" + {"at most": " or less", "at least": " or more"}.get(how, "")
    return f"with {say(name)} {'equal to' if how == 'exactly' else COMPARISONS.get(how, how)} {say(amount)}"


def _in(say: Speaker, zone: str, whose: Node | None) -> str:
    title = say.zone(zone)
    inside = "on" if title.endswith("field") else "among" if title.endswith("cards") else "in"
    return f"{inside} {say.whose(whose)} {title}"


def _among(say: Speaker, others: Node) -> str:
    if others[0] in ("self", "it", "that", "attached_unit") or (
        others[0] == "recalled" and not isinstance(say(others), Plural)
    ):
        return f"that is {say(others)}"
    return f"from among {say.all(others)}".replace("from among those that are ", "that is ")


def _happened(say: Speaker, event: str) -> str:
    return f"that {past(say((f'on_{event}', ('it',), None)).removeprefix('it '))} this turn"


def _only(say: Speaker, cards: Node, filters: Sequence[Node]) -> str:
    if cards == ("self",):
        filters = [test for test in filters if test not in (("whose", YOU), ("whose", ("actor",)))]
    several = isinstance(said := say(cards), Plural)
    if not filters:
        return said
    return f"{said} (if {'they' if several else 'it'} {predicates(say, filters, several)})"


def _top(say: Speaker, amount: Any, whose: Node) -> str:
    if amount == 1:
        return f"the top card of {say.whose(whose)} deck"
    if isinstance(many := say(amount), Quantity):
        return Plural(f"as many cards from the top of {say.whose(whose)} deck as {many}")
    if not isinstance(amount, int):
        return Plural(f"{many} cards from the top of {say.whose(whose)} deck")
    return Plural(f"the top {many} cards of {say.whose(whose)} deck")


def _recalled(say: Speaker, how: str) -> str:
    said = _RECALLED.get(how, f"the {how} cards")
    return Plural(said) if said.endswith("cards") else said


WORDINGS: Mapping[str, Wording] = {
    "you": Plural("you"),
    "actor": lambda say: say(YOU) if say.actor == YOU else Plural("they"),
    "their": lambda say: "that player" if say.actor == YOU else Plural("they"),
    "cards": _cards,
    "that": lambda say, noun: f"that {_kind(say, noun)}",
    "them": Plural("them"),
    "those": lambda say, noun: Plural(
        "those cards" if noun == "card" else f"those {noun_phrase(say, (('is', noun),), True)}"
    ),
    "recalled": _recalled,
    "rest": Plural("the rest"),
    "pile": Plural("those cards"),
    "top": _top,
    "both": lambda say, first, second: Plural(f"{say(first)} and {say(second)}"),
    "only": _only,
    "is": _kind,
    "marked": lambda say, mark: _MARKS.get(mark) or str(mark),
    "not": lambda say, test: f"that {negated(predicate(say, test))}",
    "any_of": lambda say, *choices: listed([noun_phrase(say, tests, False) for tests in choices], "or"),
    "whose": lambda say, player: (
        "of that player's" if say(player) == "that player" else f"that {say.clause(say(player), 'controls')}"
    ),
    "in": _in,
    "from": lambda say, zone, whose: f"from {say.whose(whose)} {say.zone(zone)}",
    "among": _among,
    "stat": _stat,
    "happened": _happened,
}
