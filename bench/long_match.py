"""What a match costs as it grows long: an action in it, reading it, and verifying it."""

import asyncio
import json
import statistics
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from bench.costs import Side, in_turns
from bench.harness.endless import Endless
from bench.harness.failure import BenchError
from bench.harness.processes import scratch
from bench.harness.servers import Server, serving
from bench.harness.table import Table, Tally, appoint_judge, starter_decks
from bench.harness.window import settle
from bench.harness.wire import Connection, together
from bench.report import Figures, Section, progress
from replay.audit import audit

_LABELS = {
    "events": "Events",
    "action_ms": "An action, ms",
    "action_cpu_ms": "An action, server CPU, ms",
    "opening_ms": "A worker's first view, ms",
    "at_ms": "`?at=N`, ms",
    "why_ms": "`/why`, ms",
    "verifying_ms": "Verifying, CPU, ms",
}
_BOUNDS = {
    "action_ms": 1.5,
    "action_cpu_ms": 1.5,
    "opening_ms": 2,
    "at_ms": 2,
    "why_ms": 2,
    "verifying_ms": 12,
}


class _Played(NamedTuple):
    path: str
    token: str
    figures: Figures
    questions: dict[str, list[str]]
    """By figure: the rest of each path to ask for."""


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
        figures = {name: statistics.median(run[index][name] for run in openings) for name in match.questions}
        figures |= {
            **match.figures,
            "verifying_ms": statistics.median(run[index] for run in verifyings) * 1000,
        }
        section.add(columns[index % 2], figures)
    section.checks = section.growth(_BOUNDS)
    return section


async def _play(server: Server, sizes: tuple[int, int], runs: int) -> list[_Played]:
    """A spare match, and then a short and a long one for each run."""
    decks, judge, game = await starter_decks(server), await appoint_judge(server), sizes[0] // 3
    with ExitStack() as stack:

        def match(seed: int) -> Endless:
            return Endless(stack.enter_context(closing(Table(server, decks, Tally(), seed))), judge)

        await (spare := match(runs)).grow(2 * game, game)
        played = [await _conceded(spare, {}, game)]
        for seed in range(runs):
            # The same seed gives both the same decks.
            pair = [match(seed), match(seed)]
            await together(each.grow(size, game) for each, size in zip(pair, sizes, strict=True))
            for each in pair:
                each.table.hang_up()
            costs = await in_turns("action", [Side(server.family, each.act) for each in pair], game)
            played += [await _conceded(each, cost, game) for each, cost in zip(pair, costs, strict=True)]
    await settle(server.family)
    return played


async def _conceded(match: Endless, figures: Figures, game: int) -> _Played:
    """Its questions are about events all over its last game, and none is asked twice of one server."""
    table = match.table
    await table.send("p1", "concede", {})
    await table.end()
    points = range(table.version - game + 1, table.version - 1, max(1, game // 5))
    whys = list(dict.fromkeys([why for after in points for why in await match.whys(after, 1)]))
    questions = {"opening_ms": [""], "at_ms": [f"?at={n}" for n in points], "why_ms": whys}
    return _Played(table.path, table.tokens["p1"], {**figures, "events": table.version}, questions)


async def _open(server: Server, matches: Sequence[_Played], folder: Path) -> list[Figures]:
    """The mean time of each match's questions, the first of which finds it in no process's memory.

    Saves its file too, and the server's key.
    """
    times: list[Figures] = [{} for _ in matches]
    with closing(Connection(server.port)) as connection:
        (folder / "key").write_text(json.loads(await connection.get("/v1/key", server.token))["key"])
        for match, figures in zip(matches, times, strict=True):
            for name, rests in match.questions.items():
                sent = time.perf_counter()
                for rest in rests:
                    await connection.get(match.path + rest, match.token)
                figures[name] = (time.perf_counter() - sent) * 1000 / len(rests)
        for match in matches:
            _file(folder, match).write_bytes(await connection.get(f"{match.path}/export", match.token))
    return times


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
