"""Which node is a key's primary, and how many replicas must have a write before it counts.

The clients of redis-py for Sentinel and Cluster know the first, but not the second, and do not let a
caller wait on the connection that wrote. The docs' page on deployment gives the rule in words.
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gevent.lock import Semaphore
from redis import Connection, RedisError, exceptions
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from server.store.location import ALONE, CLUSTER, SENTINEL, Address, Location

_PATIENCE = 1
"""Seconds for a Sentinel or a node to say what it knows. Another can be asked."""
_FRESH = 0.1
"""Seconds for which an answer is not asked for again, however many requests have just failed."""
_LAGGING = 2
"""Seconds. A replica reports every second, so one that has been silent for longer gives no receipts."""


class NotPrimaryError(RedisError):
    pass


def call(connection: Connection, *command: str | int) -> Any:
    connection.send_command(*command)  # type: ignore[no-untyped-call]
    return connection.read_response()


def info(connection: Connection, section: str) -> dict[str, str]:
    lines = call(connection, "INFO", section).decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _silences(primary: Connection) -> list[int]:
    """For each replica that is in step with it, the seconds since it last reported."""
    told = info(primary, "replication")
    if told["role"] != "master":
        raise NotPrimaryError("it is a replica, not a primary")
    links = [
        dict(part.split("=", 1) for part in told[name].split(","))
        for name in told
        if name.removeprefix("slave").isdecimal()
    ]
    return [int(link["lag"]) for link in links if link["state"] == "online"]


def _reporting(primary: Connection) -> int:
    """Redis counts receipts without saying whose. So all who can give one are waited for."""
    return sum(seconds <= _LAGGING for seconds in _silences(primary))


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
        """One that this primary may write, and that nothing else uses."""
        return "judgecall:{mark}"

    def awaited(self, address: Address, primary: Connection) -> int:
        """How many of its replicas must have a write."""
        return len(_silences(primary))

    def doubt(self, failed: Address) -> None:
        """That node did not serve as a primary."""


class _Asking(Topology):
    """Asks other nodes, and last of all those that have failed."""

    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._informants = list(location.seeds)
        self._connections: dict[Address, Connection] = {}
        self._asking = Semaphore()
        self._asked_at = -float("inf")
        self._failure: RedisError | None = None

    def doubt(self, failed: Address) -> None:
        self._ask_last(failed)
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
        self._informants.sort(key=lambda informant: informant == address)

    def _answers(self, *commands: tuple[str, ...]) -> Iterator[tuple[Address, list[Any]]]:
        """From one informant after another. If more are wanted than answer, raises the last one's error."""
        failure: RedisError = exceptions.ConnectionError("Too few nodes answer.")
        for address in list(self._informants):
            if address not in self._connections:
                sentinel = self.location.kind == SENTINEL
                self._connections[address] = self.location.dial(address, _PATIENCE, sentinel=sentinel)
            try:
                answers = [call(self._connections[address], *command) for command in commands]
            except RedisError as error:
                failure = error
                self._ask_last(address)
            else:
                yield address, answers
        raise failure


class _Report(NamedTuple):
    """What one Sentinel says."""

    epoch: int
    primary: Address
    replicas: dict[Address, dict[bytes, bytes]]


class Watched(_Asking):
    """A primary that Sentinels watch."""

    _reports: list[_Report] | None = None
    """Of those, in a majority, that name the newest primary."""

    def primary(self, key: str) -> Address:
        return self._known()[0].primary

    def nodes(self) -> list[Address]:
        return [self.primary(""), *self._known()[0].replicas]

    def awaited(self, address: Address, primary: Connection) -> int:
        with suppress(RedisError):
            self._refresh()
        if address != self.primary(""):
            raise NotPrimaryError("the Sentinels have replaced it")
        replicas = [report.replicas.values() for report in self._known()]
        # With too few Sentinels in reach, those out of reach may be promoting any replica.
        counts = map(len if self._failure else _promotable, replicas)
        return max(_reporting(primary), *counts)

    def _known(self) -> list[_Report]:
        if self._reports is None:
            self._refresh()
        assert self._reports is not None
        return self._reports

    def _learn(self) -> None:
        name, reports = self.location.name, []
        asked = [("SENTINEL", about, name) for about in ("MASTER", "GET-MASTER-ADDR-BY-NAME", "REPLICAS")]
        for _, (watched, (host, port), listed) in self._answers(*asked):
            primary = host.decode(), int(port)
            replicas = {(each[b"ip"].decode(), int(each[b"port"])): each for each in map(_fields, listed)}
            # In the middle of a failover, the promoted one is still on the list.
            replicas.pop(primary, None)
            reports.append(_Report(int(_fields(watched)[b"config-epoch"]), primary, replicas))
            if len(reports) > len(self._informants) // 2:
                break
        newest = max(reports, key=lambda report: report.epoch).primary
        self._reports = [report for report in reports if report.primary == newest]


def _fields(flat: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def _promotable(replicas: Any) -> int:
    """At least one if there is any, since a replica that is down may be back in time to be promoted.

    A former primary counts once it is seen to follow, or no failover would bring play back.
    """
    following = [replica for replica in replicas if replica[b"master-host"] != b"?"]
    # The time is negative while a replica takes its first copy.
    able = [r for r in following if b"s_down" not in r[b"flags"] and int(r[b"master-link-down-time"]) >= 0]
    return max(len(able), min(1, len(following)))


class Sharded(_Asking):
    """A Redis Cluster."""

    _owners: list[Address | None] | None = None
    """By slot."""

    def primary(self, key: str) -> Address:
        slot = key_slot(key.encode())
        if (owner := self._slots()[slot]) is None:
            self._refresh()
            raise exceptions.ConnectionError(f"No node of the Cluster serves slot {slot}.")
        return owner

    def primaries(self) -> list[Address]:
        return sorted(filter(None, set(self._slots())))

    def nodes(self) -> list[Address]:
        return list(dict.fromkeys([*self.primaries(), *self._informants]))

    def own_key(self, primary: Address) -> str:
        """Chosen anew each time, since its slot may be one that is moving out."""
        owners = self._slots()
        if primary not in owners:
            raise NotPrimaryError("it has no slots")
        while owners[key_slot((tag := secrets.token_hex(4)).encode())] != primary:
            pass
        return f"judgecall:{{{tag}}}:mark"

    def awaited(self, address: Address, primary: Connection) -> int:
        """By the primary's own account. Cut off, it cannot learn that a replica has failed, and waits."""
        reporting, me = _reporting(primary), call(primary, "CLUSTER", "MYID")
        # This leaves out replicas that have failed, or are taking their first copy.
        able = [len(nodes) - 1 for _, _, *nodes in call(primary, "CLUSTER", "SLOTS") if nodes[0][2] == me]
        listed = call(primary, "CLUSTER", "REPLICAS", me)
        return max(reporting, min(1, len(listed)), *able)

    def _slots(self) -> list[Address | None]:
        if self._owners is None:
            self._refresh()
        assert self._owners is not None
        return self._owners

    def _learn(self) -> None:
        informant, (ranges,) = next(self._answers(("CLUSTER", "SLOTS")))
        # If it is cut off from the others, it would give the same stale answer for ever.
        self._ask_last(informant)
        owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        known = []
        for first, last, *nodes in ranges:
            # A node that has met no other does not know its own address.
            addresses = [(host.decode() if host else informant[0], port) for host, port, *_ in nodes]
            owners[first : last + 1] = addresses[:1] * (last + 1 - first)
            known += addresses
        self._owners = owners
        kept = [each for each in self._informants if each in known or each in self.location.seeds]
        self._informants = list(dict.fromkeys(kept + known))


def topology_of(location: Location) -> Topology:
    return {ALONE: Topology, SENTINEL: Watched, CLUSTER: Sharded}[location.kind](location)
