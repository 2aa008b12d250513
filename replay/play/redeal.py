"""Builds a twin of a game from one seat's memory alone, with every hidden card dealt afresh."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle, islice
from random import Random

from domain.cards.pool import load_pool
from domain.engine.game import Setup
from domain.games import ruleset
from domain.table.face import Deck, Face
from domain.table.seats import SEATS
from replay.play.course import Course, Opening
from replay.play.witness import Memory, Pick


def redealt(game: str, setup: Setup, memory: Memory, guess: Deck | None, luck: Random) -> Course:
    """`setup` has neither decks nor a key. `guess` is what the opponent's unread cards are drawn from."""
    deal = _Deal(memory, guess, luck)
    faces: defaultdict[int, dict[int, Face]] = defaultdict(dict)
    for since, alias, face in memory.read:
        faces[since][alias] = face
    for alias, card in memory.unread.items():
        if card.blank:
            faces[card.since][alias] = deal.faces[alias]
    setup = replace(setup, decks=deal.decks(), key=luck.randbytes(32))
    course = Course(Opening(game, setup, memory.draws, dict(faces), memory.orders))
    for picks in memory.answers:
        for pick in picks:
            if pick.unread:
                deal.suit(course, pick)
        chosen: list[int | Pick] = []
        for pick in picks:
            chosen.append(next((index for index in _offered(course, pick) if index not in chosen), pick))
        course.answer(chosen)
    if changed := {alias: face for alias, face in deal.faces.items() if course.card(alias).face is not face}:
        course.change_faces(changed)
    if (decks := deal.decks()) != setup.decks:
        course.opening = replace(course.opening, setup=replace(setup, decks=decks))
        return course.again()
    return course


def _offered(course: Course, pick: Pick) -> list[int]:
    assert course.game.decision is not None
    wanted = course.option(pick)
    return [
        index
        for index, option in enumerate(course.game.decision.options)
        if (option._replace(detail=None) if pick.unread else option) == wanted
    ]


class _Deal:
    """A face for each card that the seat cannot read."""

    def __init__(self, memory: Memory, guess: Deck | None, luck: Random) -> None:
        self._unread, self._seat, self._luck = memory.unread, memory.seat, luck
        self._memory = memory
        self.faces: dict[int, Face] = {}
        self._places: dict[int, Sequence[int]] = {}
        """For an alias that holds a card which was seen before, the others that might hold it instead."""
        self._suited: set[int] = set()
        own = list(memory.own_unread)
        for face, aliases in sorted(memory.traces, key=lambda trace: len(trace[1])):
            free = [alias for alias in aliases if alias not in self.faces]
            mine = bool(free) and memory.unread[free[0]].owner == memory.seat
            if free and (not mine or face in own):
                alias = luck.choice(free)
                self.faces[alias], self._places[alias] = face, aliases
                if mine:
                    own.remove(face)
        luck.shuffle(own)
        theirs = self._drawn_from(_left_of(guess, memory) if guess else [*memory.theirs, *memory.own_list])
        for alias, card in memory.unread.items():
            if alias not in self.faces:
                self.faces[alias] = own.pop() if card.owner == memory.seat else next(theirs)

    def decks(self) -> dict[str, Deck]:
        """They hold each face that will be needed, since a game may take note of those as it is set up."""
        memory = self._memory
        dealt = {face for alias, face in self.faces.items() if self._unread[alias].owner != self._seat}
        faces = list(dict.fromkeys([*memory.theirs, *sorted(dealt, key=lambda face: face.name)]))
        theirs = Counter(islice(cycle(faces), memory.their_size))
        return {seat: Counter(memory.own_list) if seat == self._seat else theirs for seat in SEATS}

    def _drawn_from(self, faces: Sequence[Face]) -> Iterator[Face]:
        while True:
            yield from self._luck.sample(faces, len(faces))

    def suit(self, course: Course, pick: Pick) -> None:
        """Gives a card that was chosen unseen a face that allows the choice: a set Hazard is a Hazard."""
        alias = pick.card
        assert alias is not None
        # If it has been shuffled since, no more is known of it, and any face does for now.
        lasts = alias in self._unread and self._unread[alias].since <= course.game.table.facts
        refused: set[Face] = set()
        for face, other in self._candidates(course, alias, lasts=lasts):
            if face in refused:
                continue
            if course.card(alias).face is not face:
                course.change_faces({alias: face})
            if _offered(course, pick):
                if lasts:
                    self._take(alias, face, other)
                return
            refused.add(face)

    def _candidates(self, course: Course, alias: int, *, lasts: bool) -> Iterator[tuple[Face, int | None]]:
        """Each with the card that it would be swapped from."""
        card = course.card(alias)
        yield self.faces[alias] if lasts else card.face, alias
        others = [
            other
            for other, unread in self._unread.items()
            if unread.owner == card.owner
            and other not in self._suited
            and alias in self._places.get(other, (alias,))
            and other in self._places.get(alias, (other,))
        ]
        for other in self._luck.sample(others, len(others)):
            yield self.faces[other], other
        if card.owner != self._seat:
            spare = [*dict.fromkeys(self.faces.values()), *_starter_cards(course.opening.game)]
            for face in self._luck.sample(spare, len(spare)):
                yield face, None

    def _take(self, alias: int, face: Face, other: int | None) -> None:
        self._suited.add(alias)
        if other is None:
            # A card that was seen before is still somewhere.
            room = (each for each in self._places.get(alias, ()) if each not in self._places)
            other = next((each for each in room if each not in self._suited), alias)
        self.faces[other], self.faces[alias] = self.faces[alias], face
        places = {other: self._places.get(alias), alias: self._places.get(other)}
        for each, possible in places.items():
            self._places.pop(each, None)
            if possible is not None:
                self._places[each] = possible


def _left_of(guess: Deck, memory: Memory) -> list[Face]:
    """The guessed list without the cards of it that the seat has read, unless that leaves none."""
    traced = [face for face, at in memory.traces if at and memory.unread[at[0]].owner != memory.seat]
    seen = Counter(face.name for face in (*memory.their_readable, *traced))
    left = [face for face, copies in guess.items() for _ in range(copies - seen[face.name])]
    return sorted(left or guess, key=lambda face: face.name)


@cache
def _starter_cards(game: str) -> tuple[Face, ...]:
    return tuple(load_pool(ruleset(game)).faces.values())
