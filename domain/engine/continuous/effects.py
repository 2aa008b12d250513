"""What each card and player has right now: printed abilities, and what continuous effects grant.

Nothing here is stored on a card. It is worked out afresh from the table whenever a fact changes something
that it depends on, so an effect ends by no longer being found, and a judge's correction needs no repair.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from domain.engine.continuous import durations
from domain.engine.continuous.dependencies import STATS, DependencySet
from domain.engine.decision import Player
from domain.engine.effects.context import PLAYERS, EffectContext, Entity
from domain.table.face import Face, Node
from domain.table.facts import CardLine, Fact, Source
from domain.table.table import Card
from domain.table.traits import (
    SELF,
    Activated,
    Boost,
    Instead,
    Keyword,
    Loses,
    Repeatable,
    Static,
    Trait,
    When,
    description,
    read_trait,
)

if TYPE_CHECKING:
    from domain.engine.game import Game

# Static abilities may read one another ("creatures with power 6000 or more have Blocker"). They are
# applied again until nothing changes, and this bounds the few that would flip each other for ever.
_PASSES = 5

T = TypeVar("T", bound=tuple[Any, ...])


class Grant(NamedTuple):
    """One trait that a card or a player has."""

    trait: Trait
    amount: int
    """Of a boost or a keyword. For any other trait, how many times it was given."""
    source: Source
    origin: EffectContext | None = None
    """The ability that gave it, unless it is printed on its holder."""

    @property
    def arguments(self) -> Node:
        """What follows the trait's kind, for one that is too small to have a type of its own."""
        return self.trait[1:]

    def as_a(self, kind: type[T]) -> T:
        """The trait, as the named tuple that the caller knows it to be. That may be a game's own."""
        return self.trait if isinstance(self.trait, kind) else kind(*self.trait)

    def context(self, game: "Game", holder: Entity) -> EffectContext:
        """In which to read the trait's words. A granted ability speaks of its holder as "this card"."""
        if isinstance(holder, Card) and (
            self.origin is None or isinstance(self.trait, (When, Activated, Repeatable))
        ):
            context = EffectContext(game, holder, game.controller(holder), self.source)
            if self.origin is not None:
                context.stamp = self.origin.stamp
            return context
        assert self.origin is not None
        return self.origin.fork()


Grants = Mapping[str, Sequence[Grant]]
_NONE: Grants = {}
_PRINTED: WeakKeyDictionary[Face, Grants] = WeakKeyDictionary()
_POSSIBLE: WeakKeyDictionary[Face, frozenset[str]] = WeakKeyDictionary()


def _grants(context: EffectContext, traits: Sequence[Trait]) -> list[Grant]:
    return [Grant(trait, context.amount_of(trait), context.source, context) for trait in traits]


def keys(trait: Trait) -> Sequence[str]:
    """What a trait is looked up by: "Blocker", "boost", "on_attacks", "instead_destroyed"."""
    if isinstance(trait, Keyword):
        return (trait.name,)
    if isinstance(trait, When):
        return list(dict.fromkeys(f"on_{pattern.event}" for pattern in trait.patterns))
    return (f"instead_{trait.pattern.event}",) if isinstance(trait, Instead) else (trait.kind,)


def printed(face: Face) -> Grants:
    if (found := _PRINTED.get(face)) is None:
        index: dict[str, list[Grant]] = {}
        for line, trait in face.typed_abilities:
            # The compiler wraps an amount that must be worked out in a static ability.
            amount = trait.amount if isinstance(trait, (Boost, Keyword)) else None
            amount = amount if isinstance(amount, int) else 1
            for key in keys(trait):
                index.setdefault(key, []).append(Grant(trait, amount, CardLine(face.name, line)))
        found = _PRINTED[face] = index
    return found


def _possible(face: Face) -> frozenset[str]:
    """The keys of the traits that a card has, or can give."""
    if (found := _POSSIBLE.get(face)) is None:
        found = _POSSIBLE[face] = frozenset(_keys_within(trait for _, trait in face.abilities))
    return found


def _keys_within(traits: Iterable[Node]) -> Iterator[str]:
    for trait in traits:
        yield from keys(read_trait(trait))
        yield from _keys_within(_granted_by(trait))


def _granted_by(node: Node) -> Iterator[Node]:
    match node:
        case ("static", _, _, traits):
            yield from traits
        case ("give", _, timed):
            yield from (trait for trait, _ in timed)
        case _:
            for part in node:
                if isinstance(part, tuple):
                    yield from _granted_by(part)


def _names_zone(who: Node, zone: str) -> bool:
    cards = description(who)
    return cards is not None and any(test[:2] == ("in", zone) for test in cards.filters)


def _is_there(context: EffectContext) -> bool:
    return context.holds(context.card) and context.game.in_play(context.card)


class _Effect(NamedTuple):
    """A continuous effect that a resolved spell or ability has left behind."""

    grant: Grant
    holders: Sequence[tuple[Entity, int]]
    """Each with its count of moves, since a card that leaves play sheds what it was given."""
    group: Node | None
    """A description of the holders, for an effect that also reaches cards that arrive later."""
    span: durations.Span
    until: str | None


class ContinuousEffects:
    """A game may subclass it, as `Game.CONTINUOUS`, to change who has which trait."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self._effects: list[_Effect] = []
        self._given: dict[Entity, Grants] = {}
        self.stale = True
        """Whether the next look-up must call `work_out` first."""
        self._dependencies: DependencySet | None = None
        """What `_given` was worked out from. None if any fact might change it."""
        self._sums = game.DEPENDENCIES.sums if game.DEPENDENCIES else ()
        self._always = game.DEPENDENCIES.always if game.DEPENDENCIES else None
        self._consulted = False
        """Whether this pass over the static abilities has read any traits, so that another is needed."""
        self._version = 0
        self.reads_history = False
        """Whether any card text has asked what happened this turn, which can change without a fact."""
        self.read_cards()
        faces = {face for card in self.printed for face in (card.face, *card.face.tokens)}
        self.possible = set[str]().union(*map(_possible, faces))
        """Every key that anything in this game can have, so that look-ups of the others can be skipped."""

    def read_cards(self) -> None:
        """Called at the start, and again when a rewind has given cards other faces."""
        cards = self.game.table.cards.values()
        by_face = {face: printed(face) for face in {card.face for card in cards}}
        self.printed = {card: by_face[card.face] for card in cards}
        """What each card has before any effect."""
        self.statics = {card: grants["static"] for card, grants in self.printed.items() if "static" in grants}
        """The static abilities of each card that has any."""
        self._dependencies_of: dict[Face, DependencySet | None] = {}

    def notice(self, fact: Fact) -> None:
        """Called for every fact. Most change nothing that the abilities now at work depend on."""
        dependencies = self._dependencies
        if self.stale or dependencies is None:
            self.stale = True
        elif fact.kind == "move":
            self.stale = fact.from_zone in dependencies or fact.to_zone in dependencies
        elif fact.kind == "mark":
            self.stale = fact.mark in dependencies
            if fact.mark in self._sums:
                self._version += 1
        elif fact.kind == "count":
            self.stale = fact.counter in dependencies
        elif fact.kind == "show" or fact.kind == "hide" or fact.kind == "shuffle":
            self.stale = fact.zone in dependencies
        else:
            self.stale = fact.kind != "note"

    def notice_last_known(self) -> None:
        """No fact records last known stats, so abilities that read stats are read again at the next one."""
        if self._dependencies is not None and STATS in self._dependencies:
            self._dependencies = None

    def notice_history(self) -> None:
        """Abilities with known dependencies never read the turn's history, so they stay valid."""
        if self._dependencies is None:
            self.stale = True

    def of(self, holder: Entity) -> Grants:
        if self.stale:
            self.work_out()
        self._consulted = True
        return self._given.get(holder) or self.printed.get(holder, _NONE)  # type: ignore[arg-type]

    def given(self) -> Mapping[Entity, Grants]:
        """The cards and players that have more than is printed on them."""
        if self.stale:
            self.work_out()
        return self._given

    def version(self) -> int:
        """The same for as long as the same cards are in play, and have the same traits, sums and health."""
        if self.stale:
            self.work_out()
        return self._version

    def context_of(self, grant: Grant, holder: Entity) -> EffectContext:
        return grant.context(self.game, holder)

    def holders(self, key: str) -> list[Entity]:
        """The working cards, then the players, that may have such a trait."""
        given, own = self.given(), self.printed
        found: list[Entity] = []
        for card in self.game.working():
            if key in (given.get(card) or own[card]):
                found.append(card)
        for player in self.game.players.values():
            if player in given:
                found.append(player)
        return found

    def latent(self, card: Card, key: str) -> list[Grant]:
        """The traits of a card that is out of play, as in a hand: those printed, those that its own static
        abilities give it, and those from static abilities that name its zone."""
        found = list(self.printed[card].get(key, ()))
        others = [other for other in self.game.working() if other in self.statics and other is not card]
        for source in [card, *others]:
            for own in self.statics.get(source, ()):
                static = own.as_a(Static)
                if not (wanted := [trait for trait in static.traits if key in keys(trait)]):
                    continue
                if static.who == SELF if source is card else _names_zone(static.who, card.zone.name):
                    context = own.context(self.game, source)
                    context.peek = card
                    if context.fits(static.who, card) and (
                        static.condition is None or context.value(static.condition)
                    ):
                        found += _grants(context, wanted)
        return found

    def add(
        self,
        holders: Sequence[Entity] | Node,
        trait: Trait,
        amount: int,
        until: str | None,
        origin: EffectContext,
    ) -> None:
        """`holders` is a list of cards or players, or a description that is read afresh each time."""
        grant = Grant(trait, amount, origin.source, origin)
        self.possible.update(keys(trait))
        for player, side in self._sides(holders, until, origin.player):
            span = durations.span(until, self.game.turn, active=self.game.active is player)
            if isinstance(side, tuple):
                self._effects.append(_Effect(grant, (), side, span, until))
            elif side:
                self._effects.append(_Effect(grant, [(each, each.moves) for each in side], None, span, until))
        self.stale = True

    def _sides(
        self, holders: Sequence[Entity] | Node, until: str | None, giver: Player
    ) -> Iterator[tuple[Player, Sequence[Entity] | Node]]:
        """The holders, by the player whose turns their duration goes by."""
        if until not in durations.BY_HOLDER:
            yield giver, holders
            return
        for player, called in ((giver, "you"), (giver.opponent, "opponent")):
            if isinstance(holders, tuple):
                yield player, ("only", holders, (("whose", (called,)),))
            else:
                cards = player[self.game.FIELD]
                yield player, [each for each in holders if each is player or each in cards]

    def end_battle(self, fights: Sequence[tuple[Card, Entity]]) -> None:
        """Ends what was to last for a battle, on the attackers and the targets of these."""
        for index, effect in enumerate(self._effects):
            if effect.until in durations.BY_A_BATTLE:
                whole = effect.until == durations.END_OF_BATTLE
                done = {each for fight in fights for each in fight[: 1 + whole]}
                left = [each for each in effect.holders if each[0] not in done and isinstance(each[0], Card)]
                self._effects[index], self.stale = effect._replace(holders=left, group=None), True
        # Who is fighting is part of the turn's history, since no fact need say that it has changed.
        self.notice_history()

    def hand_on(self, old: Card, moves: int, new: Card) -> None:
        """Extends to one card the effects that another had when it had made so many moves."""
        self._effects = [
            effect._replace(holders=[*effect.holders, (new, new.moves)])
            if (old, moves) in effect.holders
            else effect
            for effect in self._effects
        ]
        self.stale = True

    def expire(self, moment: int) -> None:
        """Ends the effects that last until that moment, and begins those that were waiting for it."""
        if self._effects:
            left = [each for each in self._effects if each.span.ends is None or each.span.ends > moment]
            begun = any(each.span.starts == moment for each in left)
            if begun or len(left) < len(self._effects) or self._dependencies is None:
                self._effects, self.stale = left, True

    def work_out(self) -> None:
        """Applies every effect afresh. A subclass that keeps results of its own drops them here."""
        self.stale = False
        self._version += 1
        self._given = {}
        sources = [card for card in self.game.working() if card in self.statics] if self.statics else []
        self._dependencies = self._always
        if not sources and not self._effects:
            return
        self._dependencies = self._dependencies_for(sources)
        before = None
        for _ in range(_PASSES):
            self._consulted = False
            granted = self._granted(sources)
            summary = [(holder, grant.trait, grant.amount) for holder, grant in granted]
            if summary == before:
                break
            before, consulted = summary, self._consulted
            self._given = self._index(granted)
            if not consulted:
                break

    def _dependencies_for(self, sources: Sequence[Card]) -> DependencySet | None:
        declared, dependencies = self.game.DEPENDENCIES, self._always
        if declared is None or dependencies is None or any(effect.group for effect in self._effects):
            return None
        for source in sources:
            if source.face not in self._dependencies_of:
                statics = (static.as_a(Static) for static in self.statics[source])
                self._dependencies_of[source.face] = declared.of(
                    statics, self.game.NOUN_ZONES, self.game.BENEATH
                )
            if (more := self._dependencies_of[source.face]) is None:
                return None
            dependencies |= more
        return dependencies

    def _granted(self, sources: Sequence[Card]) -> list[tuple[Entity, Grant]]:
        granted: list[tuple[Entity, Grant]] = []
        for effect in self._effects:
            grant = effect.grant
            if effect.span.starts > 2 * self.game.turn or (
                effect.until == durations.SOURCE_LEAVES and grant.origin and not _is_there(grant.origin)
            ):
                continue
            if effect.group is not None and grant.origin is not None:
                granted += [(card, grant) for card in grant.origin.find(effect.group)]
            granted += [(holder, grant) for holder, moves in effect.holders if holder.moves == moves]
        for source in sources:
            for own in self.statics[source]:
                granted += self._applied(source, own)
        # A static ability can itself be given, as in "gets +2000 power while battling this turn".
        for holder, grant in granted:
            if isinstance(grant.trait, Static) and isinstance(holder, Card):
                self._dependencies = None
                granted += self._applied(holder, grant)
        return granted

    def _applied(self, card: Card, ability: Grant) -> list[tuple[Entity, Grant]]:
        """What one static ability of that card gives now, and to whom."""
        game, static = self.game, ability.as_a(Static)
        if not game.at_work(card, static):
            return []
        if "silenced" in self.possible and ability.origin is None and "silenced" in self.of(card):
            return []
        context = EffectContext(game, card, game.controller(card), ability.source)
        if static.condition is not None and not context.value(static.condition):
            return []
        grants, who = _grants(context, static.traits), static.who
        reached = context.players(who) if who[0] in PLAYERS else context.find(who)
        return [(holder, grant) for holder in reached for grant in grants]

    def _index(self, granted: Sequence[tuple[Entity, Grant]]) -> dict[Entity, Grants]:
        given: dict[Entity, dict[str, Sequence[Grant]]] = {}
        for holder, grant in granted:
            if (grants := given.get(holder)) is None:
                grants = given[holder] = dict(self.printed[holder]) if isinstance(holder, Card) else {}
            for key in keys(grant.trait):
                grants[key] = (*grants.get(key, ()), grant)
        # ALL-1: to lose a keyword is a "can't", so it prevails whichever came first.
        for grants in given.values():
            for loss in grants.get("loses", ()):
                grants.pop(loss.as_a(Loses).keyword, None)
            if "silenced" in grants:
                for key, listed in list(grants.items()):
                    if kept := [grant for grant in listed if grant.origin]:
                        grants[key] = kept
                    else:
                        del grants[key]
        return dict(given)
