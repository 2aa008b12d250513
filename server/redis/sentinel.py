"""A primary that Sentinels watch."""

import socket
import time
from contextlib import suppress
from typing import NamedTuple

import gevent
from redis import Connection

from server.redis.location import Address, Location
from server.redis.topology import DiscoveredTopology, NotPrimaryError, fields_of, links_of

_UNLISTED = 15
"""Seconds for which a replica may be known to only some Sentinels. They look for new ones every 10."""


class _Replica(NamedTuple):
    down: bool
    follows: bool
    """False for a former primary, and for a dead replica that this Sentinel has never met."""
    has_copy: bool

    @classmethod
    def read(cls, fields: dict[bytes, bytes]) -> "_Replica":
        never_linked = int(fields[b"master-link-down-time"]) < 0
        return cls(b"s_down" in fields[b"flags"], fields[b"master-host"] != b"?", not never_linked)


class _Report(NamedTuple):
    """What one Sentinel says."""

    epoch: int
    primary: Address
    replicas: dict[Address, _Replica]


class SentinelTopology(DiscoveredTopology):
    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._reports: list[_Report] = []
        """A majority of the Sentinels is asked. These are the reports that name the newest primary."""
        self._followers: set[Address] = set()
        """The replicas that any Sentinel has seen following that primary."""
        self._reported_at: dict[Address, float] = {}

    def primary(self, key: str) -> Address:
        if not self._reports:
            self._refresh()
        return self._reports[0].primary

    def nodes(self) -> list[Address]:
        return [self.primary(""), *self._reports[0].replicas]

    def awaited(self, address: Address, primary: Connection) -> int:
        if not self._failure:
            self._try_to_refresh()
        elif not self._asking.locked():
            # Sentinels that hang must not hold up every move.
            gevent.spawn(self._try_to_refresh)
        if address != self.primary(""):
            raise NotPrimaryError("the Sentinels have replaced it")
        links = links_of(primary)
        listed = [each for report in self._reports for each in report.replicas.items()]
        # With too few Sentinels in reach, those out of reach may be promoting any replica.
        able = {at for at, it in listed if self._failure or (it.follows and it.has_copy and not it.down)}
        now = time.monotonic()
        self._reported_at.update(dict.fromkeys(links.reporting, now))
        lately = {at for at, then in self._reported_at.items() if now - then < _UNLISTED}
        awaited = able | links.reporting | lately.difference(at for at, _ in listed)
        if len(awaited) > len(links.reporting):
            unlisted = set(map(_resolved, lately)).difference(_resolved(at) for at, _ in listed)
            awaited = set(map(_resolved, able | links.reporting)) | unlisted
        # A replica that is down may be back in time to be promoted. A former primary counts only once it
        # is seen to follow, or no failover to a last replica would bring play back.
        one_may_return = any(at in self._followers for at, _ in listed)
        return max(len(awaited), links.least, int(one_may_return))

    def _learn(self) -> None:
        name, reports = self.location.name, []
        asked = [("SENTINEL", about, name) for about in ("MASTER", "GET-MASTER-ADDR-BY-NAME", "REPLICAS")]
        for _, (primary_fields, (host, port), listed) in self._answers(*asked):
            primary = host.decode(), int(port)
            replicas = {
                (it[b"ip"].decode(), int(it[b"port"])): _Replica.read(it) for it in map(fields_of, listed)
            }
            # In the middle of a failover, the promoted one is still on the list.
            replicas.pop(primary, None)
            reports.append(_Report(int(fields_of(primary_fields)[b"config-epoch"]), primary, replicas))
            if len(reports) > len(self._known_nodes) // 2:
                break
        newest = max(reports, key=lambda report: report.epoch).primary
        if self._reports and newest != self._reports[0].primary:
            self._followers, self._reported_at = set(), {}
        self._reports = [report for report in reports if report.primary == newest]
        for report in self._reports:
            self._followers.update(at for at, replica in report.replicas.items() if replica.follows)


def _resolved(address: Address) -> Address:
    """Resolves a host name, so that a replica listed both by name and by IP address counts once."""
    with suppress(OSError, UnicodeError):
        return min(str(found[4][0]) for found in socket.getaddrinfo(*address)), address[1]
    return address
