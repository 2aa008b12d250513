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
    return fetched("valkey-server", VALKEY)


def _version(program: str) -> tuple[int, ...]:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"v=(\d+)\.(\d+)", said)
    return tuple(map(int, found.groups())) if found else ()


def fetched(package: str, version: str) -> Path:
    """The program of a conda-forge package of the same name. The tests take other releases by this."""
    cache = platformdirs.user_cache_path("judgecall").absolute()
    prefix = cache / f"{package.removesuffix('-server')}-{version}"
    program, whole = prefix / "bin" / package, prefix / "complete"
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "fetch.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if whole.exists() and program.exists():
            return program
        log.info("no Redis on PATH: fetching %s %s from conda-forge, once, to %s", package, version, prefix)
        shutil.rmtree(prefix, ignore_errors=True)
        # In a process of its own, since the fetcher starts threads and the server is about to fork.
        script = str(Path(__file__).with_name("fetch.py"))
        fetcher = [sys.executable, "-P", script, f"{package}=={version}", str(prefix)]
        done = subprocess.run(fetcher, capture_output=True, text=True, errors="replace")
        if not _version(str(program)):
            why = (done.stderr.strip() or "it does not run here").splitlines()[-1]
            raise StartError(
                f"Could not fetch {package} {version} from conda-forge ({why}). Install valkey-server or "
                f"redis-server {OLDEST[0]}.{OLDEST[1]} or newer, or name a running one with --redis."
            )
        whole.touch()
    return program
