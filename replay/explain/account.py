"""Gathers all that had a part in one fact, and tells it as a short story."""

from collections.abc import Iterator
from functools import cached_property

from domain.table.facts import CardLine, Term
from replay.explain.aiming import Aim, aim
from replay.explain.causes import HITS, Causes, by_rule, is_note, stay, victim_of
from replay.explain.hits import Hit, calculation_of, hits_on, terms_of
from replay.explain.sums import Sum, is_contest, sum_of, sums_in
from replay.explain.wording import worded
from replay.story import Happening, Sighting

_LONGEST_STORY = 6
"""In causes. A death's hits are all told."""
_NO_CHOICE = "{} is the only possible target."


class Account:
    def __init__(self, causes: Causes, happening: Happening) -> None:
        self._causes = causes
        self._story = causes.story
        self.chain = causes.chain(happening)
        self.cut = causes.parent(self.chain[-1]) is not None
        self.sums = sums_in(causes, self.chain)
        own = self.chain[:2] if happening.fact.kind == "move" else self.chain[:1]
        notes = (link for link in own if is_note(link, "destroyed") and link.cards and happening.cards)
        self.death = next((link for link in notes if link.cards[0].card is happening.cards[0].card), None)
        """The note that the card is destroyed, if that is what the fact is about."""
        self._worn = self.death and causes.worn_stat(self.death)
        self.hits = hits_on(causes, self.death.cards[0]) if self.death and self._worn else []

    @cached_property
    def _health(self) -> Sum | None:
        return sum_of(self._story, self.death.cards[0], self._worn) if self.death and self._worn else None

    @cached_property
    def _drains(self) -> list[tuple[str, Aim]]:
        """The cards that took from the dead one's health, with the choice behind each."""
        if (health := self._health) is None or health.setter is None:
            return []
        targeted = [link for link, _ in stay(health.card) if is_note(link, "targeted")]
        drains = []
        for name in dict.fromkeys(name for amount, name in health.parts[1:] if amount < 0):
            own = (link for link in targeted if getattr(link.fact.cause.source, "card", None) == name)
            drains.append((name, aim(self._causes, next(own, health.setter), health.card, name)))
        return drains

    @cached_property
    def _aim(self) -> Aim | None:
        """Of a single hit, or of a death that no lack of health caused."""
        if self.cut:
            return None
        if self.death is not None:
            return None if self._worn else aim(self._causes, self.death, self.death.cards[0])
        hit = next((link for link in self.chain[:2] if is_note(link, *HITS)), None)
        return aim(self._causes, hit, victim_of(hit)) if hit else None

    @cached_property
    def choices(self) -> list[int]:
        """The events whose choices had a part, the one that began it last."""
        aims = [hit.aim for hit in self.hits if hit.aim] + [each for _, each in self._drains]
        events = {each.event for each in aims} | {each.declared.event for each in aims if each.declared}
        if not aims or (len(self.chain) > 2 and not any(hit.happening in self.chain for hit in self.hits)):
            events |= self._events_of_the_chain()
        events.update(link.event for link in self.fresh_causes)
        if self._aim is not None:
            aims.append(self._aim)
            events.add(self._aim.event)
        began = min((each.event for each in aims if each.chose_it), default=0)
        return sorted((event for event in events if event >= began), reverse=True)

    def _events_of_the_chain(self) -> set[int]:
        """Without those that only let something happen which an earlier choice had settled."""
        oldest = {link.event: link for link in self.chain}
        parent = self._causes.parent
        return {event for event, link in oldest.items() if link.parent is not None or parent(link) is None}

    @cached_property
    def fresh_causes(self) -> list[Happening]:
        setters = (found.setter for found in self.sums if self.is_fresh(found))
        return [link for setter in setters if setter for link in self._causes.chain(setter)]

    @cached_property
    def rulings(self) -> list[int]:
        """The events at which a judge did something that any of this comes from."""
        roots = [hit.happening for hit in self.hits] + [found.setter for found in self.sums if found.setter]
        links = [*self.chain, *(link for root in roots for link in self._causes.chain(root))]
        return sorted(
            event for event in {link.event for link in links} if "ruling" in self._story.annotations(event)
        )

    def is_fresh(self, found: Sum) -> bool:
        """Whether the number changed in the course of all this, by facts that are not in the chain."""
        setter = found.setter
        if setter is None or setter.event < self.chain[-1].event or (self.hits and found.stat == "damage"):
            return False
        # The table shows a boost some time after it is given, so that fact's causes may be any.
        return setter.fact.cause.source != "shown" and self._causes.chain(setter)[-1] not in self.chain

    # The story

    @property
    def needs_telling(self) -> bool:
        """Whether it is a death, a hit or a game's end. Other facts' causes speak for themselves."""
        return not self.cut and (self.death is not None or is_note(self.chain[0], *HITS, "wins", "draw"))

    def story(self) -> list[str]:
        told = self._wearing_down() if self._worn else self._course()
        marks = self._story.annotations(self.chain[0].event)
        undone = (
            ["This is from play that a judge's rewind later abandoned."] if marks.get("abandoned") else []
        )
        return [*undone, *told]

    def _course(self) -> Iterator[str]:
        """The facts that led to this one, in order."""
        own, choice, victim = self.death or self.chain[0], self._aim, self._victim()
        choosing = self._choosing(choice, victim) if choice and victim and not choice.declared else None
        quoted: set[object] = set()
        for link in reversed(self.chain[self.chain.index(own) : _LONGEST_STORY + 1]):
            if choosing and (link is own or is_note(link, "targeted", *HITS)):
                yield choosing
                choosing = None
            if link is own or not is_note(link, "reckoned", "targeted"):
                unprompted = link.fact.kind != "note" and link.parent is None and not _is_play(link)
                yield self._sentence(link, quoted, with_rule=link is own or unprompted)
            if is_contest(self._story, link):
                yield from (f"{each.text(self._story)}." for each in self.sums if each.parts)

    def _victim(self) -> Sighting | None:
        if self.death is not None:
            return self.death.cards[0]
        return next((victim_of(link) for link in self.chain[:2] if is_note(link, *HITS)), None)

    def _wearing_down(self) -> Iterator[str]:
        assert self.death is not None
        dead, narrator = self.death.cards[0], self._story.seen.narrator
        yield from self._turn_by_turn(dead)
        straw = self._causes.parent(self.death)
        if straw is not None and straw.fact.kind == "mark" and straw.fact.mark == self._worn:
            was, _ = next(each for each in straw.cards if each.card is dead.card).marks.get(
                straw.fact.mark, (None, None)
            )
            if was is not None and self._health is not None:
                yield f"Its {self._worn} falls from {was} to {self._health.value}."
        if (health := self._health) is None:
            yield self._sentence(self.death, set(), with_rule=True)
            return
        has = f"{health.value} {narrator.layout.labels.get(health.stat, health.stat)}"
        if health.parts:
            terms = [
                Term(amount, "boost" if at else "printed", by) for at, (amount, by) in enumerate(health.parts)
            ]
            has += f" ({narrator.terms(terms)})"
        stands = f"That is {self.hits[-1].total} damage against {has}" if self.hits else f"It has {has}"
        yield f"{stands}, so {self.death.narrated['text']}"

    def _turn_by_turn(self, dead: Sighting) -> Iterator[str]:
        """All that wore the card down. It is dated by turns, since a player's log has no events' numbers."""
        told: list[tuple[int, int, str]] = []
        aims_told = set()
        for hit in self.hits:
            aiming = self._aiming(hit, dead)
            # One attack can be behind several hits.
            if aiming and aiming not in aims_told:
                aims_told.add(aiming)
                told.append((hit.happening.event, self._story.turns[aiming[0]], aiming[1]))
            told += [(hit.happening.event, hit.happening.turn, sentence) for sentence in self._hit(hit)]
        for name, each in self._drains:
            if (said := self._choosing(each, dead, name)) and (each.event, said) not in aims_told:
                told.append((each.event, self._story.turns[each.event], said))
        last = 0
        for _, turn, sentence in sorted(told, key=lambda each: each[0]):
            yield sentence if turn == last else f"Turn {turn}: {sentence}"
            last = turn

    def _aiming(self, hit: Hit, dead: Sighting) -> tuple[int, str] | None:
        """The event in which a hit was aimed, and how."""
        happening = hit.happening
        if hit.aim is None or not is_note(happening, *HITS, "healed") or self._lingering(happening):
            return None
        if declared := hit.aim.declared:
            return declared.event, declared.narrated["text"]
        choosing = self._choosing(hit.aim, victim_of(happening) or dead)
        return (hit.aim.event, choosing) if choosing else None

    def _hit(self, hit: Hit) -> Iterator[str]:
        happening = hit.happening
        if not is_note(happening, *HITS, "healed"):
            ruled = "ruling" in self._story.annotations(happening.event)
            yield f"A judge sets its damage to {hit.total}." if ruled else happening.narrated["text"]
            return
        if lingering := self._lingering(happening):
            yield lingering.narrated["text"]
        if worked_out := calculation_of(self._story, happening):
            yield worked_out.narrated["text"]
        yield self._sentence(happening, set(), with_rule=False)

    def _lingering(self, hit: Happening) -> Happening | None:
        """The note of what an earlier hit left behind, such as a burn, if this one comes from that."""
        note = hit.parent
        return note if note and note.parent is None and is_note(self._causes.parent(note), *HITS) else None

    def _choosing(self, choice: Aim, card: Sighting, by: str | None = None) -> str | None:
        if not choice.chose_it:
            return _NO_CHOICE.format(card.name or "A card") if choice.forced else None
        asked, actor = self._story.asked(choice.event), self._story.choice(choice.event)["actor"]
        actor = self._story.seen.narrator.names.get(actor, "A judge")
        by = by or (asked["because"].get("card") if asked else None)
        return f"{actor} chooses {card.name or 'a card'}{f' for {by}' if by else ''}."

    def _sentence(self, link: Happening, quoted: set[object], *, with_rule: bool) -> str:
        """The fact's own words, with the terms of its amount and the text that did it."""
        narrator, source = self._story.seen.narrator, link.fact.cause.source
        sentence = worded(narrator, link)
        if terms := terms_of(self._story, link):
            sentence = f"{sentence.removesuffix('.')}: {narrator.terms(terms)}."
        text = narrator.source(source)
        if text and text not in sentence and source not in quoted:
            if isinstance(source, CardLine):
                sentence += f' {source.card} says: "{text}"'
            elif with_rule and by_rule(link):
                sentence += f" {text}"
                quoted.add(source)
        quoted.add(source if isinstance(source, CardLine) else None)
        return sentence


def _is_play(link: Happening) -> bool:
    """A card that leaves a hand and sets something off needs no rule to explain it."""
    return link.fact.kind == "move" and link.fact.from_zone.endswith(".hand")
