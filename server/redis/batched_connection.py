"""A worker's one connection to a primary. Commands go in batches, and replies wait until they are durable.

A batch shares one system call and one sync of the disk. With replicas, the batch ends with a dummy write
(the mark), and its replies are held until the replicas have that on disk. So not even a read shows data that
a failover could lose.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any, cast

import gevent
import hiredis
from gevent.event import AsyncResult
from redis import RedisError, exceptions

from server.redis.location import Address
from server.redis.topology import NotPrimaryError, Topology, execute

Word = str | bytes | int
# hiredis's type hint allows only a tuple of one word.
pack_command = cast(Callable[[tuple[Word, ...]], bytes], hiredis.pack_command)

TIMEOUT = 5
"""Seconds for Redis to answer."""
_REPLICAS_TIMEOUT = 2
"""Seconds for the replicas to have a write."""
_LEASE = 1
"""Seconds for which the number of replicas to wait for is trusted."""
_WAIT = 250
"""Milliseconds."""
_MARK = """#!lua flags=allow-oom
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
"""


class UnconfirmedError(RedisError):
    """The primary may have the write, but a failover could still undo it."""

    def __init__(self, text: str, primary: Address) -> None:
        super().__init__(text)
        self.primary = primary

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.primary)


class BatchedConnection:
    def __init__(self, topology: Topology, address: Address, *, waits: bool, batches: bool) -> None:
        self._topology, self._address = topology, address
        self._waits, self._batches = waits, batches
        self._connection = topology.location.dial(address, TIMEOUT)
        self._queue: list[tuple[Sequence[bytes], AsyncResult[Any]]] = []
        self._sending = False
        self._replicas, self._mark, self._counted_at = 0, b"", -float("inf")

    def ask(self, *packed: bytes) -> Any:
        """The reply to the last of these commands, which are sent in a row."""
        if self._batches:
            answer: AsyncResult[Any] = AsyncResult()
            self._queue.append((packed, answer))
            if not self._sending:
                self._sending = True
                # It begins once every request that is ready to run has had its turn.
                gevent.spawn_raw(self._send_all)
            reply = answer.get()
        else:
            reply = self._exchange(packed)[-1]
        if isinstance(reply, Exception):
            raise reply.with_traceback(None)
        return reply

    def close(self) -> None:
        self._connection.disconnect()  # type: ignore[no-untyped-call]
        self._counted_at = -float("inf")

    def _send_all(self) -> None:
        try:
            while self._queue:
                batch, self._queue = self._queue, []
                try:
                    replies = self._exchange([command for packed, _ in batch for command in packed])
                except Exception as error:
                    # Those who queued meanwhile would only wait as long again.
                    batch, self._queue = batch + self._queue, []
                    for _, answer in batch:
                        answer.set(error)
                    return
                last = -1
                for packed, answer in batch:
                    last += len(packed)
                    answer.set(replies[last])
        finally:
            self._sending = False

    def _exchange(self, commands: Sequence[bytes]) -> list[Any]:
        try:
            if self._waits and time.monotonic() > self._counted_at + _LEASE:
                self._count_replicas()
            if not self._replicas:
                return self._pipeline(commands)
            # WAIT comes first: a replica answers an early WAITAOF before it syncs, and next a second later.
            received = pack_command(("WAIT", self._replicas, _WAIT))
            *replies, marked, _ = self._pipeline([*commands, self._mark, received])
            if isinstance(marked, exceptions.AskError):
                raise NotPrimaryError("its slots have changed")
            if isinstance(marked, Exception):
                raise marked
            self._await_replicas()
            return replies
        except BaseException:
            # Replies may be left unread, and a host name may lead to another node by now.
            self.close()
            raise

    def _pipeline(self, commands: Sequence[bytes]) -> list[Any]:
        connection, replies = self._connection, []
        connection.send_packed_command([b"".join(commands)], False)  # type: ignore[no-untyped-call]
        for _ in commands:
            try:
                replies.append(connection.read_response())
            except exceptions.ResponseError as error:
                replies.append(error)
        return replies

    def _count_replicas(self) -> None:
        asked_at = time.monotonic()
        self._replicas = self._topology.awaited(self._address, self._connection)
        self._counted_at = asked_at
        if self._replicas:
            self._mark = pack_command(("EVAL", _MARK, 1, self._topology.own_key(self._address)))

    def _await_replicas(self) -> None:
        """Never in a pipeline: Valkey 9.1 hangs if a command that follows a WAIT arrives in two pieces."""
        deadline = time.monotonic() + _REPLICAS_TIMEOUT
        while True:
            primary, replicas = execute(self._connection, "WAITAOF", 1, self._replicas, _WAIT)
            if primary and replicas >= self._replicas:
                return
            if time.monotonic() > deadline:
                raise UnconfirmedError(
                    f"{replicas} of the {self._replicas} replicas that could take over from "
                    "{}:{} have its last write on disk".format(*self._address),
                    self._address,
                )
            self._count_replicas()
