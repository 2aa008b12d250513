"""One game as a program plays it: its open decision, a viewer's table, and copies to look ahead in."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, NamedTuple, Self

from domain.engine.game import Setup
from domain.engine.ruleset import Ruleset
from domain.engine.settings import pinned_options, settle_options
from domain.games import ruleset
from domain.match.events import option_id
from domain.table.decision import StoredOption
from domain.table.face import Deck, Face
from domain.table.seats import JUDGE, READER, SEATS, VIEWERS
from domain.table.secrecy import witness_decision
from domain.table.table import Card, Table, Zone
from domain.views.narration import Narrator
from domain.views.to_json import card_json, handle_id
from replay.play.course import Course, Opening
from replay.play.redeal import redealt


class IllegalChoiceError(ValueError):
    """The position is as it was."""


@dataclass(frozen=True)
class Option:
    id: str
    kind: str
    label: str
    card: str | None
    """A handle, as in the view."""
    target: str | None
    """A handle or a seat."""
    slot: str | None


@dataclass(frozen=True)
class Decision:
    """Any `min` to `max` of the options are a legal choice."""

    seat: str
    kind: str
    prompt: str
    min: int
    max: int
    options: tuple[Option, ...]


@dataclass(frozen=True)
class Result:
    winner: str | None
    """A seat, or None for a draw."""
    reason: str


Choice = Option | Iterable[Option]
Bot = Callable[["Position"], Choice]


class _Undealt(NamedTuple):
    """A copy for a seat that has yet to be needed. A bot that only reads its view never pays for the deal."""

    deal: Callable[[], Course]
    seat: str
    view: dict[str, Any]


class Position:
    _held: Course | _Undealt
    _decision: Decision | None = None

    def __init__(
        self, game: str, decks: Iterable[Deck], seed: int, options: Mapping[str, Any] | None = None
    ) -> None:
        """Deals a game between p1's deck and p2's. Raises ValueError if it cannot be played."""
        rules, decks = ruleset(game), list(decks)
        if len(decks) != len(SEATS) or not all(map(_is_deck, decks)):
            raise ValueError("Give two decks, p1's and p2's, each a starter deck or `read_deck(...).deck`.")
        for seat, deck in zip(SEATS, decks, strict=True):
            if foreign := [face.name for face in deck if not _is_of(rules, face)]:
                raise ValueError(
                    f'{seat}\'s deck holds "{foreign[0]}", which is not a card of {rules.title}.'
                )
        faces = [face for deck in decks for face in deck]
        settled = settle_options(rules.settings, pinned_options(rules.settings, faces, options))
        seated = {seat: dict(deck) for seat, deck in zip(SEATS, decks, strict=True)}
        for seat, deck in seated.items():
            if problems := rules.deck_problems(deck, settled):
                raise ValueError(f"{seat}'s deck is not legal: {'; '.join(problems)}.")
        key = hashlib.sha256(ascii(("judgecall position", seed)).encode()).digest()
        self._held = Course(Opening(game, Setup(seated, key, settled, rules.revision)))

    @classmethod
    def _of(cls, held: Course | _Undealt) -> Self:
        position = cls.__new__(cls)
        position._held = held
        return position

    @property
    def _course(self) -> Course:
        if isinstance(self._held, _Undealt):
            self._held = self._held.deal()
        return self._held

    def __repr__(self) -> str:
        game = self._course.game
        state = "over" if game.decision is None else f"{game.decision.player.seat} to decide"
        return f"<Position of {self._course.opening.game}, turn {game.turn}, {state}>"

    @property
    def decision(self) -> Decision | None:
        """The open one, as its seat sees it. None once the game is over."""
        if self._decision is None and (whole := self._course.step.ask) is not None:
            table = _as_seen(self._course.game.table, whole.seat)
            asked = witness_decision(whole, table, whole.seat)
            assert asked.options is not None and asked.least is not None and asked.most is not None
            narrator = Narrator(ruleset(self._course.opening.game).layout, table, self._faces(JUDGE))
            narrator.introduce({seat: seat for seat in SEATS})
            labels = narrator.labels(asked.options, asked.seat)
            options = tuple(map(_option, range(len(labels)), asked.options, labels))
            prompt = narrator.prompt(asked)
            self._decision = Decision(asked.seat, asked.prompt.verb, prompt, asked.least, asked.most, options)
        return self._decision

    @property
    def result(self) -> Result | None:
        ended = None if self._decision else self._course.step.ended
        return None if ended is None else Result(*ended)

    def choose(self, choice: Choice) -> None:
        """Answers the open decision with one option, or with a list of any number."""
        self._answer(self._indexes(choice))

    def _answer(self, indexes: Sequence[int]) -> None:
        self._decision = None
        self._course.answer(indexes)

    def _indexes(self, choice: Choice) -> list[int]:
        if (decision := self.decision) is None:
            raise IllegalChoiceError("The game is over.")
        chosen = list(choice) if isinstance(choice, Iterable) and not isinstance(choice, str) else [choice]
        for option in chosen:
            if not isinstance(option, Option):
                raise IllegalChoiceError(f"Choose from `decision.options`. {option!r} is not an option.")
            if option not in decision.options:
                raise IllegalChoiceError(f'"{option.label}" is not an option of the open decision.')
            if chosen.count(option) > 1:
                raise IllegalChoiceError(f'"{option.label}" can be chosen only once.')
        if not decision.min <= len(chosen) <= decision.max:
            wanted = decision.min if decision.min == decision.max else f"{decision.min} to {decision.max}"
            raise IllegalChoiceError(f"Choose {wanted} of the options, not {len(chosen)}.")
        return sorted(map(decision.options.index, chosen))

    def view(self, viewer: str) -> dict[str, Any]:
        """The `zones` and `counters` of an HTTP view's table, and the `cards` that the viewer reads there."""
        if viewer not in VIEWERS:
            raise ValueError(f"No viewer is called {viewer!r}. There are {', '.join(VIEWERS)}.")
        if isinstance(self._held, _Undealt) and viewer == self._held.seat:
            return deepcopy(self._held.view)
        table = _as_seen(self._course.game.table, viewer)
        zones = [
            {"name": z.name, "owner": z.owner, "count": z.count, "cards": list(map(card_json, z.cards))}
            for z in table.zones.values()
        ]
        cards = {
            seat: {name: faces[name].printed() for name in sorted(faces)}
            for seat, faces in self._faces(viewer).items()
        }
        return {"zones": zones, "counters": dict(table.counters), "cards": cards}

    def _faces(self, viewer: str) -> dict[str, dict[str, Face]]:
        faces: dict[str, dict[str, Face]] = {seat: {} for seat in SEATS}
        for card in self._course.game.table.cards.values():
            if viewer == JUDGE or card.readers & READER[viewer]:
                faces[card.owner][card.face.name] = card.face
        return faces

    def copy(self) -> Self:
        """The same game, with the same hidden cards and the same shuffles to come."""
        return self._of(self._course.again())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def copy_for(self, seat: str, seed: int | None = None, *, guess: Deck | None = None) -> Self:
        """A game that the seat cannot tell from this one, made from only what the seat knows.

        The opponent's unread cards are drawn from `guess`, or else from the seat's own list and the cards
        that the opponent has shown. With no `seed`, each copy is dealt differently.
        """
        if seat not in SEATS:
            raise ValueError(f"No seat is called {seat!r}. There are {' and '.join(SEATS)}.")
        if guess is not None and not _is_deck(guess):
            raise ValueError("A guess is a deck: a starter deck, or `read_deck(...).deck`.")
        if seat not in self._course.witnesses:
            self._held = self._course.again([*self._course.witnesses, seat])
        opening, memory = self._course.opening, self._course.witnesses[seat].memory()
        setup = replace(opening.setup, decks={}, key=b"")
        deal = partial(redealt, opening.game, setup, memory, guess and dict(guess), Random(seed))
        copy = self._of(_Undealt(deal, seat, self.view(seat)))
        if self.decision is not None and self.decision.seat == seat:
            copy._decision = self.decision
        return copy


def default_bot(position: Position) -> list[Option]:
    """What the game's own bot would choose. It reads only what the deciding seat may."""
    if (decision := position.decision) is None:
        raise IllegalChoiceError("The game is over.")
    course = position._course
    bot = ruleset(course.opening.game).bot(course.game, course.game.table.facts)
    return [decision.options[index] for index in bot.answer()]


class Understudy:
    """Keeps a position in step with a match's game, so that a program's own bots can be asked in it."""

    def __init__(self, game: str, setup: Setup, bots: Mapping[str, Bot]) -> None:
        self._position = Position._of(Course(Opening(game, setup), list(bots)))
        self._bots = bots

    def answer(self, seat: str, default: Sequence[int], seed: int) -> Sequence[int]:
        """The choice of the seat's bot, or `default` if it has none. The position moves on by it."""
        position, indexes = self._position, default
        if seat in self._bots:
            indexes = position._indexes(self._bots[seat](position.copy_for(seat, seed)))
        position._answer(indexes)
        return indexes


def _is_deck(deck: object) -> bool:
    return isinstance(deck, Mapping) and bool(deck) and all(isinstance(face, Face) for face in deck)


def _is_of(rules: Ruleset, face: Face) -> bool:
    return face.type in rules.vocabulary.types and face.stats.keys() <= rules.vocabulary.stats.keys()


def _option(index: int, option: StoredOption, label: str) -> Option:
    target = handle_id(option.target) if isinstance(option.target, int) else option.target
    return Option(option_id(index), option.verb, label, handle_id(option.card), target, option.slot)


def _as_seen(whole: Table, viewer: str) -> Table:
    """The table that the viewer would have folded from their share of the facts."""
    if viewer == JUDGE:
        return whole
    table = Table(viewer)
    table.counters = whole.counters
    for key, zone in whole.zones.items():
        table.zones[key] = seen = Zone(zone.owner, zone.name, "")
        seen.count, seen.concealed, seen.readers = zone.count, zone.concealed, zone.readers
        cards = zone.cards
        if zone.concealed:
            # Handles are given in the order of reading, which tells nothing of the order in a deck.
            cards = sorted((c for c in cards if c.readers & table.reader), key=lambda card: card.handle)
        for card in cards:
            shown = Card(card.handle, card.name if card.readers & table.reader else None, seen, card.owner)
            shown.readers, shown.marks = card.readers, card.marks
            table.cards[card.handle] = shown
            seen.cards.append(shown)
    return table
