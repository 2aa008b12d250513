"""The head judge's conduct report. It states what the logs hold, and draws no conclusion about anyone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median
from typing import Any, NamedTuple

from domain.match import reasons
from domain.match.match import Match
from domain.table.seats import OPPONENT, SEATS
from domain.tournament import bracket
from domain.tournament.results import DRAW, TableResult, ended_by
from domain.tournament.standings import swiss_standings
from domain.tournament.state import SWISS, RoundTable, TournamentState

EARLY = 20
"""A concession is early if fewer moves than this had been made in the match."""
SLOW = 2
"""A player is listed if their decisions take this many times as long as the median player's."""
_ENOUGH_DECISIONS = 10

Json = dict[str, Any]


class MatchConduct(NamedTuple):
    """All that the report needs of one match."""

    penalties: list[Json]
    concessions: list[tuple[str, str, int]]
    """Each one's seat and scope, and the moves before it."""
    agreed_draw: bool
    waits: dict[str, list[int]]
    """For each seat, the milliseconds from the event before to each of its moves."""
    rewinds: list[Json]


def penalties_in(match: Match) -> list[Json]:
    return [penalty._asdict() for penalty in match.state.penalties]


def conduct_in(match: Match) -> MatchConduct:
    state, abandoned = match.state, match.state.abandoned()
    waits: dict[str, list[int]] = {seat: [] for seat in SEATS}
    concessions, rewinds = [], []
    for before, record in zip(match.records, match.records[1:], strict=False):
        header = record.header
        if header.kind == "acted":
            waits[header.actor].append(header.time - before.header.time)
        elif header.kind == "conceded" and header.seq not in abandoned:
            concessions.append((header.actor, record.body()["scope"], sum(map(len, waits.values()))))
        elif header.kind == "ruled" and header.seq in state.rewinds:
            body = record.body()
            rewinds.append(
                {"seq": header.seq, "kind": body["ruling"], "judge": body["name"], "reason": body["reason"]}
            )
    agreed = ended_by(state, reasons.AGREED)
    return MatchConduct(penalties_in(match), concessions, agreed, waits, rewinds)


def place_of(table: RoundTable) -> Json:
    return {"round": table.round, "table": table.number, "match": table.match}


def conduct_report(state: TournamentState, matches: Mapping[str, MatchConduct]) -> Json:
    """`matches` is by id, in the order of `state.tables`."""
    penalties, rewinds = defaultdict(list), defaultdict(list)
    waits: dict[str, list[int]] = defaultdict(list)
    concessions, draws = [], []
    for id, found in matches.items():
        table = state.tables[id]
        place, seated = place_of(table), dict(zip(SEATS, table.players, strict=True))
        for penalty in found.penalties:
            penalties[seated[penalty["seat"]]].append({**place, **penalty})
        for rewind in found.rewinds:
            rewinds[rewind["judge"]].append({**place, **rewind})
        for seat, scope, moves in found.concessions:
            if moves < EARLY:
                to = {"opponent": state.players[seated[OPPONENT[seat]]].name, "scope": scope, "moves": moves}
                concessions.append({**place, **_who(state, seated[seat]), **to})
        if found.agreed_draw and table.stage == SWISS and table.result and table.result.outcome == DRAW:
            moves = sum(map(len, found.waits.values()))
            draws.append({**place, "moves": moves, "players": list(_gains(state, table))})
        for seat, player in seated.items():
            waits[player] += found.waits[seat]
    by_player = [{**_who(state, id), "penalties": each} for id, each in penalties.items()]
    return {
        "penalties": sorted(by_player, key=lambda row: -len(row["penalties"])),
        "early_concessions": concessions,
        "agreed_draws": draws,
        "slow_play": _slow_play(state, waits),
        "rewinds": [{"judge": judge, "rewinds": each} for judge, each in sorted(rewinds.items())],
    }


def _who(state: TournamentState, player: str) -> Json:
    return {"player": player, "name": state.players[player].name}


def _gains(state: TournamentState, table: RoundTable) -> Iterator[Json]:
    """Each player's place after the Swiss, against that after a loss with all other results the same."""
    drawn, seeds, size = table.result, bracket.seeds(state), state.settings.top_cut
    ranks = {each.player: each.rank for each in swiss_standings(state)}
    for player, games in zip(table.players, ((0, 2, 0), (2, 0, 0)), strict=True):
        table.result = TableResult.of_games(*games)
        order = [each.player for each in swiss_standings(state)]
        table.result = drawn
        contenders = [id for id in order if id in seeds or state.players[id].can_be_paired]
        rank_if_lost, made_cut = order.index(player) + 1, bool(size) and player in seeds
        gained = made_cut and player not in contenders[:size] if size else ranks[player] < rank_if_lost
        figures = {
            "rank": ranks[player],
            "rank_if_lost": rank_if_lost,
            "made_cut": made_cut,
            "gained": gained,
        }
        yield {**_who(state, player), **figures}


def _slow_play(state: TournamentState, waits: Mapping[str, list[int]]) -> list[Json]:
    means = {id: sum(each) / len(each) for id, each in waits.items() if len(each) >= _ENOUGH_DECISIONS}
    usual = max(median(means.values()), 1) if means else 1
    return [
        {
            **_who(state, id),
            "decisions": len(waits[id]),
            "seconds_each": round(mean / 1000, 3),
            "longest": max(waits[id]) / 1000,
            "times_median": round(mean / usual, 1),
        }
        for id, mean in sorted(means.items(), key=lambda item: -item[1])
        if mean >= SLOW * usual
    ]
