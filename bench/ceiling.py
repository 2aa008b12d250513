"""Runs the ceiling's app under gunicorn and gevent, on a Redis that syncs each write, and loads it."""

import asyncio
import socket
import sys
import time
from contextlib import closing

from bench.harness.processes import ROOT, running
from bench.harness.usage import Family, socket_of
from bench.harness.window import observe
from bench.harness.wire import HOST, Connection, together
from bench.report import Figures
from server.redis.program import redis_program


def measure(matches: int, warm_up: float, seconds: float, workers: int | None) -> Figures:
    durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
    command = [str(redis_program()), "--port", "0", "--unixsocket", "redis.sock", *durable]
    with running("The ceiling's Redis", command) as redis, socket.create_server((HOST, 0)) as listener:
        redis.until((redis.folder / "redis.sock").exists)
        command = [sys.executable, "-m", "gunicorn", "--bind", f"fd://{listener.fileno()}"]
        command += ["--worker-class", "gevent", "--workers", str(workers or 1), "--keep-alive", "75"]
        command += ["--no-control-socket", f"bench.ceiling_app:create({socket_of(redis.process.pid)!r})"]
        with running("The ceiling", command, cwd=ROOT, pass_fds=[listener.fileno()]) as app:
            app.until(lambda: "Booting worker" in app.output("stderr"))
            port, family = listener.getsockname()[1], Family([app.process.pid, redis.process.pid])
            listener.close()
            return asyncio.run(_load(port, family, matches, warm_up, seconds))


async def _load(port: int, family: Family, matches: int, warm_up: float, seconds: float) -> Figures:
    latencies: list[float] = []
    figures: Figures = {}
    action = {"decision": "d41", "choose": ["o1"]}

    async def post(number: int) -> None:
        with closing(Connection(port)) as connection:
            while not figures:
                sent = time.perf_counter()
                await connection.post(f"/{number}", "none", action)
                latencies.append(time.perf_counter() - sent)

    async def watch() -> None:
        figures.update(await observe(family, latencies, warm_up, seconds))

    # The warm-up begins once a worker has loaded the app.
    with closing(Connection(port)) as first:
        await first.post("/0", "none", action)
    await together([watch(), *map(post, range(matches))])
    return figures
