"""Reads a card or a player as effects have changed it: its traits, its stats, and what it can't do."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from domain.engine.continuous.effects import ContinuousEffects, Grant
from domain.engine.dealer import Dealer
from domain.engine.decision import Player
from domain.engine.effects.context import EffectContext, Entity, source_name
from domain.engine.effects.conventions import Conventions
from domain.engine.obstacles import Inquiry, Obstacle, RuledOut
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
    DERIVED: ClassVar[Mapping[str, Callable[[Any, Card], int]]] = {}
    """Numbers that text can ask of a card though none is printed, each worked out from game and card."""

    continuous: ContinuousEffects
    conventions: Conventions
    _fields: list[list[Card]]
    inquiry: Inquiry | None = None
    """Set only while somebody asks why a card is not on offer."""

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

    def has_stat(self, card: Card, name: str) -> bool:
        return name in card.face.stats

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

    # What is not allowed, and why

    def rule_out(self, obstacle: Obstacle, verb: str, card: Card, target: Entity | None = None) -> None:
        """Says why such an option is being left out of a list."""
        if (inquiry := self.inquiry) is not None and inquiry.card in (card, target):
            inquiry.ruled_out.append(RuledOut(obstacle, verb, card, target))

    def allowed(
        self, verb: str, cards: Iterable[Card], check: Callable[[Card], Obstacle | None]
    ) -> list[Card]:
        """The cards for which the check finds no obstacle. The others are ruled out."""
        passed = []
        for card in cards:
            if (obstacle := check(card)) is None:
                passed.append(card)
            else:
                self.rule_out(obstacle, verb, card)
        return passed

    def withhold(self, player: Player, verb: str, card: Card) -> None:
        """Says that the option rests on cards that only this player may know. Call it either way."""
        if (inquiry := self.inquiry) is not None and inquiry.card is card:
            inquiry.withheld[verb, card] = player

    def imposed(self, grant: Grant, holder: Entity, words: str = "", *values: object) -> Obstacle:
        """The obstacle that a trait is. With no words, the line that gives it speaks for itself."""
        own = self.controller(holder) if isinstance(holder, Card) else holder
        return Obstacle(grant.source, words, *values, owner=grant.origin.player if grant.origin else own)

    def forbidden(self, holder: Entity, key: str, other: Entity | None = None) -> Obstacle | None:
        """A trait such as "cant_attack" that holds against that card or player, if there is one."""
        for grant in self.having(holder, key):
            if (against := grant.as_a(Restriction).against) is None:
                return self.imposed(grant, holder)
            context = self.continuous.context_of(grant, holder)
            if isinstance(holder, Card) and self.conventions.means_holder(against):
                context.mention([holder])
            if context.fits(against, other):
                return self.imposed(grant, holder)
        return None

    def barred(self, holder: Entity, key: str, thing: Entity | None = None) -> bool:
        return self.forbidden(holder, key, thing) is not None

    def attackable(self, attacker: Card, targets: list[T]) -> list[T]:
        """Those that no "can't" on the attacker, on its player or on them keeps it from attacking."""
        possible = self.continuous.possible
        if "cant_attack" not in possible and "cant_be_attacked" not in possible:
            return targets
        bound = [each for each in (attacker, self.controller(attacker)) if self.having(each, "cant_attack")]
        if not bound and "cant_be_attacked" not in possible:
            return targets
        passed = []
        for target in targets:
            obstacle = None
            for holder in bound:
                obstacle = obstacle or self.forbidden(holder, "cant_attack", target)
            if obstacle := obstacle or self.forbidden(target, "cant_be_attacked", attacker):
                self.rule_out(obstacle, "attack", attacker, target)
            else:
                passed.append(target)
        return passed

    def target_obstacle(self, card: Card, context: EffectContext) -> Obstacle | None:
        """What keeps the ability from targeting the card."""
        wards = self.having(card, "cant_be_targeted")
        if not wards or self.controller(card) is context.player or not self.in_play(card):
            return None
        for ward in wards:
            if self.continuous.context_of(ward, card).fits(ward.as_a(Restriction).against, context.card):
                return self.imposed(ward, card, "it can't be targeted")
        return None

    def spared(self, card: Card, context: EffectContext, purpose: str, *, picked: bool) -> Obstacle | None:
        """What keeps an effect from doing this to the card. Asked only if some card has a protection."""
        return None

    def can_target(self, card: Card, run: EffectContext) -> bool:
        return self.target_obstacle(card, run) is None
