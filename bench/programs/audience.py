"""Spectators who all arrive at once, and follow a match to its end as the first release's page does.

So each asks for the view after every event, and reads all events again after a ruling. It prints "arriving",
"arrived", and at the end its counts in JSON.
"""

import asyncio
import json
import os
import re
import sys
from collections import Counter
from contextlib import closing

from bench.harness.failure import BenchError
from bench.harness.wire import PatientConnection, Stream, together

_VERSION = re.compile(rb'"version": ?(\d+)')


class _Spectator:
    def __init__(self, port: int, path: str, token: str, counts: Counter[str]) -> None:
        self._port, self._path, self._token, self._counts = port, path, token, counts
        self._connection = PatientConnection(port)
        self._stream = _RulingStream(port)

    async def arrive(self) -> None:
        await self._connection.get(self._path, self._token)
        known = await self._read_all()
        while True:
            self._stream = _RulingStream(self._port)
            await self._stream.open(f"{self._path}/events", self._token, after=known)
            try:
                await self._stream.begin()
                return
            except BenchError:
                self._stream.close()
                self._counts["refused"] += 1
                await asyncio.sleep(1)

    async def _read_all(self) -> int:
        """The reply is not parsed, which for 500 would take longer than the server takes to send it."""
        page = await self._connection.get(f"{self._path}/events?after=0", self._token)
        version = int(_VERSION.findall(page[-100:])[-1])
        self._counts["missed"] += version - page.count(b'"hash":')
        return version

    async def follow(self) -> None:
        with closing(self._connection), closing(stream := self._stream):
            seen = 0
            while await stream.pass_by(seen):
                seen = stream.last
                if stream.ruled:
                    stream.ruled = False
                    await self._read_all()
                await self._connection.get(self._path, self._token)
        self._counts["refused"] += self._connection.refused
        self._counts["last"] += stream.last


class _RulingStream(Stream):
    ruled = False

    def data_received(self, data: bytes) -> None:
        self.ruled = self.ruled or b'"ruled"' in data
        super().data_received(data)


async def _watch(port: int, path: str, token: str, count: int) -> Counter[str]:
    counts = Counter({"refused": 0, "missed": 0, "last": 0})

    async def spectate() -> None:
        await (spectator := _Spectator(port, path, token, counts)).arrive()
        counts["arrived"] += 1
        if counts["arrived"] == count:
            print("arrived", flush=True)
        await spectator.follow()

    print("arriving", flush=True)
    await together(spectate() for _ in range(count))
    return counts


if __name__ == "__main__":
    # They stand for other machines, so they must not take the cores from the server or the players.
    os.nice(10)
    port, path, count = sys.argv[1:]
    print(json.dumps(asyncio.run(_watch(int(port), path, os.environ["TOKEN"], int(count)))))
