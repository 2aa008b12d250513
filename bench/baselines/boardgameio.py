"""Installs and runs the peer, boardgame.io, through the scripts in peer/."""

import json
import socket
from pathlib import Path

from bench.harness.processes import run
from bench.harness.wire import HOST
from bench.report import Figures, progress

FOLDER = Path(__file__).parents[1] / "peer"
_NAMES = {
    "moves": "actions",
    "moves_per_s": "actions_per_s",
    "p50_ms": "p50_ms",
    "p99_ms": "p99_ms",
    "server_cpu_ms_per_move": "server_cpu_ms",
    "client_cpu_ms_per_move": "generator_cpu_ms",
    "rss_mb": "server_mb",
    "disk_bytes_per_move": "disk_bytes_per_event",
}


def install() -> None:
    # npm writes this file last, so an install that was cut short is done again.
    if not (FOLDER / "node_modules" / ".package-lock.json").exists():
        progress("installing boardgame.io into bench/peer/node_modules")
        run("Installing the peer", ["npm", "ci", "--ignore-scripts"], cwd=FOLDER, seconds=180)


def live(store: str, matches: int, warm_up: float, seconds: float) -> Figures:
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    flags = {"store": store, "matches": matches, "warm-up": warm_up, "seconds": seconds, "port": port}
    command = ["node", str(FOLDER / "drive.js"), *(f"--{name}={value}" for name, value in flags.items())]
    said = json.loads(run(f"The peer's {store} store", command, seconds=warm_up + seconds).output)
    return {ours: said[theirs] for theirs, ours in _NAMES.items() if theirs in said}


def reducer(seconds: float, core: int) -> float:
    """Actions a second."""
    ran = run("The peer's reducer", ["node", FOLDER / "reducer.js", seconds], core=core, seconds=seconds)
    return float(json.loads(ran.output)["moves_per_s"])
