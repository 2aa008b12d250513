"""Slow play in the conduct report, on matches whose every move has a known time."""

from domain.cards.pool import load_pool
from domain.games import ruleset
from domain.match.match import Stamp
from domain.tournament.conduct import conduct_in, conduct_report
from domain.tournament.pairing import pair
from domain.tournament.planning import plan
from domain.tournament.tables import table_match
from domain.tournament.tournament import Tournament

SECONDS = {"Ann": 2, "Bo": 2, "Cy": 2, "Di": 9}


def test_only_a_player_far_slower_than_the_median_is_listed():
    deck = next(iter(load_pool(ruleset("kaijudo")).starter_decks.values()))
    tournament = Tournament.create("t", bytes(32), Stamp(0), "Open", {"game": "kaijudo"}, {})
    for name in SECONDS:
        tournament.apply(tournament.sign_up("signup", name, deck, Stamp(0)))
    state, found = tournament.state, {}
    tournament.apply(tournament.pair("admin", plan(state, None, pair), Stamp(0)))
    for table in state.rounds[0].tables:
        match, now = table_match(state, table), 0
        for seat, name in zip(("p1", "p2"), state.names_at(table), strict=True):
            match.join(seat, name, deck, "", Stamp(now))
        for _ in range(40):
            now += SECONDS[match.state.names[match.state.decider]] * 1000
            match.act(*match.bot_choice(1), Stamp(now))
        found[match.id] = conduct_in(match)
    [slow] = conduct_report(state, found)["slow_play"]
    assert (slow["name"], slow["seconds_each"], slow["longest"], slow["times_median"]) == ("Di", 9, 9, 4.5)
