"""A loopback proxy that can hold one request, so that a fault is timed to it or its reply is cut off."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from selectors import EVENT_READ, PollSelector
from threading import Event, Lock, Thread

from faults.rig.ports import HOST
from faults.waiting import StuckError

_CHUNK = 65_536


class Exchange:
    """A request that has not wholly reached its server yet."""

    def __init__(self, request: bytes, unsent: bytes, upstream: socket.socket) -> None:
        self.request = request
        self.from_port: int = upstream.getsockname()[1]
        self.to_port: int = upstream.getpeername()[1]
        self.is_cut = False
        self.released = Event()
        self._unsent, self._upstream = unsent, upstream

    def send(self) -> None:
        unsent, self._unsent = self._unsent, b""
        with suppress(OSError):
            self._upstream.sendall(unsent)

    def ends_within(self, seconds: float) -> bool:
        """Whether the server has begun to answer by then, or has hung up."""
        with PollSelector() as selector:
            selector.register(self._upstream, EVENT_READ)
            return bool(selector.select(seconds))

    def is_answered(self, seconds: float) -> bool:
        with suppress(OSError):
            return self.ends_within(seconds) and bool(self._upstream.recv(1, socket.MSG_PEEK))
        return False

    def peek(self) -> bytes:
        """What has come of the reply. The client still gets it."""
        return self._upstream.recv(_CHUNK, socket.MSG_PEEK)

    def cut(self) -> socket.socket:
        """The client will get no more. The reply can be read from what this returns."""
        self.is_cut = True
        return self._upstream


class Ambush:
    """May be shared by several proxies, and then takes the first request that any of them sees."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._wanted: Callable[[bytes], object] | None = None
        self._sprung = Event()
        self._caught: SimpleQueue[Exchange] = SimpleQueue()

    def set(self, wanted: Callable[[bytes], object]) -> None:
        self._sprung.clear()
        self._wanted = wanted

    @contextmanager
    def caught(self, what: str, seconds: float) -> Iterator[Exchange]:
        """Nothing passes on that connection until the block ends."""
        self._sprung.wait(seconds)
        with self._lock:
            self._wanted = None
        if self._caught.empty():
            raise StuckError(f"Waited {seconds:g} s in vain for {what}.")
        exchange = self._caught.get()
        try:
            yield exchange
        finally:
            exchange.released.set()

    def catch(self, request: bytes, unsent: bytes, upstream: socket.socket) -> Exchange | None:
        with self._lock:
            if self._wanted is None or not self._wanted(request):
                return None
            exchange, self._wanted = Exchange(request, unsent, upstream), None
            self._caught.put(exchange)
            self._sprung.set()
        return exchange


class Proxy:
    def __init__(self, to_port: int, ambush: Ambush) -> None:
        self._to_port, self._ambush = to_port, ambush
        self._listener = socket.create_server((HOST, 0))
        self.port: int = self._listener.getsockname()[1]
        Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        # To close alone would not wake the thread that waits in accept.
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                Thread(target=self._relay, args=self._listener.accept()[:1], daemon=True).start()

    def _relay(self, client: socket.socket) -> None:
        with (
            suppress(OSError),
            client,
            socket.create_connection((HOST, self._to_port)) as upstream,
            PollSelector() as selector,
        ):
            for end in (client, upstream):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(end, EVENT_READ)
            request = b""
            while True:
                source = client if selector.select()[0][0].fileobj is client else upstream
                if not (data := source.recv(_CHUNK)):
                    return
                if source is upstream:
                    request = b""
                    client.sendall(data)
                elif exchange := self._ambush.catch(request := request + data, data, upstream):
                    exchange.released.wait()
                    if exchange.is_cut:
                        return
                    exchange.send()
                else:
                    upstream.sendall(data)
