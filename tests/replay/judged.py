"""A match in which a judge has done one of everything, for the tests and for the recordings."""

from functools import cache

from domain.games import ruleset
from domain.match.match import Match, Stamp
from domain.table.seats import SEATS
from domain.views.cache import perspective_of
from replay.selfplay import START, next_stamp, play_on
from tests.replay.samples import GAME, pool


def rule(match, ruling, **details):
    return match.rule("ines", "Ines", ruling, "Asked by the floor", next_stamp(match), **details).header.seq


def play_judged(game, number=1, played_out=True):
    """A best of 3 with a clock. Returns it, and the event at which each thing was done."""
    terms = {"clock": {"seconds": 3_000, "increment": 2}, "event": {"name": "Open", "round": 2, "table": 7}}
    match = Match.create(
        f"judged-{game}-{number}", game, bytes([number]) * 32, Stamp(START), best_of=3, **terms
    )
    decks = list(pool(game).starter_decks.values())
    for seat, deck in zip(SEATS, (decks[0], decks[-1]), strict=True):
        match.join(seat, f"Player {seat[1]}", deck, f"entropy of {seat}", next_stamp(match))
    at = {}
    play_on(match, 6)
    at["fork"] = match.version
    play_on(match, 8)
    at["call"] = match.call("p1", "I was shown a card", next_stamp(match)).header.seq
    at["look"] = rule(match, "look")
    at["warning"] = rule(match, "warning", seat="p2")
    at["keep"] = rule(match, "rewind", to=at["fork"], order="keep")
    at["resume"] = rule(match, "resume", supersedes=at["warning"])
    play_on(match, 8)
    at["reshuffle"] = rule(match, "rewind", to=at["resume"] + 2, order="reshuffle")
    play_on(match, 4)
    top = perspective_of(match, "judge").table.zones["p1.deck"].cards[-1]
    at["correction"] = rule(match, "move_card", card=f"c{top.handle}", zone=ruleset(game).game.DISCARD)
    last = match.records[-1].header.time
    match.keep_time(last + 91_000, [(last + 1_000, last + 91_000)])
    at["outage"] = match.version
    match.keep_time(match.state.deadline)
    at["timeout"] = match.version
    at["reopen"] = rule(match, "reopen")
    at["add_time"] = rule(match, "add_time", seconds=3_000)
    rule(match, "resume")
    if not played_out:
        play_on(match, 2)
        match.concede("p2", next_stamp(match), "game")
        play_on(match, 4)
        match.concede("p2", next_stamp(match))
    play_on(match)
    assert match.state.result is not None, f"the match is {match.state.status}"
    return match, at


@cache
def judged(game=GAME):
    """Shared between tests, so never add an event to it."""
    return play_judged(game, played_out=False)
