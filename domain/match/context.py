"""What an event may ask of the referee, which imports the events and so cannot be imported by them."""

from collections.abc import Callable, Sequence
from typing import Protocol

from domain.engine.game import Game
from domain.engine.ruleset import Ruleset
from domain.match.outcome import Outcome
from domain.match.record import Body, Record
from domain.match.state import MatchState
from domain.table.face import Deck


class RefereeContext(Protocol):
    state: MatchState
    records: list[Record]

    def state_at(self, at: int) -> MatchState: ...
    def key(self, number: int) -> bytes: ...
    def deck_problems(self, deck: Deck) -> Sequence[str]: ...
    def begin_match(self, seat: str, joined: Body) -> Outcome: ...
    def begin_game(self, first: str) -> Outcome: ...
    def answer(self, indexes: Sequence[int]) -> Outcome: ...
    def correct(self, correction: Callable[[Game, Ruleset], None]) -> Outcome: ...
