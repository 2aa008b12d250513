"""What the end of a game means for its match (ALL-6), and the reasons that the log gives for results."""

from domain.match.outcome import Outcome, Result
from domain.match.state import MatchState
from domain.table.decision import StoredDecision, StoredOption
from domain.table.seats import OPPONENT, SEATS

# This English is stored in the log, and an audit compares it byte for byte. It cannot be reworded.
GAMES_WON = "games won: {most} to {fewest}"
CONCEDED = "{seat} conceded"
AGREED = "agreed by both players"
OUT_OF_TIME = "{seat} ran out of time"
INACTIVE = "{seat} was inactive for too long"
NO_SHOW = "{seat} did not join"
NEITHER_JOINED = "neither player joined"
GAME_LOSS = "a game loss for {seat}"
MATCH_LOSS = "a match loss for {seat}"
AWARDED = "awarded by a judge"
VOIDED = "voided by a judge"
RULES_FAILED = "The rules failed, and the action was not taken."


def loss(seat: str, reason: str) -> Result:
    return Result(OPPONENT[seat], reason.format(seat=seat))


def game_over(state: MatchState, ended: Result, first: str | None = None) -> Outcome:
    """`first` is who started the game, if this same event settled it."""
    score = {seat: wins + (seat == ended.winner) for seat, wins in state.score.items()}
    most, fewest = max(score.values()), min(score.values())
    played = len(state.games) + 1
    goes_on = most == fewest and state.options["must_win"]
    if most > state.best_of // 2 or (played >= state.best_of and not goes_on):
        leader = None if most == fewest else max(SEATS, key=score.__getitem__)
        result = ended if played == 1 else Result(leader, GAMES_WON.format(most=most, fewest=fewest))
        return Outcome(ended=ended) | _finish(state, result)
    # A game may be drawn before anyone has started it, while the toss's winner is still choosing.
    return Outcome(ended=ended, ask=who_starts(ended, first or state.first or state.decider))


def match_over(state: MatchState, result: Result) -> Outcome:
    """Ends the match outright, and with it the game that is being played."""
    then = _finish(state, result)
    return then | Outcome(ended=result) if state.in_game else then


def _finish(state: MatchState, result: Result) -> Outcome:
    disclosed = state.options["disclose"] == "at_end"
    return Outcome(result=result, disclosed=True) if disclosed else Outcome(result=result)


def who_starts(ended: Result, first: str | None) -> StoredDecision:
    chooser = OPPONENT[ended.winner] if ended.winner else first or SEATS[0]
    options = (StoredOption("go_first"), StoredOption("go_second"))
    return StoredDecision(chooser, StoredOption("who_starts"), 1, 1, options, "ALL-6")
