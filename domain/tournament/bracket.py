"""The top cut: who is seeded, and who meets whom in each of its rounds."""

from collections.abc import Sequence
from itertools import zip_longest

from domain.tournament.standings import swiss_standings
from domain.tournament.state import CUT, Pairing, TournamentState


def seeds(state: TournamentState) -> tuple[str, ...]:
    """Best first. They are fixed by the cut's first round, whatever a judge reopens later."""
    if cut := state.stage(CUT):
        return cut[0].seeds
    ranked = [each.player for each in swiss_standings(state) if state.players[each.player].can_be_paired]
    return tuple(ranked[: state.settings.top_cut])


def next_pairings(state: TournamentState, seeded: Sequence[str]) -> tuple[Pairing, ...]:
    """In the bracket's order, the better seed first. Whoever has no opponent left has a bye."""
    if cut := state.stage(CUT):
        line = [id if id and state.players[id].can_be_paired else None for id in cut[-1].going_on()]
    else:
        line = [seeded[place] if place < len(seeded) else None for place in _bracket_order(len(seeded))]

    def seed(player: str | None) -> int:
        return seeded.index(player) if player in seeded else len(seeded) + (player is None)

    neighbours = zip_longest(line[::2], line[1::2])
    return tuple((one, other) if seed(one) <= seed(other) else (other, one) for one, other in neighbours)


def _bracket_order(players: int) -> list[int]:
    """From 0, and filled up to a power of two. For eight it is seeds 1 8, 4 5, 2 7 and 3 6."""
    order = [0, 1]
    while len(order) < players:
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    return order
