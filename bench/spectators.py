"""A final with a crowd, through a note and a rewind: what its players feel, here and in the first release."""

import asyncio
import json
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

from bench.baselines import first_release
from bench.harness.endless import Endless
from bench.harness.processes import JUDGECALL, ROOT, Program, running
from bench.harness.servers import Server, serving
from bench.harness.table import SEATS, Table, Tally, appoint_judge, starter_decks
from bench.harness.window import percentile
from bench.harness.wire import Json, PatientConnection
from bench.report import Check, Figures, Section, progress
from server.redis.clock import SLOW

OURS, FIRST = "Judgecall", f"The first release, {first_release.COMMIT}"
_LABELS = {
    "moves": "Moves",
    "p50_ms": "A move, p50, ms",
    "p99_ms": "A move, p99, ms",
    "charged_ms": "Charged to a clock beyond the player's own time, mean, ms",
    "worst_charged_ms": "The same at the worst move, ms",
    "arrival_s": "Until all spectators follow the stream, s",
    "refused": "Spectators' requests that were refused",
    "missed": "Events that spectators missed",
}
_THINKING = 0.05
"""Seconds."""
_LONGEST = 600
"""Seconds for the crowd to arrive, or to see the end."""


class _Finalists(Table):
    """They ask for their view when their turn comes, as the page does, and send a refused request again."""

    CONNECTION = PatientConnection
    STRICT = False

    async def decision(self) -> Json:
        while "options" not in (decision := self.view["decision"]):
            seat = decision["seat"]
            self.view = json.loads(await self.connections[seat].get(self.path, self.tokens[seat]))
        return dict(decision)

    def time_left(self) -> float:
        return float(sum(self.view["clocks"][seat] for seat in SEATS))


def measure(
    *,
    runs: int = 3,
    spectators: int = 500,
    events: int = 400,
    moves: int = 40,
    workers: int | None = None,
    only_ours: bool = False,
    release: Path | None = None,
) -> Section:
    """`moves` are made while the crowd arrives, as many after the note, and as many after the rewind."""
    sides = {OURS: JUDGECALL} if only_ours else {OURS: JUDGECALL, FIRST: first_release.command(release)}
    section = Section(
        f"{spectators:,} spectators of a match of {events:,} events", _LABELS, partial=only_ours
    )
    for run in range(1, runs + 1):
        for name, program in sides.items():
            with serving(workers, program=[program]) as server:
                section.add(name, figures := asyncio.run(_final(server, spectators, events, moves)))
            progress(f"spectators {run}/{runs}: {name}: p99 {figures['p99_ms']:,.0f} ms")
    section.checks = checks(section)
    return section


def checks(section: Section) -> list[Check]:
    runs = section.runs[OURS]
    found = [
        Check("Spectators' requests refused", sum(run["refused"] for run in runs), "at most", 0),
        Check("Events that they missed", sum(run["missed"] for run in runs), "at most", 0),
        Check(
            "Charged for the worst move, ms", max(run["worst_charged_ms"] for run in runs), "at most", SLOW
        ),
    ]
    if FIRST in section.runs:
        found.insert(
            0, Check("p99 over the first release's", section.ratio("p99_ms", OURS, FIRST), "at most", 0.05)
        )
    return found


async def _final(server: Server, spectators: int, events: int, moves: int) -> Figures:
    judge, waits, charged = await appoint_judge(server), list[float](), list[float]()
    with closing(table := _Finalists(server, await starter_decks(server), Tally(), 1)):
        match, game = Endless(table), events // 4
        await match.grow(events + game, game, streams=False, clock={"seconds": 3_600})
        await match.act()

        async def move() -> None:
            """A player's own time runs from having the decision to sending the answer."""
            left, began = table.time_left(), time.perf_counter()
            await table.decision()
            read = time.perf_counter() - began
            await asyncio.sleep(_THINKING)
            own = time.perf_counter() - began - read
            waits.append(read + await match.act())
            charged.append(left - table.time_left() - own)

        command = [
            sys.executable,
            "-m",
            "bench.programs.audience",
            str(server.port),
            table.path,
            str(spectators),
        ]
        with running("The audience", command, cwd=ROOT, env={"TOKEN": table.tokens["spectator"]}) as crowd:
            crowd.until(lambda: "arriving" in crowd.output())
            began = time.perf_counter()
            # The clock ran while the audience's process started, so this move's charge is not counted.
            await match.act()
            waits.append(time.perf_counter() - began)
            arrival = asyncio.create_task(_printed(crowd, "arrived"))
            for _ in range(moves):
                await move()
            arrived = await arrival
            await match.act()
            for kind in ("note", "rewind"):
                await table.rule(
                    judge, kind, **({"to": table.version - 1, "order": "keep"} if kind == "rewind" else {})
                )
                for _ in range(moves):
                    await move()
            await table.send("p1", "concede", {})
            await _printed(crowd, "}")
            counts = json.loads(crowd.output().splitlines()[-1])
    return {
        "moves": len(waits),
        "p50_ms": percentile(sorted(waits), 0.5) * 1000,
        "p99_ms": percentile(sorted(waits), 0.99) * 1000,
        "charged_ms": statistics.mean(charged) * 1000,
        "worst_charged_ms": max(charged) * 1000,
        "arrival_s": arrived - began,
        "refused": counts["refused"],
        "missed": counts["missed"] + spectators * table.version - counts["last"],
    }


async def _printed(program: Program, words: str) -> float:
    """When it did."""
    deadline = time.perf_counter() + _LONGEST
    while True:
        ended = program.process.poll() is not None
        if words in program.output():
            return time.perf_counter()
        if ended or time.perf_counter() > deadline:
            raise program.failure("did not follow the match")
        await asyncio.sleep(0.05)
