"""Faults of the store. Each mends what it broke, and says whether it struck."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any

from redis.exceptions import OutOfMemoryError

from faults.rig.node import Node
from faults.rig.stores import Cluster, SentinelGroup, Single
from faults.stage import Held, Stage, stream_of
from faults.waiting import RESUMES_WITHIN, comes, until

_SOON = 5
"""Seconds in which a fault must show, or else it is not counted."""
_MOMENT = 0.4
_SHARED_SLOTS = ("judgecall:{floor}", "judgecall:{time}")
_ROOM, _BALLAST = 4 * 2**20, 2**18


def kill_redis(stage: Stage, luck: Random) -> bool:
    """It is started again at once. With replicas, it then races their promotion."""
    _strike_primary(stage, luck, lambda node: node.kill()).start()
    return True


def kill_replica(stage: Stage, luck: Random) -> bool:
    store, replicas = stage.store, list[Node]()

    def aim(held: Held) -> Callable[[], None]:
        replicas.append(luck.choice(store.replicas_of(store.primary_of(held.stream))))
        return replicas[-1].kill

    with stage.in_flight(luck, aim):
        pass
    time.sleep(luck.uniform(0, 2))
    replicas[-1].start()
    return True


def kill_primary(stage: Stage, luck: Random) -> bool:
    primary = _strike_primary(stage, luck, Node.kill)
    _await_promotion(stage, primary)
    _stay_away(stage, luck)
    primary.start()
    return True


def freeze_primary(stage: Stage, luck: Random) -> bool:
    """It wakes with requests waiting, and in the belief that it still leads."""
    primary = _strike_primary(stage, luck, Node.freeze)
    _await_promotion(stage, primary)
    _stay_away(stage, luck)
    primary.thaw()
    return True


def kill_sentinel(stage: Stage, luck: Random) -> bool:
    """One, two or all three. With only one dead, the other two may have to replace the primary as well."""
    store = stage.store
    assert isinstance(store, SentinelGroup)
    dead = luck.sample(store.sentinels, luck.choice([1, 1, 2, 3]))

    def kill() -> None:
        for sentinel in dead:
            sentinel.kill()

    with stage.in_flight(luck, lambda held: kill):
        pass
    stage.play.await_moves()
    if len(dead) == 1 and luck.random() < 0.5:
        kill_primary(stage, luck)
    for sentinel in dead:
        sentinel.start()
        store.quicken(sentinel)
    return True


def fail_over(stage: Stage, luck: Random) -> bool:
    stage.store.fail_over(stage.a_primary_in_play()[0])
    return True


def cut_replicas(stage: Stage, luck: Random) -> bool:
    """The primary sees some of its replicas go, takes a move and dies. One of those is then promoted."""
    with stage.held("acted") as held:
        primary = stage.store.primary_of(held.stream)
        replicas, streams = stage.store.replicas_of(primary), _streams_on(stage, primary)
        behind = luck.sample(replicas, luck.randint(1, len(replicas)))
        for replica in behind:
            # With a password that the primary does not take, it cannot link up again.
            replica.ask("CONFIG", "SET", "masterauth", "cut-off")
            replica.ask("CLIENT", "KILL", "TYPE", "master")
        has_grown = _watch_for_an_event(primary, streams)
    dead = [primary, *(replica for replica in replicas if replica not in behind)]
    if struck := has_grown():
        _linger(luck)
        for node in dead:
            node.kill()
    for replica in behind:
        replica.ask("CONFIG", "SET", "masterauth", "")
        # Sentinel may have had it save its settings meanwhile.
        replica.ask("CONFIG", "REWRITE")
    if struck:
        _await_promotion(stage, primary)
        for node in dead:
            node.start()
    return struck


def freeze_replicas(stage: Stage, luck: Random) -> bool:
    """The primary believes that its replicas follow, takes a move and dies."""
    if not (struck := _freeze_behind_a_move(stage, luck)):
        return False
    primary, frozen = struck
    _linger(luck)
    # If they were only unfrozen, they would find the move waiting in their sockets.
    for node in (primary, *frozen):
        node.kill()
    for replica in frozen:
        replica.start()
    _await_promotion(stage, primary)
    primary.start()
    return True


def cut_append(stage: Stage, luck: Random) -> bool:
    """Between a server and Redis, once Redis has the event."""
    return _cut_at_proxy(stage) if isinstance(stage.store, Single) else _cut_while_waiting(stage, luck)


def migrate_slot(stage: Stage, luck: Random) -> bool:
    """That of a match in play, and at times one that all use. Requests come while the slot is split."""
    store = stage.store
    assert isinstance(store, Cluster)
    _, stream = stage.a_primary_in_play()
    played = next(each for each in stage.ledger.matches if stream_of(each.id) == stream)
    before = len(played.sent)

    def midway() -> None:
        sent = len(played.sent)
        comes(lambda: len(played.sent) > sent, 0.5)

    def move(key: str) -> int:
        others = [node for node in store.primaries() if node is not store.primary_of(key)]
        return store.migrate(key, luck.choice(others), midway)

    struck = move(stream) > 0 and len(played.sent) > before
    if luck.random() < 0.5:
        move(luck.choice(_SHARED_SLOTS))
    return struck


def fill_memory(stage: Stage, luck: Random) -> bool:
    primary, stream = stage.a_primary_in_play()
    keys = (f"ballast:{stream[stream.index('{') :]}:{number}" for number in count())
    ballast: list[str] = []
    primary.ask("CONFIG", "SET", "maxmemory", primary.ask("INFO", "memory")["used_memory"] + _ROOM)

    def top_up() -> None:
        """Again and again, since Redis frees buffers as it goes."""
        with suppress(OutOfMemoryError):
            for key in keys:
                primary.ask("SETRANGE", key, _BALLAST, "x")
                ballast.append(key)

    def is_refused() -> bool:
        top_up()
        return stage.ledger.setbacks()["unavailable"] > refused

    top_up()
    refused = stage.ledger.setbacks()["unavailable"]
    struck = comes(is_refused, _SOON)
    time.sleep(luck.uniform(0, 1))
    primary.ask("DEL", *ballast)
    primary.ask("CONFIG", "SET", "maxmemory", 0)
    return struck


def _strike_primary(stage: Stage, luck: Random, strike: Callable[[Node], None]) -> Node:
    primaries: list[Node] = []

    def aim(held: Held) -> Callable[[], None]:
        primaries.append(stage.store.primary_of(held.stream))
        return lambda: strike(primaries[-1])

    with stage.in_flight(luck, aim):
        return primaries[-1]


def _stay_away(stage: Stage, luck: Random) -> None:
    """Half the time the old primary is back before all have heard of the new. Else play must not need it."""
    if luck.random() < 0.5:
        stage.play.await_moves()


def _await_promotion(stage: Stage, primary: Node) -> None:
    until(lambda: primary not in stage.store.primaries(), f"a replica to replace {primary}")


def _streams_on(stage: Stage, primary: Node) -> list[str]:
    """Of the matches in play."""
    streams = [stream_of(played.id) for played in stage.ledger.matches if not played.finished]
    return [stream for stream in streams if stage.store.primary_of(stream) is primary]


def _watch_for_an_event(primary: Node, streams: list[str]) -> Callable[[], bool]:
    """What it returns waits a moment for one of those streams to have grown since.

    None may, if the workers are already waiting for the replicas to have some other write.
    """
    lengths = {key: primary.ask("XLEN", key) for key in streams}
    return lambda: comes(lambda: any(primary.ask("XLEN", key) > was for key, was in lengths.items()), _MOMENT)


def _freeze_behind_a_move(stage: Stage, luck: Random) -> tuple[Node, list[Node]] | None:
    """A primary with a new event, and those of its replicas that were frozen before it came."""
    with stage.held("acted") as held:
        primary = stage.store.primary_of(held.stream)
        replicas, streams = stage.store.replicas_of(primary), _streams_on(stage, primary)
        frozen = luck.sample(replicas, luck.randint(1, len(replicas)))
        for replica in frozen:
            replica.freeze()
        has_grown = _watch_for_an_event(primary, streams)
    if has_grown():
        return primary, frozen
    for replica in frozen:
        replica.thaw()
    return None


def _linger(luck: Random) -> None:
    """Long enough for a server that does not wait to answer, and at times for one that does to give up."""
    time.sleep(luck.choice([0.3, 0.3, 1, 4]))


def _cut_at_proxy(stage: Stage) -> bool:
    stage.before_redis.set(lambda request: b"judgecall:match:{" in request and b"acted" in request)
    with stage.before_redis.caught("an append", RESUMES_WITHIN) as exchange:
        request = exchange.request
        exchange.send()
        if not exchange.is_answered(_SOON):
            return False
        exchange.cut()
    start = request.index(b"judgecall:match:{")
    with stage.store.nodes[0].client() as redis:
        entries: Any = redis.xrevrange(request[start : request.index(b"}", start) + 1], count=20)
    return any(max(fields.values(), key=len) in request for _, fields in entries)


def _cut_while_waiting(stage: Stage, luck: Random) -> bool:
    """Replicas are frozen for a moment, so that a server is still waiting for them when it is cut off."""
    if not (struck := _freeze_behind_a_move(stage, luck)):
        return False
    primary, frozen = struck
    waiting = [client["id"] for client in primary.ask("CLIENT LIST") if "b" in client["flags"]]
    cut = sum(primary.ask("CLIENT", "KILL", "ID", client) for client in waiting)
    for replica in frozen:
        replica.thaw()
    return bool(cut)
