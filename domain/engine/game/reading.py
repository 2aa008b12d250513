"""Reads a card or a player as effects have changed it: its traits, its stats, and what it can't do."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from domain.engine.continuous.effects import ContinuousEffects, Grant
from domain.engine.dealer import Dealer
from domain.engine.effects.context import EffectContext, Entity, source_name
from domain.table.table import Card
from domain.table.traits import Boost, Restriction, Trait

T = TypeVar("T", bound=Entity)


class Reader(Dealer):
    ZONES: ClassVar[Mapping[str, str]]
    """Each zone's name and kind. There must be a "deck" and a "hand"."""
    FIELD: ClassVar[str]
    """The zone whose cards are in play."""
    DISCARD: ClassVar[str]
    BENEATH: ClassVar[str | None] = None
    """The zone of cards that lie "under" one in play, and leave play with it."""
    NOUN_ZONES: ClassVar[Mapping[str, str]] = {}
    """Nouns that mean a card of some other zone: "shield"."""
    SHOWN: ClassVar[tuple[str, ...]] = ()
    """The stats that effects can change, and that the table therefore shows."""

    continuous: ContinuousEffects
    _fields: list[list[Card]]

    def in_play(self, card: Card) -> bool:
        return card.zone.name == self.FIELD

    def working(self) -> list[Card]:
        """The cards whose text is at work."""
        return self._fields[0] + self._fields[1]

    def at_work(self, card: Card, ability: Trait) -> bool:
        """Whether this static, triggered or replacing ability of a working card applies where it is."""
        return True

    def is_a(self, card: Card, trait: str) -> bool:
        """Whether card text may call the card by this word, such as "creature" or "dragon"."""
        return trait in card.face.descriptors

    def having(self, holder: Entity, key: str) -> Sequence[Grant]:
        return self.continuous.of(holder).get(key, ()) if key in self.continuous.possible else ()

    def amount(self, holder: Entity, key: str) -> int:
        """The sum over a keyword that takes a number."""
        return sum([grant.amount for grant in grants]) if (grants := self.having(holder, key)) else 0

    def stat(self, card: Card, name: str) -> int:
        total: int = card.face.stats.get(name, 0)
        for amount, _ in self.bonuses(card, name) if self.in_play(card) else ():
            total += amount
        return total

    def bonuses(self, card: Card, stat: str) -> list[tuple[int, str]]:
        """What is added to a printed stat, and by what."""
        if not (boosts := self.continuous.of(card).get("boost")):
            return []
        return [
            (grant.amount, source_name(grant.source))
            for grant in boosts
            if grant.amount and grant.as_a(Boost).stat == stat
        ]

    def barred(self, holder: Entity, key: str, thing: Entity | None = None) -> bool:
        """Whether a trait such as "cant_attack" holds against that card or player."""
        for grant in self.having(holder, key):
            if (against := grant.as_a(Restriction).against) is None:
                return True
            context = self.continuous.context_of(grant, holder)
            if isinstance(holder, Card):
                context.mention([holder])
            if context.fits(against, thing):
                return True
        return False

    def attackable(self, attacker: Card, targets: list[T]) -> list[T]:
        """Those that no "can't" on the attacker, on its player or on them keeps it from attacking."""
        if "cant_attack" in self.continuous.possible:
            for holder in (attacker, self.controller(attacker)):
                if self.having(holder, "cant_attack"):
                    targets = [each for each in targets if not self.barred(holder, "cant_attack", each)]
        if "cant_be_attacked" in self.continuous.possible:
            targets = [each for each in targets if not self.barred(each, "cant_be_attacked", attacker)]
        return targets

    def can_target(self, card: Card, run: EffectContext) -> bool:
        wards = self.having(card, "cant_be_targeted")
        if not wards or self.controller(card) is run.player or not self.in_play(card):
            return True
        return not any(
            self.continuous.context_of(ward, card).fits(ward.as_a(Restriction).against, run.card)
            for ward in wards
        )
