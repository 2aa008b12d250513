import pytest

from domain.cards.pool import load_pool
from domain.games import ruleset


@pytest.fixture
def write(tmp_path):
    def write(data, name="cards.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.fixture
def read(write):
    """The pool of one game with one sheet."""
    return lambda game, data, name="cards.csv": load_pool(ruleset(game), [write(data, name)])
