"""Swiss pairing over whole tournaments, held against brute force and against a complete graph."""

import itertools
import random
from functools import cache

import pytest
import rustworkx
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cards.pool import load_pool
from domain.games import ruleset
from domain.match.match import Stamp
from domain.tournament import events, pairing
from domain.tournament.pairing import Cost, Entrant, cost, entrants, pair
from domain.tournament.planning import plan
from domain.tournament.settings import MOST_PLAYERS, MOST_ROUNDS
from domain.tournament.tournament import Tournament

NOW = Stamp(0)
GAMES = [(2, 0, 0), (0, 2, 0), (2, 1, 0), (1, 2, 0), (1, 1, 1), (0, 0, 3)]


@cache
def deck():
    return next(iter(load_pool(ruleset("kaijudo")).starter_decks.values()))


class Day:
    """A tournament, with its own count of points, meetings and byes."""

    def __init__(self, players, luck):
        self.luck, self.points, self.met, self.byes, self.active = luck, {}, set(), set(), []
        self.tournament = Tournament.create(
            "t", luck.randbytes(32), NOW, "Open", {"game": "kaijudo"}, {"rounds": 30}
        )
        self.state = self.tournament.state
        for _ in range(players):
            self.sign_up()

    def log(self, actor, event):
        self.tournament.apply(self.tournament.seal(actor, event, NOW))

    def sign_up(self):
        self.tournament.apply(self.tournament.sign_up("signup", f"P{len(self.points)}", deck(), NOW))
        self.active.append(id := list(self.state.players)[-1])
        self.points[id] = 0

    def come_and_go(self):
        if self.luck.random() < 0.3 and len(self.active) > 2:
            self.log("admin", events.Dropped(player=self.active.pop(self.luck.randrange(len(self.active)))))
        if self.luck.random() < 0.3 and len(self.active) < 64:
            self.sign_up()

    def play(self, planned):
        self.tournament.apply(self.tournament.pair("admin", planned, NOW))
        for table in self.state.rounds[-1].tables:
            won, lost, _ = games = self.luck.choice(GAMES)
            self.log("judge:1", events.Entered(match=table.match, version=1, head=b"", games=games))
            for id, (ours, theirs) in zip(table.players, ((won, lost), (lost, won)), strict=True):
                self.points[id] += 3 * (ours > theirs) + (ours == theirs)
            self.met.add(frozenset(table.players))
        for id in self.state.rounds[-1].byes:
            self.points[id] += 3
            self.byes.add(id)

    def faults(self, pairings):
        return sum(one in self.byes if other is None else {one, other} in self.met for one, other in pairings)

    def can_avoid_faults(self):
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(everyone := with_bye(self.active))
        for one, other in itertools.combinations(range(len(everyone)), 2):
            if not self.faults([(everyone[one], everyone[other])]):
                graph.add_edge(one, other, None)
        return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(everyone)

    def badness(self, pairings):
        """Of a pairing with no fault."""
        gaps = [abs(self.points[one] - self.points[other]) for one, other in pairings if other]
        return [self.points[one] for one, other in pairings if not other], sum(gaps)


def with_bye(players):
    return [*players, *[None] * (len(players) % 2)]


def every_pairing(players):
    for n in range(1, len(players)):
        for rest in every_pairing(players[1:n] + players[n + 1 :]):
            yield [(players[0], players[n]), *rest]
    if not players:
        yield []


def rounds_of(day, count):
    for _ in range(count):
        planned = plan(day.state, None, pair)
        assert sorted(itertools.chain(*planned.pairings), key=str) == sorted(with_bye(day.active), key=str)
        yield planned.pairings
        day.play(planned)
        day.come_and_go()


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 65))
def test_no_rematch_and_no_second_bye_where_they_can_be_avoided(players):
    day = Day(players, random.Random(players))
    for pairings in rounds_of(day, 9):
        assert (day.faults(pairings) == 0) == day.can_avoid_faults()


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(2, 8), st.integers(0, 2**32))
def test_a_small_field_is_paired_as_well_as_brute_force_can(players, seed):
    day = Day(players, random.Random(seed))
    for pairings in rounds_of(day, 7):
        if len(day.active) > 10:
            break
        field, every = entrants(day.state), list(every_pairing(with_bye(day.active)))
        assert cost(field, pairings) == min(cost(field, each) for each in every)
        if faultless := [each for each in every if not day.faults(each)]:
            assert day.badness(pairings) == min(map(day.badness, faultless))


def hemmed_in(size, rounds, luck):
    """A field in which each has met only near neighbours, which forces the most distant opponents."""
    met = [[] for _ in range(size)]
    for one, other in sorted(
        itertools.combinations(range(size), 2), key=lambda p: p[1] - p[0] + luck.random() * 3
    ):
        if len(met[one]) < rounds and len(met[other]) < rounds:
            met[one].append(str(other))
            met[other].append(str(one))
    points = sorted((luck.randrange(3 * rounds + 1) for _ in range(size)), reverse=True)
    return [Entrant(str(n), points[n], n + 1, luck.randrange(2), tuple(met[n])) for n in range(size)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_leaving_out_distant_opponents_loses_nothing(seed, monkeypatch):
    field = hemmed_in(size := 41 + seed, 1 + seed % 4, random.Random(seed))
    found = cost(field, pair(field))

    def complete(_):
        players = with_bye([entrant.player for entrant in field])
        for one, other in itertools.combinations(range(len(players)), 2):
            yield one, other, cost(field, [(players[one], players[other])])

    assert len(list(pairing._candidates(field))) < size * (size - 1) / 2
    monkeypatch.setattr(pairing, "_candidates", complete)
    assert found == cost(field, pair(field))


def test_the_largest_costs_fit_the_librarys_whole_numbers():
    tables, gap, reach = MOST_PLAYERS // 2, 3 * MOST_ROUNDS, 4 * MOST_ROUNDS + 2
    worst = Cost(
        MOST_ROUNDS * tables,
        MOST_ROUNDS,
        gap,
        gap * tables,
        gap**2 * tables,
        MOST_PLAYERS * 2,
        reach**2 * tables,
    )
    # The algorithm adds and doubles weights.
    assert sum(part.bit_length() for part in worst) < 127 - 4
    field = [
        Entrant(id, points, 1, 0, ()) for id, points in zip("abcd", (2**30 + 1, 2**30, 1, 0), strict=True)
    ]
    assert pair(field) == (("a", "b"), ("c", "d"))


def test_a_rematch_that_cannot_be_avoided_is_said():
    day = Day(2, random.Random(1))
    for _ in range(2):
        day.play(plan(day.state, None, pair))
    [note] = day.state.rounds[1].notes
    assert day.state.rounds[0].notes == () and note.startswith(
        "A rematch, which the field is too small to avoid: P"
    )


def test_the_seed_decides_round_one():
    pairings = {plan(Day(8, random.Random(seed)).state, None, pair).pairings for seed in range(6)}
    assert len(pairings) > 3
