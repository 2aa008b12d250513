"""Picks out the numbers that had a part in a fact."""

from typing import NamedTuple

from replay.explain.causes import ATTACKS, HITS, Causes, by_rule, dealer_of, is_note
from replay.story import Happening, Sighting, Story


class Sum(NamedTuple):
    card: Sighting
    stat: str
    value: int
    setter: Happening | None
    """None if the number is as printed."""

    @property
    def parts(self) -> tuple[tuple[int, str], ...]:
        return getattr(self.setter and self.setter.fact, "parts", None) or ()

    def text(self, story: Story) -> str:
        words = story.seen.narrator.sum(self.stat, self.value, self.parts)
        return f"{self.card.name or 'A card'}: {words}{'' if self.setter else ', as printed'}"


def sum_of(story: Story, card: Sighting, stat: str) -> Sum | None:
    value, setter = card.marks.get(stat, (None, None))
    if value is None and (face := story.face(card)) is not None:
        value = face.stats.get(stat)
    return Sum(card, stat, value, setter) if type(value) is int else None


def is_contest(story: Story, link: Happening) -> bool:
    """Whether it notes two cards whose numbers are compared, in a game where that and not damage decides."""
    if story.seen.narrator.layout.card.health or link.fact.kind != "note" or len(link.cards) != 2:
        return False
    return by_rule(link) and not is_note(link, *ATTACKS, "blocks", "protects", "breaks")


def sums_in(causes: Causes, chain: list[Happening]) -> list[Sum]:
    """Those of the fact, and of the nearest death, hit or battle among its causes."""
    story, own = causes.story, chain[0]
    layout = story.seen.narrator.layout
    found: list[Sum | None] = []
    if (
        own.fact.kind == "mark"
        and type(own.fact.value) is int
        and own.fact.mark not in (*layout.card.turns, "under")
    ):
        found += [Sum(card, own.fact.mark, own.fact.value, own) for card in own.cards]
    for link in chain:
        if stat := causes.worn_stat(link):
            found += [sum_of(story, link.cards[0], each) for each in (stat, "damage")]
        elif is_contest(story, link):
            found += [sum_of(story, card, stat) for card in link.cards for stat in layout.stats]
            break
        elif is_note(link, *HITS):
            dealer = dealer_of(link) if by_rule(link) else None
            found += [sum_of(story, dealer, layout.attack)] if dealer and layout.attack else []
            break
        elif is_note(link, "fated") or (link is not own and not by_rule(link)):
            break
    if own.fact.kind == "move" and len(chain) == 1 and own.cards and own.fact.cause.source != "ruling":
        # A game's own standing rule. All that can be said is which of the card's numbers has just changed.
        changed = [mark for mark, (_, setter) in own.cards[0].marks.items() if setter.event == own.event]
        found += [
            sum_of(story, own.cards[0], mark) for mark in changed if mark not in (*layout.card.turns, "under")
        ]
    return [each for each in found if each is not None]
