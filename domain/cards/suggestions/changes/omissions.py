"""Leaves out a word, a phrase, a clause or a sentence, but only one without which the rest is English."""

import re
from collections.abc import Iterator

from domain.cards.suggestions import english
from domain.cards.suggestions.english import CONJUNCTIONS, DETERMINERS, SAYS_IF
from domain.cards.suggestions.fault import Change, Edit, Fault
from domain.cards.suggestions.fluency import is_open_class
from domain.engine.effects.english.inflection import base

_LEFT_OUT = 1.5
_JOINTS = re.compile(r"^,? ?(?:and |but |then )*|,?(?: and| but| then)*[,:]?$")
_EXPLAINS = re.compile(
    r"^(?:even|regardless|no matter|including|ignoring|so|instead of|rather)\b"
    r"|\b(?:still|as (?:usual|normal))\b|\b(?:does|do|is|are)(?: not|n't)\b",
    re.IGNORECASE,
)
"""Words that more likely explain what the card does than add to it."""
_EXPLAINED, _A_NAME = 0.3, 0.8


def labels(fault: Fault) -> Iterator[Edit]:
    """An ability's name that sounds like a price or a condition, as "Pay Dirt" does."""
    for first, _ in list(fault.sentences())[:1]:
        if fault.stuck is not None and fault.first <= fault.stuck < first:
            said = fault.words(fault.first, first - 1)
            yield fault.edit(fault.first, first, "", _A_NAME, Change(f'takes "{said}" for a name', said))


def omissions(fault: Fault) -> Iterator[Edit]:
    for first, last in fault.sentences():
        for start in range(first, last):
            for end in range(start + 1, last + 1):
                near = fault.stuck is None or (start <= fault.stuck + 1 and end >= fault.stuck - 1)
                if near and _can_go(fault, first, last, start, end):
                    said = _JOINTS.sub("", fault.words(start, end))
                    explains = _EXPLAINS.search(said)
                    cost = _LEFT_OUT + sum(map(fault.loss, range(start, end))) * (
                        _EXPLAINED if explains else 1
                    )
                    whole = (start, end) == (first, last) and _takes_its_label(fault, first, last)
                    change = Change(f'leaves out "{said}"', said, 0 if explains else len(said.split()))
                    yield fault.edit(fault.first if whole else start, end, "", cost, change)


def _takes_its_label(fault: Fault, first: int, last: int) -> bool:
    is_all = fault.key(last + 1) in english.STOPS or fault.key(last + 2) in (":", "\u2014")
    return is_all and fault.key(first - 1) in (":", "\u2014") and last == fault.last


def _can_go(fault: Fault, first: int, last: int, start: int, end: int) -> bool:
    words = fault.words(start, end)
    cuts_a_name = any(_in_a_name(fault, at) for at in (start, end))
    if (
        cuts_a_name
        or fault.key(end) == "'s"
        or words.count("(") != words.count(")")
        or words.count('"') % 2
        or not re.search(r"\w", words)
    ):
        return False
    if (start, end) == (first, last) or (end == start + 1 and _is_modifier(fault, start)):
        return True
    return (start > first and _trails(fault, first, start, end)) or (end < last and _leads(fault, start, end))


def _in_a_name(fault: Fault, at: int) -> bool:
    """Whether the place before this token is inside words such as "Zeal Zone" or "non-Mythical"."""
    if not fault.first < at < fault.last:
        return False
    before, after = fault.tokens[at - 1 : at + 1]
    titles = before.capital and after.capital and not english.begins_sentence(fault.tokens, at - 1)
    return (titles and base(after.key) not in english.NOUNS) or fault.text[before.end : after.start] == "-"


def _is_modifier(fault: Fault, at: int) -> bool:
    """An adverb, or an adjective before its noun."""
    before, key, after = map(fault.key, (at - 1, at, at + 1))
    if key in ("more", "other", "additional", "extra"):
        return _is_describing(after)
    if not _is_describing(key) or base(key) in english.NOUNS or english.number(key):
        return False
    follows = before in DETERMINERS | {"enemy", "other", "of"} or bool(english.number(before))
    return key.endswith("ly") or (follows and _is_describing(after))


def _is_describing(key: str) -> bool:
    return is_open_class(key) and not english.is_verb(key)


def _trails(fault: Fault, first: int, start: int, end: int) -> bool:
    """A phrase or a clause that follows words which could have ended there."""
    before, after = fault.key(start - 1), fault.key(end)
    wants_object = english.is_verb(before) and before not in ("dies", "survives")
    if wants_object or not english.can_stop(fault.tokens, start) or not fault.opens_phrase(start):
        return False
    keys = [fault.key(at) for at in range(start, end)]
    if keys[-1] == "," or after == "(" or not (english.can_end(keys[-1]) or after in english.MARKS):
        return False
    lead = re.sub(r"^(?:When|At)[^,]*, (?=if )", "", fault.words(first, start))
    if "," in keys and SAYS_IF.match(lead) and "," not in lead:
        # That comma begins what the condition or the trigger is for.
        return False
    if keys[keys[0] == ","] in english.SUBORDINATORS - {"instead", "rather", "until", "except"}:
        return english.ends_clause(fault.tokens, end) and after != "or"
    if english.ends_clause(fault.tokens, end):
        return True
    if any(map(english.is_verb, keys[1:])) and keys[0] not in english.RELATIVES:
        return after in ("this", "until", "during") and english.begins_phrase(fault.tokens, end)
    is_clause = keys[0] == "," or keys[0] in CONJUNCTIONS
    return english.begins_phrase(fault.tokens, end) or (english.is_verb(after) and not is_clause)


def _leads(fault: Fault, start: int, end: int) -> bool:
    """A clause, or a verb and its object, with the comma or the "and" that joins it to the next."""
    key, following = fault.key(start), fault.key(end)
    if end - start < 2 or fault.key(end - 1) not in (",", ":", "and", "but", "then") or key in english.MARKS:
        return False
    if following in CONJUNCTIONS | english.PREPOSITIONS or following.endswith("ing"):
        return False
    if fault.key(start - 1) == "may":
        return following in english.VERBS
    if not english.begins_clause(fault.tokens, start):
        is_verb = english.is_verb(key) or not fault.is_known(key)
        return is_verb and english.is_noun(fault.tokens[start - 1]) and english.is_verb(following)
    has_subject = following in english.MODALS or (english.is_verb(following) and base(following) != following)
    return not has_subject and key not in CONJUNCTIONS
