"""The next round, before it is logged: its stage, who may be in it, and what to tell the organiser."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.match.refusal import IllegalError, StaleError
from domain.tournament import bracket
from domain.tournament.pairing import Entrant, entrants
from domain.tournament.results import VOID
from domain.tournament.settings import MOST_ROUNDS
from domain.tournament.standings import swiss_standings
from domain.tournament.state import ACTIVE, CUT, SWISS, Pairing, TournamentState

Matcher = Callable[[list[Entrant]], tuple[Pairing, ...]]
"""`pairing.pair`, or what stands in for it: a server runs it in another process."""
_MOST_NAMED = 5


class Plan(NamedTuple):
    round: int
    stage: str
    pairings: tuple[Pairing, ...]
    seeds: tuple[str, ...]
    by_hand: bool


def basis(state: TournamentState, *, again: bool) -> TournamentState:
    """The state that a round is paired from. To pair the last round `again`, that is the one before it."""
    if not again:
        return state
    if not state.rounds:
        raise StaleError("no_round", "No round has been paired, so none can be paired again.")
    for table in state.rounds[-1].tables:
        if table.result and table.result.outcome != VOID:
            raise StaleError("round_begun", f"It cannot be paired again: {table.label} has a result.")
    return state.without_last_round()


def plan(state: TournamentState, given: Sequence[Pairing] | None, match: Matcher) -> Plan:
    state.require_finished_tables()
    by_hand, stage, round = given is not None, state.next_stage, len(state.rounds) + 1
    if stage is None and by_hand and state.open_ended and not state.closed:
        stage = SWISS
    if stage is None:
        raise StaleError("tournament_over", "Every round has been played.")
    if len(state.stage(stage)) >= MOST_ROUNDS:
        raise StaleError("tournament_over", f"The limit is {MOST_ROUNDS} rounds.")
    if given is not None:
        named = _checked_players(state, given)
        return Plan(round, stage, tuple(given), _seeds_by_hand(state, named) if stage == CUT else (), True)
    if stage == SWISS:
        if len(field := entrants(state)) < 2:
            which = " Only those who have checked in are paired." * state.check_in
            raise StaleError(
                "too_few_players", f"A round needs two players, and there are {len(field)}.{which}"
            )
        return Plan(round, stage, match(field), (), False)
    seeds = bracket.seeds(state)
    pairings = bracket.next_pairings(state, seeds)
    if not any(first for first, _ in pairings):
        raise StaleError("too_few_players", "Nobody is left to play the cut.")
    return Plan(round, stage, pairings, seeds, False)


def _checked_players(state: TournamentState, given: Sequence[Pairing]) -> Counter[str]:
    if not given or any(first is None for first, _ in given):
        raise IllegalError("illegal_pairings", "Give at least one pairing, each with a first player.")
    named = Counter(id for pairing in given for id in pairing if id is not None)
    for id, times in named.items():
        player = state.player(id)
        if times > 1:
            raise IllegalError("paired_twice", f"{player.name} ({id}) is in the pairings {times} times.")
        if player.status != ACTIVE:
            raise IllegalError(
                "player_out", f"{player.name} ({id}) is {player.status}, and cannot be paired."
            )
    return named


def _seeds_by_hand(state: TournamentState, named: Counter[str]) -> tuple[str, ...]:
    if state.stage(CUT):
        return bracket.seeds(state)
    return tuple(each.player for each in swiss_standings(state) if each.player in named)


def notes(state: TournamentState, planned: Plan) -> tuple[str, ...]:
    """Whatever about the round would surprise someone who knows the usual rules."""
    found = []

    def note(text: str, names: Sequence[str]) -> None:
        if names:
            more = f"; and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
            found.append(f"{text}: {'; '.join(names[:_MOST_NAMED])}{more}.")

    name = {id: player.name for id, player in state.players.items()}
    paired = {id for pairing in planned.pairings for id in pairing}
    if planned.stage == SWISS:
        records = {each.player: each.record for each in swiss_standings(state)}
        forced = "" if planned.by_hand else ", which the field is too small to avoid"
        met = [
            f"{name[a]} and {name[b]}" for a, b in planned.pairings if a and b and b in records[a].opponents
        ]
        note(f"A rematch{forced}", met)
        note(
            f"A second bye{forced}", [name[a] for a, b in planned.pairings if a and not b and records[a].byes]
        )
        out = [
            player for player in state.players.values() if player.status == ACTIVE and player.id not in paired
        ]
        note("Sitting out", [player.name for player in out if player.checked_in])
        note("Not checked in, and so not paired", [player.name for player in out if not player.checked_in])
    elif state.stage(CUT):
        earned = state.rounds[-1].going_on()
        note(
            "Won the last round, but is out of the cut",
            [name[id] for id in earned if id and id not in paired],
        )
    elif (size := state.settings.top_cut or 0) > len(planned.seeds) and not planned.by_hand:
        found.append(
            f"The cut is for {size} players, and {len(planned.seeds)} remain. "
            "All make it, and the best seeds have any byes."
        )
    return tuple(found)
