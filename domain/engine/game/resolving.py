"""Resolves abilities, and applies the rules that hold at all times between them."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.engine.decision import Play
from domain.engine.effects.context import EffectContext, Entity
from domain.engine.game.asking import Asker
from domain.engine.triggers import Triggers
from domain.table.face import Node


class Resolver(Asker):
    triggers: Triggers
    as_good_as_done = False
    """Set when the action under way has been replaced, or was to be done to all of no cards."""
    _resolving: int
    """How many abilities are resolving, one within another. Triggered ones wait until none is."""
    _at_once: int

    def check(self) -> Play[None]:
        """The rules that hold at all times: who has lost, what dies."""
        yield from ()

    def resolve(self, run: EffectContext, action: Node, verb: str | None = None) -> Play[bool]:
        """Carries out an ability. What it sets off waits until it is done."""
        with self.because(run.source):
            if verb is not None and not isinstance(run.source, str):
                self.note(verb, run.card if run.holds(run.card) else None, detail=run.source)
            self._resolving += 1
            did = yield from run.perform(action)
            if run.searched is not None:
                # Whoever searched a deck knows each card in it until it is shuffled.
                self.shuffle(run.searched)
                run.searched = None
            self._resolving -= 1
            if verb != "replaces":
                yield from self.between_actions()
        return did

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Nobody loses and nothing dies until the block is over."""
        self._at_once += 1
        try:
            yield
        finally:
            self._at_once -= 1

    def between_actions(self) -> Play[None]:
        """Applies `check`, unless an `at_once` block or another check is under way."""
        if not self._at_once:
            # `at_once` written out, since a context manager costs more than most checks do.
            self._at_once += 1
            try:
                yield from self.check()
            finally:
                self._at_once -= 1

    def settle(self, since: int = 0) -> Play[None]:
        """Applies `check`, then resolves the waiting triggered abilities from index `since` on."""
        yield from self.between_actions()
        if self.triggers.waiting and not self._resolving:
            yield from self.triggers.resolve(since)

    def check_correction(self) -> Play[None]:
        """Not `settle`: the decision may interrupt anything, and what was already waiting keeps its place."""
        waiting = len(self.triggers.waiting)
        with self.chosen("ruling"):
            yield from self.between_actions()
            if len(self.triggers.waiting) > waiting and not self._resolving:
                yield from self.triggers.resolve(waiting)

    def announce(self, event: str, subject: Entity, other: Entity | None = None) -> Play[None]:
        self.triggers.happen(event, subject, other)
        yield from self.settle()
