"""The server's processes: gunicorn's arbiter, which also runs the embedded Redis, and gevent workers."""

import gc
import os
import signal
import socket
import time
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent
import gevent.os
from flask import Flask
from gunicorn import glogging
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.workers.ggevent import GeventWorker

from server.api import cors
from server.api.app import create_app, new_metrics
from server.api.metrics import OTHER
from server.runtime.demo import run_demo
from server.runtime.http.connection import Connection
from server.runtime.sweeper import keep_beating, keep_directing, keep_indexing, keep_sweeping, keep_watching
from server.runtime.watchdog import Watchdog
from server.service.bots import run_bots
from server.service.service import Config, Service

_TURN = 0.03
"""Seconds that a worker may spend on a batch of replies before it looks for new requests."""
_GRACE = 5
"""Seconds that a stop waits for the requests in hand."""
_QUIET = 0.1
"""Seconds without a request after which a stopping worker exits."""


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self,
        config: Config,
        listener: socket.socket,
        workers: int,
        *,
        ready: Callable[[], None],
        tick: Callable[[], None],
        demo_at: str | None,
    ) -> None:
        """`tick` is called about once a second. `demo_at` is the server's address, if bots are to play."""
        self.config, self.tick, self.demo_at = config, tick, demo_at
        self.metrics = new_metrics(workers)
        # Only the arbiter keeps the writing end, so the workers learn at once if it is killed.
        self.lifeline = os.pipe()
        self._settings = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": _Worker,
            "worker_connections": config.limits.connections,
            "graceful_timeout": _GRACE + 1,
            "logger_class": _Logger,
            "control_socket_disable": True,
            "when_ready": lambda arbiter: ready(),
            "pre_fork": _assign,
            "post_fork": lambda arbiter, worker: self.metrics.occupy(worker.row),
            "child_exit": lambda arbiter, worker: self.metrics.vacate(worker.row),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Flask:
        """Runs in each worker, once gevent has patched it."""
        self.service = Service(self.config)
        return create_app(self.service, self.metrics)

    def run(self) -> None:
        # The collector then neither walks the card pools nor makes each worker copy their pages.
        gc.freeze()
        gc.set_threshold(20_000, 20, 20)
        _Arbiter(self).run()


class _Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """Gunicorn's warnings go to our log."""
        self.error_log.propagate = True


class _Arbiter(Arbiter):  # type: ignore[misc]
    def init_signals(self) -> None:
        self._hangs_up = signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
        super().init_signals()

    def signal(self, sig: int, frame: object) -> None:
        """A worker that was only just forked still has this handler, and would miss its order to stop."""
        if os.getpid() != self.pid:
            os._exit(0)
        super().signal(sig, frame)

    def handle_hup(self) -> None:
        """Closing the terminal stops the server, unless it runs under nohup. There is nothing to reload."""
        if self._hangs_up:
            raise StopIteration

    def handle_usr2(self) -> None:
        """Gunicorn would start a second server on the same data folder."""

    def handle_ttin(self) -> None:
        """Gunicorn would add a worker, for which the metrics have no row."""

    handle_ttou = handle_ttin

    def manage_workers(self) -> None:
        self.app.tick()
        super().manage_workers()

    def spawn_worker(self) -> Any:
        try:
            return super().spawn_worker()
        except SystemExit as leaving:
            if os.getpid() != self.pid:
                # A worker must not unwind into the arbiter's callers, who would stop Redis.
                os._exit(leaving.code if isinstance(leaving.code, int) else 1)
            raise


def _assign(arbiter: Any, worker: Any) -> None:
    """A new worker takes over from the one that it replaces: its row of the metrics, and the bots."""
    worker.row = min(set(range(arbiter.num_workers)) - {other.row for other in arbiter.WORKERS.values()})
    worker.plays_bots = worker.row == 0


class _Worker(GeventWorker):  # type: ignore[misc]
    row = 0
    plays_bots = False
    _answered_on_closed = 0

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self._connections: set[Connection] = set()

    def run(self) -> None:
        os.close(self.app.lifeline[1])
        gevent.setswitchinterval(_TURN)
        # Otherwise each connection keeps the stack that started it, for a debugger that we do not use.
        gevent.config.track_greenlet_tree = False
        gevent.spawn(self._end_with_arbiter)
        gevent.spawn(keep_beating, self.app.service)
        gevent.spawn(keep_sweeping, self.app.service)
        gevent.spawn(keep_directing, self.app.service)
        gevent.spawn(keep_indexing, self.app.service)
        gevent.spawn(keep_watching, self.app.service, Watchdog(self.app.service))
        gevent.spawn(self._keep_gauging)
        if self.plays_bots:
            gevent.spawn(run_bots, self.app.service)
        if self.plays_bots and self.app.demo_at:
            gevent.spawn(run_demo, self.app.service, self.app.demo_at)
        super().run()

    def _keep_gauging(self) -> None:
        while True:
            self.app.metrics.gauge(self.app.service)
            gevent.sleep(1)

    def _end_with_arbiter(self) -> None:
        """An orphan would keep the port from the next server."""
        gevent.os.make_nonblocking(self.app.lifeline[0])
        gevent.os.nb_read(self.app.lifeline[0], 1)
        os._exit(0)

    def handle_exit(self, sig: int, frame: object) -> None:
        self.alive = False
        gevent.get_hub().loop.run_callback_threadsafe(gevent.spawn, self._finish)

    handle_quit = handle_exit

    def _finish(self) -> None:
        """Waits for the requests in hand. Gunicorn would wait for streams and idle connections too."""
        if service := getattr(self.app, "service", None):
            service.readiness.stopping = True
            service.feed.close()
        seen, busy_at = self._answered(), time.monotonic()
        with gevent.Timeout(_GRACE, False):
            while time.monotonic() < busy_at + _QUIET:
                gevent.sleep(0.01)
                if any(each.busy for each in self._connections) or self._answered() != seen:
                    seen, busy_at = self._answered(), time.monotonic()
        os._exit(0)

    def _answered(self) -> int:
        return self._answered_on_closed + sum(each.answered for each in self._connections)

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        connection = Connection(client, self.wsgi, may_stay=self._has_room, refused=self._refused)
        self._connections.add(connection)
        try:
            connection.run()
        finally:
            self._connections.remove(connection)
            self._answered_on_closed += connection.answered

    def _has_room(self) -> bool:
        """Idle connections, such as those whose streams were refused, must not keep a move from coming in."""
        return bool(self.alive and len(self._connections) <= 0.9 * self.worker_connections)

    def _refused(self, status: int, request: WSGIEnvironment) -> dict[str, str]:
        self.app.metrics.answered(OTHER, str(status), 0)
        origins = self.app.config.origins
        return cors.headers(origins, request) if origins else {}
