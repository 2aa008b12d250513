"""Says in full what a card says of its own counters, which designers name once and then only hint at."""

import re
from collections.abc import Iterator

from domain.cards.suggestions import english
from domain.cards.suggestions.fault import Change, Edit, Fault
from domain.engine.effects.english.inflection import base

_FILLED_IN, _REORDERED = 0.6, 0.5
_NUMBER = r"(?:\(?\d+\)?|one|two|three|four|five|six|seven|eight|nine|ten)"
_GIVEN = rf"\b(?i:put|place|add|gain|get|with|store)s? (?:an?|{_NUMBER}) "
_NAMED = re.compile(rf"{_GIVEN}([A-Za-z]+) (?:counters?|tokens?|markers?)\b(?! with)")
_BARE = re.compile(rf"{_GIVEN}([a-z]+)(?: (?:on|to) (?:this|it)\b|\.)")
_NO_NAMES = english.NOUNS | {"damage", "time", "hp", "health", "life", "cp", "atk"}
_HINTS = {
    r"\b(?:{name}) (?:token|marker)(s?)\b": r"{name} counter\1",
    r"\b{name}(s?)\b(?! counter)(?!:)": r"{name} counter\1",
    rf"\b(an?|each|every|all|no|its|the|more|of|{_NUMBER}) counter(s?)\b": r"\1 {name} counter\2",
    rf"\bAt ({_NUMBER}(?: or more)?)(?: {{name}} counters)?,": r"If it has \1 {name} counters,",
    rf"\b(has|are|reaches|gets to) ({_NUMBER}(?: or more)?)(?: of them| on it)?(?=[,.])": (
        r"has \2 {name} counters"
    ),
    r"\b(?i:if|when|once) (?:there|it(?: ever)?) (?:has|reaches)(?= \S+ (?:or more )?{name})": "if it has",
    r"\b(remove|spend|clear|discard) (?:them all|them|all of them|those counters|the {name} counters)\b": (
        "remove all {name} counters from it"
    ),
    r"\bequal to (?:its|the) {name} counters(?: on it)?": "equal to the number of {name} counters on it",
    r"\bfor (?:each|every) {name} counter(?: it had| it has)?(?=[.,])": "for each {name} counter on it",
    r"\b(?:[Cc]omes|[Ss]tarts) with\b": "enters with",
}
_SPENT = re.compile(
    r"(?P<all>[Rr]emove all (?:of )?(?:its |the )?(?P<name>\w+) counters(?: from (?:it|this \w+))?)"
    r"(?:[.;:]|,? and|, then| to) (?P<then>[^.]*?) "
    r"(?:for (?:each|every)(?: one| (?:\w+ )?counter)?|equal to the number)(?: removed| spent)?(?: this way)?"
    r"(?: on it)?(?P<rest>(?: to [^.]*)?)\."
)
_AT_DEATH = re.compile(r"When (?:it|this(?: \w+)?) (?:dies|is destroyed), (?P<then>[^.]* counters?\b[^.]*)\.")


def counters(fault: Fault) -> Iterator[Edit]:
    """After "put a coin on this", "if it has 3, remove them" is about coin counters."""
    found = _NAMED.search(fault.text) or _BARE.search(fault.text)
    if not found or (name := base(found[1])).lower() in _NO_NAMES:
        return
    name, text = "charge" if name == "counter" else name, fault.text
    for hint, words in _HINTS.items():
        text = re.sub(hint.replace("{name}", name), words.replace("{name}", name), text)
    if text != fault.text:
        text = re.sub(r"(?:^|(?<=\. ))[a-z]", lambda letter: letter[0].upper(), text)
        yield Edit(text, _FILLED_IN, (name, f"{name} counter"), prepares=True)


def counted_first(fault: Fault) -> Iterator[Edit]:
    """Counters that are removed, or that go with their card, are counted while they are still there."""
    if spent := _SPENT.search(fault.text):
        name = spent["name"]
        counting = "equal to the number of {} counters" if "equal to" in spent[0] else "for each {} counter"
        words = f"{spent['then']} {counting.format(name)} on this card{spent['rest']}. {spent['all']}."
        text = english.spliced(fault.text, *spent.span(), english.lowered(words))
        yield Edit(text, _REORDERED, (spent[0], words), Change("removes the counters last"), prepares=True)
    if "counters are gone" in fault.why and (dies := _AT_DEATH.search(fault.text)):
        words = f"\nIf this card would die, instead {dies['then']} and destroy this card."
        text = english.spliced(fault.text, *dies.span(), words)
        yield Edit(text, _REORDERED, (dies[0], words), Change("acts just before the card dies"))
