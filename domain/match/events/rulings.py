"""One class for each ruling that is not about the score, as those of scoring.py are.

Only a correction needs the game's rules to be in working order.
"""

from functools import partial

from domain.engine import corrections
from domain.engine.game import Game
from domain.engine.ruleset import Ruleset
from domain.match import format_1
from domain.match.context import RefereeContext
from domain.match.events.ruled import Ruled
from domain.match.events.scoring import own_change
from domain.match.outcome import Outcome
from domain.match.record import Header
from domain.match.refusal import IllegalError, StaleError
from domain.match.state import MatchState, ScoreChange
from domain.table.seats import SEATS, Names


class Look(Ruled):
    called = "look"

    def enact(self, state: MatchState, header: Header) -> None:
        state.looked.add(header.actor)

    def allowed_when_full(self, state: MatchState, actor: str) -> bool:
        return actor not in state.looked


class Answer(Ruled):
    """Closes one call: the one that it names, or else the one that has waited longest."""

    called = "answer"
    may_have = ("answers",)

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        if not referee.state.calls:
            raise StaleError("no_call", "No call is open.")
        if self.answers is not None:
            format_1.refuse(referee.state, "answer to a single call")
            if all(call.seq != self.answers for call in referee.state.calls):
                raise StaleError("no_call", f"Event {self.answers} is not an open call.")
        return Outcome()

    def enact(self, state: MatchState, header: Header) -> None:
        closed = [self.answers] if self.answers else [call.seq for call in state.calls[:1]]
        state.calls = [call for call in state.calls if state.format > 1 and call.seq not in closed]

    def title(self, names: Names) -> str:
        return "answer" if self.answers is None else f"answer to the call of event {self.answers}"


class Pause(Ruled):
    called = "pause"

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_unfinished()
        if referee.state.held:
            raise StaleError("match_paused", "The match is already paused.")
        return Outcome(paused=True)


class Resume(Ruled):
    called = "resume"
    closes_calls = True

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        state = referee.state
        state.require_unfinished()
        if not (state.held or state.calls):
            raise StaleError("match_not_paused", "The match is not paused, and no call is open.")
        if flagged := state.clocks.flagged:
            text = f"{state.seat_names()[flagged[0]]} has no time left. Add time first."
            raise IllegalError("no_time_left", text)
        return Outcome(paused=False)


class AddTime(Ruled):
    called = "add_time"
    intervention = "time"
    seconds: int
    may_have = ("seat",)

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_unfinished()
        if not referee.state.clocks.limited:
            raise IllegalError("no_clock", "This match has no time limit.")
        return Outcome()

    def enact(self, state: MatchState, header: Header) -> None:
        for seat in SEATS if self.seat is None else [self.seat]:
            state.clocks.add(seat, self.seconds * 1000)
        if self.seat in (None, state.decider) or state.decider is None:
            state.clocks.waited -= self.seconds * 1000

    def title(self, names: Names) -> str:
        return f"add time ({self.seconds} seconds)"


class NewToken(Ruled):
    called = "new_token"
    seat: str

    def enact(self, state: MatchState, header: Header) -> None:
        state.generations[self.seat] += 1


class NewKey(Ruled):
    """For a lost device. With no key, the seat plays on unsigned."""

    called = "new_key"
    intervention = "key"
    seat: str
    key: str | None

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        state = referee.state
        format_1.refuse(state, "signed moves")
        state.require_undisclosed()
        if self.seat not in state.names:
            text = f"{state.seat_names()[self.seat]} has yet to join, and gives a key on joining."
            raise StaleError("not_joined", text)
        return Outcome()

    def enact(self, state: MatchState, header: Header) -> None:
        state.keys[self.seat] = self.key

    def title(self, names: Names) -> str:
        return f"new key ({self.key or 'none: unsigned from now on'})"


class Correction(Ruled):
    """Changes the table by hand. The open decision is then asked afresh."""

    intervention = "correction"

    def carry_out(self, game: Game, rules: Ruleset, *, looked: bool) -> None:
        raise NotImplementedError

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        state = referee.state
        state.require_undisclosed()
        state.require_unfinished()
        state.require_game()
        return referee.correct(partial(self.carry_out, looked=judge in state.looked))

    def score_change(self, state: MatchState, seq: int) -> ScoreChange | None:
        return own_change(self.then, seq)

    def title(self, names: Names) -> str:
        return f"a correction ({super().title(names)})"


class MoveCard(Correction):
    called = "move_card"
    card: str
    zone: str
    may_have = ("bottom", "marks")

    def carry_out(self, game: Game, rules: Ruleset, *, looked: bool) -> None:
        card, marks = corrections.find(game, self.card, looked=looked), self.marks or {}
        corrections.move_card(game, rules, card, self.zone, bottom=self.bottom, marks=marks, looked=looked)


class SetCounter(Correction):
    called = "set_counter"
    counter: str
    value: int | None
    may_have = ("card",)

    def carry_out(self, game: Game, rules: Ruleset, *, looked: bool) -> None:
        card = None if self.card is None else corrections.find(game, self.card, looked=looked)
        corrections.set_counter(game, card, self.counter, self.value)


class Disclose(Ruled):
    called = "disclose"
    fits_full_match = True

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        if referee.state.result is None:
            raise StaleError("match_not_finished", "Only a finished match can be disclosed.")
        if referee.state.disclosed:
            raise StaleError("already_disclosed", "The match is already disclosed.")
        return Outcome(disclosed=True)
