"""The Redis client: it sends each command to its key's primary, and follows failovers and redirects."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

from redis import RedisError, exceptions

from server.redis.batched_connection import BatchedConnection, Word, pack_command
from server.redis.cluster import ClusterTopology
from server.redis.heads import Heads
from server.redis.location import ALONE, CLUSTER, SENTINEL, Address, read_url
from server.redis.sentinel import SentinelTopology
from server.redis.topology import NotPrimaryError, Topology

Script = Callable[[Sequence[str], Sequence[Word]], Any]
"""Takes its keys, which share a slot, and its arguments."""

DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
"""What every node must be set to, for it to keep what it acknowledges."""
_ASKING = pack_command(("ASKING",))
_REDIRECTS = 40
_SLOT_MOVING = 0.025
"""Seconds between tries while the keys of a script lie on two nodes."""


def topology_of(url: str) -> Topology:
    location = read_url(url)
    return {ALONE: Topology, SENTINEL: SentinelTopology, CLUSTER: ClusterTopology}[location.kind](location)


class RedisClient:
    """Replies are raw: bytes, numbers and lists. A command may be retried, so it must be idempotent."""

    def __init__(self, url: str, *, waits: bool = True, batches: bool = True) -> None:
        """`waits` is for replicas. `batches` uses gevent, so it must be off until the workers are forked."""
        self.url, self.topology = url, topology_of(url)
        self._how = {"waits": waits, "batches": batches}
        self._connections: dict[Address, BatchedConnection] = {}
        self.heads = Heads()
        self.breaks = 0
        """How often a connection has failed. Redis may have been restarted or replaced each time."""
        self.refusal: RedisError | None = None
        """The last error that Redis answered with. Some callers pass over theirs, so it is kept here."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        for connection in self._connections.values():
            connection.close()

    def ask(self, command: str, key: str, *arguments: Word) -> Any:
        return self._send(key, pack_command((command, key, *arguments)))

    def script(self, source: str) -> Script:
        sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()

        def run(keys: Sequence[str], arguments: Sequence[Word]) -> Any:
            try:
                return self._send(keys[0], pack_command(("EVALSHA", sha, len(keys), *keys, *arguments)))
            except exceptions.NoScriptError:
                return self._send(keys[0], pack_command(("EVAL", source, len(keys), *keys, *arguments)))

        return run

    def scan(self, pattern: str) -> Iterator[str]:
        """Every key that fits. It goes through the whole store."""
        for primary in self.topology.primaries():
            cursor = None
            while cursor != b"0":
                command = pack_command(("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1_000))
                cursor, keys = self._connection(primary).ask(command)
                yield from (key.decode() for key in keys)

    def try_shards(self) -> None:
        """Raises unless each shard takes a write."""
        for key in [self.topology.own_key(primary) for primary in self.topology.primaries()]:
            self.ask("SET", key, "", "PX", 100)

    def _connection(self, address: Address) -> BatchedConnection:
        if address not in self._connections:
            self._connections[address] = BatchedConnection(self.topology, address, **self._how)
        return self._connections[address]

    def _send(self, key: str, packed: bytes) -> Any:
        topology, failures, redirects = self.topology, 0, 0
        address, asking = topology.primary(key), False
        while True:
            try:
                connection = self._connection(address)
                return connection.ask(_ASKING, packed) if asking else connection.ask(packed)
            except (exceptions.AskError, exceptions.TryAgainError) as error:
                if (redirects := redirects + 1) > _REDIRECTS:
                    raise
                if isinstance(error, exceptions.TryAgainError):
                    time.sleep(_SLOT_MOVING)
                    address, asking = topology.primary(key), False
                    continue
                # MOVED is a kind of ASK to redis-py. It says that the slot has gone for good.
                if moved := isinstance(error, exceptions.MovedError):
                    topology.report_failure(address)
                address, asking = (error.host or address[0], error.port), not moved
            except (exceptions.ConnectionError, exceptions.ReadOnlyError, NotPrimaryError):
                self.breaks += 1
                topology.report_failure(address)
                # Once, for a connection that went stale. If Redis is down, the client should hear of it now.
                if (failures := failures + 1) > 1:
                    raise
                address, asking = topology.primary(key), False
            except RedisError as error:
                if not isinstance(error, exceptions.NoScriptError | exceptions.OutOfMemoryError):
                    if isinstance(error, exceptions.ResponseError):
                        self.refusal = error
                    else:
                        self.breaks += 1
                    topology.report_failure(address)
                raise
