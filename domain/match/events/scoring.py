"""The rulings that bear on the score: penalties, results and going back.

The score and the record always agree. A ruling that changed the score stands for as long as it is in the
timeline, so to supersede it is to go back to before it, and to go back past it lifts it.
"""

from domain.match import format_1
from domain.match.context import RefereeContext
from domain.match.events.base import read_event
from domain.match.events.ruled import Ruled
from domain.match.outcome import Outcome, Result
from domain.match.reasons import AWARDED, GAME_LOSS, MATCH_LOSS, VOIDED
from domain.match.record import Header
from domain.match.refusal import IllegalError, StaleError
from domain.match.results import game_over, loss, match_over
from domain.match.rewinds import go_back, reopen, require_undoable, rewind
from domain.match.state import MatchState, Penalty, ScoreChange
from domain.table.seats import SEATS, Names


def own_change(then: Outcome, seq: int) -> ScoreChange | None:
    """Of a ruling that ends a game or the match, perhaps after going back to before another."""
    return ScoreChange(seq, then.back.to if then.back else seq - 1) if then.ended or then.result else None


class _Replacing(Ruled):
    """It needs only the match state, so it can take the place of a ruling that changed the score."""

    def decides(self, state: MatchState) -> Outcome:
        return Outcome()

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        return self.decides(referee.state)

    def replaces(self, referee: RefereeContext, judge: str, change: ScoreChange) -> Outcome:
        require_undoable(referee, change.at)
        there = referee.state_at(change.base)
        return go_back(referee, there, self.decides(referee.state.taken_back_to(there)))


class Note(_Replacing):
    called = "note"


class _Penalising(_Replacing):
    seat: str

    def enact(self, state: MatchState, header: Header) -> None:
        state.all_penalties.append(Penalty(header.seq, self.seat, self.ruling, self.name, self.reason))


class Warn(_Penalising):
    called = "warning"


class _Loss(_Penalising):
    """The same penalty in place of an earlier one only mends its reason, and is the same loss."""

    def _restates(self, state: MatchState) -> bool:
        same = (self.supersedes, self.seat, self.ruling)
        return any((each.seq, each.seat, each.kind) == same for each in state.penalties)

    def replaces(self, referee: RefereeContext, judge: str, change: ScoreChange) -> Outcome:
        return Outcome() if self._restates(referee.state) else super().replaces(referee, judge, change)

    def score_change(self, state: MatchState, seq: int) -> ScoreChange | None:
        return own_change(self.then, seq) or self._superseded_change(state)


class GameLoss(_Loss):
    """Of the game being played, or else of the next one, which is then never dealt."""

    called = "game_loss"

    def decides(self, state: MatchState) -> Outcome:
        state.require_unfinished()
        then = game_over(state, loss(self.seat, GAME_LOSS))
        if len(state.names) < len(SEATS):
            # Who starts is asked when the last player joins.
            then.stored.pop("ask", None)
        return then if state.in_game else then | Outcome(forfeited=len(state.games) + 1)


class MatchLoss(_Loss):
    called = "match_loss"
    closes_calls = True

    def decides(self, state: MatchState) -> Outcome:
        state.require_unfinished()
        return match_over(state, loss(self.seat, MATCH_LOSS))


class _Ending(_Replacing):
    closes_calls = True

    def allowed_when_full(self, state: MatchState, actor: str) -> bool:
        return state.result is None

    def score_change(self, state: MatchState, seq: int) -> ScoreChange | None:
        return own_change(self.then, seq)


class Award(_Ending):
    called = "award"
    winner: str | None

    def decides(self, state: MatchState) -> Outcome:
        state.require_unfinished()
        return match_over(state, Result(self.winner, (AWARDED,)))

    def title(self, names: Names) -> str:
        return f"award ({names[self.winner] if self.winner else 'a draw'})"


class Void(_Ending):
    called = "void"

    def decides(self, state: MatchState) -> Outcome:
        state.require_unfinished()
        return match_over(state, Result(None, (VOIDED,))) | Outcome(void=True)


class _GoingBack(Ruled):
    def _superseded_change(self, state: MatchState) -> ScoreChange | None:
        """One that is lifted counts too, since going back could restore it."""
        return state.score_changes.get(self.supersedes or 0)

    def replaces(self, referee: RefereeContext, judge: str, change: ScoreChange) -> Outcome:
        then = self.follows(referee, judge)
        if then.back and change.at in referee.state.timeline(then.back.to):
            text = f"What event {change.at} did to the score would still stand after going back that far."
            remedy = f"Rewind to event {change.at - 1}, or supersede nothing."
            raise IllegalError("score_would_differ", f"{text} {remedy}")
        return then

    def score_change(self, state: MatchState, seq: int) -> ScoreChange | None:
        back = self.then.back
        changed = back and (list(back.games), self.then.result) != (state.games, state.result)
        return ScoreChange(seq, seq - 1) if changed else None


class Reopen(_GoingBack):
    called = "reopen"
    intervention = "reopening"

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        referee.state.require_undisclosed()
        return reopen(referee)

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        if back := self.then.back:
            facts = [f"The match's end was undone, and it went on from event {back.to}."]
        return super().audit_text(actor, names, facts)


class Rewind(_GoingBack):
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

    def title(self, names: Names) -> str:
        cards = "keeping the order of the cards" if self.order == "keep" else "reshuffling the unknown cards"
        return f"rewind to event {self.to}, {cards}"


class Undo(_GoingBack):
    """Leaves the match as if the ruling that it supersedes had not been made."""

    called = "undo"
    intervention = "undoing"
    supersedes: int

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        state = referee.state
        format_1.refuse(state, "undo")
        change = state.score_changes.get(self.supersedes)
        at = change.at if change else self.supersedes
        earlier = read_event("ruled", referee.records[at - 1].body())
        if change or earlier.then.back or earlier.then.ask:
            if at not in state.timeline(state.version):
                raise StaleError("already_undone", f"Going back has already undone event {at}.")
            require_undoable(referee, at)
            return go_back(referee, referee.state_at(at - 1))
        if not isinstance(earlier, (Warn, Note)):
            text = "Only a penalty, a result, a correction, a note or a going back can be undone."
            raise IllegalError("cannot_undo", f"{text} Mend any other ruling with a new one.")
        return Outcome()

    def enact(self, state: MatchState, header: Header) -> None:
        """What the undone ruling had superseded stands again. The timeline sees to changes of the score."""
        for seq, by in list(state.superseded.items()):
            if by == self.supersedes and seq not in state.score_changes:
                del state.superseded[seq]

    def _summary(self, names: Names) -> str:
        return f"undo the ruling of event {self.supersedes}"
