"""Describes the machine and the programs that a run's figures belong to."""

import os
import platform
import re
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import psutil

from bench.harness.failure import BenchError
from bench.harness.processes import ROOT, Words, run
from server.redis.program import redis_program


def describe() -> dict[str, str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "date": datetime.now(UTC).date().isoformat(),
        "commit": _said(["git", "describe", "--always", "--dirty"]),
        "cpu": f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}",
        "memory": f"{psutil.virtual_memory().total / 2**30:.0f} GB",
        "file system": _file_system(Path(tempfile.gettempdir()).resolve()),
        "system": f"{platform.system()} {platform.release().split('-')[0]}",
        "python": platform.python_version(),
        "redis": _said([redis_program(), "--version"]).split(" sha=")[0].replace(" server v=", " "),
        "node": _said(["node", "--version"]),
        "load at the start": f"{os.getloadavg()[0]:.2f}",
    }


def _said(command: Words) -> str:
    try:
        return run(str(command[0]), command, cwd=ROOT).output.strip()
    except BenchError:
        return "none"


def _file_system(folder: Path) -> str:
    mounts = [each for each in psutil.disk_partitions(all=True) if folder.is_relative_to(each.mountpoint)]
    kind: str = max(reversed(mounts), key=lambda each: len(each.mountpoint)).fstype
    if kind in ("tmpfs", "ramfs"):
        return f"{kind}, WHERE A SYNC IS FREE (set TMPDIR to a folder on a disk)"
    return kind
