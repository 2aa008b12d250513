"""The Redis that a server runs for itself. The server starts it, and starts it again."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from redis import Redis, RedisError

from faults.rig.node import PLAIN, Node
from faults.rig.stores import Store
from faults.waiting import until


def data_folder(folder: Path, server: int) -> Path:
    return folder.absolute() / f"data-{server}"


class Embedded(Store):
    url = ""

    def primaries(self) -> list[Node]:
        return self.nodes

    def settle(self) -> None:
        """Nothing to wait for: a move shows that it is back."""

    def _build(self) -> None:
        self.nodes = [_EmbeddedNode(data_folder(self._folder, 1) / "redis")]


class _EmbeddedNode(Node):
    def __init__(self, folder: Path) -> None:
        self.folder, self.frozen = folder, False
        self._client = self.client(decode_responses=True)

    def client(self, **options: Any) -> Redis:
        return Redis(unix_socket_path=str(self.folder / "redis.sock"), **{**PLAIN, **options})

    def kill(self) -> None:
        psutil.Process(int((self.folder / "redis.pid").read_text())).kill()

    def ask(self, *command: str | int) -> Any:
        """On a new connection, since Redis may have been replaced with its server."""
        self._client.close()
        return super().ask(*command)

    def start(self) -> None:
        until(self._answers, "the server to start its Redis again")

    def _answers(self) -> bool:
        with suppress(RedisError):
            return bool(self._client.ping())
        return False
