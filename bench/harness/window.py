"""The measured stretch of a run under load: its rate, its latencies, and the CPU time of each side."""

import asyncio
import time
from collections.abc import Sequence

from bench.harness.usage import MB, Family
from bench.report import Figures


def percentile(ordered: Sequence[float], share: float) -> float:
    """As the peer's driver takes it."""
    return ordered[int(len(ordered) * share)]


async def observe(family: Family, latencies: list[float], warm_up: float, seconds: float) -> Figures:
    """`latencies` grows meanwhile, by one for each acknowledged action."""
    await asyncio.sleep(warm_up)
    cpu, first, own, started = family.cpu(), len(latencies), time.process_time(), time.perf_counter()
    await asyncio.sleep(seconds)
    # If none ever comes, a request times out and ends the run.
    while len(latencies) == first:
        await asyncio.sleep(0.01)
    elapsed, own = time.perf_counter() - started, time.process_time() - own
    cpu, memory, counted = family.cpu().since(cpu), family.memory(), sorted(latencies[first:])
    figures = {
        "actions": len(counted),
        "actions_per_s": len(counted) / elapsed,
        "p50_ms": percentile(counted, 0.5) * 1000,
        "p99_ms": percentile(counted, 0.99) * 1000,
        "slowest_ms": counted[-1] * 1000,
        "server_cpu_ms": cpu.workers * 1000 / len(counted),
        "generator_cpu_ms": own * 1000 / len(counted),
        "server_mb": memory.workers / MB,
    }
    if family.has_redis():
        figures |= {"redis_cpu_ms": cpu.redis * 1000 / len(counted), "redis_mb": memory.redis / MB}
    return figures


async def settle(family: Family) -> None:
    """Waits until the server has no work in the background, such as the writing of checkpoints."""
    for _ in range(120):
        before = family.cpu()
        await asyncio.sleep(0.5)
        if family.cpu().since(before).workers < 0.025:
            return
