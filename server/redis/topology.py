"""Which node is a key's primary, and how many replicas must have a write before it counts.

The clients of redis-py for Sentinel and Cluster know the first, but not the second, and do not let a
caller wait on the connection that wrote. docs/deployment.md gives the rule in words.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gevent.lock import Semaphore
from redis import Connection, RedisError, exceptions

from server.redis.location import SENTINEL, Address, Location

_DISCOVERY_TIMEOUT = 1
"""Seconds for a Sentinel or a node to say what it knows. Another can be asked."""
_FRESH = 0.1
"""The least time between two discoveries, in seconds, however many requests have just failed."""
_LAGGING = 2
"""Seconds. A replica reports every second, so one that is silent for longer acknowledges nothing."""


class NotPrimaryError(RedisError):
    pass


def execute(connection: Connection, *command: str | int) -> Any:
    connection.send_command(*command)  # type: ignore[no-untyped-call]
    return connection.read_response()


def info(connection: Connection, section: str) -> dict[str, str]:
    lines = execute(connection, "INFO", section).decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


def fields_of(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


class Links(NamedTuple):
    """What a primary says of its replicas."""

    online: int
    reporting: set[Address]
    """Redis counts acknowledgements without saying whose, so every replica that can give one is awaited."""
    least: int
    """1 if `min-replicas-to-write` is set, and otherwise 0."""


def links_of(primary: Connection) -> Links:
    fields = info(primary, "replication")
    if fields["role"] != "master":
        raise NotPrimaryError("it is a replica, not a primary")
    links = [
        dict(part.split("=", 1) for part in fields[name].split(","))
        for name in fields
        if name.removeprefix("slave").isdecimal()
    ]
    online = [link for link in links if link["state"] == "online"]
    reporting = {(link["ip"], int(link["port"])) for link in online if int(link["lag"]) <= _LAGGING}
    return Links(len(online), reporting, int("min_slaves_good_slaves" in fields))


class Topology:
    """One Redis. If it has replicas, nothing here knows which might be promoted."""

    def __init__(self, location: Location) -> None:
        self.location = location

    def primary(self, key: str) -> Address:
        return self.location.seeds[0]

    def primaries(self) -> list[Address]:
        return [self.primary("")]

    def nodes(self) -> list[Address]:
        """Every primary and replica that is known."""
        return self.primaries()

    def own_key(self, primary: Address) -> str:
        """A key that this primary may write, and that nothing else uses."""
        return "judgecall:{mark}"

    def awaited(self, address: Address, primary: Connection) -> int:
        """How many of its replicas must have a write."""
        links = links_of(primary)
        return max(links.online, links.least)

    def report_failure(self, failed: Address) -> None:
        """Notes that the node did not serve as a primary, so that the topology is looked up again."""


class DiscoveredTopology(Topology):
    """Learns who is primary by asking Sentinels or Cluster nodes. Those that have failed are asked last."""

    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._known_nodes = list(location.seeds)
        self._connections: dict[Address, Connection] = {}
        self._asking = Semaphore()
        self._asked_at = -float("inf")
        self._failure: RedisError | None = None

    def report_failure(self, failed: Address) -> None:
        self._ask_last(failed)
        self._try_to_refresh()

    def _try_to_refresh(self) -> None:
        with suppress(RedisError):
            self._refresh()

    def _refresh(self) -> None:
        with self._asking:
            if time.monotonic() > self._asked_at + _FRESH:
                try:
                    self._learn()
                    self._failure = None
                except RedisError as error:
                    self._failure = error
                self._asked_at = time.monotonic()
            if self._failure:
                raise self._failure.with_traceback(None)

    def _learn(self) -> None:
        raise NotImplementedError

    def _ask_last(self, address: Address) -> None:
        self._known_nodes.sort(key=lambda node: node == address)

    def _answers(self, *commands: tuple[str, ...]) -> Iterator[tuple[Address, list[Any]]]:
        """Yields each known node's replies in turn. When no node is left, it raises the last error."""
        failure: RedisError = exceptions.ConnectionError("No node knows who is primary.")
        for address in list(self._known_nodes):
            if address not in self._connections:
                sentinel = self.location.kind == SENTINEL
                self._connections[address] = self.location.dial(
                    address, _DISCOVERY_TIMEOUT, sentinel=sentinel
                )
            connection = self._connections[address]
            try:
                if connection.is_connected:
                    # It may have been restarted since. The next command then connects again.
                    with suppress(exceptions.ConnectionError):
                        execute(connection, "PING")
                answers = [execute(connection, *command) for command in commands]
            except RedisError as error:
                failure = error
                self._ask_last(address)
            else:
                yield address, answers
        raise failure
