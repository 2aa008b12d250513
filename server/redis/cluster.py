"""A Redis Cluster."""

import secrets
import time

from redis import Connection, exceptions
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from server.redis.location import Address, Location
from server.redis.topology import DiscoveredTopology, NotPrimaryError, execute, fields_of, links_of

_STALE = 5
"""Seconds after which the list of shards is asked for again. A new shard is not announced."""


class ClusterTopology(DiscoveredTopology):
    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._owners: list[Address | None] = []
        """By slot."""
        self._own_keys: dict[Address, str] = {}

    def primary(self, key: str) -> Address:
        slot = key_slot(key.encode())
        if not (self._owners and self._owners[slot]):
            self._refresh()
        if (owner := self._owners[slot]) is None:
            raise exceptions.ConnectionError(f"No node of the Cluster serves slot {slot}.")
        return owner

    def primaries(self) -> list[Address]:
        if not self._owners:
            self._refresh()
        elif time.monotonic() > self._asked_at + _STALE:
            self._try_to_refresh()
        return sorted(filter(None, set(self._owners)))

    def nodes(self) -> list[Address]:
        return list(dict.fromkeys([*self.primaries(), *self._known_nodes]))

    def own_key(self, primary: Address) -> str:
        if primary not in self._owners:
            raise NotPrimaryError("it has no slots")
        key = self._own_keys.get(primary)
        while key is None or self._owners[key_slot(key.encode())] != primary:
            key = self._own_keys[primary] = f"judgecall:{{{secrets.token_hex(4)}}}:mark"
        return key

    def awaited(self, address: Address, primary: Connection) -> int:
        """Asks the primary itself. If it is cut off, it still waits for its replicas, in vain."""
        links, me = links_of(primary), execute(primary, "CLUSTER", "MYID")
        # This leaves out replicas that have failed, or are taking their first copy.
        able = [len(nodes) - 1 for _, _, *nodes in execute(primary, "CLUSTER", "SLOTS") if nodes[0][2] == me]
        one_may_return = bool(execute(primary, "CLUSTER", "REPLICAS", me))
        return max(len(links.reporting), links.least, int(one_may_return), *able)

    def report_failure(self, failed: Address) -> None:
        # The key's slot may be the one that is moving out.
        self._own_keys.pop(failed, None)
        super().report_failure(failed)

    def _learn(self) -> None:
        # A node that was taken out of the Cluster still answers, with nothing.
        answers = (answer for answer in self._answers(("CLUSTER", "SLOTS")) if answer[1][0])
        node, (ranges,) = next(answers)
        # If it is cut off from the others, it would give the same stale answer for ever.
        self._ask_last(node)
        owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        known = []
        for first, last, *nodes in ranges:
            # A node that has met no other does not know its own address.
            addresses = [(host.decode() if host else node[0], port) for host, port, *_ in nodes]
            if self.location.certifies_names:
                for address, (_, _, _, *metadata) in zip(addresses, nodes, strict=True):
                    if name := fields_of(metadata[0] if metadata else []).get(b"hostname"):
                        self.location.host_names[address] = name.decode()
            owners[first : last + 1] = addresses[:1] * (last + 1 - first)
            known += addresses
        self._owners = owners
        kept = [each for each in self._known_nodes if each in known or each in self.location.seeds]
        self._known_nodes = list(dict.fromkeys(kept + known))
