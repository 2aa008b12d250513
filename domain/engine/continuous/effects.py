"""What each card and player has right now: printed abilities, static ones, and effects that last.

Nothing here is stored on a card. It is worked out afresh from the table whenever a fact has changed
what it goes by, so an effect ends by no longer being found, and a judge's correction needs no repair.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from domain.engine.continuous.dependencies import STATS, Grounds, grounds_of
from domain.engine.decision import Player
from domain.engine.effects.context import PLAYERS, EffectContext, Entity
from domain.table.face import Face, Node
from domain.table.facts import CardLine, Fact, Source
from domain.table.table import Card

if TYPE_CHECKING:
    from domain.engine.game import Game

# Static abilities may read one another ("creatures with power 6000 or more have Blocker"). They are
# applied again until nothing changes, and this bounds the few that would flip each other for ever.
_PASSES = 5


class Grant(NamedTuple):
    """One trait that a card or a player has."""

    trait: Node
    amount: int
    """Of a boost or a keyword. For any other trait, how many times it was given."""
    source: Source
    origin: EffectContext | None = None
    """The ability that gave it, unless it is printed on its holder."""

    def context(self, game: "Game", holder: Entity) -> EffectContext:
        """The setting in which to read the trait's words."""
        if isinstance(holder, Card) and (self.origin is None or self.trait[0] in ("when", "activated")):
            return EffectContext(game, holder, game.controller(holder), self.source)
        assert self.origin is not None
        return self.origin.fork()


Grants = Mapping[str, Sequence[Grant]]
_NONE: Grants = {}
_PRINTED: WeakKeyDictionary[Face, Grants] = WeakKeyDictionary()
_POSSIBLE: WeakKeyDictionary[Face, frozenset[str]] = WeakKeyDictionary()


def grant_amount(context: EffectContext, trait: Node) -> int:
    return context.amount(trait[2]) if trait[0] in ("boost", "keyword") and trait[2] is not None else 1


def keys(trait: Node) -> Sequence[str]:
    """What a trait is looked up by: "Blocker", "boost", "on_attacks", "instead_destroyed"."""
    if trait[0] == "keyword":
        return (trait[1],)
    if trait[0] == "when":
        return list(dict.fromkeys(f"on_{event[1]}" for event in trait[1]))
    return (f"instead_{trait[1][1]}",) if trait[0] == "instead" else (trait[0],)


def printed(face: Face) -> Grants:
    if (found := _PRINTED.get(face)) is None:
        index: dict[str, list[Grant]] = {}
        for line, trait in face.abilities:
            amount = trait[2] if trait[0] in ("boost", "keyword") and trait[2] is not None else 1
            for key in keys(trait):
                index.setdefault(key, []).append(Grant(trait, amount, CardLine(face.name, line)))
        found = _PRINTED[face] = index
    return found


def _possible(face: Face) -> frozenset[str]:
    """The keys of the traits that a card has, or can give."""
    if (found := _POSSIBLE.get(face)) is None:
        found = _POSSIBLE[face] = frozenset(key for _, trait in face.abilities for key in _keys_within(trait))
    return found


def _keys_within(node: Node, is_trait: bool = True) -> Iterator[str]:
    if is_trait:
        yield from keys(node)
    if node[0] == "static":
        yield from (key for trait in node[3] for key in _keys_within(trait))
    elif node[0] == "give":
        yield from (key for trait, _ in node[2] for key in _keys_within(trait))
    else:
        for part in node:
            if isinstance(part, tuple) and part:
                yield from _keys_within(part, is_trait=False)


class _Effect(NamedTuple):
    grant: Grant
    holders: Sequence[tuple[Entity, int]]
    """Each with its count of moves, since a card that leaves play sheds what it was given."""
    group: Node | None
    ends: int | None


class ContinuousEffects:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self._effects: list[_Effect] = []
        self._given: dict[Entity, Grants] = {}
        self._stale = True
        self._grounds: Grounds | None = None
        """What `_given` was worked out from. None if any fact might change it."""
        self._sums = game.FOOTING.sums if game.FOOTING else ()
        self._least_grounds = game.FOOTING.grounds if game.FOOTING else None
        self._consulted = False
        self._edition = 0
        self.historic = False
        """Whether any text has asked what happened this turn, which can change without a fact."""
        self.read_cards()
        self.ever = set[str]().union(*map(_possible, {card.face for card in self.printed}))
        """Every key that anything in this game can have, so that look-ups of the others can be skipped."""

    def read_cards(self) -> None:
        cards = self._game.table.cards.values()
        by_face = {face: printed(face) for face in {card.face for card in cards}}
        self.printed = {card: by_face[card.face] for card in cards}
        """What each card has before any effect."""
        self._statics = {
            card: grants["static"] for card, grants in self.printed.items() if "static" in grants
        }
        self._grounds_of: dict[Face, Grounds | None] = {}

    def notice(self, fact: Fact) -> None:
        """Told of every fact. Most change nothing that the abilities now at work go by."""
        grounds = self._grounds
        if self._stale or grounds is None:
            self._stale = True
        elif fact.kind == "move":
            self._stale = fact.from_zone in grounds or fact.to_zone in grounds
        elif fact.kind == "mark":
            self._stale = fact.mark in grounds
            if fact.mark in self._sums:
                self._edition += 1
        elif fact.kind == "count":
            self._stale = fact.counter in grounds
        elif fact.kind == "show" or fact.kind == "hide" or fact.kind == "shuffle":
            self._stale = fact.zone in grounds
        else:
            self._stale = fact.kind != "note"

    def doubt_stats(self) -> None:
        """No fact tells of the stats that a card parts with. To what reads stats, any next fact counts."""
        if self._grounds is not None and STATS in self._grounds:
            self._grounds = None

    def forget_history(self) -> None:
        """An ability that has grounds does not go by what has happened."""
        if self._grounds is None:
            self._stale = True

    def of(self, holder: Entity) -> Grants:
        if self._stale:
            self._work_out()
        self._consulted = True
        return self._given.get(holder) or self.printed.get(holder, _NONE)  # type: ignore[arg-type]

    def given(self) -> Mapping[Entity, Grants]:
        """Those that have more than is printed on them."""
        if self._stale:
            self._work_out()
        return self._given

    def edition(self) -> int:
        """The same for as long as the same cards are in play, and have the same traits, sums and health."""
        if self._stale:
            self._work_out()
        return self._edition

    def holders(self, key: str) -> list[Entity]:
        """The working cards, then the players, that may have such a trait."""
        given, own = self.given(), self.printed
        found: list[Entity] = []
        for card in self._game.working():
            if key in (given.get(card) or own[card]):
                found.append(card)
        for player in self._game.players.values():
            if player in given:
                found.append(player)
        return found

    def latent(self, card: Card, key: str) -> list[Grant]:
        """What a card has where its text is not at work: its own conditions count, and so do abilities
        that name its zone."""
        found = list(self.printed[card].get(key, ()))
        others = [other for other in self._game.working() if other in self._statics and other is not card]
        for source in [card, *others]:
            for static in self._statics.get(source, ()):
                _, condition, who, traits = static.trait
                if not (wanted := [trait for trait in traits if key in keys(trait)]):
                    continue
                names_zone = who[0] == "cards" and any(test[:2] == ("in", card.zone.name) for test in who[3])
                if who == ("self",) if source is card else names_zone:
                    context = static.context(self._game, source)
                    context.peek = card
                    if context.fits(who, card) and (condition is None or context.value(condition)):
                        found += [
                            Grant(trait, grant_amount(context, trait), context.source, context)
                            for trait in wanted
                        ]
        return found

    def add(
        self,
        holders: Sequence[Entity] | Node,
        trait: Node,
        amount: int,
        until: str | None,
        origin: EffectContext,
    ) -> None:
        """`holders` is a list of cards or players, or a description that is read afresh each time."""
        grant = Grant(trait, amount, origin.source, origin)
        self.ever.update(keys(trait))
        ends = self._moment(until, origin.player)
        if isinstance(holders, tuple):
            self._effects.append(_Effect(grant, (), holders, ends))
        elif holders:
            self._effects.append(_Effect(grant, [(each, each.moves) for each in holders], None, ends))
        self._stale = True

    def _moment(self, until: str | None, player: Player) -> int | None:
        """Turn N starts at moment 2N and ends at 2N + 1."""
        turn, active = self._game.turn, self._game.active is player
        return {
            None: None,
            "end of turn": 2 * turn + 1,
            "your next turn": 2 * (turn + 1 + active),
            "end of your next turn": 2 * (turn + 1 + active) + 1,
            "end of the opponent's next turn": 2 * (turn + 2 - active) + 1,
        }[until]

    def expire(self, moment: int) -> None:
        if self._effects:
            left = [effect for effect in self._effects if effect.ends is None or effect.ends > moment]
            if len(left) < len(self._effects) or self._grounds is None:
                self._effects, self._stale = left, True

    def _work_out(self) -> None:
        self._stale = False
        self._edition += 1
        self._given = {}
        sources = [card for card in self._game.working() if card in self._statics] if self._statics else []
        self._grounds = self._least_grounds
        if not sources and not self._effects:
            return
        self._grounds = self._grounds_for(sources)
        before = None
        for _ in range(_PASSES):
            self._consulted = False
            gifts = self._gifts(sources)
            summary = [(holder, grant.trait, grant.amount) for holder, grant in gifts]
            if summary == before:
                break
            before, consulted = summary, self._consulted
            self._given = self._index(gifts)
            if not consulted:
                break

    def _grounds_for(self, sources: Sequence[Card]) -> Grounds | None:
        grounds = self._least_grounds
        if grounds is None or any(effect.group for effect in self._effects):
            return None
        for source in sources:
            if source.face not in self._grounds_of:
                statics = (static.trait for static in self._statics[source])
                self._grounds_of[source.face] = grounds_of(statics, type(self._game))
            if (more := self._grounds_of[source.face]) is None:
                return None
            grounds |= more
        return grounds

    def _gifts(self, sources: Sequence[Card]) -> list[tuple[Entity, Grant]]:
        game = self._game
        gifts: list[tuple[Entity, Grant]] = []
        for grant, holders, group, _ in self._effects:
            if group is not None and grant.origin is not None:
                gifts += [(card, grant) for card in grant.origin.find(group)]
            gifts += [(holder, grant) for holder, moves in holders if holder.moves == moves]
        for source in sources:
            for static in self._statics[source]:
                if not game.at_work(source, static.trait):
                    continue
                _, condition, who, traits = static.trait
                context = EffectContext(game, source, game.controller(source), static.source)
                if condition is None or context.value(condition):
                    grants = [
                        Grant(trait, grant_amount(context, trait), context.source, context)
                        for trait in traits
                    ]
                    reached = context.players(who) if who[0] in PLAYERS else context.find(who)
                    gifts += [(holder, grant) for holder in reached for grant in grants]
        return gifts

    def _index(self, gifts: Sequence[tuple[Entity, Grant]]) -> dict[Entity, Grants]:
        given: dict[Entity, dict[str, Sequence[Grant]]] = {}
        for holder, grant in gifts:
            if (grants := given.get(holder)) is None:
                grants = given[holder] = dict(self.printed[holder]) if isinstance(holder, Card) else {}
            for key in keys(grant.trait):
                grants[key] = (*grants.get(key, ()), grant)
        # ALL-1: to lose a keyword is a "can't", so it prevails whichever came first.
        for grants in given.values():
            for loss in grants.get("loses", ()):
                grants.pop(loss.trait[1], None)
        return dict(given)
