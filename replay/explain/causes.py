"""What really led to a fact.

A logged fact names the note that was in force as its parent. That is its cause when a card or a choice did
it. A rule that always holds, such as death at no health, has some other cause, which is found here among
the earlier facts. So files of every release get the same answer.
"""

import re
from collections.abc import Iterator
from itertools import islice

from domain.table.seats import OPPONENT, SEATS
from domain.table.table import Card
from replay.story import Happening, Sighting, Story

LONGEST_CHAIN = 50
"""Only a loop of effects has more causes than this, and to follow each to its end would take its square."""
HITS = ("damages", "damaged")
ATTACKS = ("attacks", "pierces")
_SUMS_OF_A_HIT = (*HITS, "reckoned")
_FURTHEST = 1_000
"""How many of a card's facts are searched. A loop of effects could give it any number."""
# Such an ability is logged as set off by whichever fact came last.
_AWAITS_A_TURN = re.compile(
    r"[^,]*\b((start|end|beginning) of [^,]*turn|turn (starts|ends|begins))", re.I
).match


def is_note(happening: Happening | None, *verbs: str) -> bool:
    return happening is not None and happening.fact.kind == "note" and happening.fact.verb in verbs


def by_rule(happening: Happening) -> bool:
    return isinstance(happening.fact.cause.source, str)


def sighting_of(happening: Happening, card: Card) -> Sighting | None:
    return next((each for each in happening.cards if each.card is card), None)


def victim_of(hit: Happening) -> Sighting | None:
    """None if it was a player."""
    target = getattr(hit.fact, "target", None)
    return next((each for each in hit.cards if each.handle == target), None)


def dealer_of(hit: Happening) -> Sighting | None:
    card = getattr(hit.fact, "card", None)
    return next((each for each in hit.cards if each.handle == card), None)


def life(sighting: Sighting) -> Iterator[tuple[Happening, Sighting]]:
    """The earlier facts about a card, the latest first, each with the card as that fact found it."""
    for _ in range(_FURTHEST):
        if (happening := sighting.previous) is None or not (found := sighting_of(happening, sighting.card)):
            return
        yield happening, (sighting := found)


def stay(sighting: Sighting) -> Iterator[tuple[Happening, Sighting]]:
    """Its `life` since it came where it is. An evolved unit's goes on into that of the stage below."""
    for happening, found in life(sighting):
        if happening.fact.kind != "move":
            yield happening, found
        elif (evolving := happening.parent) and is_note(evolving, "evolves") and victim_of(evolving):
            base = evolving.cards[0]
            yield from stay(base) if base.card is not found.card else ()
            return
        else:
            yield happening, found
            return


class Causes:
    def __init__(self, story: Story) -> None:
        self.story = story
        self._parents: dict[Happening, Happening | None] = {}
        self._played: dict[tuple[Happening, Card], int | None] = {}

    def chain(self, happening: Happening) -> list[Happening]:
        """From the fact back to its first cause, or as far as `LONGEST_CHAIN` causes."""
        chain = [happening]
        while len(chain) <= LONGEST_CHAIN and (parent := self.parent(chain[-1])) is not None:
            chain.append(parent)
        return chain

    def parent(self, happening: Happening) -> Happening | None:
        if happening not in self._parents:
            self._parents[happening] = self._parent(happening)
        return self._parents[happening]

    def played(self, happening: Happening, sighting: Sighting) -> int | None:
        """The event in which the card last left a hand before that fact. A loop asks at every round."""
        found = None
        for earlier, _ in life(sighting):
            if earlier.fact.kind == "move" and earlier.fact.from_zone.endswith(".hand"):
                found = earlier.event
                break
            if (earlier, sighting.card) in self._played:
                found = self._played[earlier, sighting.card]
                break
        self._played[happening, sighting.card] = found
        return found

    def worn_stat(self, death: Happening) -> str | None:
        """The stat whose running out made a rule destroy the card, if that is what this note says."""
        if not (is_note(death, "destroyed") and death.cards and by_rule(death)):
            return None
        layout = self.story.seen.narrator.layout
        if death.fact.cause.source == "no health":
            return layout.card.health
        values = {stat: death.cards[0].marks.get(stat, (None,))[0] for stat in layout.stats}
        spent = (stat for stat, value in values.items() if isinstance(value, int) and value <= 0)
        return None if layout.card.health else next(spent, None)

    def _parent(self, happening: Happening) -> Happening | None:
        fact = happening.fact
        if is_note(happening, "triggers") and _AWAITS_A_TURN(
            self.story.seen.narrator.source(fact.cause.source)
        ):
            return None
        found = None
        if stat := self.worn_stat(happening):
            found = _last_straw(happening.cards[0], stat)
        elif fact.kind == "move" and happening.cards:
            found = _destruction(happening) or self._countdown(happening)
        elif is_note(happening, "wins", "draw") and by_rule(happening):
            found = self._spent_counter(happening)
        elif fact.kind == "note" and happening.parent is None and by_rule(happening) and happening.cards:
            if is_note(happening, *_SUMS_OF_A_HIT):
                found = _declaration(happening)
            else:
                found = self._countdown(happening) or _lingering_hit(happening)
        return found or _past_other_targets(happening)

    def _countdown(self, happening: Happening) -> Happening | None:
        """A rule acts on a card whose countdown has reached 0."""
        marks = happening.cards[0].marks
        countdowns = self.story.seen.narrator.layout.card.countdowns if by_rule(happening) else ()
        ended = (marks[name][1] for name in countdowns if name in marks and marks[name][0] == 0)
        return next(ended, None) if happening.fact.cause.source != "ruling" else None

    def _spent_counter(self, ending: Happening) -> Happening | None:
        """The fact that took the loser's life, or time, down to 0."""
        score, winner = self.story.seen.narrator.layout.score, getattr(ending.fact, "target", None)
        counters = [f"{seat}.{score}" for seat in ([OPPONENT[winner]] if winner in SEATS else SEATS)]
        for each in islice(_earlier(ending), _FURTHEST):
            if each.fact.kind == "count" and each.fact.counter in counters and each.fact.value == 0:
                return each
        return None


def _earlier(happening: Happening) -> Iterator[Happening]:
    while happening.before is not None:
        yield (happening := happening.before)


def _last_straw(dead: Sighting, stat: str) -> Happening | None:
    """The last hit, or the fall in health that came after it."""
    for happening, found in stay(dead):
        fact = happening.fact
        if fact.kind == "move":
            return happening
        if fact.kind != "mark":
            continue
        was = found.marks.get(fact.mark, (None,))[0]
        if fact.mark == "damage" and (fact.value or 0) > (was or 0):
            return happening.parent if is_note(happening.parent, *HITS) else happening
        if fact.mark == stat and _fell(was, fact.value, fact.parts):
            return happening
    return None


def _fell(was: object, now: object, parts: tuple[tuple[int, str], ...] | None) -> bool:
    """A stat that is as printed has no mark, and the first term of one that has is the printed number."""
    if not isinstance(now, int):
        return True
    return now < (was if isinstance(was, int) else parts[0][0] if parts else now)


def _destruction(move: Happening) -> Happening | None:
    """The note that the card is destroyed, or the move of the card that it goes along with."""
    if is_note(noted := move.cards[0].previous, "destroyed"):
        return noted
    before = move.before
    follows = before is not None and before.fact.kind == "move" and before.fact.cause == move.fact.cause
    return before if follows and move.fact.cause.source == "no health" else None


def _declaration(hit: Happening) -> Happening | None:
    """Where all attacks are declared before any lands, the one that these two are fighting in."""
    parties = {getattr(hit.fact, part) for part in ("card", "target")}
    for happening, _ in stay(hit.cards[0]):
        if (
            is_note(happening, *ATTACKS)
            and {getattr(happening.fact, p) for p in ("card", "target")} == parties
        ):
            return happening
    return None


def _lingering_hit(note: Happening) -> Happening | None:
    """The hit straight after which this same rule marked the card, as a burn does."""
    rule = note.fact.cause.source
    for happening, _ in stay(note.cards[0]) if len(note.cards) == 1 else ():
        wound = happening.before
        if happening.fact.cause.source != rule or happening.fact.kind != "mark" or wound is None:
            continue
        hit = wound.parent if wound.fact.kind == "mark" and wound.fact.mark == "damage" else None
        if hit is None or not is_note(hit, *HITS) or hit.fact.cause.source == rule:
            continue
        # An attacker is marked straight after a hit too, but that hit was on another card.
        if (victim := victim_of(hit)) and victim.card is note.cards[0].card:
            return hit
    return None


def _past_other_targets(happening: Happening) -> Happening | None:
    """An ability notes each of its targets in turn. What befalls one of them owes nothing to the others."""
    concerned = {each.card for each in happening.cards}
    link = happening.parent
    while link is not None and is_note(link, "targeted"):
        if any(each.card in concerned for each in link.cards):
            return link
        link = link.parent
    return link if is_note(happening, "targeted") else happening.parent
