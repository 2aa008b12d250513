import fcntl

import pytest

from domain.cards.decks import read_deck
from domain.cards.pool import load_pool
from domain.games import ruleset
from tests.domain.games.kaijudo.real.stage import Stage


@pytest.fixture(scope="session")
def sources(shared):
    return {name: shared / "kaijudo" / name for name in ("octgn", "octgn-later", "cockatrice")}


@pytest.fixture(scope="session")
def pool(sources):
    """All the sources at once, as other tests load them, so that one compile serves the whole suite."""
    with open(__file__) as turn:
        # One worker compiles the cards, and the others then find them in the cache.
        fcntl.flock(turn, fcntl.LOCK_EX)
        return load_pool(ruleset("kaijudo"), list(sources.values()))


@pytest.fixture(scope="session")
def deck_lists(shared, pool):
    paths = sorted((shared / "kaijudo" / "decks").glob("*/*"))
    assert len(paths) == 31
    return {path.stem: read_deck(path.read_bytes(), pool, path.name) for path in paths}


@pytest.fixture
def card(pool, name):
    """The real card that `@plays` names."""
    return Stage(pool.faces, name)
