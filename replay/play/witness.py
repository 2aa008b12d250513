"""Follows a game for one seat, and keeps what that seat needs to play it again without the hidden cards.

The game is played again as a *twin*, whose shuffles move nothing. Instead, each card that the seat has
since read gets its face just after the shuffle, and every other card gets a face that is made up. A card is
named by its *alias*, a handle of the twin's card that goes the same way.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.engine.decision import Decision, Option, Player
from domain.engine.game import Game
from domain.table.face import Face
from domain.table.facts import Fact, Shuffle
from domain.table.seats import READER
from domain.table.table import Card, Zone

Draw = int | tuple[int, ...] | None
"""A random result. None stands for a shuffle, whose order is secret."""


class Pick(NamedTuple):
    """A chosen option, with aliases for its cards."""

    verb: str
    card: int | None
    target: int | str | None
    slot: str | None
    detail: Any
    unread: bool = False
    """Whether the seat never read the card. The detail is then left out, as it may tell of the card."""


class Unread(NamedTuple):
    """A card that the seat cannot read now."""

    owner: str
    since: int
    """How many facts the game had had when it was hidden, or last shuffled."""
    blank: bool
    """Whether the twin's card needs a face from then on. Otherwise it has the one it was last seen with."""


class Memory(NamedTuple):
    """It names no card but those that the seat has read, and those of its own list."""

    seat: str
    draws: tuple[Draw, ...]
    answers: tuple[tuple[Pick, ...], ...]
    read: tuple[tuple[int, int, Face], ...]
    """After how many facts which card gets which face."""
    unread: Mapping[int, Unread]
    traces: tuple[tuple[Face, tuple[int, ...]], ...]
    """Each card that was read and is hidden again, with the aliases that it may now have."""
    own_list: tuple[Face, ...]
    own_unread: tuple[Face, ...]
    theirs: tuple[Face, ...]
    """The opponent's cards that the seat has read, each once."""
    their_readable: tuple[Face, ...]
    their_size: int


@dataclass(eq=False)
class _Stretch:
    """From when a card is hidden or shuffled, until it is read or shuffled again."""

    since: int
    blank: bool
    read: bool = False


class Witness:
    def __init__(self, game: Game, seat: str, results: Sequence[Draw]) -> None:
        self._game, self._seat, self._results = game, seat, results
        cards = [card for player in game.players.values() for card in player.deck]
        self._aliases = {card: alias for alias, card in enumerate(cards, 1)}
        self._own = [card for card in cards if card.owner == seat]
        self._their_size = len(cards) - len(self._own)
        self._hidden = {card: _Stretch(game.table.facts, blank=True) for card in cards}
        self._shuffles: set[int] = set()
        self._answers: list[list[tuple[Pick, _Stretch | None]]] = []
        self._read: list[tuple[int, int, Face]] = []
        self._traces: list[tuple[Face, set[int]]] = []
        self._theirs: dict[str, Face] = {}
        self._scattered: tuple[int, list[Card]] = (0, [])
        """The number of the latest random order, and the hidden cards that have been moved in it."""

    def memory(self) -> Memory:
        def by_name(faces: Iterable[Face]) -> tuple[Face, ...]:
            return tuple(sorted(faces, key=lambda face: face.name))

        unread = {self._aliases[c]: Unread(c.owner, s.since, s.blank) for c, s in self._hidden.items()}
        return Memory(
            self._seat,
            tuple(None if n in self._shuffles else result for n, result in enumerate(self._results, 1)),
            tuple(
                tuple(p._replace(detail=None, unread=True) if s and not s.read else p for p, s in answer)
                for answer in self._answers
            ),
            tuple(self._read),
            dict(sorted(unread.items())),
            tuple((face, tuple(sorted(aliases))) for face, aliases in self._traces),
            by_name(card.face for card in self._own),
            by_name(card.face for card in self._hidden if card.owner == self._seat),
            by_name(self._theirs.values()),
            by_name(c.face for c in self._aliases if c.owner != self._seat and c not in self._hidden),
            self._their_size,
        )

    def answered(self, decision: Decision, indexes: Sequence[int]) -> None:
        chosen = [decision.options[index] for index in indexes]
        self._answers.append([(self._pick(o), self._hidden.get(o.card) if o.card else None) for o in chosen])
        for option in chosen:
            if (card := option.card) in self._hidden and card and card.zone.concealed:
                self._confuse(each for each in card.zone.cards if each.readers == card.readers)

    def notice(self, fact: Fact) -> None:
        """Call it once the fact is on the table."""
        table = self._game.table
        if fact.kind == "move" and fact.handle in table.cards:
            card = table.cards[fact.handle]
            self._aliases.setdefault(card, card.handle)
            if card in self._hidden:
                self._confuse_in_hand(table.zones[fact.from_zone], card)
                self._confuse_if_scattered(card)
            self._look_at([card])
        elif fact.kind == "show":
            self._confuse_in_hand(table.zones[fact.zone])
            self._look_at(table.cards[each.handle] for each in fact.cards if each.handle is not None)
        elif fact.kind == "hide":
            self._look_at(table.zones[fact.zone].cards)
        elif fact.kind == "shuffle":
            self._shuffled(fact)

    def face_changed(self, card: Card) -> None:
        """Only in a game that is a twin itself."""
        now = self._game.table.facts
        if (stretch := self._hidden.get(card)) is None:
            self._read.append((now, self._aliases[card], card.face))
        elif not stretch.blank:
            stretch.since, stretch.blank = now, True

    def _pick(self, option: Option) -> Pick:
        verb, card, target, slot, detail = option
        aim = target.seat if isinstance(target, Player) else self._alias(target) if target else None
        return Pick(verb, self._alias(card) if card else None, aim, slot, detail)

    def _alias(self, card: Card) -> int:
        return self._aliases.get(card, card.handle)

    def _look_at(self, cards: Iterable[Card]) -> None:
        """Notes which of them have just been read, and which have just been hidden."""
        for card in cards:
            readable, alias = card.readers & READER[self._seat], self._alias(card)
            if readable and (stretch := self._hidden.pop(card, None)):
                stretch.read = True
                if stretch.blank:
                    self._read.append((stretch.since, alias, card.face))
                if card.owner != self._seat:
                    self._theirs[card.face.name] = card.face
                self._found(card.face, alias)
            elif not readable and card not in self._hidden:
                self._hidden[card] = _Stretch(self._game.table.facts, blank=False)
                self._traces.append((card.face, {alias}))

    def _found(self, face: Face, alias: int) -> None:
        """It goes by the name alone, since the seat cannot tell which copy this is."""
        alike = [each for each in self._traces if each[0].name == face.name and alias in each[1]]
        if alike:
            self._traces.remove(min(alike, key=lambda each: len(each[1])))
        for _, aliases in self._traces:
            aliases.discard(alias)

    def _shuffled(self, fact: Shuffle) -> None:
        assert fact.order is not None
        self._shuffles.add(fact.draw)
        cards = self._game.table.zones[fact.zone].cards
        before = [card for _, card in sorted(zip(fact.order, cards, strict=True))]
        self._look_at(before)
        self._confuse(before)
        self._aliases.update(zip(cards, [self._aliases[card] for card in before], strict=True))
        self._hidden.update({card: _Stretch(self._game.table.facts, blank=True) for card in cards})

    def _confuse_in_hand(self, zone: Zone, *taken: Card) -> None:
        if zone.concealed and zone.readers:
            self._confuse([*zone.cards, *taken])

    def _confuse_if_scattered(self, card: Card) -> None:
        draw = len(self._results)
        if draw and isinstance(order := self._results[-1], tuple) and draw not in self._shuffles:
            if self._scattered[0] != draw:
                self._scattered = (draw, [])
            if len(moved := self._scattered[1]) < len(order):
                moved.append(card)
                if len(moved) == len(order):
                    self._confuse(moved)

    def _confuse(self, cards: Iterable[Card]) -> None:
        """The seat can no longer tell which of these is which."""
        if self._traces:
            confused = {self._aliases[card] for card in cards if card in self._hidden}
            for _, aliases in self._traces:
                if not aliases.isdisjoint(confused):
                    aliases |= confused
