"""For games whose cards take damage that stays, and whose players gain and lose a counter."""

from collections.abc import Sequence
from typing import ClassVar, cast

from domain.engine.decision import Play, Player
from domain.engine.effects.choosing import choose
from domain.engine.effects.context import PLAYERS, EffectContext, Entity
from domain.engine.effects.english.abilities import activated
from domain.engine.effects.english.speaker import Speaker
from domain.engine.effects.language import Language
from domain.engine.effects.shared import SHARED
from domain.engine.game import Game, Setup
from domain.table.face import Node
from domain.table.facts import Term
from domain.table.table import Card
from domain.table.traits import Armour, Boost

HEALTH = Language(SHARED)
word = HEALTH.word


class GameWithHealth(Game):
    """A card's "damage" mark counts against its `HEALTH` stat, so a boost that ends can kill it."""

    HEALTH: ClassVar[str]
    LIFE: ClassVar[str | None] = None
    """The counter that damage to a player comes off, if players can be damaged."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._healthy_as_of = -1

    def health(self, card: Card) -> int:
        damage: int = card.marks.get("damage", 0)
        return self.stat(card, self.HEALTH) - damage

    def damage(
        self,
        victim: Entity,
        amount: int,
        source: Card | None = None,
        kind: str | None = None,
        *,
        terms: Sequence[Term] = (),
        by: str = "effect",
    ) -> int:
        """Returns how much was dealt. Nothing dies until the next `check`.

        `kind` is for a game's own use. `terms` add up to `amount`, and tell a judge how it came about.
        `by` is "attack" for the damage of a battle.
        """
        if not (self.in_play(victim) if isinstance(victim, Card) else self.LIFE):
            return 0
        shown = source if source is not None and not source.zone.concealed else None
        dealt = self.withstood(victim, amount, kind)
        with self.because(self.cause.source):
            if self.match_format >= 2 and (len(terms) > 1 or (dealt != amount and amount > 0)):
                told = [*(terms or [Term(amount, "printed")]), *self.modifiers(victim, amount, kind)]
                if rest := dealt - sum(term.amount for term in told):
                    told.append(Term(rest, "unrecorded"))
                self.note("reckoned", shown, victim, detail=tuple(told))
            if (amount := dealt) <= 0:
                return 0
            self.note("damages" if shown else "damaged", shown, victim, detail=amount)
            if isinstance(victim, Card):
                self.mark(victim, "damage", victim.marks.get("damage", 0) + amount)
            else:
                self.adjust(victim, self.LIFE or "", -amount)
            self.triggers.happen("damaged", victim, source, number=amount, by=by)
            if source is not None:
                self.triggers.happen("damages", source, victim, number=amount, by=by)
        return amount

    def terms(self, card: Card, stat: str) -> list[Term]:
        """What a stat of a card in play is the sum of."""
        return [Term(card.face.stats.get(stat, 0), "printed"), *self.boosts(card, stat)]

    def boosts(self, card: Card, stat: str) -> list[Term]:
        grants = self.continuous.of(card).get("boost", ())
        return [Term(g.amount, "boost", g.source) for g in grants if g.amount and g.as_a(Boost).stat == stat]

    def modifiers(self, victim: Entity, amount: int, kind: str | None) -> list[Term]:
        """What the victim's protections and weaknesses add to some damage."""
        if bans := self.having(victim, "cant_be_damaged"):
            return [Term(-amount, "immune", bans[0].source)]
        armour = self.having(victim, "armour")
        return [Term(-grant.as_a(Armour).amount * grant.amount, "armour", grant.source) for grant in armour]

    def withstood(self, victim: Entity, amount: int, kind: str | None) -> int:
        """What is left of some damage after them."""
        return amount + sum([term.amount for term in self.modifiers(victim, amount, kind)])

    def heal(self, card: Card, amount: int) -> int:
        """Takes damage off, and so never goes past the card's health. Returns how much."""
        damage: int = card.marks.get("damage", 0)
        healed = 0 if self.having(card, "cant_be_healed") else max(0, min(amount, damage))
        if healed:
            with self.because(self.cause.source):
                self.note("healed", card, detail=healed)
                self.mark(card, "damage", damage - healed or None)
                self.triggers.happen("healed", card, number=healed)
        return healed

    def adjust(self, player: Player, counter: str, change: int) -> None:
        self.count(counter, max(0, self.counter(counter, player) + change), player)

    def bury(self) -> Play[None]:
        """Destroys the cards that have no health left. For a game's `check` to call."""
        while (version := self.continuous.version()) != self._healthy_as_of:
            fields = [player.zones[self.FIELD].cards for player in self.players.values()]
            if not (dying := [card for field in fields for card in field if self.health(card) <= 0]):
                self._healthy_as_of = version
                return
            self.show_stats()
            before = [card.moves for card in dying]
            with self.because("no health"):
                yield from self.destroy(dying)
            if before == [card.moves for card in dying]:
                return


def _game(context: EffectContext) -> GameWithHealth:
    return cast(GameWithHealth, context.game)


def choose_once(run: EffectContext, cards: Node, purpose: str, *, harmful: bool = False) -> Play[list[Card]]:
    """ "For each" makes the damage or the healing larger, not the number of cards that get it."""
    times, run.times = run.times, 1
    chosen = yield from choose(run, cards, purpose, harmful=harmful)
    run.times = times
    return chosen


def _say_damage(say: Speaker, source: Node, *rest: object) -> str:
    if rest[-1] == ("actor",) and say.actor != ("you",):
        return say.fill("take {0}{1: %s} damage", *rest)
    dealer = "deal" if source == ("self",) else "{0} deals"
    return say.fill(dealer + " {1}{2: %s} damage to {3}", source, *rest)


@word("damage", _say_damage)
def damage(
    context: EffectContext, source: Node, amount: int | Node, kind: str | None, victims: Node
) -> Play[bool]:
    by, size = next(iter(context.find(source)), context.card), context.quantity(amount)
    hit: list[Entity] = []
    if victims == ("any_player",):
        yield from context.perform(("choose_player",))
        victims = ("that_player",)
    if victims[0] in PLAYERS:
        hit += context.players(victims)
    else:
        hit += yield from choose_once(context, victims, "choose_to_damage", harmful=True)
    dealt = [_game(context).damage(victim, size, by, kind) for victim in hit]
    hurt = [each for each, amount in zip(hit, dealt, strict=True) if amount and isinstance(each, Card)]
    context.memory.update(dealt=sum(dealt), damaged=hurt)
    return sum(dealt) > 0


@word("heal", lambda say, who, by: say.fill("fully heal {0}" if by is None else "heal {0} by {1}", who, by))
def heal(context: EffectContext, cards: Node, amount: int | Node | None) -> Play[bool]:
    size = None if amount is None else context.quantity(amount)
    chosen = yield from choose_once(context, cards, "choose_to_heal")
    healed = [
        _game(context).heal(card, card.marks.get("damage", 0) if size is None else size) for card in chosen
    ]
    context.memory["dealt"] = sum(healed)
    return any(healed)


@word("mortal", "that can be destroyed")
def mortal(context: EffectContext, card: Card) -> bool:
    """What can be sacrificed. Without it, a card that can't be destroyed would pay a price for free."""
    saved = ("cant_be_destroyed", "cant_leave")
    return not (context.readable(card) and any(context.game.having(card, trait) for trait in saved))


@word("gain", "gain {0} {1}")
def gain(context: EffectContext, amount: int | Node, counter: str) -> Play[bool]:
    _game(context).adjust(context.actor, counter, context.quantity(amount))
    yield from ()
    return True


@word("lose", "lose {0} {1}")
def lose(context: EffectContext, amount: int | Node, counter: str) -> Play[bool]:
    _game(context).adjust(context.actor, counter, -context.quantity(amount))
    yield from ()
    return True


HEALTH.wording(
    activated=activated,
    armour="takes {0} less damage",
    cant_be_damaged="can't be damaged",
    cant_be_healed="can't be healed",
    on_damages="{0} deals damage{1: to %s}",
    on_damaged="{0} takes damage{1: from %s}",
    on_healed="{0} is healed",
)
