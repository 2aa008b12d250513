"""Whole seeded matches for the tests that every game must pass."""

import hashlib
import random
from functools import cache
from itertools import permutations
from unittest.mock import patch

from domain.cards.pool import load_pool
from domain.engine.game import Setup
from domain.engine.settings import settle_options
from domain.games import ruleset
from domain.match.match import Match
from domain.match.record import pack
from domain.table.facts import read_facts
from domain.table.seats import SEATS
from domain.views.cache import perspective_of
from tests.domain.scene import STAMP


@cache
def starter_decks(game):
    return load_pool(ruleset(game)).starter_decks


def starter_pair(game, seed):
    pairs = list(permutations(starter_decks(game).values(), 2))
    return pairs[seed % len(pairs)]


def seated(game, seed, decks=None, options=None, best_of=1):
    match = Match.create(f"m{seed}", game, f"seed {seed}".encode(), STAMP, options, best_of)
    for seat, deck in zip(SEATS, decks or starter_pair(game, seed), strict=True):
        match.join(seat, seat, deck, f"entropy of {seat}", STAMP)
    assert_no_crash(match)
    return match


def assert_no_crash(match):
    last = match.records[-1]
    assert last.header.kind != "crashed", f"{match.id}, event {match.version}: {last.body()['error']}"


def facts_of(records):
    return [fact for record in records for fact in read_facts(record.body()["then"].get("facts", ()))]


def any_answer(match, whim):
    """Any set of the options, of any legal size, in any order."""
    seat, _, least, most, options, _ = match.state.asked
    assert 0 <= least <= most <= len(options)
    indexes = whim.sample(range(len(options)), whim.randint(least, most))
    return seat, match.state.decision_id, [f"o{index + 1}" for index in indexes]


def play(match, seed, *, folly=0.0, actions=20_000):
    """Yields after each action. `folly` is how often an answer is a random one and not the bot's."""
    whim = random.Random(seed)
    for _ in range(actions):
        if match.state.status != "playing":
            return
        answer = any_answer(match, whim) if whim.random() < folly else match.bot_choice(whim.getrandbits(48))
        match.act(*answer, STAMP)
        assert_no_crash(match)
        yield


def played(game, seed, *, folly=0.0, actions=20_000, **seating):
    match = seated(game, seed, **seating)
    for _ in play(match, seed, folly=folly, actions=actions):
        pass
    return match


def without_dependencies(game):
    """Within it, a new game works its continuous effects out again after every fact."""
    return patch.object(ruleset(game).game, "DEPENDENCIES", None)


def steps(game, seed, decks, options=None):
    """One game by the rules and the bots alone, for counts over hundreds: no event is packed or hashed."""
    rules, seats = ruleset(game), dict(zip(SEATS, decks, strict=True))
    live = rules.game(
        Setup(seats, b"%d" % seed, settle_options(rules.settings, options or {}), rules.revision)
    )
    yield live.start()
    while live.decision:
        yield live.answer(rules.bot(live, seed * 100_000 + live.table.facts).answer())


def fingerprint(game, seeds):
    """Changes if any fact or decision of these matches does."""
    outcomes = [record.body()["then"] for seed in seeds for record in played(game, seed, folly=0.3).records]
    return hashlib.sha256(pack(outcomes)).hexdigest()


def assert_cards_conserved(match, decks):
    table = perspective_of(match, "judge").table
    for seat, deck in zip(SEATS, decks, strict=True):
        lying = [card.name for zone in table.zones.values() for card in zone.cards if card.owner == seat]
        assert sorted(lying) == sorted(face.name for face, copies in deck.items() for _ in range(copies))
    assert all(zone.count == len(zone.cards) for zone in table.zones.values())
    assert len(table.cards) == sum(sum(deck.values()) for deck in decks)
