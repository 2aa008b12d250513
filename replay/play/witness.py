"""Follows a game for one seat, and keeps what that seat needs to play it again without the hidden cards.

The game is played again as a *twin*, whose shuffles move nothing. Instead, each card that the seat has
since read gets its face just after the shuffle, and every other card gets a face that is made up. A card is
named by its *alias*, a handle of the twin's card that goes the same way.

Where the seat cannot tell cards apart, as in the opponent's hand, the one that is taken gets the alias of the
first of them. So the twin does not show which place it was really taken from.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from domain.engine.decision import Decision, Option, Player
from domain.engine.game import Game
from domain.table.face import Face
from domain.table.facts import CardLine, Fact, Move, Show
from domain.table.seats import READER
from domain.table.table import Card, Zone

Draw = int | tuple[int, ...] | None
"""A random result: a number, or the aliases of the cards that came up. None stands for a shuffle."""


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
    orders: Mapping[int, tuple[int, ...]]
    """After so many facts, these cards of a hand lie in this order, as they were then seen to leave in it."""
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

    def blank_from(self, facts: int) -> None:
        if not self.blank:
            self.since, self.blank = facts, True


class Witness:
    def __init__(self, game: Game, seat: str) -> None:
        self._game, self._seat = game, seat
        cards = [card for player in game.players.values() for card in player.deck]
        self._aliases = {card: alias for alias, card in enumerate(cards, 1)}
        self._own = [card for card in cards if card.owner == seat]
        self._their_size = len(cards) - len(self._own)
        self._piles = {
            zone: list(map(self._alias, zone.cards)) for zone in game.table.zones.values() if zone.concealed
        }
        """The order of the twin's hands and decks."""
        self._hidden = {alias: _Stretch(game.table.facts, blank=True) for alias in self._aliases.values()}
        self._chosen: set[Card] = set()
        """In this turn, and not moved yet. The twin's rules hold them, so they keep their aliases."""
        self._revealed: set[Card] = set()
        """Those of them that a card's text had their owner show from a hand."""
        self._unordered: set[Zone] = set()
        """Those whose twins are in another order, until the seat no longer reads them."""
        self._orders: dict[int, list[int]] = {}
        self._leaving: dict[Zone, list[int]] = {}
        """For a hand whose cards are leaving it one after another, its entry in `_orders`."""
        self._draws: list[Draw] = []
        self._answers: list[list[tuple[Pick, _Stretch | None]]] = []
        self._read: list[tuple[int, int, Face]] = []
        self._traces: list[tuple[Face, set[int]]] = []
        self._theirs: dict[str, Face] = {}

    def memory(self) -> Memory:
        def by_name(faces: Iterable[Face]) -> tuple[Face, ...]:
            return tuple(sorted(faces, key=lambda face: face.name))

        hidden = {alias: card for card, alias in self._aliases.items() if alias in self._hidden}
        return Memory(
            self._seat,
            tuple(self._draws),
            tuple(
                tuple(p._replace(detail=None, unread=True) if s and not s.read else p for p, s in answer)
                for answer in self._answers
            ),
            tuple(self._read),
            {facts: tuple(order) for facts, order in self._orders.items() if len(order) > 1},
            {
                alias: Unread(hidden[alias].owner, s.since, s.blank)
                for alias, s in sorted(self._hidden.items())
            },
            tuple((face, tuple(sorted(aliases))) for face, aliases in self._traces),
            by_name(card.face for card in self._own),
            by_name(card.face for card in hidden.values() if card.owner == self._seat),
            by_name(self._theirs.values()),
            by_name(
                c.face for c, alias in self._aliases.items() if c.owner != self._seat and alias not in hidden
            ),
            self._their_size,
        )

    def answered(self, decision: Decision, indexes: Sequence[int]) -> None:
        chosen = [decision.options[index] for index in indexes]
        self._leaving.clear()
        for card in filter(None, (option.card for option in chosen)):
            if not isinstance(decision.source, CardLine):
                # The rules are asking again, so the text is done with what it had revealed.
                done = {each for each in self._revealed if each.zone is card.zone}
                self._chosen -= done
                self._revealed -= done
            self._choose(card)
        self._answers.append([(pick, self._hidden.get(pick.card or 0)) for pick in map(self._pick, chosen)])

    def drew(self, number: int | None) -> None:
        self._draws.append(number)

    def took(self, card: Card) -> None:
        """At random."""
        self._choose(card)
        self._draws.append((self._alias(card),))

    def mixed(self, cards: Sequence[Card]) -> None:
        """Into a random order. Any look at them ends before they move in it."""
        for card in sorted(cards, key=self._alias):
            if card.zone.concealed and not card.zone.readers & READER[self._seat]:
                self._lose_sight_of(card)
        hidden = list(filter(self._is_hidden, cards))
        self._relabel(hidden, sorted(map(self._alias, hidden)), self._game.table.facts)
        self._draws.append(tuple(map(self._alias, cards)))

    def notice(self, fact: Fact) -> None:
        """Call it once the fact is on the table."""
        table = self._game.table
        if fact.kind == "move" and fact.handle in table.cards:
            self._moved(table.cards[fact.handle], fact)
        elif fact.kind == "show":
            self._shown(fact)
        elif fact.kind == "hide" or fact.kind == "shuffle":
            zone = table.zones[fact.zone]
            self._look_at(sorted(zone.cards, key=self._alias))
            if fact.kind == "shuffle" or zone in self._unordered:
                self._shuffled(zone)
        elif fact.kind == "count" and fact.counter == "turn":
            self._end_choices()

    def face_changed(self, card: Card) -> None:
        """Only in a game that is a twin itself."""
        now, alias = self._game.table.facts, self._aliases[card]
        if alias in self._hidden:
            self._hidden[alias].blank_from(now)
        else:
            self._read.append((now, alias, card.face))

    def _pick(self, option: Option) -> Pick:
        verb, card, target, slot, detail = option
        aim = target.seat if isinstance(target, Player) else self._alias(target) if target else None
        return Pick(verb, self._alias(card) if card else None, aim, slot, detail)

    def _alias(self, card: Card) -> int:
        return self._aliases.get(card, card.handle)

    def _is_hidden(self, card: Card) -> bool:
        return self._alias(card) in self._hidden

    def _moved(self, card: Card, fact: Move) -> None:
        source, alias = self._game.table.zones[fact.from_zone], self._aliases.setdefault(card, card.handle)
        if source.concealed:
            if _is_hand(source) and card.readers & READER[self._seat]:
                if source not in self._leaving:
                    self._leaving[source] = self._orders[self._game.table.facts - 1] = []
                self._leaving[source].append(alias)
            self._piles[source].remove(alias)
            self._chosen.discard(card)
            self._revealed.discard(card)
            if _is_hand(source) and self._is_hidden(card):
                self._confuse([*source.cards, card])
        if card.zone.concealed:
            self._leaving.pop(card.zone, None)
            pile = self._piles[card.zone]
            pile.insert(0 if fact.bottom else len(pile), alias)
        self._look_at([card])

    def _shown(self, fact: Show) -> None:
        table = self._game.table
        zone, cards = table.zones[fact.zone], [table.cards[each.handle or 0] for each in fact.cards]
        from_the_top = not _is_hand(zone) and cards == zone.cards[::-1][: len(cards)]
        if zone.concealed and fact.readers & READER[self._seat] and not from_the_top:
            # They are shown by name, which tells nothing of their places.
            new = [card for card in cards if self._is_hidden(card) and card not in self._chosen]
            self._relabel(new, self._in_pile(zone, new), table.facts - 1)
            if len(new) > 1:
                self._unordered.add(zone)
        if _is_hand(zone):
            self._confuse(zone.cards)
            if isinstance(fact.cause.source, CardLine):
                self._revealed.update(filter(self._is_hidden, self._chosen.intersection(cards)))
        self._look_at(cards)

    def _end_choices(self) -> None:
        """A card that was chosen and stayed, as when it was only revealed, is one like the rest again."""
        zones, self._chosen, self._revealed = {card.zone for card in self._chosen}, set(), set()
        for zone in zones:
            if all(map(self._is_hidden, zone.cards)):
                self._shuffled(zone)
            elif not zone.readers & READER[self._seat]:
                self._unordered.add(zone)

    def _choose(self, card: Card) -> None:
        """Makes it the oldest or the topmost of those that the seat cannot tell it from."""
        zone = card.zone
        if not zone.concealed or card in self._chosen:
            return
        self._chosen.add(card)
        if self._is_hidden(card):
            rest = [each for each in zone.cards if each.readers == card.readers and each not in self._chosen]
            aliases = self._in_pile(zone, [card, *rest])
            self._relabel([card, *rest] if _is_hand(zone) else [*rest, card], aliases, self._game.table.facts)

    def _in_pile(self, zone: Zone, cards: Iterable[Card]) -> list[int]:
        aliases = set(map(self._alias, cards))
        return [alias for alias in self._piles[zone] if alias in aliases]

    def _relabel(self, cards: Sequence[Card], aliases: Sequence[int], since: int) -> None:
        """Gives hidden cards each other's aliases. A face that a twin was last seen with then lapses."""
        if len(cards) > 1:
            self._confuse(cards)
            self._aliases.update(zip(cards, aliases, strict=True))
            for alias in aliases:
                self._hidden[alias].blank_from(since)

    def _shuffled(self, zone: Zone) -> None:
        """The seat knows nothing of its order now, so each card is the twin's card in the same place."""
        self._unordered.discard(zone)
        cards = [card for card in zone.cards if card not in self._chosen]
        aliases = self._in_pile(zone, cards)
        self._confuse(cards)
        self._aliases.update(zip(cards, aliases, strict=True))
        self._hidden.update({alias: _Stretch(self._game.table.facts, blank=True) for alias in aliases})

    def _look_at(self, cards: Iterable[Card]) -> None:
        """Notes which of them have just been read, and which have just been hidden."""
        for card in cards:
            alias = self._alias(card)
            if not card.readers & READER[self._seat]:
                self._lose_sight_of(card)
            elif stretch := self._hidden.pop(alias, None):
                stretch.read = True
                if stretch.blank:
                    self._read.append((stretch.since, alias, card.face))
                if card.owner != self._seat:
                    self._theirs[card.face.name] = card.face
                self._found(card.face, alias)

    def _lose_sight_of(self, card: Card) -> None:
        if (alias := self._alias(card)) not in self._hidden:
            self._hidden[alias] = _Stretch(self._game.table.facts, blank=False)
            self._traces.append((card.face, {alias}))

    def _found(self, face: Face, alias: int) -> None:
        """It goes by the name alone, since the seat cannot tell which copy this is."""
        alike = [each for each in self._traces if each[0].name == face.name and alias in each[1]]
        if alike:
            self._traces.remove(min(alike, key=lambda each: len(each[1])))
        for _, aliases in self._traces:
            aliases.discard(alias)

    def _confuse(self, cards: Iterable[Card]) -> None:
        """The seat can no longer tell which of these is which."""
        if self._traces:
            confused = {self._alias(card) for card in cards if self._is_hidden(card)}
            for _, aliases in self._traces:
                if not aliases.isdisjoint(confused):
                    aliases |= confused


def _is_hand(zone: Zone) -> bool:
    return zone.concealed and bool(zone.readers)
