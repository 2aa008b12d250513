import zlib
from contextlib import ExitStack

import pytest

from tests.server.hosting import OwnRedis, Server
from tests.server.steady import overlook_outages
from tests.server.within import service_on

ORIGIN = "https://club.example"


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    redis = OwnRedis(tmp_path_factory.mktemp("redis"))
    yield redis
    redis.kill()


@pytest.fixture(scope="session")
def server(store, tmp_path_factory):
    """For the tests that neither stop nor harm it. It is steady: see steady.py."""
    flags = ("--redis", store.url, "--cors", f"{ORIGIN}/", "--archive", "data/archive")
    started = Server(tmp_path_factory.mktemp("server"), *flags, steady=True)
    try:
        yield started.ready()
    finally:
        started.kill()


# This and `_frail` end with their module, since even an idle server takes over 1% of a core.
@pytest.fixture(scope="module")
def twin(store, server, tmp_path_factory):
    """A client of another server on the same Redis: each has one worker, so a test can pick the worker."""
    flags = ("--redis", store.url, "--archive", server.data / "archive")
    started = Server(tmp_path_factory.mktemp("twin"), *flags, data=server.data, steady=True)
    try:
        yield started.ready().client
    finally:
        started.kill()


@pytest.fixture(scope="session")
def client(server):
    return server.client


@pytest.fixture(scope="module")
def _frail(tmp_path_factory):
    with ExitStack() as stack:
        stack.callback((redis := OwnRedis(tmp_path_factory.mktemp("redis"))).kill)
        stack.callback((started := Server(tmp_path_factory.mktemp("frail"), "--redis", redis.url)).kill)
        yield redis, started.ready().client


@pytest.fixture
def frail(_frail):
    """A Redis that the test may kill or fill, and a client of the server on it."""
    yield _frail
    _frail[0].kill()
    _frail[0].start()


@pytest.fixture
def service(store):
    """In this process, so that a test can plant a fault in it."""
    made = service_on(store)
    overlook_outages(made.matches.clock)
    return made


@pytest.fixture
def event(request):
    """A name that no other test's event has."""
    return f"Open-{zlib.crc32(request.node.nodeid.encode()):x}"


@pytest.fixture
def serve(tmp_path):
    """Starts servers that are this test's own."""
    started = []

    def start(*flags, **how):
        started.append(Server(tmp_path, *flags, **how))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture
def own_redis(tmp_path_factory):
    """Starts Redises that are this test's own."""
    started = []

    def start(**settings):
        started.append(OwnRedis(tmp_path_factory.mktemp("redis"), **settings))
        return started[-1]

    yield start
    for each in started:
        each.kill()
