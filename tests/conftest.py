import gc
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from typer.main import get_command

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws from the constants in whichever of our modules are loaded, so a seeded test's
# examples would change with each edit, and with the tests that ran before it. No setting turns that off.
pytest.MonkeyPatch().setattr(providers, "_get_local_constants", lambda: providers._local_constants)

# Typer's runner builds all the commands anew for each call, which takes longer than most of them run.
# It has no public way to take one that is already built.
pytest.MonkeyPatch().setattr("typer.testing._get_command", cache(get_command))

# As in the server. A match's objects all live to its end, so frequent collections free nothing.
gc.set_threshold(20_000, 20, 20)

TESTS = Path(__file__).resolve().parent
SHARED = TESTS.parents[1] / "shared"


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Play every game of the bulk tests, not a part.")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The files of `make quick` go last, so that no worker is left alone with a long one at the end."""
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    without_server = TESTS / "domain", TESTS / "replay"
    quick = {
        path for path in {item.path for item in items} - slow if any(map(path.is_relative_to, without_server))
    }
    items.sort(key=lambda item: item.path in quick)


def pytest_collection_finish():
    """The collector then no longer walks the modules and the tests themselves."""
    gc.freeze()


def pytest_sessionfinish():
    """Otherwise each worker takes seconds to free its garbage, just before it exits."""
    gc.freeze()


@pytest.fixture(scope="session")
def bulk(pytestconfig):
    """How many of so many seeded games to play. The first of them must meet the same bounds as all."""
    return lambda count: count if pytestconfig.getoption("long") else -(-count * 3 // 10)


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds other people's card and deck files."""
    if not (SHARED / "kaijudo").is_dir():
        pytest.skip("needs the community's Kaijudo files in ../shared, which are not ours to ship")
    return SHARED
