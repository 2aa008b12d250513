"""Says what follows from an event, or refuses it. The server and an audit both ask this one referee.

Each kind of event has its own checks. The referee makes those that they share, and runs the game's rules.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

from domain.engine.chance import game_key
from domain.engine.corrections import CorrectionError
from domain.engine.game import Game, Setup, Step
from domain.engine.ruleset import Ruleset
from domain.engine.tiebreak import LastTurn
from domain.games import ruleset
from domain.match.events import Acted, Correction, Event, Joined, read_event, shared_event, state_at
from domain.match.outcome import Outcome, Result
from domain.match.record import Body, Record, pack
from domain.match.refusal import IllegalError, StaleError
from domain.match.results import game_over
from domain.match.rewinds import reshuffle_key
from domain.match.state import MatchState
from domain.match.terms import FULL_BYTES, FULL_EVENTS, MOST_DEALT
from domain.table.face import Deck
from domain.table.facts import Fact
from domain.table.seats import SEATS

Pace = Callable[[Iterable[Any]], Iterable[Any]]
_FULL = "The match is as long as its file may be. Concede it, or have a judge award or void it."


class RulesCrashError(Exception):
    """The ruleset raised, or no longer gives the facts that it gave."""


class Referee:
    def __init__(self, state: MatchState, seed: bytes) -> None:
        self.state = state
        self.seed = seed
        self.records: list[Record] = []
        self._earlier: MatchState | None = None
        """Where the last rewind went. It is moved on from there, so that many rewinds cost one pass."""
        self._joins: dict[str, Record] = {}
        self._inputs: list[Record] | None = []
        """The event that began the current game, then each answer, correction and reshuffle in it.
        None after a rewind, until the rules need it."""
        self._game: Game | None = None
        self._folded = 0
        """How many of the inputs the game has had."""
        self._dealt = 0
        self.size = 0
        """The bytes of all its events."""

    def __getstate__(self) -> dict[str, Any]:
        """For a checkpoint. A game is a generator, which cannot be stored, so it is played again."""
        return {**vars(self), "_game": None, "_inputs": None, "_earlier": None}

    def forget_game(self) -> None:
        """Frees its memory. It is played again when it is next needed."""
        self._game = self._earlier = None

    @property
    def has_game(self) -> bool:
        return self._game is not None

    def decide(self, event: Event, actor: str, time: int) -> Outcome:
        """What follows from the event. It may advance the game, so `record` that event next."""
        self._admit(event, actor, time)
        return event.outcome(self, actor, time)

    def _admit(self, event: Event, actor: str, time: int) -> None:
        if event.sent_by == "server":
            if actor != "server":
                raise IllegalError("not_the_server", "Only the server keeps time.")
            return
        if (deadline := self.state.deadline) is not None and time >= deadline:
            raise StaleError("time_up", "A time limit was reached first.")
        full = len(self.records) >= FULL_EVENTS or self.size >= FULL_BYTES
        if full and not event.allowed_when_full(self.state, actor):
            raise IllegalError("match_full", _FULL)
        if event.sent_by == "judge":
            if not actor.startswith("judge:"):
                raise IllegalError("not_a_judge", "Only a judge can rule.")
        elif actor not in SEATS:
            raise IllegalError("not_a_seat", "Only a player can do that.")

    def record(self, record: Record, event: Event) -> None:
        """Takes note of an event. The rules do not run until somebody needs them."""
        self.records.append(record)
        self.size += len(record.packed_header) + len(record.packed_body)
        if isinstance(event, Joined):
            self._joins[record.header.actor] = record
        if self._inputs is not None and _is_input(event):
            self._inputs.append(record)
        then = event.then
        if then.ordinary:
            return
        if then.back:
            self._game = self._inputs = None
        elif then.game is not None:
            self._inputs = [record]
            self._dealt += _cards_dealt(then.facts)
        if then.ended or then.result or (self._game and self._game.number != self.state.game_number):
            self._game = None

    def state_at(self, at: int) -> MatchState:
        """The state after an earlier event. It is valid until the next call."""
        self._earlier = state_at(self.records, at, self._earlier)
        return self._earlier

    def key(self, number: int, joins: Mapping[str, Joined] | None = None) -> bytes:
        """What every random result of that game comes from."""
        joins = joins or self._joined()
        return game_key(self.seed, (joins["p1"].entropy, joins["p2"].entropy), number)

    def deck_problems(self, deck: Deck) -> Sequence[str]:
        return ruleset(self.state.game).deck_problems(deck, self.state.options)

    def begin_match(self, seat: str, joined: Body) -> Outcome:
        """Deals the first game. `joined` is the second player's event, which is not in the log yet."""
        joins = {**self._joined(), seat: Joined.read(joined)}
        return Outcome(game=1) | self._outcome_of(
            self._guarded(self._begin, joins, 1, None, self._reshuffled_at())
        )

    def begin_match_again(self, reshuffled_at: int | None) -> Outcome:
        """Deals the first game for a ruling that goes back to before both players had joined."""
        try:
            step = self._guarded(self._begin, self._joined(), 1, None, reshuffled_at)
        except RulesCrashError:
            raise IllegalError("cannot_undo", "The rules fail on dealing. Award or void instead.") from None
        self._game = None
        return Outcome(game=1) | self._outcome_of(step)

    def begin_game(self, first: str) -> Outcome:
        number = self.state.game_number + 1
        step = self._guarded(self._begin, self._joined(), number, first, self._reshuffled_at())
        if self._dealt + _cards_dealt(step.facts) > MOST_DEALT:
            self._game = None
            raise IllegalError("match_full", _FULL)
        return Outcome(game=number) | self._outcome_of(step)

    def answer(self, indexes: Sequence[int]) -> Outcome:
        game = self._timed_game()
        self._folded += 1
        step = self._guarded(game.answer, indexes)
        then = self._outcome_of(step)
        return then | Outcome(no_increment=True) if step.excessive else then

    def correct(self, correction: Callable[[Game, Ruleset], None]) -> Outcome:
        """Carries out a correction, and asks the open decision afresh."""
        try:
            game = self._timed_game()
            correction(game, ruleset(self.state.game))
            self._folded += 1
            then = self._outcome_of(game.corrected())
            self.require_storable(then.stored)
        except CorrectionError as error:
            raise IllegalError("illegal_correction", str(error)) from None
        except Exception:
            self._game = None
            text = "The rules cannot go on from that position. Rewind, award or void instead."
            raise IllegalError("illegal_correction", text) from None
        return then

    def require_storable(self, then: Body) -> None:
        """A fact that cannot be stored is a crash too, and must not leave the game ahead of the log."""
        self._guarded(pack, then)

    def game(self, pace: Pace = iter) -> Game:
        """The current game, played on as far as it is behind the log. `pace` may pause between events."""
        if self._inputs is None:
            self._inputs = self._traced_inputs(pace)
        if self._game is None or self._folded < len(self._inputs):
            self._guarded(self._catch_up, self._inputs, pace)
        assert self._game is not None
        return self._game

    def _timed_game(self) -> Game:
        """The current game, told of its last turn if the round's time is up."""
        game, state = self.game(), self.state
        if (round_clock := state.clocks.round) is not None:
            turn = round_clock.last_turn(state.game_number)
            must_win = state.options["must_win"] and len(set(state.score.values())) == 1
            game.last_turn = None if turn is None else LastTurn(turn, ruleset(state.game).tiebreak, must_win)
        return game

    def _traced_inputs(self, pace: Pace) -> list[Record]:
        inputs: list[Record] = []
        for seq in pace(reversed(self.state.timeline(len(self.records)))):
            record = self.records[seq - 1]
            event = read_event(record.header.kind, record.body())
            if event.then.game is not None:
                return [record, *reversed(inputs)]
            if _is_input(event):
                inputs.append(record)
        return inputs[::-1]

    def _catch_up(self, inputs: Sequence[Record], pace: Pace) -> None:
        if self._game is None:
            self._folded = 0
        else:
            # A judge may have extended the round since, and no answer in the log has ended this game.
            self._game.last_turn = None
        for record in pace(inputs[self._folded :]):
            event = read_event(record.header.kind, record.body())
            step, logged = self._play_again(record, event), event.then.stored
            if (step.facts, step.ask) != (logged.get("facts", ()), logged.get("ask")):
                raise ValueError(f"the rules no longer give the facts of event {record.header.seq}")

    def _play_again(self, record: Record, event: Event) -> Step:
        if self._game is None:
            assert event.then.game is not None
            first = event.starter(record.header.actor) if isinstance(event, Acted) else None
            return self._begin(self._joined(), event.then.game, first, self._reshuffled_at(record.header.seq))
        self._folded += 1
        if isinstance(event, Acted):
            return self._game.answer(event.indexes())
        if isinstance(event, Correction):
            event.carry_out(self._game, ruleset(self.state.game), looked=True)
            return self._game.corrected()
        return self._game.reshuffle(event.then.facts)

    def _joined(self) -> dict[str, Joined]:
        return {seat: cast(Joined, shared_event(record)) for seat, record in self._joins.items()}

    def _reshuffled_at(self, at: int | None = None) -> int | None:
        return self.state.last_reshuffle(at or self.state.version)

    def _begin(
        self, joins: Mapping[str, Joined], number: int, first: str | None, reshuffled_at: int | None
    ) -> Step:
        state = self.state
        key = self.key(number, joins)
        if reshuffled_at is not None:
            # Otherwise a game that the players saw dealt before the rewind would be dealt the same again.
            key = reshuffle_key(key, reshuffled_at)
        faces = {seat: joins[seat].faces() for seat in SEATS}
        decks = {seat: {faces[seat][name]: copies for name, copies in joins[seat].deck} for seat in SEATS}
        setup = Setup(decks, key, state.options, state.revision, number, first, state.format)
        self._game, self._folded = ruleset(state.game).game(setup), 1
        return self._game.start()

    def _guarded(self, rules: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return rules(*arguments)
        except Exception as error:
            self._game = None
            raise RulesCrashError(f"{type(error).__name__}: {error}") from error

    def _outcome_of(self, step: Step) -> Outcome:
        if step.facts and step.first is None and step.call is None and step.ended is None:
            return Outcome(facts=step.facts, ask=step.ask)
        then = Outcome(facts=step.facts) if step.facts else Outcome()
        if step.first is not None:
            then |= Outcome(first=step.first)
        if step.call is not None:
            then |= Outcome(call=step.call)
        if step.ended is None:
            return then | Outcome(ask=step.ask)
        return then | game_over(self.state, Result(*step.ended), step.first)


def _cards_dealt(facts: Sequence[Fact]) -> int:
    return sum(fact.size for fact in facts if fact.kind == "deal")


def _is_input(event: Event) -> bool:
    """Whether the rules must be given the event when the game is played again."""
    return isinstance(event, (Acted, Correction)) or event.then.has("facts")
