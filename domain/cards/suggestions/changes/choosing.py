"""Chooses cards in a sentence of their own, so that the rest of the text can speak of them."""

import re
from collections.abc import Iterator

from domain.cards.suggestions import english
from domain.cards.suggestions.english import SAYS_IF, lowered
from domain.cards.suggestions.fault import Change, Edit, Fault

_CHOSEN_FIRST, _MOVED_LAST = 1.1, 0.9
_TAKES_AWAY = english.word_class("destroy exile sacrifice discard shuffle return send put move")
_STAT = r"(?:remaining |current |printed )?(HP|[Hh]ealth|ATK|Atk|time|cost|CP|wait)"
_SPOKEN_OF = {
    r"for (?:each|every)(?: \w+)?(?: you| that was)?(?: (?:\w+ed|sent|put)(?: this way)?)?(?=[.,])": (
        "for each of them"
    ),
    r"\bthat much (HP|[Hh]ealth|ATK|Atk)": r"\1 equal to that card's \1",
    rf"\b(?:their (?:combined |total )?|the (?:combined|total) ){_STAT}(?: (?:that )?they had(?: left)?)?": (
        r"the total \1 of them"
    ),
    rf"\bthe {_STAT} (?:that )?it (?:still )?had(?: left)?": r"that card's \1",
    rf"\badd its {_STAT} to ([^.]*)": r"give \2 \1 equal to the chosen card's \1",
    r"\b[Ii]f it was\b": "if it is",
    r"^It (?=waits|costs)": "This card ",
}
"""How a card that is gone is spoken of, and how one is that has only been chosen."""


def moved_last(fault: Fault) -> Iterator[Edit]:
    """In "exile 2 cards. Gain 1 time for each", the cards are chosen, then counted, and then exiled."""
    stops = [at for at, token in enumerate(fault.tokens) if token.key in english.STOPS]
    for verb in (at for at in range(fault.last) if fault.key(at) in _TAKES_AWAY):
        stop = next((at for at in stops if at > verb), len(fault.tokens))
        start, end = max(fault.phrases(("cards",), verb + 1, stop), key=_widest, default=(0, 0))
        joint = next((at for at in range(end, stop) if fault.key(at) in ("and", ",")), stop)
        last = next((at for at in stops if at > joint), len(fault.tokens))
        if start != verb + 1 or last < max(joint + 3, fault.last):
            continue
        then = said = fault.words(joint + 1 + (fault.key(joint + 1) in ("and", "then")), last)
        for hint, words in _SPOKEN_OF.items():
            then = re.sub(hint, words, then)
        if then != said or fault.why:
            cards = fault.words(start, end)
            many = english.is_plural(cards) or fault.key(start) in ("each", "every")
            step = (
                f"{fault.key(verb)} {'them' if many else 'the chosen card'} {fault.words(end, joint)}".strip()
            )
            words = f"choose {cards}. {then}. {step}"
            change = Change(f'chooses the card first, and says "{step}" last')
            yield fault.edit(verb, last, words, _MOVED_LAST, change)._replace(prepares=True)


def _widest(span: tuple[int, int]) -> tuple[int, int]:
    return -span[0], span[1]


def choices(fault: Fault) -> Iterator[Edit]:
    """Chooses a card in a sentence of its own, since "it" can stand where a long description cannot."""
    for first, last in fault.sentences():
        begin = first
        if SAYS_IF.match(fault.words(first, last)) or fault.key(first) in ("at", "on", "once"):
            begin = next((at + 1 for at in range(first, last) if fault.key(at) in (",", ":")), last)
        for start, end in dict(fault.phrases(("cards",), begin, last)).items():
            cards, before = lowered(fault.words(start, end)), fault.words(begin, start)
            is_choice = re.match(r"(?:target|an?|one of|another) (?!card$)", cards)
            if (
                is_choice
                and (before or end < last)
                and not re.search(r"\b(?:may|choose|if|unless|each|for|then|and|cost)\b", before.lower())
            ):
                owns = fault.key(end) == "'s"
                words = f"choose {cards}. {before} {'its' if owns else 'it'}".replace("  ", " ")
                yield fault.edit(begin, end + owns, words, _CHOSEN_FIRST)._replace(prepares=True)
