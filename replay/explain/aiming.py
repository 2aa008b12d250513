"""Finds the decision that aimed something at a card, or failing that the one that set it going."""

from typing import NamedTuple

from domain.table.facts import CardLine
from domain.views.to_json import handle_id
from replay.explain.causes import ATTACKS, LONGEST_CHAIN, Causes, is_note, sighting_of
from replay.story import Happening, Sighting, Story

_DECLARATIONS = (*ATTACKS, "blocks", "protects")
_CHOSEN = ("plays", "casts", "overcasts", "flips", "activates")
_UNCHOSEN = ("triggers", "replaces", "takes_effect")
_AIMING = ("choose", "choose_to_damage", "choose_to_destroy", "choose_to_affect", "choose_to_battle")
_LONGEST_ABILITY = 30
"""In events, with the responses to it."""


class Aim(NamedTuple):
    event: int
    chose_it: bool
    """Whether the decision named the card."""
    declared: Happening | None = None
    """The attack or the block, if it was one."""
    forced: bool = False
    """Whether an effect targeted the card with nobody asked."""


def aim(causes: Causes, happening: Happening, card: Sighting | None, by: str | None = None) -> Aim:
    """`by` is the card whose text did it, where the fact does not say."""
    story, chain = causes.story, causes.chain(happening)
    if card is not None:
        if event := _chosen_for_an_effect(story, chain, card, by):
            return Aim(event, True)
        for link in reversed(chain):
            if is_note(link, *_DECLARATIONS) and sighting_of(link, card.card):
                return _declared(story, link, card)
    targeted = (link for link in chain[:3] if is_note(link, "targeted"))
    return Aim(
        _origin(causes, chain), False, forced=any(card and sighting_of(link, card.card) for link in targeted)
    )


def _origin(causes: Causes, chain: list[Happening]) -> int:
    for link in chain:
        if is_note(link, *_DECLARATIONS, *_CHOSEN):
            return link.event
    # Nobody chose the moment, so it goes back to the playing of the card.
    start = next((each for each in chain if is_note(each, *_UNCHOSEN) and each.cards), None)
    played = causes.played(start, start.cards[0]) if start and len(chain) <= LONGEST_CHAIN else None
    return played or chain[-1].event


def _chosen_for_an_effect(story: Story, chain: list[Happening], card: Sighting, by: str | None) -> int | None:
    """With only one card to choose from nobody is asked, though the card is noted as targeted."""
    start = next((at for at, link in enumerate(chain) if is_note(link, *_CHOSEN, *_UNCHOSEN)), 0)
    ability = chain[: start + 1]
    sources = [link.fact.cause.source for link in ability]
    names = {by, *(source.card for source in sources if isinstance(source, CardLine))}
    names.update(each.name for each in ability[-1].cards[:1] if start)
    targeted = (link for link in ability if is_note(link, "targeted") and sighting_of(link, card.card))
    noted = [_step_that_chose(story, link) for link in targeted]
    last, for_others = chain[0].event, {link.event for link in ability if is_note(link, "targeted")}
    for event in noted or story.led_to(last, max(ability[-1].event, last - _LONGEST_ABILITY)):
        asked, choice = story.asked(event), story.choice(event)
        if asked is None:
            continue
        # A rule may do the asking, but only for a card that is noted as targeted straight afterwards.
        because = asked["because"]
        if not (because["card"] in names if "card" in because else noted):
            continue
        if "options" in choice:
            chosen = [option for option in choice["options"] if option["id"] in choice["chose"]]
            if any((o["kind"], o.get("card")) == ("choose", handle_id(card.handle)) for o in chosen):
                return event
        # A viewer who did not get the options goes by the question, and by the card's being affected.
        elif (
            asked["kind"].startswith("choose")
            if noted
            else asked["kind"] in _AIMING and event not in for_others
        ):
            return event
    return None


def _step_that_chose(story: Story, note: Happening) -> int:
    """Targets that must stay within a total are chosen one at a time, and then all noted in that order."""
    place, earlier = 0, note.parent
    while earlier is not None and is_note(earlier, "targeted") and earlier.event == note.event:
        place, earlier = place + 1, earlier.parent
    steps: list[int] = []
    for event in story.led_to(
        note.event, max(earlier.event + 1 if earlier else 2, note.event - _LONGEST_ABILITY)
    ):
        asked, last = story.asked(event), story.asked(note.event)
        if asked is None or last is None or any(asked[part] != last[part] for part in ("kind", "because")):
            break
        steps.insert(0, event)
    return steps[min(place, len(steps) - 1)] if steps else note.event


def _declared(story: Story, note: Happening, card: Sighting) -> Aim:
    """Where an attacker and its target are chosen in two steps, it is the step that named this card."""
    asked, is_attacker = story.asked(note.event), note.cards[0].card is card.card
    if asked is None or asked["kind"] != "target":
        # The second step is left out when there is only one target.
        return Aim(note.event, is_attacker or "target" not in story.seen.narrator.layout.prompts, note)
    first_step = int(asked["id"].removeprefix("d"))
    return Aim(first_step if is_attacker and story.asked(first_step) else note.event, True, note)
