"""Many matches at full speed, in turn with the peer's file and memory stores and with our stack alone."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial

from bench.baselines import boardgameio
from bench.harness.processes import ROOT
from bench.harness.servers import Server, serving
from bench.harness.table import Table, Tally, starter_decks
from bench.harness.window import observe
from bench.harness.wire import together
from bench.report import Check, Figures, Section, progress

OURS, FILES, MEMORY, NO_RULES = (
    "Judgecall",
    "boardgame.io, files",
    "boardgame.io, memory",
    "Judgecall, no rules",
)
LABELS = {
    "actions_per_s": "Acknowledged actions/s",
    "p50_ms": "p50, ms",
    "p99_ms": "p99, ms",
    "server_cpu_ms": "Server CPU for an action, ms",
    "redis_cpu_ms": "Redis CPU for an action, ms",
    "generator_cpu_ms": "Generator CPU for an action, ms",
    "server_mb": "Server memory, MB",
    "redis_mb": "Redis memory, MB",
    "redis_bytes_per_event": "Bytes for an event in Redis",
    "disk_bytes_per_event": "Bytes for an event on disk",
}


def measure(
    *,
    runs: int = 3,
    seconds: float = 10,
    warm_up: float = 3,
    matches: int = 64,
    workers: int | None = None,
    only_ours: bool = False,
    server: Server | None = None,
) -> Section:
    def ours() -> Figures:
        if server:
            return play(server, matches, warm_up, seconds)
        with serving(workers) as started:
            return play(started, matches, warm_up, seconds)

    sides: dict[str, Callable[[], Figures]] = {OURS: ours}
    if not only_ours:
        boardgameio.install()
        sides[FILES] = partial(boardgameio.live, "flatfile", matches, warm_up, seconds)
        sides[MEMORY] = partial(boardgameio.live, "memory", matches, warm_up, seconds)
        sides[NO_RULES] = partial(without_rules, matches, warm_up, seconds, workers)
    section = Section(f"{matches} matches at full speed", LABELS, partial=only_ours)
    for run in range(1, runs + 1):
        for name, side in sides.items():
            section.add(name, figures := side())
            progress(f"live {run}/{runs}: {name}: {figures['actions_per_s']:,.0f} actions/s")
    if not only_ours:
        section.checks = checks(section)
    return section


def checks(section: Section) -> list[Check]:
    rate, p99 = partial(section.ratio, "actions_per_s", OURS), partial(section.ratio, "p99_ms", OURS)
    return [
        Check("Actions/s over the file store's", rate(FILES), "at least", 1.5),
        Check("Actions/s over the memory store's", rate(MEMORY), "at least", 0.75),
        Check("p99 over the file store's", p99(FILES), "at most", 0.667),
    ]


def without_rules(matches: int, warm_up: float, seconds: float, workers: int | None) -> Figures:
    with serving(
        workers, program=[sys.executable, "-P", ROOT / "bench" / "programs" / "no_rules.py"]
    ) as server:
        return play(server, matches, warm_up, seconds)


def play(server: Server, matches: int, warm_up: float, seconds: float, *, signed: bool = False) -> Figures:
    tally = Tally()
    before = server.family.stored() if server.family.has_redis() else None
    figures = asyncio.run(_load(server, tally, matches, warm_up, seconds, signed))
    figures["matches_finished"] = tally.finished
    if before:
        after = server.family.stored()
        figures["redis_bytes_per_event"] = (after.memory - before.memory) / tally.events
        figures["disk_bytes_per_event"] = (after.disk - before.disk) / tally.events
    return figures


async def _load(
    server: Server, tally: Tally, matches: int, warm_up: float, seconds: float, signed: bool
) -> Figures:
    decks = await starter_decks(server)
    figures: Figures = {}

    async def keep_playing(seed: int) -> None:
        with closing(Table(server, decks, tally, seed, signed=signed)) as table:
            while not figures:
                await table.act()
            await table.end()

    async def watch() -> None:
        figures.update(await observe(server.family, tally.latencies, warm_up, seconds))

    await together([watch(), *map(keep_playing, range(matches))])
    return figures
