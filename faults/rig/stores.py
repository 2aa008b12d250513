"""Real Redis on loopback, in three topologies: alone, watched by Sentinels, and as a Cluster."""

import json
import secrets
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import quote

from redis import RedisError
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from faults.rig.node import Node
from faults.rig.ports import HOST, Port
from faults.waiting import StuckError, until
from server.redis.client import DURABLE

T = TypeVar("T")

_QUICK = {"save": "", "repl-diskless-sync-delay": "0", "repl-ping-replica-period": "1"}


class Store:
    """`settings` are for the nodes that hold data, and overrule the durable ones."""

    url: str

    def __init__(
        self, folder: Path, password: str | None = None, settings: Mapping[str, str] | None = None
    ) -> None:
        self.nodes: list[Node] = []
        self._folder, self._password = folder, password
        self._login = f":{quote(password, safe='')}@" if password else ""
        locks = {"requirepass": password, "masterauth": password} if password else {}
        self._settings = {**DURABLE, **_QUICK, **locks, **(settings or {})}
        self._ending = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as self._ending:
            self._build()
            self.settle()
            self._ending = self._ending.pop_all()
        return self

    def __exit__(self, *raised: object) -> None:
        self._ending.close()

    def primaries(self) -> list[Node]:
        """One for each shard. A dead or frozen one is still listed until another is promoted."""
        raise NotImplementedError

    def primary_of(self, key: str | bytes) -> Node:
        return self.primaries()[0]

    def replicas_of(self, node: Node) -> list[Node]:
        """The others of its shard, dead or alive."""
        return [other for other in self.nodes if other is not node]

    def settle(self) -> None:
        """Waits until every node is up, every replica is in sync, and all agree on who is primary."""
        _until(lambda: self._agreed() and all(map(self._followed, self.primaries())), "the store to settle")

    def fail_over(self, node: Node) -> None:
        """The planned kind. Returns once another node is primary in its place."""
        raise NotImplementedError("One Redis has no replica to fail over to.")

    def _build(self) -> None:
        raise NotImplementedError

    def _agreed(self) -> bool:
        return all(node.up for node in self.nodes)

    def _followed(self, primary: Node) -> bool:
        led = primary.ask("INFO", "replication")
        if led["role"] != "master":
            return False
        links = [led[f"slave{number}"] for number in range(led["connected_slaves"])]
        online = {link["port"] for link in links if link["state"] == "online"}
        return all(
            replica.port in online and _follows(replica, primary) for replica in self.replicas_of(primary)
        )

    def _add(self, *lines: str) -> Node:
        node = Node(self._folder, self._password)
        self._ending.callback(node.close)
        node.configure(*(f"{name} {json.dumps(value)}" for name, value in self._settings.items()), *lines)
        node.spawn()
        self.nodes.append(node)
        return node

    def _at(self, port: int | str) -> Node:
        return next(node for node in self.nodes if node.port == int(port))


class Single(Store):
    def primaries(self) -> list[Node]:
        return self.nodes[:1]

    def _build(self) -> None:
        node = self._add()
        node.await_answer()
        self.url = f"redis://{self._login}{HOST}:{node.port}"


class SentinelGroup(Store):
    """A primary, its replicas and three Sentinels. `nodes` leaves out the `sentinels`."""

    NAME = "judgecall"

    def __init__(
        self,
        folder: Path,
        replicas: int = 2,
        password: str | None = None,
        settings: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(folder, password, settings)
        self.sentinels: list[Node] = []
        self._replicas = replicas

    def primaries(self) -> list[Node]:
        return [
            self._at(max(_until(self._views, "a Sentinel"), key=lambda v: int(v["config-epoch"]))["port"])
        ]

    def fail_over(self, node: Node) -> None:
        def replaced() -> bool:
            if node not in self.primaries():
                return True
            if not any("failover_in_progress" in view["flags"] for view in self._views()):
                next(one for one in self.sentinels if one.up).ask("SENTINEL", "FAILOVER", self.NAME)
            return False

        _until(replaced, f"Sentinel to replace {node}")

    def quicken(self, sentinel: Node) -> None:
        """After each start. Otherwise an old primary that comes back is left to lead for 8 s or more."""
        periods = ("info-period", 500, "ping-period", 200, "publish-period", 250, "tilt-period", 2000)
        sentinel.ask("SENTINEL", "DEBUG", *periods)

    def _build(self) -> None:
        primary = self._add()
        primary.await_answer()
        replicas = [self._add(f"replicaof {HOST} {primary.port}") for _ in range(self._replicas)]
        for _ in range(3):
            self.sentinels.append(Node(self._folder, sentinel=True))
            self._ending.callback(self.sentinels[-1].close)
        ids = {sentinel: secrets.token_hex(20) for sentinel in self.sentinels}
        for sentinel in self.sentinels:
            # Told of each other, since finding out takes seconds.
            lines = [
                f"myid {ids[sentinel]}",
                f"monitor {self.NAME} {HOST} {primary.port} 2",
                f"down-after-milliseconds {self.NAME} 1000",
                f"failover-timeout {self.NAME} 3000",
                f"parallel-syncs {self.NAME} {self._replicas or 1}",
                *([f"auth-pass {self.NAME} {json.dumps(self._password)}"] if self._password else []),
                *(f"known-replica {self.NAME} {HOST} {replica.port}" for replica in replicas),
                *(f"known-sentinel {self.NAME} {HOST} {o.port} {ids[o]}" for o in ids if o is not sentinel),
            ]
            sentinel.configure(*(f"sentinel {line}" for line in lines))
        for replica in replicas:
            replica.await_answer()
        for sentinel in self.sentinels:
            sentinel.spawn()
        for sentinel in self.sentinels:
            sentinel.await_answer()
            self.quicken(sentinel)
        self.url = f"redis+sentinel://{self._login}{_addresses(self.sentinels)}/{self.NAME}"

    def _views(self) -> list[dict[str, str]]:
        return [_fields(one.ask("SENTINEL", "MASTER", self.NAME)) for one in self.sentinels if one.up]

    def _agreed(self) -> bool:
        if not all(node.up for node in self.nodes + self.sentinels):
            return False
        port = str(self.primaries()[0].port)
        replicas = [
            _fields(replica)
            for sentinel in self.sentinels
            for replica in sentinel.ask("SENTINEL", "REPLICAS", self.NAME)
        ]
        return (
            all((view["port"], view["flags"]) == (port, "master") for view in self._views())
            and len(replicas) == self._replicas * len(self.sentinels)
            and all(
                (replica["flags"], replica["master-port"], replica["master-link-status"])
                == ("slave", port, "ok")
                for replica in replicas
            )
        )


class Cluster(Store):
    def __init__(
        self,
        folder: Path,
        shards: int = 3,
        replicas: int = 1,
        password: str | None = None,
        settings: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(folder, password, settings)
        self._size = shards, replicas
        self._shards: list[list[Node]] = []
        self._ids: dict[Node, str] = {}

    def primaries(self) -> list[Node]:
        owners = {port for _, _, port in self._slots()}
        return [node for node in self.nodes if node.port in owners]

    def primary_of(self, key: str | bytes) -> Node:
        slot = _slot(key)
        return next(self._at(port) for first, last, port in self._slots() if first <= slot <= last)

    def replicas_of(self, node: Node) -> list[Node]:
        return [other for shard in self._shards if node in shard for other in shard if other is not node]

    def fail_over(self, node: Node) -> None:
        def replaced() -> bool:
            if node not in self.primaries():
                return True
            heir = next(replica for replica in self.replicas_of(node) if replica.up)
            heir.ask("CLUSTER", "FAILOVER")
            # Redis gives an attempt five seconds, and asking again would begin it anew.
            with suppress(StuckError):
                until(lambda: node not in self.primaries(), "the failover", 6)
            return False

        _until(replaced, f"a replica to replace {node}")

    def migrate(self, key: str | bytes, to: Node, midway: Callable[[], None] = lambda: None) -> int:
        """Moves the key's slot key by key, as `redis-cli --cluster reshard` does. Returns how many moved.

        `midway` is called after each key, while the slot is split between the two nodes.
        """
        slot, source, moved = _slot(key), self.primary_of(key), 0
        to.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", self._ids[source])
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", self._ids[to])
        login = ("AUTH", self._password) if self._password else ()
        while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.ask("MIGRATE", HOST, to.port, "", 0, 30_000, *login, "KEYS", *keys)
            moved += 1
            midway()
        for node in dict.fromkeys([to, source, *self.primaries()]):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", self._ids[to])
        return moved

    def _build(self) -> None:
        shards, replicas = self._size
        buses = {}
        for _ in range(shards * (1 + replicas)):
            bus = Port()
            self._ending.callback(bus.release)
            node = self._add(
                "cluster-enabled yes",
                f"cluster-port {bus.number}",
                "cluster-node-timeout 1500",
                "cluster-replica-validity-factor 0",
                "cluster-allow-replica-migration no",
            )
            buses[node] = bus.number
        self._shards = [self.nodes[number::shards] for number in range(shards)]
        for epoch, node in enumerate(self.nodes, 1):
            node.await_answer()
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", epoch)
            self._ids[node] = node.ask("CLUSTER", "MYID")
        for number, (primary, *_) in enumerate(self._shards):
            first, end = (REDIS_CLUSTER_HASH_SLOTS * edge // shards for edge in (number, number + 1))
            primary.ask("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                node.ask("CLUSTER", "MEET", HOST, other.port, buses[other])
        for primary, *others in self._shards:
            for replica in others:
                _until(partial(replica.ask, "CLUSTER", "REPLICATE", self._ids[primary]), "the nodes to meet")
        self.url = f"redis+cluster://{self._login}{_addresses(self.nodes)}"

    def _slots(self) -> list[tuple[int, int, int]]:
        """The first and last slot of each range and its primary's port, by the best-informed node."""
        views = _until(lambda: [_members(node) for node in self.nodes if node.up], "a node of the Cluster")
        return _ranges(max(views, key=lambda view: sum(int(line[6]) for line in view if line[8:])))

    def _agreed(self) -> bool:
        if not super()._agreed():
            return False
        slots, primaries = self._slots(), self.primaries()
        roles = {self._ids[primary]: ("master", "-", "connected") for primary in primaries}
        for primary in primaries:
            for replica in self.replicas_of(primary):
                roles[self._ids[replica]] = ("slave", self._ids[primary], "connected")
        for node in self.nodes:
            view = _members(node)
            seen = {line[0]: (line[2].removeprefix("myself,"), line[3], line[7]) for line in view}
            whole = "cluster_state:ok" in node.ask("CLUSTER", "INFO")
            if seen != roles or _ranges(view) != slots or not whole:
                return False
        # A replica is left out of CLUSTER SLOTS until the others have heard that it has copied something.
        return all(
            len(served) - 2 == 1 + self._size[1]
            for node in self.nodes
            for served in node.ask("CLUSTER", "SLOTS")
        )


def _until(holds: Callable[[], T | None], what: str) -> T:
    """Nodes drop their clients as they change roles, and refuse much while they load."""

    def attempt() -> T | None:
        with suppress(RedisError):
            return holds()
        return None

    return until(attempt, what)


def _follows(replica: Node, primary: Node) -> bool:
    told: dict[str, Any] = replica.ask("INFO", "replication", "persistence")
    linked = (told.get("master_port"), told.get("master_link_status")) == (primary.port, "up")
    # After a full copy, a replica has nothing on its disk until it has written its log afresh.
    return linked and not (
        told["loading"] or told["aof_rewrite_in_progress"] or told["aof_rewrite_scheduled"]
    )


def _addresses(nodes: list[Node]) -> str:
    return ",".join(f"{HOST}:{node.port}" for node in nodes)


def _fields(flat: list[str]) -> dict[str, str]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


def _slot(key: str | bytes) -> int:
    return key_slot(key.encode() if isinstance(key, str) else key)


def _members(node: Node) -> list[list[str]]:
    """CLUSTER NODES: id, address, flags, primary, ping, pong, epoch, link, and then slots."""
    return [line.split() for line in node.ask("CLUSTER", "NODES").splitlines()]


def _ranges(members: list[list[str]]) -> list[tuple[int, int, int]]:
    return sorted(
        (int(span.split("-")[0]), int(span.split("-")[-1]), int(line[1].split("@")[0].rpartition(":")[2]))
        for line in members
        for span in line[8:]
        if not span.startswith("[")
    )
