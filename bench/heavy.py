"""What replays, exports, whys and archives of very long matches cost the moves of other matches."""

import asyncio
import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing

from bench.harness.endless import Endless
from bench.harness.failure import BenchError
from bench.harness.processes import ROOT, running, scratch
from bench.harness.servers import Server, serving
from bench.harness.table import Table, Tally, appoint_judge, starter_decks
from bench.harness.window import percentile, settle
from bench.harness.wire import Json, together
from bench.report import Check, Figures, Section, progress

ALONE, BURDENED = "Without heavy work", "With it"
_KINDS = {
    "replay": "Replays",
    "chain": "Replays of the endless chain",
    "export": "Exports",
    "why": "Whys",
    "archive": "Archivings",
}
_LABELS = {
    "moves": "Moves",
    "p50_ms": "p50, ms",
    "p99_ms": "p99, ms",
    **_KINDS,
    "refused": "Refused with 503",
}
_TABLES, _PACE = 8, 0.08
"""Seconds between the moves at each table."""
_LONGEST = 300
_PHOENIXES = [f"Phoenix {letter}" for letter in "ABCDEFGHIJKLMN"]
_PHOENIX = '''
["{}"]
level = 1
civilizations = ["Fire"]
power = 1000
text = """
When this creature enters the battle zone, banish it.
When this creature is banished, put it from your discard pile into the battle zone.
"""
'''
_OPTIONS = {"disclose": "by_judge"}
"""So that a judge can still add a note to a match that is over."""


def measure(
    *, runs: int = 3, seconds: float = 15, events: int = 17_000, workers: int | None = None
) -> Section:
    """A run with heavy work lasts beyond `seconds` until each kind of it has been done once."""
    section = Section(f"Moves beside heavy work on matches of {events:,} events", _LABELS)
    with scratch() as folder:
        (cards := folder / "cards.toml").write_text(
            'game = "kaijudo"\n' + "".join(map(_PHOENIX.format, _PHOENIXES))
        )
        with serving(workers, flags=["--cards", cards]) as server:
            progress(f"heavy: playing two matches of {events:,} events")
            burden = asyncio.run(_prepare(server, events))
            # All the runs without come first, since the server finishes the work that it has been given.
            for _ in range(runs):
                section.add(ALONE, asyncio.run(_moves(server, seconds, lambda: True)))
            for run in range(1, runs + 1):
                section.add(BURDENED, figures := _burdened(server, burden, seconds))
                progress(f"heavy {run}/{runs}: p99 {figures['p99_ms']:,.1f} ms")
    section.checks = checks(section)
    return section


def checks(section: Section) -> list[Check]:
    return [Check("p99 with heavy work over without", section.ratio("p99_ms", BURDENED, ALONE), "at most", 5)]


async def _prepare(server: Server, events: int) -> Json:
    decks, judge, game = await starter_decks(server), await appoint_judge(server), min(100, events // 3)
    with ExitStack() as stack:
        tables = [stack.enter_context(closing(Table(server, decks, Tally(), seed))) for seed in range(3)]
        long, finished, chain = Endless(tables[0], judge), Endless(tables[1], judge), tables[2]
        options = {**_OPTIONS, "must_win": True}
        await together(each.grow(events + game, game, options=options) for each in (long, finished))
        await finished.table.send("p1", "concede", {})
        await chain.begin(deck="".join(f"3 {name}\n" for name in _PHOENIXES), options=_OPTIONS)
        while chain.playing:
            await chain.act()
        if not chain.view["calls"]:
            raise BenchError(f"{chain.path} ended without an endless chain.")
        whys = [why for after in range(game // 2, events, events // 10) for why in await long.whys(after, 1)]
    await settle(server.family)
    paths = {"long": long.table.path, "finished": finished.table.path, "chain": chain.path}
    return {"port": server.port, "admin": server.token, "judge": judge, "whys": whys, **paths}


def _burdened(server: Server, burden: Json, seconds: float) -> Figures:
    command = [sys.executable, "-m", "bench.programs.burden"]
    with running("The heavy work", command, cwd=ROOT, env={"BURDEN": json.dumps(burden)}) as program:
        program.until(program.output)
        deadline = time.monotonic() + seconds + _LONGEST

        def all_done() -> bool:
            if program.process.poll() is not None or time.monotonic() > deadline:
                raise program.failure("was not all done")
            return all(f"{kind} 200" in program.output() for kind in _KINDS)

        figures = asyncio.run(_moves(server, seconds, all_done))
        replies = Counter(program.output().splitlines())
    refused = sum(count for reply, count in replies.items() if reply.endswith("503"))
    return figures | {kind: replies[f"{kind} 200"] for kind in _KINDS} | {"refused": refused}


async def _moves(server: Server, seconds: float, may_end: Callable[[], bool]) -> Figures:
    decks, tally, over = await starter_decks(server), Tally(), asyncio.Event()

    async def play(seed: int) -> None:
        with closing(Table(server, decks, tally, seed)) as table:
            while not over.is_set():
                await asyncio.sleep(table.random.uniform(0, 2 * _PACE))
                await table.act()
            await table.end()

    async def watch() -> None:
        await asyncio.sleep(seconds)
        while not (tally.latencies and may_end()):
            await asyncio.sleep(0.5)
        over.set()

    await together([watch(), *map(play, range(_TABLES))])
    waits = sorted(tally.latencies)
    return {
        "moves": len(waits),
        "p50_ms": statistics.median(waits) * 1000,
        "p99_ms": percentile(waits, 0.99) * 1000,
    }
