"""Settles a pronoun that opens an ability, and so could point back into the ability before it."""

import re
from collections.abc import Sequence

from domain.cards.compiler.meaning.parts import SELF, SenselessError
from domain.cards.compiler.sentences import parts, uses
from domain.table.face import Node

_OPENING = re.compile(
    r"(?:(?:When|Whenever|While|If|As long as|After|Each time|Once|The first time|The next time) "
    r"|(?:At|During|Once per) (?:(?!\bthis\b)[^,])*, (?:if )?(?:[a-z]+ (?:\d+ \w+ (?:to|on) )?)?)?"
    r"(it|its|they|them|(?:one|any|each) of them"
    r"|that (?:card|unit|undead|being|creature|token|enemy|ally|(?-i:[A-Z]\w+)))\b"
    r"(?!(?: is|'s) (?:not )?(?:your|round|the opponent)\b)",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    r"(?:All (?:of )?)?((?:Your|Enemy|Friendly|Adjacent|Other) [^,:]*?) (?:get|have|gain|can't|take|deal) ",
    re.IGNORECASE,
)
_AND_THEY = re.compile(
    r"(?:^|(?<=\. ))(?:All (?:of )?)?"
    r"((?:Your(?! opponent)|Enem(?:y|ies)|Friendly|Allies|Adjacent|Other)\b[^,.:]*?)"
    r" (?:get|have|gain|can't|can ?not|can|must|take|deal|are) [^.:]*?\b(?:and|but) (they)\b(?![^.]*\bturn\b)"
)
_WHILE_IT = re.compile(
    r"^(While|As long as) it(?= (?:is|has) (?!(?:not )?(?:your|the|[Rr]ound)\b)[^,.]*, "
    r"(?:your(?! opponent)|other|all|enemy|enemies|allies|friendly|adjacent)\b)"
)
"""Before several cards, "it" cannot be each of those."""
_PLURAL_SUBJECT = re.compile(r"(?:,|\band|\bbut) they\b|\b(?:give|grant)s? them\b", re.IGNORECASE)
_ITSELF = re.compile(r"(?<!attach )(?<!equip )\bthis (?:item|card)\b(?! is attached to)", re.IGNORECASE)
_AS_AN_ITEM = re.compile(r" (?:costs|is (?:played|attached|equipped|trashed|discarded))\b")
_LATER_TRIGGER = re.compile(r" (?:when|whenever|each time) (?:you|your|an?|another)\b")
_ONE_SLOT = ("behind", "in_front_of", "opposite")


def settled(sentence: str, before: str, ability: Node, bearer: str | None) -> str:
    """The sentence with such a pronoun spelt out, unless it is plainly this card.

    `before` is the sentence before it, which ended `ability`. `bearer` is what an attachment calls the card
    that it is on.
    """
    if not (found := _OPENING.match(sentence)):
        return sentence
    said, head, tail = found[1].lower(), sentence[: found.start(1)], sentence[found.end(1) :]
    if ability[0] == "spell":
        if head.startswith("When") and any(map(_picks_one, parts(ability))):
            raise SenselessError(
                f'it has two readings: "{said}" is this card, or the one chosen. Write "the next time {said}"'
            )
        return sentence
    if said.endswith(("they", "them")):
        return head + _the_group(said, before, ability, in_a_trigger=bool(head)) + tail
    if has_picked_one(ability):
        raise SenselessError(
            f'it has two readings: "{said}" is {bearer or "this card"}, or the card that the sentence before'
            ' speaks of. Write "this card", or say it all in one sentence'
        )
    if bearer is None and said.startswith("that"):
        raise SenselessError(f'nothing says which card "{said}" is')
    if bearer is None and said == "it" and not head and _LATER_TRIGGER.search(tail):
        # The trigger's card has yet to be spoken of.
        return "This card" + tail
    if bearer is None or _AS_AN_ITEM.match(tail):
        return sentence
    if _ITSELF.search(before):
        raise SenselessError(f'it has two readings: "{said}" is this card, or {bearer}. Write which')
    return head + bearer + "'s" * (said == "its") + tail


def with_subjects_named(line: str) -> str:
    """In "your Goblins can't attack, but they get +2 Atk", "they" are the Goblins."""
    line = _WHILE_IT.sub(r"\1 this card", line)
    return _AND_THEY.sub(lambda found: found[0][:-4] + found[1][0].lower() + found[1][1:], line)


def check_plural(sentence: str, abilities: Sequence[Node]) -> None:
    """In a rule that always holds, a pronoun is this card, which "they" hardly is."""
    said = _PLURAL_SUBJECT.search(sentence)
    if not said or re.search(r"\bthis\b", sentence[: said.start()], re.IGNORECASE):
        return
    if not uses(tuple(abilities), "effect") and any(a[0] != "static" or a[2] == SELF for a in abilities):
        raise SenselessError('"they" would be read as this card. Name the cards or the player again')


def _the_group(said: str, before: str, ability: Node, *, in_a_trigger: bool) -> str:
    subject = _SUBJECT.match(before)
    if not subject or ability[0] != "static" or ability[1]:
        raise SenselessError(f'nothing says which cards "{said}" means')
    group = subject[1][0].lower() + subject[1][1:]
    # "Your Beasts and Dragons" are all of both kinds, so one of them is of either.
    return f"one of {group.replace(' and ', ' or ')}" if in_a_trigger and " of " in said else group


def has_picked_one(ability: Node) -> bool:
    """Whether it has singled out a card other than this one, which is then in play."""
    match ability:
        case ("static", _, ("cards", _, _, filters), _):
            return any(test[0] in _ONE_SLOT for test in filters)
        case ("when" | "activated", _, action, *_):
            return any(map(_picks_one, parts(action)))
    return False


def has_removed_one(ability: Node) -> bool:
    return any(map(_removes_one, parts(ability)))


def _removes_one(action: Node) -> bool:
    match action:
        case ("destroy" | "exile" | "discard", ("cards", _, count, _), *_):
            return bool(count)
        case ("move", ("cards", _, count, _), ("graveyard" | "trash", *_)):
            return bool(count)
    return False


def _picks_one(action: Node) -> bool:
    match action:
        case ("create", _, 1, _) | ("damage", *_, ("cards", _, (_, 1), _)):
            return True
        case ("move", _, (zone, *_)) if zone in ("hand", "deck", "graveyard", "trash"):
            return False
        case (verb, ("cards", _, (_, 1), _), *_):
            return verb not in ("discard", "destroy", "exile", "look", "reveal")
    return False
