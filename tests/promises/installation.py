"""Runs an installed Judgecall from outside: a release while recording, today's code in the tests."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.promises.api import Api

PROBES = Path(__file__).parent / "probes"


def environment():
    """Without the variables that would point Judgecall at another store, key or source tree."""
    unwanted = re.compile(r"JUDGECALL_.*|REDIS_URL|PORT|PYTHONPATH|FORCE_COLOR|PY_COLORS|GITHUB_ACTIONS")
    kept = {name: value for name, value in os.environ.items() if not unwanted.fullmatch(name)}
    # Help is then plain text with one flag a line.
    return kept | {"COLUMNS": "400", "TERMINAL_WIDTH": "400", "NO_COLOR": "1", "TERM": "dumb"}


@dataclass(frozen=True)
class Installation:
    python: Path

    def run_python(self, *args, cwd=None, stdin=""):
        done = subprocess.run(
            [self.python, *args],
            cwd=cwd,
            env=environment(),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        if done.returncode:
            raise RuntimeError(f"{args} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def probe(self, name, request, cwd=None):
        """Runs a script of `probes/`, which reads JSON and prints JSON."""
        return json.loads(self.run_python(PROBES / f"{name}.py", cwd=cwd, stdin=json.dumps(request)))

    def commands(self, commands, cwd=None, games=None):
        """The `status`, `output` and `errors` of each command line. `games` is a folder of more games."""
        return self.probe("commands", {"commands": commands, "games": games and str(games)}, cwd)

    @contextmanager
    def serve(self, folder, *flags):
        """A `judgecall serve` process on the data folder `data` in `folder`."""
        log = folder / "serve.log"
        command = [self.python.with_name("judgecall"), "serve", "--port", "0", "--data", "data", *flags]
        with log.open("w") as output:
            process = subprocess.Popen(command, cwd=folder, env=environment(), stdout=output, stderr=output)
        try:
            yield Api(_address(process, log), (folder / "data" / "admin-token").read_text().strip())
        finally:
            process.terminate()
            process.wait(60)


def _address(process, log):
    # A machine's first start also fetches Valkey.
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"(http://127\.0\.0\.1:[1-9]\d*)\s", log.read_text()):
            return found[1]
        time.sleep(0.05)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


TODAY = Installation(Path(sys.executable))
