"""Checks a tournament's own log: its chain, and that the rules allowed each event when it came."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from domain.games import GAMES
from domain.match.match import BrokenChainError
from domain.match.proof import commitment
from domain.match.record import Header, Record
from domain.match.refusal import RefusedError
from domain.tournament import events, pairing
from domain.tournament.planning import basis
from domain.tournament.state import CUT, SWISS, TournamentState
from domain.tournament.tournament import FORMAT, Tournament
from replay.checks.report import ALTERED, RULES_DIFFER, counted
from replay.matchfile import NewerError, UnreadableError, making_sense
from replay.tournament.report import ByHand, TournamentReport

_WHAT_COSTS = {
    "rematches": "fewer rematches",
    "second_byes": "no second bye",
    "bye_points": "the bye for a player with fewer points",
    "gaps": "less difference in points",
    "squared_gaps": "the differences in points spread more evenly",
    "bye_height": "the bye for a lower player",
    "lot": "the opponents that the seed's lot gives",
}


class Log(NamedTuple):
    tournament: Tournament
    claims: dict[str, list[int]]
    """For each match, the events that say what its result is."""


def check_log(report: TournamentReport, records: Iterable[Record]) -> Log | None:
    """None if the chain is broken, after which nothing can be said of the tournament."""
    log = None
    for seq, record in enumerate(records, 1):
        report.events = seq
        try:
            with making_sense(f"event {seq}"):
                if log is None:
                    log = Log(_opened(report, record), defaultdict(list))
                else:
                    _follow(report, log, record)
        except BrokenChainError:
            report.fails(
                "chain", f"Event {seq} is changed, or does not follow the one before it.", ALTERED, seq
            )
            return None
    if log is None:
        raise UnreadableError("is damaged: it holds no events.")
    state = log.tournament.state
    if not state.published:
        report.fails(
            "chain",
            "The log stops before the tournament was published.",
            ALTERED,
            len(log.tournament.records) + 1,
        )
    report.concludes("chain", f"{counted(log.tournament.version, 'event')}, each chained to the one before.")
    report.concludes("events", "Each sign-up, drop and other event was allowed when it came.")
    paired = sum(not round.by_hand for round in state.stage(SWISS))
    report.concludes(
        "pairings", f"No better pairing exists for {counted(paired, 'Swiss round')} that the server paired."
    )
    if cut := sum(not round.by_hand for round in state.stage(CUT)):
        report.concludes(
            "cut", f"{counted(cut, 'round')} of the cut, as the seeds and the results give them."
        )
    if state.published:
        report.concludes("standings", "The standings and the winner follow from the results.")
    return log


def _opened(report: TournamentReport, record: Record) -> Tournament:
    if (format := events.Created.read(record.body()).format) > FORMAT:
        raise NewerError(f"is in format {format}")
    try:
        tournament = Tournament.opened_by(record)
    except RefusedError as refusal:
        raise UnreadableError(f"makes no sense: {refusal}") from None
    state, report.tournament = tournament.state, tournament.id
    _check_game(state)
    if commitment(state.id, state.seed) != state.commitment:
        report.fails("seed", "The seed is not the one that was committed to.", ALTERED, 1)
    report.concludes("seed", "The seed is the one that was committed to before anyone signed up.")
    return tournament


def _check_game(state: TournamentState) -> None:
    if state.terms["game"] not in GAMES:
        raise NewerError(f"is of the game {state.terms['game']!r:.40}")


def _follow(report: TournamentReport, log: Log, record: Record) -> None:
    tournament, header = log.tournament, record.header
    tournament.require_next(record)
    if header.kind not in events.KINDS:
        raise NewerError(f"has an event of the kind {header.kind!r:.40}")
    state, event = tournament.state, events.read_event(header.kind, record.body())
    try:
        event.admit(state, header.actor)
        if isinstance(event, events.Paired) and event.stage == SWISS and not event.given:
            _check_optimal(report, basis(state, again=event.again), event, header.seq)
    except RefusedError as refusal:
        report.fails(_check_of(event), f"{_label(event, header)}: {refusal}", RULES_DIFFER, header.seq)
    if isinstance(event, events.Reported | events.Entered):
        log.claims[event.match].append(header.seq)
    if deed := event.by_hand(state, header.actor):
        who = (
            f"Judge {event.by}" if event.by else "The server" if header.actor == "server" else "The organiser"
        )
        who = "The sign-up link" if header.actor == "signup" else who
        text = f"Event {header.seq}: {who} {deed}." + f" Reason: {event.reason}" * bool(event.reason)
        report.by_hand.append(ByHand(None, header.seq, header.kind, header.actor, text))
    try:
        tournament.apply(record)
    except RefusedError as refusal:
        raise UnreadableError(f"makes no sense: {refusal}") from None


def _check_of(event: events.TournamentEvent) -> str:
    match event:
        case events.Paired():
            return "cut" if event.stage == CUT else "pairings"
        case events.Published():
            return "standings"
    return "events"


def _label(event: events.TournamentEvent, header: Header) -> str:
    return (
        f"Round {event.round}" if isinstance(event, events.Paired) else f"Event {header.seq} ({header.kind})"
    )


def _check_optimal(report: TournamentReport, state: TournamentState, event: events.Paired, seq: int) -> None:
    """By cost alone: several pairings can be equally good, and a library may give any of them."""
    field = pairing.entrants(state)
    made, best = pairing.cost(field, event.pairings), pairing.cost(field, pairing.pair(field))
    if made > best:
        part = next(name for name in made._fields if getattr(made, name) != getattr(best, name))
        text = f"Round {event.round} is not paired by the rules: there is a pairing with {_WHAT_COSTS[part]}."
        report.fails("pairings", text, RULES_DIFFER, seq)
