"""Many matches at a person's pace, each with both streams open: the memory that they take."""

import asyncio
import statistics
import time
from contextlib import ExitStack, closing, suppress

from bench.harness.servers import Server, serving
from bench.harness.table import SEATS, Table, Tally, starter_decks
from bench.harness.usage import MB, Family
from bench.harness.window import observe
from bench.harness.wire import together
from bench.report import Check, Figures, Section, progress
from server.store.cache import QUIET

_LABELS = {
    "matches": "Live matches",
    "events_per_match": "Their mean length, events",
    "matches_finished": "Finished matches besides",
    "actions_per_s": "Actions/s",
    "p50_ms": "p50, ms",
    "p99_ms": "p99, ms",
    "slowest_ms": "The slowest, ms",
    "server_cpu_ms": "Server CPU for an action, ms",
    "redis_cpu_ms": "Redis CPU for an action, ms",
    "peak_mb": "Peak memory with Redis, MB",
    "server_idle_mb": "Server memory with no match, MB",
    "server_mb": "Server memory at the end, MB",
    "redis_mb": "Redis memory at the end, MB",
    "server_kb_per_match": "Server memory for a live match, KB",
    "redis_kb_per_match": "Redis keys for a match, KB",
    "redis_bytes_per_event": "Bytes for an event in Redis",
    "events_streamed": "Events that the streams gave, in order",
}
_AT_ONCE = 32
"""How many matches are played to their depth at a time."""
_KEEP_AWAKE = QUIET * 2 / 3
"""Seconds between the moves of a table that waits for the others to reach their depth."""


def measure(
    *,
    seconds: float = 30,
    matches: int = 1_000,
    pace: float = 5,
    megabytes: int = 1_024,
    depth: int = 45,
    workers: int | None = None,
) -> Section:
    """`depth` is the mean number of actions that a table takes before it slows to one each `pace` seconds."""
    section = Section(f"{matches:,} matches, an action every {pace:g} s in each", _LABELS)
    progress(f"crowd: playing {matches:,} matches to their depth")
    with serving(workers) as server:
        figures = asyncio.run(_crowd(server, matches, depth, pace, seconds))
    section.add("Judgecall", figures)
    section.checks = checks(figures, pace, megabytes)
    return section


def checks(figures: Figures, pace: float, megabytes: int = 1_024) -> list[Check]:
    kept = figures["actions_per_s"] * pace / figures["matches"]
    streamed = figures["events_streamed"] / (len(SEATS) * figures["events"])
    return [
        Check("Peak memory with Redis, MB", figures["peak_mb"], "at most", megabytes),
        Check("Events streamed over those due", streamed, "at least", 1),
        Check("Actions taken over those due", kept, "at least", 0.98),
    ]


async def _crowd(server: Server, matches: int, depth: int, pace: float, seconds: float) -> Figures:
    decks, tally, family = await starter_decks(server), Tally(), server.family
    idle, peaks = family.memory(), [0.0]
    figures: Figures = {}
    turns, deep, all_deep = asyncio.Semaphore(_AT_ONCE), list[Table](), asyncio.Event()

    async def deepen(table: Table) -> None:
        async with turns:
            # As behind a proxy, the seats share the connection for moves. Each has its own stream.
            table.connections = dict.fromkeys(SEATS, table.connections["p1"])
            await table.begin()
            # Spread evenly, as the ages of the matches on a busy server are.
            for _ in range(table.random.randint(0, 2 * depth)):
                await _act(table)
            table.hang_up()
        deep.append(table)
        if len(deep) == matches:
            all_deep.set()
        # The first tables wait minutes for the last, and the server would let their matches rest.
        while not await _is_set_within(all_deep, _KEEP_AWAKE):
            await _act(table)
            table.hang_up()

    async def keep_pace(table: Table, due: float) -> None:
        while True:
            await asyncio.sleep(due - time.monotonic())
            if figures:
                return
            await _act(table)
            due += pace

    async def watch() -> None:
        figures.update(await observe(family, tally.latencies, pace, seconds))

    with ExitStack() as stack:
        stack.callback(asyncio.create_task(_sample(family, peaks)).cancel)
        tables = [stack.enter_context(closing(Table(server, decks, tally, n))) for n in range(matches)]
        await together(map(deepen, tables))
        progress(f"crowd: {seconds:g} s at that pace")
        start = time.monotonic()
        await together([watch(), *(keep_pace(t, start + pace * n / matches) for n, t in enumerate(tables))])
        peak = max(*peaks, (figures["server_mb"] + figures["redis_mb"]) * MB, sum(family.peak_memory()))
        await together(table.end() for table in tables)
    stored = family.stored().memory
    return figures | {
        "matches": matches,
        "matches_finished": tally.finished,
        "events": tally.events,
        "events_streamed": tally.streamed,
        "events_per_match": statistics.mean(table.version for table in tables),
        "peak_mb": peak / MB,
        "server_idle_mb": idle.workers / MB,
        "server_kb_per_match": (figures["server_mb"] * MB - idle.workers) / matches / 1024,
        "redis_kb_per_match": stored / (matches + tally.finished) / 1024,
        "redis_bytes_per_event": stored / tally.events,
    }


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()


async def _act(table: Table) -> None:
    """A finished match is replaced at once, so that all are live and all streams open at any time."""
    await table.act()
    if not table.playing:
        await table.replace()


async def _sample(family: Family, peaks: list[float]) -> None:
    """The kernel's peaks would miss a process that has ended by then, such as a rewrite of Redis's log."""
    while True:
        peaks.append(sum(family.memory()))
        await asyncio.sleep(0.5)
