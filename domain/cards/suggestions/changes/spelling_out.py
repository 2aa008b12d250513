"""Says in full what English lets a writer say once: both halves of an "and", and what a number counts."""

import re
from collections.abc import Iterator
from itertools import pairwise

from domain.cards.suggestions import english
from domain.cards.suggestions.english import SAYS_IF, lowered
from domain.cards.suggestions.fault import Change, Edit, Fault, difference
from domain.engine.effects.english.inflection import base, with_s

_SAID_TWICE, _FOR_A_WORD, _FILLED_IN = 1.4, 0.01, 0.6
_LONGEST_HALF = 8
_COUNTED = re.compile(r"\d\)? (?:more |less |extra )?((?:[A-Z]\w+ |neutral |inevitable )?damage|\w+)")
_GAINED = re.compile(r"\b(?:gain|lose|pay|spend|recover)s? (time|life|CP|HP|[Hh]ealth)\b")
_UNITS = ("damage", "hp", "health", "atk", "time", "life", "cp", "card", "zeal", "slot", "turn")
_DONE = {
    **dict.fromkeys(("destroy", "sacrifice", "kill"), "card destroyed this way"),
    **dict.fromkeys(("choose", "put", "send"), "card chosen this way"),
    **{verb: f"card {verb}ed this way" for verb in ("discard", "return", "reveal", "heal")},
    **{verb: f"card {verb}d this way" for verb in ("exile", "shuffle", "damage")},
}
_TURN = re.compile(r"(?:during|on) [\w' ]{1,20} next turn|next turn", re.IGNORECASE)
_LEADS = english.PREPOSITIONS | {"until", "this", "next", "each", "once"}
_PLACE = re.compile(
    r"(?:your opponent's|your|their|the) (?:graveyard|trash|hand|deck|\w+ zone|frontline|backline)",
    re.IGNORECASE,
)
_CHOSEN = re.compile(r"(?i)^(?:target|an?|one of) .*? (?=(?:gets|gains|loses|takes|has|is|can't)\b)")
"""A subject that would be chosen anew if it were said twice."""
_ANOTHER_STEP = re.compile(r"\b(?:and(?! [+-]?\d)|then|may)\b")
_OPPONENT = {"control": "your opponent controls", "have": "your opponent has"}
_LINE = re.compile(r"\b(?:row|column|slot)\b")


def halves(fault: Fault) -> Iterator[Edit]:
    """ "Heal it and this card by 1" is "heal it by 1" and "heal this card by 1"."""
    for first, last in fault.sentences():
        leads = SAYS_IF.match(fault.words(first, last)) or fault.key(first) in (
            "at",
            "once",
            "until",
            "during",
        )
        comma = next((at for at in range(first, last) if fault.key(at) in (",", ":") and leads), first - 1)
        for joint in range(first + 1, last - 1):
            if fault.key(joint) in ("and", "or") and (fault.stuck is None or joint <= fault.stuck + 2):
                # A trigger or a standing condition is said again. The effect of a trigger only goes on.
                again = joint < comma or fault.key(first) in ("while", "as", "if", "until", "during")
                begin = first if again else comma + 1
                yield from _halves_at(fault, begin, joint, last, in_lead=joint < comma)


def _halves_at(fault: Fault, begin: int, joint: int, last: int, *, in_lead: bool) -> Iterator[Edit]:
    starts = range(max(begin, joint - _LONGEST_HALF), joint)
    for start in (at for at in starts if _class_of(fault, at) == _class_of(fault, joint + 1)):
        one = fault.words(start, joint).rstrip(",")
        for end in range(joint + 2, min(joint + 2 + _LONGEST_HALF, last + 1)):
            if fault.key(end - 1) in english.MARKS or "," in one:
                break
            same_size = end - joint - 1 == joint - start == 1
            stops = english.begins_phrase(fault.tokens, end) or english.is_verb(fault.key(end))
            if _class_of(fault, start) == "word" and max(joint - start, end - joint - 1) > 2:
                break
            if not (same_size or (stops and english.can_stop(fault.tokens, end))):
                continue
            other, before = fault.words(joint + 1, end), fault.words(begin, start)
            after = fault.text[fault.tokens[end - 1].end : fault.tokens[last - 1].end]
            if _ANOTHER_STEP.search(before + after) and not in_lead:
                continue
            is_choice = fault.key(joint) == "or" and not in_lead and english.is_verb(fault.key(begin))
            second = lowered(f"{_CHOSEN.sub('it ', before)} {other}{after}".strip())
            words = f"{before} {one}{after}{', or' if is_choice else '.'} {second}".strip()
            change = Change(f'says it once for "{one}" and once for "{other}"')
            cost = _SAID_TWICE + _FOR_A_WORD * (end - start)
            yield fault.edit(begin, last, words, cost, change)._replace(prepares=True)


def _class_of(fault: Fault, at: int) -> str:
    """Equal for two words that could begin the two halves."""
    key = fault.key(at)
    if english.number(key) and fault.key(at + 1) != "of":
        return "number"
    if key in english.PREPOSITIONS | {"next", "adjacent"}:
        return key if key in ("to", "from", "for", "by") else "place"
    if key in english.DETERMINERS | english.PRONOUNS and fault.key(at - 1) not in english.DETERMINERS:
        return "cards"
    if not english.can_end(key):
        return key
    after_subject = english.is_noun(fault.tokens[at - 1]) or fault.key(at - 1) in english.CONJUNCTIONS
    if english.is_verb(key) or (key in ("attacks", "moves", "defends") and after_subject):
        return "verb"
    return "participle" if english.is_participle(key) else "word"


def units(fault: Fault) -> Iterator[Edit]:
    """After a bare number, what the card's other numbers count."""
    said = [found[1] for found in _COUNTED.finditer(fault.text)]
    counted = [words for words in said if words.lower().split()[-1].rstrip("s") in _UNITS]
    counted = counted or _GAINED.findall(fault.text)
    for at in range(fault.first, fault.last):
        end = at + 1 + (fault.key(at + 1) in ("more", "less", "fewer", "extra"))
        if (
            fault.key(at)[-1].isdigit()
            and english.begins_phrase(fault.tokens, end)
            and fault.key(end) != "or"
        ):
            for unit in dict.fromkeys(counted or ["damage"] * ("damage" in fault.text)):
                yield fault.edit(at, end, f"{fault.words(at, end)} {unit}", _FILLED_IN)._replace(
                    prepares=True
                )


def nouns(fault: Fault) -> Iterator[Edit]:
    """For "yours", "theirs" and "one", the kind of card that was last spoken of."""
    for at in range(fault.first, fault.last):
        key, before = fault.key(at), fault.key(at - 1)
        is_bare = english.begins_phrase(fault.tokens, at + 1) or english.is_verb(fault.key(at + 1))
        if key in ("yours", "theirs") or (is_bare and key in ("'s", "one", "ones")):
            said = (token for token in fault.tokens[:at] if base(token.key) in english.NOUNS - {"target"})
            for noun in [fault.text[token.start : token.end] for token in said][-1:]:
                noun = base(noun) if key == "one" else with_s(base(noun))
                owner = {"yours": "your", "theirs": "your opponent's", "'s": "'s"}.get(key, "")
                owner = "a" if key == "one" and before not in english.DETERMINERS | {"other"} else owner
                words = f"{owner} {noun}".strip()
                change = difference(key, words) if key == "one" else None
                yield fault.edit(at, at + 1, words, _FILLED_IN, change)._replace(prepares=True)


def places(fault: Fault) -> Iterator[Edit]:
    """For "from there" and "in it", the place last spoken of."""
    for at in range(fault.first + 1, fault.last):
        points = fault.key(at) == "there" or (fault.key(at) == "it" and fault.key(at - 1) in ("in", "from"))
        if points and (named := _PLACE.findall(fault.text, 0, fault.tokens[at].start)):
            words = "in " * (fault.key(at - 1) not in english.PREPOSITIONS) + lowered(named[-1])
            yield fault.edit(at, at + 1, words, _FILLED_IN)
        if points and (named := _LINE.findall(fault.text, 0, fault.tokens[at].start)):
            words = "in " * (fault.key(at - 1) not in english.PREPOSITIONS) + f"that {named[-1]}"
            yield fault.edit(at, at + 1, words, _FILLED_IN)


def turns(fault: Fault) -> Iterator[Edit]:
    """For "that turn", the turn last spoken of."""
    for at in range(fault.first + 1, fault.last - 1):
        if (fault.key(at), fault.key(at + 1)) == ("that", "turn"):
            start = at - (fault.key(at - 1) in ("during", "on", "in", "for"))
            named = _TURN.findall(fault.text, 0, fault.tokens[start].start)
            for words in named[-1:] or ("this turn", "during your next turn"):
                change = difference(fault.words(start, at + 2), words)
                yield fault.edit(start, at + 2, lowered(words), _FILLED_IN, change)


def commas(fault: Fault) -> Iterator[Edit]:
    """One after a trigger that runs on into its effect, and none round a phrase that tells which cards."""
    for first, last in fault.sentences():
        for start, end in pairwise(at for at in range(first, last) if fault.key(at) == ","):
            after = fault.key(end + 1)
            if (
                english.is_verb(after)
                and after not in english.VERBS
                and english.is_noun(fault.tokens[start - 1])
            ):
                yield fault.edit(start, end + 1, fault.words(start + 1, end), _FILLED_IN)._replace(
                    prepares=True
                )
        sentence = fault.words(first, last)
        if "," not in sentence and (SAYS_IF.match(sentence) or fault.key(first) in _LEADS):
            for at in range(first + 2, last - 1):
                begins = (
                    english.is_verb(fault.key(at)) or fault.key(at) in english.DETERMINERS | english.PRONOUNS
                )
                if begins and english.can_stop(fault.tokens, at):
                    words = f"{fault.words(at - 1, at)},"
                    yield fault.edit(at - 1, at, words, _FILLED_IN)._replace(prepares=True)


def tallies(fault: Fault) -> Iterator[Edit]:
    """What "for each" counts when it does not say: the cards that the verb before has dealt with."""
    for at in range(fault.first, fault.last):
        if (fault.key(at), fault.key(at + 1)) in (("for", "each"), ("for", "every"), ("per", "card")):
            end = at + 2 + (fault.key(at + 2) in ("one", "card")) + 2 * (fault.key(at + 2) == "of")
            verbs = [base(token.key) for token in fault.tokens[:at] if base(token.key) in _DONE]
            if verbs and end <= fault.last and english.ends_clause(fault.tokens, end):
                words = f"for each {_DONE[verbs[-1]]}"
                yield fault.edit(at, end, words, _FILLED_IN, difference(fault.words(at, end), words))


def players(fault: Fault) -> Iterator[Edit]:
    """What is said of each player, once for you and once for your opponent."""
    for first, last in fault.sentences():
        at = next((at for at in range(first, last) if fault.words(at, at + 2).lower() == "each player"), None)
        if at is not None and english.is_verb(fault.key(at + 2)) and english.begins_clause(fault.tokens, at):
            said = fault.words(at + 2, last)
            yours = re.sub(r"\b(?<=and )\w+s\b|^\w+", lambda verb: base(verb[0]), said)
            yours = re.sub(r"\btheir\b", "your", re.sub(r"\bthey\b", "you", yours))
            theirs = re.sub(r"\bthey (control|have)\b", lambda found: _OPPONENT[found[1]], said)
            words, change = f"you {yours}. Your opponent {theirs}", Change("says it once for each player")
            yield fault.edit(at, last, words, _SAID_TWICE, change)._replace(prepares=True)
