"""Redis URLs, as operators write them."""

import pytest

from server.diagnostics.start_errors import UsageError
from server.redis.location import read_url


@pytest.mark.parametrize(
    ("url", "kind", "seeds", "name"),
    [
        ("redis://a", "", [("a", 6379)], ""),
        (" redis://a:1/2\n", "", [("a", 1)], ""),
        ("valkey://a", "", [("a", 6379)], ""),
        ("valkeys+cluster://a:1", "cluster", [("a", 1)], ""),
        ("redis+cluster://a:1, b,[::1]:3,a:1/", "cluster", [("a", 1), ("b", 6379), ("::1", 3)], ""),
        ("REDIS+Cluster://a:1/0", "cluster", [("a", 1)], ""),
        ("rediss+sentinel://a,b:2/my%20main/3", "sentinel", [("a", 26379), ("b", 2)], "my main"),
    ],
)
def test_a_url_names_the_kind_of_store_and_where_to_ask(url, kind, seeds, name):
    location = read_url(url)
    assert (location.kind, list(location.seeds), location.name) == (kind, seeds, name)


def test_the_sentinels_have_a_login_of_their_own_and_share_only_tls():
    location = read_url("rediss+sentinel://jo:p%40ss%2C@a,b/main/3?sentinel_password=other")
    node, sentinel = (location.dial(("c", 9), 1, sentinel=each) for each in (False, True))
    assert (node.host, node.port, node.username, node.password, node.db) == ("c", 9, "jo", "p@ss,", 3)
    assert (sentinel.username, sentinel.password, sentinel.db) == (None, "other", 0)
    assert type(node).__name__ == type(sentinel).__name__ == "SSLConnection"
    assert "p@ss" not in repr(location) and "other" not in repr(location)


@pytest.mark.parametrize(
    "url",
    [
        "redis+sentinel://:secret@a,b",
        "redis+sentinel://:secret@a,,b/main",
        "redis+sentinel://:secret@a/main/x",
        "redis+cluster://:secret@a:port",
        "redis+cluster://:secret@a/1",
        "redis+cluster://:secret@a?colour=red",
        "redis+ring://:secret@a",
        "unix+cluster://:secret@/tmp/a",
        "redis://:secret@a:1,b:2",
    ],
)
def test_a_url_that_cannot_be_read_is_refused_without_its_password(url):
    with pytest.raises(UsageError, match=r"redis\+sentinel://") as refusal:
        read_url(url)
    assert "secret" not in str(refusal.value)
