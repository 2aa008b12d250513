"""What finished matches in the store cost the others: an action, and a page of the floor."""

import asyncio
import json
import time
from collections import ChainMap
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial

from bench.costs import Side, in_turns
from bench.harness.failure import BenchError
from bench.harness.servers import Server, serving
from bench.harness.table import Table, Tally, starter_decks
from bench.harness.wire import Connection, together
from bench.report import Section, progress

_LABELS = {
    "action_ms": "An action, ms",
    "action_cpu_ms": "An action, server CPU, ms",
    "floor_ms": "A page of the floor, ms",
    "floor_cpu_ms": "A page of the floor, server CPU, ms",
    "playing_ms": "The floor's matches in play, ms",
}
_PAGES = {"floor": "/v1/matches", "playing": "/v1/matches?status=playing"}
_FILLERS = 32


def measure(
    *, runs: int = 3, sizes: tuple[int, int] = (1_000, 10_000), times: int = 400, workers: int | None = None
) -> Section:
    section = Section("A full store", _LABELS)
    progress(f"growth: storing {sizes[0]:,} and {sizes[1]:,} finished matches")
    with serving(workers) as small, serving(workers) as large:
        asyncio.run(_compare(section, [small, large], sizes, runs, times))
    section.checks = section.growth(dict.fromkeys(_LABELS, 1.2))
    return section


async def _compare(
    section: Section, servers: Sequence[Server], sizes: Sequence[int], runs: int, times: int
) -> None:
    decks = await starter_decks(servers[0])
    await together(_fill(server, decks, size) for server, size in zip(servers, sizes, strict=True))
    with ExitStack() as stack:
        tables = [stack.enter_context(closing(Table(server, decks, Tally(), 0))) for server in servers]
        admins = [stack.enter_context(closing(Connection(server.port))) for server in servers]
        sides = {"action": [Side(s.family, table.act) for s, table in zip(servers, tables, strict=True)]}
        for name, path in _PAGES.items():
            pairs = zip(servers, admins, strict=True)
            sides[name] = [Side(s.family, partial(_page, admin, path, s.token)) for s, admin in pairs]
        for name, both in sides.items():
            await in_turns(name, both, times // 10)
        for _ in range(runs):
            costs = [await in_turns(name, both, times) for name, both in sides.items()]
            for size, *parts in zip(sizes, *costs, strict=True):
                section.add(f"{size:,} finished", dict(ChainMap(*parts)))
        await together(table.end() for table in tables)


async def _page(admin: Connection, path: str, token: str) -> float:
    sent = time.perf_counter()
    await admin.get(path, token)
    return time.perf_counter() - sent


async def _fill(server: Server, decks: Sequence[str], matches: int) -> None:
    """Each is dealt and then conceded. To play them all out would take a quarter of an hour."""
    left = iter(range(matches))

    async def fill(seed: int) -> None:
        with closing(Table(server, decks, Tally(), seed)) as table:
            for _ in left:
                await table.begin(streams=False)
                await table.send("p1", "concede", {})

    await together(map(fill, range(min(_FILLERS, matches))))
    if (listed := await _count_finished(server)) != matches:
        raise BenchError(f"The floor lists {listed:,} finished matches, of {matches:,} that were stored.")
    # So much writing has Redis rewrite its log, which must not be timed.
    while server.family.is_rewriting():
        await asyncio.sleep(0.1)


async def _count_finished(server: Server) -> int:
    count, after = 0, ""
    with closing(Connection(server.port)) as admin:
        while after is not None:
            path = f"/v1/matches?status=finished&limit=500&after={after}"
            page = json.loads(await admin.get(path, server.token))
            count, after = count + len(page["matches"]), page["next"]
    return count
