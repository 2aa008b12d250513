"""What a match costs as it grows long: an action in it, opening it, and verifying it."""

import asyncio
import json
import statistics
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from bench.costs import Side, in_turns
from bench.harness.failure import BenchError
from bench.harness.processes import scratch
from bench.harness.servers import Server, serving
from bench.harness.table import SEATS, Table, Tally, starter_decks
from bench.harness.wire import Connection, together
from bench.report import Figures, Section, progress
from replay.audit import audit

_LABELS = {
    "events": "Events",
    "action_ms": "An action, ms",
    "action_cpu_ms": "An action, server CPU, ms",
    "opening_ms": "Opening, ms",
    "verifying_ms": "Verifying, CPU, ms",
}
_BOUNDS = {"action_ms": 1.5, "action_cpu_ms": 1.5, "opening_ms": 12, "verifying_ms": 12}


class _Played(NamedTuple):
    path: str
    token: str
    figures: Figures


class _Endless:
    """A match that must be won, whose players agree to draw each game before one of them can win it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._seats = list(SEATS)

    def _fewest(self, name: str) -> int:
        return int(min(zone["count"] for zone in self.table.view["table"]["zones"] if zone["name"] == name))

    async def _draw_if_begun(self) -> None:
        if self.table.view["decision"]["kind"] != "who_starts":
            # A seat may offer only so many draws, so they take turns.
            self._seats.reverse()
            for seat in self._seats:
                await self.table.send(seat, "draw", {"scope": "game"})

    async def act(self) -> float:
        if not self.table.playing:
            raise BenchError(f"{self.table.path} ended at event {self.table.version}, too soon to measure.")
        if self._fewest("shields") == 0 or self._fewest("deck") < 6:
            await self._draw_if_begun()
        return await self.table.act(shun="attack" if self._fewest("shields") < 3 else None)

    async def grow(self, events: int, game: int) -> None:
        """Stops one game short. A late turn costs more than an early one, so all games are as long."""
        await self.table.begin(options={"must_win": True})
        for end in range(game - 1, events - game, game):
            while self.table.version < end - len(SEATS):
                await self.act()
            await self._draw_if_begun()


def measure(
    *, runs: int = 3, sizes: tuple[int, int] = (300, 3_000), repeats: int = 3, workers: int | None = None
) -> Section:
    """`repeats` is how often each match is opened, and verified."""
    section = Section("A long match", _LABELS)
    with scratch() as folder:
        progress(f"growth: playing matches of {sizes[0]:,} and of {sizes[1]:,} events")
        with serving(workers, folder / "data") as server:
            spare, *played = asyncio.run(_play(server, sizes, runs))
        openings = []
        for _ in range(repeats):
            # Only a new process is sure to hold no match.
            with serving(workers, folder / "data") as server:
                openings.append(asyncio.run(_open(server, [spare, *played], folder))[1:])
        key = (folder / "key").read_text()
        verifyings = [[_verify(folder, match, key) for match in played] for _ in range(repeats)]
    columns = [f"{size:,} events" for size in sizes]
    for index, match in enumerate(played):
        opening, verifying = (statistics.median(r[index] for r in each) for each in (openings, verifyings))
        figures = {**match.figures, "opening_ms": opening * 1000, "verifying_ms": verifying * 1000}
        section.add(columns[index % 2], figures)
    section.checks = section.growth(_BOUNDS)
    return section


async def _play(server: Server, sizes: tuple[int, int], runs: int) -> list[_Played]:
    """A spare match, and then a short and a long one for each run."""
    decks, game = await starter_decks(server), sizes[0] // 3
    with ExitStack() as stack:

        def match(seed: int) -> _Endless:
            return _Endless(stack.enter_context(closing(Table(server, decks, Tally(), seed))))

        await (spare := match(runs)).grow(2 * game, game)
        played = [await _conceded(spare.table, {})]
        for seed in range(runs):
            # The same seed gives both the same decks.
            pair = [match(seed), match(seed)]
            await together(each.grow(size, game) for each, size in zip(pair, sizes, strict=True))
            for each in pair:
                each.table.hang_up()
            costs = await in_turns("action", [Side(server.family, each.act) for each in pair], game)
            played += [await _conceded(each.table, cost) for each, cost in zip(pair, costs, strict=True)]
    return played


async def _conceded(table: Table, figures: Figures) -> _Played:
    await table.send("p1", "concede", {})
    await table.end()
    return _Played(table.path, table.tokens["p1"], {**figures, "events": table.version})


async def _open(server: Server, matches: Sequence[_Played], folder: Path) -> list[float]:
    """The seconds to each match's first view. Saves its file too, and the server's key."""
    seconds = []
    with closing(Connection(server.port)) as connection:
        (folder / "key").write_text(json.loads(await connection.get("/v1/key", server.token))["key"])
        for match in matches:
            sent = time.perf_counter()
            await connection.get(match.path, match.token)
            seconds.append(time.perf_counter() - sent)
        for match in matches:
            _file(folder, match).write_bytes(await connection.get(f"{match.path}/export", match.token))
    return seconds


def _file(folder: Path, match: _Played) -> Path:
    return folder / f"{Path(match.path).name}.match"


def _verify(folder: Path, match: _Played, key: str) -> float:
    """In this process, since the command's start-up would hide the growth."""
    started = time.process_time()
    report = audit(_file(folder, match), [key])
    spent = time.process_time() - started
    if (report.verdict, report.events) != ("intact", match.figures["events"]):
        raise BenchError(f"{match.path} verifies as {report.verdict}, with {report.events} events.")
    return spent
