"""Real servers and real Redises for the tests, on ports and in folders of their own."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from redis import Redis, RedisError

from server.redis.client import DURABLE
from server.redis.program import redis_program
from tests.server.client import Client

ROOT = Path(__file__).resolve().parents[2]
JUDGECALL = Path(sys.executable).with_name("judgecall")
STEADY = [sys.executable, "-P", Path(__file__).with_name("steady.py")]
ADMIN = "the-tests-own-admin-token"


def eventually(holds, seconds=60):
    """The value, once it is true. The limit only turns a hang into a failure."""
    deadline = time.monotonic() + seconds
    while not (value := holds()):
        assert time.monotonic() < deadline, "it never came to hold"
        time.sleep(0.02)
    return value


def environment(**more):
    """Without the developer's own settings, so that no test reaches their Redis."""
    own = ("PORT", "REDIS_URL", "JUDGECALL_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    return {**{k: v for k, v in os.environ.items() if not k.startswith(own)}, **more}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _processes():
    """The id, group and state of each. A bare Linux has /proc but may have no `ps`."""
    if sys.platform != "linux":
        listed = subprocess.run(["ps", "-Ao", "pid=,pgid=,stat="], capture_output=True, text=True).stdout
        yield from (
            (int(pid), int(group), state) for pid, group, state in map(str.split, listed.splitlines())
        )
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, group, *_ = stat.read_text(errors="replace").rpartition(")")[2].split()
            yield int(stat.parent.name), int(group), state


class Server:
    """`judgecall serve`, in a process group of its own, as a terminal would run it."""

    def __init__(self, folder, *flags, port=0, data=None, env=None, command=None, cwd=None, steady=False):
        folder.mkdir(exist_ok=True)
        self.data = data or folder / "data"
        self._env = {"JUDGECALL_ADMIN_TOKEN": ADMIN} if env is None else env
        self._output = folder / f"output-{time.monotonic_ns()}"
        program = STEADY if steady else [JUDGECALL]
        command = command or [*program, "serve", "--port", str(port), "--data", self.data]
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, *flags],
                cwd=cwd or folder,
                env=environment(**self._env),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    @property
    def output(self):
        return self._output.read_text()

    def ready(self):
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 180)
        found = re.search(r"serving at (http://127.0.0.1:(\d+))", self.output)
        assert found, self.output
        self.address, self.port = found[1], int(found[2])
        admin = self._env.get("JUDGECALL_ADMIN_TOKEN") or (self.data / "admin-token").read_text().strip()
        self.client = Client(self.port, admin)
        return self

    def refusal(self):
        """The exit status and the last line of a server that does not start."""
        status = self.process.wait(120)
        assert "Traceback" not in self.output
        return status, self.output.splitlines()[-1]

    @property
    def redis_pid(self):
        return int((self.data / "redis" / "redis.pid").read_text())

    def members(self):
        """The living processes of its group."""
        return {pid for pid, group, state in _processes() if group == self.process.pid and state[0] != "Z"}

    def interrupt(self):
        """Ctrl-C."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)

    def kill(self):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class OwnRedis:
    """A Redis that the operator runs, on loopback."""

    def __init__(self, folder, program=None, **settings):
        self._program = program or redis_program()
        self._folder, self.port = folder, free_port()
        self._settings = {**DURABLE, "bind": "127.0.0.1", "port": str(self.port), "save": "", **settings}
        password = settings.get("requirepass")
        self.url = f"redis://{f':{quote(password)}@' if password else ''}127.0.0.1:{self.port}"
        self.client = Redis.from_url(self.url, retry=None)
        self.start()

    def start(self):
        flags = [word for name, value in self._settings.items() for word in (f"--{name}", *value.split(" "))]
        self.process = subprocess.Popen([self._program, *flags], cwd=self._folder, stdout=subprocess.DEVNULL)
        eventually(self._answers)

    def _answers(self):
        assert self.process.poll() is None
        with suppress(RedisError):
            return self.client.ping()

    def kill(self):
        self.process.kill()
        self.process.wait()
