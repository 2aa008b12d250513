"""Changes the table for the rules, and records each change as a fact with its cause."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from domain.engine.chance import Chance
from domain.engine.decision import Player
from domain.table.face import Deck, Face
from domain.table.facts import (
    Begin,
    Cause,
    Count,
    Deal,
    Fact,
    Hide,
    Mark,
    Move,
    Note,
    Show,
    ShownCard,
    Shuffle,
    Source,
    build,
)
from domain.table.seats import EVERYONE, READER, SEATS
from domain.table.table import Card, Table, Zone

RUNAWAY = 10_000


class RunawayError(Exception):
    """ALL-5: effects have gone on for too long without a decision."""


def stacked(deck: Deck) -> tuple[tuple[str, int], ...]:
    """A deck before its first shuffle: sorted, so that the order of a deck list cannot steer it."""
    return tuple(sorted((face.name, copies) for face, copies in deck.items()))


class Because:
    """Gives the facts of a `with` block their cause."""

    __slots__ = ("_dealer", "_inner", "_outer")

    def __init__(self, dealer: "Dealer", cause: Cause) -> None:
        self._dealer = dealer
        self._inner = cause

    def __enter__(self) -> None:
        self._outer = self._dealer.cause
        self._dealer.cause = self._inner

    def __exit__(self, *_: object) -> None:
        self._dealer.cause = self._outer


class Dealer:
    def __init__(self, zones: Mapping[str, str], decks: Mapping[str, Deck], chance: Chance) -> None:
        self.table = Table()
        self.chance = chance
        self.cause = Cause("setup", None)
        self.facts: list[Fact] = []
        """The facts since the last decision."""
        self.notice: Callable[[Fact], None] = lambda fact: None
        """Called with each fact once it is on the table."""
        self._handles = 0
        self.record(Begin("begin", self.cause, tuple(zones.items())))
        self.players = {
            seat: Player(seat, {name: self.table.zones[f"{seat}.{name}"] for name in zones}) for seat in SEATS
        }
        first, second = self.players.values()
        first.opponent, second.opponent = second, first
        for seat, player in self.players.items():
            self._deal(player, decks[seat])

    def _deal(self, player: Player, deck: Deck) -> None:
        names = stacked(deck)
        size = sum(deck.values())
        self.record(Deal("deal", self.cause, player.zones["deck"].key, size, self._handles + 1, names))
        self._handles += size
        faces = {face.name: face for face in deck}
        for card in player.deck:
            card.face = faces[card.name or ""]

    def create(self, face: Face, zone: Zone) -> Card:
        """Deals a token into an open zone, where everyone reads it."""
        handle = self._fresh_handle()
        self.record(Deal("deal", self.cause, zone.key, 1, handle, ((face.name, 1),)))
        card = self.table.cards[handle]
        card.face = face
        return card

    def record(self, fact: Fact) -> None:
        self.table.apply(fact)
        self.facts.append(fact)
        self.notice(fact)
        if len(self.facts) == RUNAWAY:
            raise RunawayError

    def because(self, source: Source) -> Because:
        """The facts of a `with` block are done by this rule or line of text. Their parent stays the same."""
        return Because(self, build(Cause, (source, self.cause.parent)))

    def chosen(self, rule: str) -> Because:
        """What follows is done by this rule, set off by nothing but the choice just made."""
        return Because(self, build(Cause, (rule, None)))

    def note(
        self,
        verb: str,
        card: Card | None = None,
        target: Card | Player | None = None,
        slot: str | None = None,
        detail: Any = None,
    ) -> None:
        """Says in public what is happening. It is the parent of the later facts in the same block."""
        index = self.table.facts
        handle, aim = card.handle if card else None, target.handle if target else None
        self.record(build(Note, ("note", self.cause, verb, handle, aim, slot, detail)))
        self.cause = build(Cause, (self.cause.source, index))

    def owner(self, card: Card) -> Player:
        return self.players[card.owner]

    def controller(self, card: Card) -> Player:
        return self.players[card.zone.owner]

    def move(
        self,
        card: Card,
        zone: str | Zone,
        *,
        bottom: bool = False,
        face_down: bool = False,
        marks: dict[str, Any] | None = None,
    ) -> None:
        """Moves a card to its owner's zone of that name. The owner still reads a card put `face_down`."""
        if isinstance(zone, str):
            zone = self.players[card.owner].zones[zone]
        if zone.concealed and (marks or zone.owner != card.owner):
            raise ValueError(f"{zone.key} takes only its owner's cards, unmarked")
        source = card.zone
        readers = READER[card.owner] if face_down else zone.readers
        stays_visible = readers == EVERYONE and not source.concealed
        handle = card.handle if stays_visible else self._fresh_handle()
        name = None if not readers or (stays_visible and card.readers == EVERYONE) else card.name
        fields = (card.handle, source.key, zone.key, handle, name, readers, bottom, marks or None)
        self.record(build(Move, ("move", self.cause, *fields)))

    def show(self, cards: Sequence[Card], to: Player | None = None) -> None:
        """Lets one player read the cards, or everyone. They get their handles in the order given."""
        audience = EVERYONE if to is None else READER[to.seat]
        for zone in dict.fromkeys(card.zone for card in cards):
            shown = tuple(
                ShownCard(card.handle, self._fresh_handle() if zone.concealed else card.handle, card.name)
                for card in cards
                if card.zone is zone
            )
            self.record(Show("show", self.cause, zone.key, audience | zone.readers, shown))

    def hide(self, zone: Zone) -> None:
        """Ends a look at a concealed zone."""
        self.record(Hide("hide", self.cause, zone.key))

    def shuffle(self, player: Player) -> None:
        order = self.chance.order(len(player.deck), logged=True)
        self.record(Shuffle("shuffle", self.cause, player.zones["deck"].key, self.chance.draws, order))

    def note_draw(self, draw: int) -> None:
        """With every draw in the log, a verifier that has no rules can see that none was skipped."""
        self.record(Note("note", self.cause, "chance", None, None, None, draw))

    def adopt(self, reshuffles: Sequence[Fact]) -> None:
        """Applies a rewind's facts, which were made without the rules."""
        faces = {(card.owner, card.name): card.face for card in self.table.cards.values()}
        for fact in reshuffles:
            self.record(fact)
        for card in self.table.cards.values():
            card.face = faces[card.owner, card.name]
        self._handles = max(self.table.cards)

    def mark(
        self,
        cards: Card | Iterable[Card],
        name: str,
        value: Any,
        parts: tuple[tuple[int, str], ...] | None = None,
        *,
        anew: bool = False,
    ) -> None:
        """Sets a public value on cards, or clears it with None. `parts` are the terms of a sum.

        An unchanged value makes no fact, unless `anew` says that the same total has other terms now.
        """
        changed = []
        for card in (cards,) if isinstance(cards, Card) else cards:
            if anew or card.marks.get(name) != value:
                if card.zone.concealed:
                    raise ValueError("a mark is public, and a concealed card cannot bear one")
                changed.append(card.handle)
        if changed:
            self.record(build(Mark, ("mark", self.cause, tuple(changed), name, value, parts)))

    def counter(self, name: str, player: Player | None = None) -> Any:
        return self.table.counters.get(name if player is None else f"{player.seat}.{name}", 0)

    def count(self, name: str, value: Any, player: Player | None = None) -> None:
        key = name if player is None else f"{player.seat}.{name}"
        if self.table.counters.get(key) != value:
            self.record(build(Count, ("count", self.cause, key, value)))

    def _fresh_handle(self) -> int:
        self._handles += 1
        return self._handles
