"""Swiss pairing: what a pairing costs, and one that costs the least, by a maximum-weight matching."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from domain.tournament.standings import swiss_standings
from domain.tournament.state import Pairing, TournamentState


class Entrant(NamedTuple):
    """A player to pair. A round's entrants are listed by points, most first, and then by that round's lot."""

    player: str
    points: int
    rank: int
    byes: int
    opponents: tuple[str, ...]


class Cost(NamedTuple):
    """Of a table, a bye or a round. Each part counts only where all the earlier ones are equal."""

    rematches: int = 0
    second_byes: int = 0
    bye_points: int = 0
    gaps: int = 0
    """The differences in points at the tables."""
    squared_gaps: int = 0
    bye_height: int = 0
    """How far the player with the bye stands above the lowest entrant."""
    lot: int = 0
    """The squares of how far apart opponents are in the list of entrants."""


def entrants(state: TournamentState) -> list[Entrant]:
    """For the next round."""
    listed = [
        Entrant(each.player, each.points, each.rank, each.record.byes, tuple(each.record.opponents))
        for each in swiss_standings(state)
        if state.players[each.player].can_be_paired
    ]
    round = len(state.rounds) + 1
    return sorted(listed, key=lambda entrant: (-entrant.points, state.lot(round, entrant.player)))


def cost(field: Sequence[Entrant], pairings: Iterable[Pairing]) -> Cost:
    place = {entrant.player: n for n, entrant in enumerate(field)}
    lowest = max(entrant.rank for entrant in field)
    parts = (
        _table_cost(field, place[first], place[second]) if second else _bye_cost(field[place[first]], lowest)
        for first, second in pairings
        if first
    )
    return Cost(*map(sum, zip(*parts, strict=True)))


def _table_cost(field: Sequence[Entrant], one: int, other: int) -> Cost:
    gap = abs(field[one].points - field[other].points)
    return Cost(field[one].opponents.count(field[other].player), 0, 0, gap, gap**2, 0, (one - other) ** 2)


def _bye_cost(entrant: Entrant, lowest: int) -> Cost:
    return Cost(second_byes=entrant.byes, bye_points=entrant.points, bye_height=lowest - entrant.rank)


def _candidates(field: Sequence[Entrant]) -> Iterator[tuple[int, int, Cost]]:
    """The tables that a best pairing could have, and the byes, as meetings with one more entrant.

    Two entrants who are far apart in the list need no edge. Were they paired, someone between them would sit
    at another table, and exchanging opponents with that table would cost less, unless it made a rematch.
    Each past opponent of the two rules out one table, of at most two such entrants, and one has the bye.
    """
    size, most = len(field), max(len(entrant.opponents) for entrant in field)
    lowest = max(entrant.rank for entrant in field)
    for one, entrant in enumerate(field):
        reach = 2 * (len(entrant.opponents) + most) + 2
        for other in range(one + 1, min(size, one + reach + 1)):
            yield one, other, _table_cost(field, one, other)
        if size % 2:
            yield one, size, _bye_cost(entrant, lowest)


def pair(field: Sequence[Entrant]) -> tuple[Pairing, ...]:
    """Everyone at a table, from the top down, and last the bye of an odd field."""
    # Imported here since it brings NumPy, which no worker and few commands need.
    import rustworkx

    edges = list(_candidates(field))
    # One number stands for a cost, with room in each of its digits for the sum over a whole round.
    # For the largest field and the most rounds, that stays within the library's 127 bits.
    tables = len(field) // 2
    times = Cost(tables, 1, 1, tables, tables, 1, tables)
    parts = zip(*(each for _, _, each in edges), strict=True)
    radixes = [max(part) * often + 1 for part, often in zip(parts, times, strict=True)]

    def weight(parts: Cost) -> int:
        number = 0
        for part, radix in zip(parts, radixes, strict=True):
            number = number * radix + part
        return number

    weights = [weight(each) for _, _, each in edges]
    ceiling = max(weights) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(field) + len(field) % 2))
    graph.add_edges_from([(a, b, ceiling - w) for (a, b, _), w in zip(edges, weights, strict=True)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    players = [*(entrant.player for entrant in field), None]
    ordered = sorted(map(sorted, matching), key=lambda places: (places[1] == len(field), places[0]))
    return tuple((players[one], players[other]) for one, other in ordered)
