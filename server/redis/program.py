"""Finds a Redis program to run: one on PATH, or else a pinned Valkey, fetched once."""

import fcntl
import re
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from server.diagnostics.logs import log
from server.diagnostics.start_errors import StartError

VALKEY = "9.1.0"
OLDEST = (7, 2)


def redis_program() -> Path:
    for name in ("valkey-server", "redis-server"):
        if found := shutil.which(name):
            if _version(found) >= OLDEST:
                return Path(found).absolute()
            log.info("%s is passed over: it is older than %d.%d, or does not run", found, *OLDEST)
    return _fetched()


def _version(program: str) -> tuple[int, ...]:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"v=(\d+)\.(\d+)", said)
    return tuple(map(int, found.groups())) if found else ()


def _fetched() -> Path:
    cache = platformdirs.user_cache_path("judgecall").absolute()
    prefix = cache / f"valkey-{VALKEY}"
    program, whole = prefix / "bin" / "valkey-server", prefix / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "fetch.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if whole.exists() and program.exists():
            return program
        log.info("no Redis on PATH: fetching valkey-server %s from conda-forge, once, to %s", VALKEY, prefix)
        shutil.rmtree(prefix, ignore_errors=True)
        # In a process of its own, since the fetcher starts threads and the server is about to fork.
        fetcher = [sys.executable, "-P", str(Path(__file__).with_name("fetch.py")), VALKEY, str(prefix)]
        done = subprocess.run(fetcher, capture_output=True, text=True, errors="replace")
        if not _version(str(program)):
            why = (done.stderr.strip() or "it does not run here").splitlines()[-1]
            raise StartError(
                f"Could not fetch valkey-server {VALKEY} from conda-forge ({why}). Install valkey-server or "
                f"redis-server {OLDEST[0]}.{OLDEST[1]} or newer, or name a running one with --redis."
            )
        whole.touch()
    return program
