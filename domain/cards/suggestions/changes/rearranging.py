"""Changes that keep the designer's words: moving a phrase, and making two sentences of one."""

import re
from collections.abc import Iterator

from domain.cards.suggestions import english
from domain.cards.suggestions.english import SAYS_IF, lowered
from domain.cards.suggestions.fault import Change, Edit, Fault
from domain.engine.effects.english.inflection import agreeing, base

_MOVED, _SPLIT, _DOUBTFUL = 0.9, 1.0, 0.8
_FURTHEST = 9
"""How many words back a card may be that a place is about."""
_DURATION = (
    r"(?:until|during|for the rest of|on (?:your|their|its)) [\w' ]+? (?:turns?|rounds?|battle|phase|game)"
    r"|(?:for |during )?(?:this|that|next) (?:turn|round|battle|attack)"
    r"|for (?:the next )?\w+ (?:turns?|rounds?)|permanently"
)
_SAYS_WHEN = re.compile(
    rf"{_DURATION}|at the (?:start|beginning|end) of [\w' ]+? (?:turns?|rounds?|battle|phase|game)"
    r"|(?:only )?(?:once|twice) (?:per|each|a) \w+",
    re.IGNORECASE,
)
_SHARED_LEAD = re.compile(r"(?:While|As long as|If|Until|During|For each) [^,]*, ")


def moves(fault: Fault) -> Iterator[Edit]:
    """Puts a duration, a condition or a trigger at the other end of its clause."""
    for first, last in fault.sentences():
        for start in range(first, last):
            clause = fault.words(first, start).rpartition(",")[2] + " "
            if SAYS_IF.search(clause) or re.search(r" (?:that|which) (?:was|were|is|are|has|\w+ed) ", clause):
                # It is part of another clause, and would mean something else outside it.
                continue
            for end in range(start + 1, last + 1):
                if fault.key(end - 1) in english.MARKS:
                    break
                phrase = fault.words(start, end)
                is_condition = SAYS_IF.match(phrase) and (end == last or fault.key(end) == ",")
                if is_condition or _SAYS_WHEN.fullmatch(phrase):
                    yield from _moved(fault, first, last, start, end)


def positions(fault: Fault) -> Iterator[Edit]:
    """Puts where a card is beside the card: "an enemy dies next to this" is "an enemy next to this dies"."""
    for first, last in fault.sentences():
        for start in range(first + 2, last - 1):
            is_near = fault.key(start) in ("next", "adjacent") and fault.key(start + 1) == "to"
            if not is_near and fault.key(start) not in ("within", "beside", "behind", "in", "on"):
                continue
            end = next(at for at in range(start + 1, last + 1) if english.ends_clause(fault.tokens, at))
            for _, stop in fault.phrases(("cards",), max(first, start - _FURTHEST), start - 1)[-2:]:
                if not any(fault.key(at) in english.MARKS for at in range(stop, start)):
                    phrase = fault.words(start, end)
                    words, change = f"{phrase} {fault.words(stop, start)}", Change(f'moves "{phrase}"')
                    yield fault.edit(stop, end, words, _MOVED + _DOUBTFUL / 2, change)


def _moved(fault: Fault, first: int, last: int, start: int, end: int) -> Iterator[Edit]:
    phrase = lowered(fault.words(start, end))

    def edit(begin: int, stop: int, words: str) -> Edit:
        passed = {fault.key(at) for at in (*range(begin, start), *range(end, stop))}
        if passed.isdisjoint(english.CONJUNCTIONS | english.SUBORDINATORS):
            # A condition that is moved may be asked at another time, or of another "it".
            return fault.edit(
                begin, stop, words, _MOVED, Change(f'moves "{phrase}"') if SAYS_IF.match(phrase) else None
            )
        # Past another clause, the phrase may be about more or less than it was.
        return fault.edit(begin, stop, words, _MOVED + _DOUBTFUL, Change(f'moves "{phrase}"'))

    leads = start == first or (fault.key(start - 1) in (",", ":") and fault.key(end) == ",")
    if not leads and english.can_stop(fault.tokens, start - (fault.key(start - 1) == ",")):
        for begin in range(first, start - 1):
            before = fault.words(begin, start).rstrip(",")
            after_lead = fault.key(begin - 1) in (",", ":") and SAYS_IF.match(fault.words(first, begin))
            if begin == first or after_lead:
                is_trigger = SAYS_IF.match(before) or fault.key(begin) in ("at", "activate")
                if not is_trigger or "per" in phrase:
                    yield edit(begin, end, f"{phrase}, {lowered(before)}")
            elif fault.key(begin) in ("for", "equal", "to") and _SAYS_WHEN.fullmatch(phrase):
                yield edit(begin, end, f"{phrase} {before}")
    if fault.key(end) == "," if leads else not english.ends_clause(fault.tokens, end):
        for stop in range(end + 2, last + 1):
            if stop == last or fault.key(stop) in (",", "and", "but"):
                yield edit(start, stop, f"{fault.words(end, stop).lstrip(', ')} {phrase}")


def splits(fault: Fault) -> Iterator[Edit]:
    """What the halves shared is said in both: their subject, their condition and their duration."""
    for first, last in fault.sentences():
        for at in range(first + 2, last - 1):
            if fault.key(at) not in ("and", "but", "then") or fault.key(at - 1) == "and":
                continue
            start, second = at - (fault.key(at - 1) == ","), at + 1 + (fault.key(at + 1) == "then")
            head, tail = fault.words(first, start), fault.words(second, last)
            subject = _subject_again(fault, head, range(second, last))
            if subject is None or (SAYS_IF.match(head) and "," not in head):
                continue
            lead = _SHARED_LEAD.match(head)
            lasting = (
                re.search(rf" (?:{_DURATION})$", tail) if subject and not _SAYS_WHEN.search(head) else None
            )
            again = f"{lasting[0] if lasting else ''}. {lead[0] if lead else ''}{subject}".strip()
            doubtful = re.search(r" may |, if ", head) or re.search(r" (?:if|unless|while) ", tail)
            cost, words = _SPLIT + _DOUBTFUL * bool(doubtful), f"{again} {fault.words(second, second + 1)}"
            change = Change(f'makes a sentence of "{tail}"')
            yield fault.edit(start, second + 1, words, cost, change)._replace(prepares=True)


def lines(fault: Fault) -> Iterator[Edit]:
    """Gives a sentence a line of its own, so that it is not read as a part of the ability before."""
    for at in range(max(fault.first - 1, 0), fault.last - 1) if fault.why else ():
        if fault.key(at) == "." and fault.key(at + 1) != "\n":
            text = f"{fault.text[: fault.tokens[at].end]}\n{fault.text[fault.tokens[at + 1].start :]}"
            change = Change(f'begins a new ability at "{fault.words(at + 1, min(at + 4, fault.last))}"')
            yield Edit(text, _MOVED if "line of its own" not in fault.why else 0, (".", "\n"), change)


def _subject_again(fault: Fault, head: str, tail: range) -> str | None:
    """What the second half needs before it. None if it is no clause."""
    verb = fault.key(tail.start)
    if not english.is_verb(verb) and base(verb) not in ("attack", "move", "cost"):
        return "" if any(english.is_verb(fault.key(at)) for at in tail) else None
    clause = re.split(r"[,:] ", head)[-1]
    begins = clause.partition(" ")[0].lower()
    if begins == "you" or begins in english.VERBS:
        return "you" * (verb in english.MODALS)
    verbs = (token.start for token in english.tokens_of(clause) if english.is_verb(token.key))
    subject = lowered(clause[: next(verbs, 0)].strip())
    if not subject or re.match(r"(?:target|an?|one|up to|another) ", subject):
        # Said twice, it would be chosen twice.
        return "they" if subject and english.is_plural(subject) else "it"
    return subject


def triggers(fault: Fault) -> Iterator[Edit]:
    """ "A card that attacks you takes 1 damage" is "whenever a card attacks you, it takes 1 damage"."""
    for opening, last in fault.sentences():
        leads = fault.key(opening) in ("until", "during", "while", "this")
        first = next((at + 1 for at in range(opening, last) if leads and fault.key(at) == ","), opening)
        begins = first + (fault.key(first) in ("a", "any", "each", "every", "all"))
        nouns = (at for at in range(begins, min(begins + _FURTHEST, last)) if _is_described_after(fault, at))
        if (noun := next(nouns, None)) is None or not english.can_end(fault.key(begins)):
            continue
        if any(fault.key(at) in english.MARKS or english.is_verb(fault.key(at)) for at in range(first, noun)):
            continue
        card = english.one_of(lowered(fault.words(begins, noun + 1)))
        for verb in range(noun + 3, last - 1):
            is_verb = english.is_verb(fault.key(verb)) or base(fault.key(verb)) in ("move", "cost")
            if is_verb and english.can_stop(fault.tokens, verb):
                event, does = _event(fault, card, noun + 1, verb), agreeing(fault.key(verb), False)
                change = Change(f'makes a trigger of "{fault.words(first, verb)}"')
                for subject in ("that card", "it"):
                    edit = fault.edit(first, verb + 1, f"whenever {event}, {subject} {does}", _SPLIT, change)
                    yield edit._replace(prepares=True)


def _event(fault: Fault, card: str, start: int, end: int) -> str:
    """The words that describe a card, as a clause of their own."""
    if fault.key(start) not in english.RELATIVES:
        return f"{card} is {fault.words(start, end)}"
    said = fault.words(start + 1, end)
    return f"{said} {card}" if fault.key(start + 1) in english.PRONOUNS else f"{card} {agreeing(said, False)}"


def _is_described_after(fault: Fault, at: int) -> bool:
    following = fault.key(at + 1)
    return english.is_noun(fault.tokens[at]) and (
        following in english.RELATIVES or english.is_participle(following)
    )
