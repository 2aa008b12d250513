"""One class for each kind of ruling. Only a correction needs the game's rules to be in working order."""

from functools import partial

from domain.engine import corrections
from domain.engine.game import Game
from domain.engine.ruleset import Ruleset
from domain.match.context import RefereeContext
from domain.match.events.ruled import Ruled
from domain.match.outcome import Outcome, Result
from domain.match.reasons import AWARDED, GAME_LOSS, MATCH_LOSS, VOIDED
from domain.match.record import Header
from domain.match.refusal import IllegalError, StaleError
from domain.match.results import game_over, loss, match_over
from domain.match.rewinds import reopen, rewind
from domain.match.state import MatchState, Penalty
from domain.table.seats import SEATS


class Look(Ruled):
    called = "look"

    def enact(self, state: MatchState, header: Header) -> None:
        state.looked.add(header.actor)

    def allowed_when_full(self, state: MatchState, actor: str) -> bool:
        return actor not in state.looked


class Note(Ruled):
    called = "note"


class Answer(Ruled):
    called = "answer"
    closes_calls = True

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        if not referee.state.calls:
            raise StaleError("no_call", "No call is open.")
        return Outcome()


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
            raise IllegalError("no_time_left", f"{flagged[0]} has no time left. Add time first.")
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

    def title(self) -> str:
        return f"add time ({self.seconds} seconds)"


class NewToken(Ruled):
    called = "new_token"
    seat: str

    def enact(self, state: MatchState, header: Header) -> None:
        state.generations[self.seat] += 1


class _Penalising(Ruled):
    seat: str

    def enact(self, state: MatchState, header: Header) -> None:
        state.all_penalties.append(Penalty(header.seq, self.seat, self.ruling, self.name, self.reason))


class Warn(_Penalising):
    called = "warning"


class GameLoss(_Penalising):
    """Of the game being played, or else of the next one, which is then never dealt."""

    called = "game_loss"

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        state = referee.state
        state.require_unfinished()
        then = game_over(state, loss(self.seat, GAME_LOSS))
        if state.asked is None:
            # A player has yet to join. Who starts is asked when they do.
            then.stored.pop("ask", None)
        return then if state.in_game else then | Outcome(forfeited=len(state.games) + 1)


class MatchLoss(_Penalising):
    called = "match_loss"
    closes_calls = True

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_unfinished()
        return match_over(referee.state, loss(self.seat, MATCH_LOSS))


class Award(Ruled):
    called = "award"
    closes_calls = fits_full_match = True
    winner: str | None

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_unfinished()
        return match_over(referee.state, Result(self.winner, (AWARDED,)))

    def title(self) -> str:
        return f"award ({self.winner or 'a draw'})"


class Void(Ruled):
    called = "void"
    closes_calls = fits_full_match = True

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_unfinished()
        return match_over(referee.state, Result(None, (VOIDED,))) | Outcome(void=True)


class Reopen(Ruled):
    called = "reopen"
    intervention = "reopening"

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_undisclosed()
        return reopen(referee)

    def audit_text(self, actor: str, facts: list[str]) -> str:
        if back := self.then.back:
            facts = [f"The match's end was undone, and it went on from event {back.to}."]
        return super().audit_text(actor, facts)


class Rewind(Ruled):
    called = "rewind"
    intervention = "rewind"
    to: int
    order: str

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_undisclosed()
        return rewind(referee, self.to, reshuffle=self.order == "reshuffle")

    def enact(self, state: MatchState, header: Header) -> None:
        if self.order == "reshuffle":
            state.reshuffles.add(header.seq)

    def title(self) -> str:
        cards = "keeping the order of the cards" if self.order == "keep" else "reshuffling the unknown cards"
        return f"rewind to event {self.to}, {cards}"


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

    def title(self) -> str:
        return f"a correction ({super().title()})"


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
