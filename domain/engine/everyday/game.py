"""A game with the everyday mechanics. Each is skipped at once if no card of the two decks has it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, cast

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Play, Player
from domain.engine.effects.context import PLAYERS, EffectContext, Entity
from domain.engine.everyday import limits
from domain.engine.everyday.traits import (
    EFFECT,
    FULL_HEALTH,
    HEALTH_LEFT,
    REDIRECTED,
    STUNNED,
    TAUNT,
    UNREDUCED,
    Costs,
    Deals,
    Proof,
    Takes,
)
from domain.engine.game import Game
from domain.engine.game.reading import T
from domain.engine.health import GameWithHealth
from domain.engine.obstacles import Obstacle
from domain.table.face import Face, Node
from domain.table.facts import Term
from domain.table.table import Card
from domain.table.traits import SELF

Fight = tuple[Card, Entity]
"""An attacker and its target."""
_DEEDS = {
    "choose_to_destroy": "destroyed",
    "choose_to_exile": "exiled",
    "choose_to_rotate": "rotated",
    "choose_to_stun": "stunned",
    "choose_to_heal": "healed",
    "choose_to_delay": "delayed",
    "choose_to_hasten": "hastened",
    **dict.fromkeys(("choose_to_counter", "choose_to_negate"), "countered"),
    **dict.fromkeys(("choose_to_move", "choose_to_shift"), "moved"),
}


class EverydayGame(GameWithHealth):
    COST: ClassVar[str] = "cost"
    """The stat that a discount changes."""
    HINDRANCES: ClassVar[tuple[str, ...]] = ("cant_attack", "cant_be_healed", "must_attack", "silenced")
    DERIVED: ClassVar[Mapping[str, Callable[[Any, Card], int]]] = {
        HEALTH_LEFT: lambda game, card: game.health(card),
        FULL_HEALTH: lambda game, card: game.health(card) + card.marks.get("damage", 0),
        "damage": lambda game, card: card.marks.get("damage", 0),
    }
    STUN: ClassVar[tuple[Node, ...]] = (("keyword", STUNNED, None), ("cant_attack", None))
    """The traits of a card that is stunned."""
    announces_counters = True
    """Whether a player's gain or loss is a trigger event just now."""

    def has_stat(self, card: Card, name: str) -> bool:
        return (self.HEALTH if name in self.DERIVED else name) in card.face.stats

    # Battles

    def fights(self) -> Sequence[Fight]:
        """The attacks that are under way."""
        raise NotImplementedError

    def retarget(self, attacker: Card, target: Card) -> None:
        """Turns an attack that is under way on another card, which need not be within its reach."""
        raise NotImplementedError

    def attackable(self, attacker: Card, targets: list[T]) -> list[T]:
        reached = super().attackable(attacker, targets)
        if TAUNT not in self.continuous.possible:
            return reached
        if not (taunting := [each for each in reached if self.having(each, TAUNT)]):
            return reached
        first = taunting[0]
        for other in (each for each in reached if each not in taunting) if self.inquiry else ():
            obstacle = self.imposed(self.having(first, TAUNT)[0], first, "it must attack {0}", first)
            self.rule_out(obstacle, "attack", attacker, other)
        return taunting

    def may_attack_again(self, card: Card) -> bool:
        if not (grants := self.having(card, "extra_attacks")):
            return False
        return 0 < self.triggers.times("attacks", card) <= sum(grant.arguments[0] for grant in grants)

    def announce_fought(self, fights: Sequence[Fight]) -> None:
        """Call it once the damage is dealt, and before anything dies of it."""
        for attacker, target in fights:
            self.triggers.happen_if_awaited("has_attacked", attacker, target)
            self.triggers.happen_if_awaited("fought", attacker, target)
            if isinstance(target, Card):
                self.triggers.happen_if_awaited("fought", target, attacker)

    def end_battle(self, fights: Sequence[Fight]) -> None:
        self.triggers.happen_if_awaited("battle_ends", self.active)
        self.continuous.end_battle(fights)

    # Damage

    def damage(
        self,
        victim: Entity,
        amount: int,
        source: Card | None = None,
        kind: str | None = None,
        *,
        terms: Sequence[Term] = (),
        by: str = EFFECT,
    ) -> int:
        possible = self.continuous.possible
        if "takes" in possible and amount > 0:
            victim = self._bearer(victim, source, by)
        if not self.can_be_hurt(victim):
            return 0
        if "deals" in possible or "takes" in possible:
            told = list(terms or [Term(amount, "printed")])
            for grant, change, context, period in self._changes(victim, source, kind, by):
                if difference := _changed(context, change, grant, max(0, amount), period, victim):
                    told.append(Term(difference, "boost" if difference > 0 else "armour", grant.source))
                    amount += difference
            terms = told
        dealt = super().damage(victim, amount, source, kind, terms=terms, by=by)
        if dealt and source is not None and isinstance(victim, Card):
            if self.health(victim) <= 0:
                self.triggers.slayers[victim] = (source, by)
            self.after_damage(source, victim, dealt)
        return dealt

    def can_be_hurt(self, victim: Entity) -> bool:
        return True

    def after_damage(self, source: Card, victim: Card, dealt: int) -> None:
        """For what the game's own keywords add to a hit."""

    def _bearer(self, victim: Entity, source: Card | None, by: str) -> Entity:
        """Who takes the victim's damage. It is redirected only once, or two guards would pass it for ever."""
        for grant in self.having(victim, "takes"):
            takes, context = grant.as_a(Takes), self._about(grant, victim)
            if takes.change[0] != REDIRECTED or (takes.period and limits.uses(context, takes.period)):
                continue
            words = takes.change[1]
            found: Sequence[Entity] = (
                context.players(words)
                if words[0] in PLAYERS
                else [card for card in context.find(words) if self.in_play(card)]
            )
            if (
                found
                and victim not in found
                and takes.by in (None, by)
                and context.fits(takes.sources, source)
            ):
                if takes.period:
                    limits.use(context, takes.period)
                return found[0]
        return victim

    def _changes(
        self, victim: Entity, source: Card | None, kind: str | None, by: str
    ) -> Iterator[tuple[Grant, Node, EffectContext, str | None]]:
        """What the dealer adds comes first, and then what the victim takes off."""
        unreduced = False
        for holder in (source, self.controller(source)) if source else ():
            for grant in self.having(holder, "deals"):
                deals, context = grant.as_a(Deals), self._about(grant, holder)
                fits = context.fits(deals.victims, victim) and context.fits(deals.sources, source)
                if fits and deals.by in (None, by):
                    if deals.change != (UNREDUCED,):
                        yield grant, deals.change, context, None
                    elif not unreduced:
                        # Armour is taken off later, so as much is put on now.
                        armour = sum(
                            each.arguments[0] * each.amount for each in self.having(victim, "armour")
                        )
                        unreduced = True
                        yield grant, ("plus", armour), context, None
        # Whatever is used up comes last, so that it is not wasted on a hit that was stopped anyway.
        for grant in sorted(self.having(victim, "takes"), key=_is_used_up):
            takes, context = grant.as_a(Takes), self._about(grant, victim)
            fits = takes.by in (None, by) and context.fits(takes.sources, source)
            if unreduced and _only_reduces(takes):
                continue
            if fits and takes.change[0] != REDIRECTED and self.feels(takes, kind):
                yield grant, takes.change, context, takes.period

    def heal(self, card: Card, amount: int) -> int:
        more = sum(grant.arguments[0] for grant in self.having(card, "healed_more")) if amount > 0 else 0
        return super().heal(card, amount + more)

    def feels(self, takes: Takes, kind: str | None) -> bool:
        """Whether damage of that kind is subject to the change."""
        return True

    def _about(self, grant: Grant, holder: Entity) -> EffectContext:
        context = grant.context(self, holder)
        if isinstance(holder, Card):
            context.mention([holder])
        return context

    def befall(self, event: str, card: Card, zone: str) -> None:
        slayer, by = self.triggers.slayers.pop(card, (None, None))
        self.last_known[card][1].update((name, of(self, card)) for name, of in self.DERIVED.items())
        self.triggers.happen(event, card, slayer, to=zone, by=by)
        if slayer is not None:
            self.triggers.happen_if_awaited("destroys", slayer, card, by=by)

    def spared(self, card: Card, context: EffectContext, purpose: str, *, picked: bool) -> Obstacle | None:
        for grant in (
            self.having(card, "proof") if card.zone.name not in ("hand", "deck", self.DISCARD) else ()
        ):
            _, against, sources = grant.as_a(Proof)
            holds = against in ("affected", _DEEDS.get(purpose)) or (picked and against == "targeted")
            if holds and card is not context.card and self._about(grant, card).fits(sources, context.card):
                return self.imposed(grant, card, "it can't be {0} by that", against)
        if picked and self.revision > 1 and self.in_play(card) and self.having(card, "cant_be_targeted"):
            return Game.target_obstacle(self, card, context)
        return None

    # Players

    def adjust(self, player: Player, counter: str, change: int) -> None:
        if change > 0 and self.having(player, "cant_gain"):
            return
        before = self.counter(counter, player)
        super().adjust(player, counter, change)
        if (change := self.counter(counter, player) - before) and self.announces_counters:
            self.triggers.happen_if_awaited("gains" if change > 0 else "loses", player, number=abs(change))

    def run_out(self, counter: str) -> Play[list[Player]]:
        """The players who have none of it left, once whatever would save them has had its turn."""
        for player in self.players.values() if self.triggers.replaceable("runs_out") else ():
            if self.counter(counter, player) <= 0:
                yield from self.triggers.replaced("runs_out", player)
        return [player for player in self.players.values() if self.counter(counter, player) <= 0]

    def draw(self, player: Player, count: int = 1) -> Play[list[Card]]:
        return super().draw(player, 0 if self.having(player, "cant_draw") else count)

    def skips(self, player: Player, what: str) -> bool:
        """Whether they skip their "turn" or their "draw" now. If so, it says so."""
        grant = next((each for each in self.having(player, "skips") if each.arguments[0] == what), None)
        if grant is not None:
            with self.because(grant.source):
                self.note("skips", target=player, detail=what)
        return grant is not None

    # Costs

    def cost(self, card: Card) -> int:
        """What the card costs to play now."""
        cost: int = card.face.stats[self.COST]
        if "costs" not in self.continuous.possible:
            return cost
        least = 0
        for costs, context, times in self._discounts(card):
            match costs.change:
                case ("down_to", change, int() as floor):
                    cost, least = cost + context.amount(change) * times, max(least, floor)
                case change:
                    cost += context.amount(change) * times
        return max(cost, min(least, card.face.stats[self.COST]))

    def use_discounts(self, card: Card) -> int:
        """The cost of a card that is being played. Call it before the card has moved."""
        cost = self.cost(card)
        for costs, context, _ in list(self._discounts(card)) if "costs" in self.continuous.possible else ():
            if costs.period:
                limits.use(context, costs.period)
        return cost

    def _discounts(self, card: Card) -> Iterator[tuple[Costs, EffectContext, int]]:
        player = self.controller(card)
        own: list[tuple[Grant, Entity]] = [(grant, card) for grant in self.continuous.latent(card, "costs")]
        for grant, holder in [*own, *((grant, player) for grant in self.having(player, "costs"))]:
            costs, context = grant.as_a(Costs), grant.context(self, holder)
            context.peek = card
            used = costs.period and limits.uses(context, costs.period)
            if not used and context.fits_in("plays", costs.cards or SELF, card):
                yield costs, context, grant.amount

    # Tokens

    def token_slots(self, player: Player, face: Face, among: Sequence[str] | None) -> Sequence[str] | None:
        """The empty slots that a token could take, or None if the game has none. Its text may say `among`."""
        return None

    def entry_marks(self) -> Mapping[str, Any]:
        """The marks, besides its slot, of a card that has just entered play."""
        return {}


def everyday(context: EffectContext) -> EverydayGame:
    return cast(EverydayGame, context.game)


def _only_reduces(takes: Takes) -> bool:
    """Whether it takes a part off, and does not stop the hit outright."""
    match takes.change:
        case ("plus", int() as more):
            return more < 0
        case ("scaled", numerator, denominator):
            return bool(0 < numerator < denominator)
    return takes.change[0] in ("down_to", "capped", "absorbed")


def _is_used_up(grant: Grant) -> bool:
    takes = grant.as_a(Takes)
    return takes.period is not None or takes.change[0] == "absorbed"


def _changed(
    context: EffectContext, change: Node, grant: Grant, amount: int, period: str | None, victim: Entity
) -> int:
    """What the change adds to that much damage. It counts as used if it is more than nothing."""
    holder = (victim, victim.moves)
    if period and change[0] != "absorbed" and limits.uses(context, period, holder):
        return 0
    match change:
        case ("plus", more):
            difference = max(-amount, context.amount(more) * grant.amount)
        case ("down_to", less, least):
            difference = min(0, max(less * grant.amount, least - amount))
        case ("scaled", numerator, denominator):
            difference = amount * numerator // denominator - amount
        case ("capped", most):
            difference = min(0, most - amount)
        case _:
            left = context.amount(change[1]) * grant.amount - limits.uses(context, period or "stay", holder)
            limits.use(context, period or "stay", holder, min(amount, left))
            return -min(amount, left)
    if period and difference:
        limits.use(context, period, holder)
    return int(difference)
