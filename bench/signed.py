"""Many matches at full speed with every move signed, in turn with the same matches unsigned."""

import statistics

from bench import live
from bench.harness.servers import serving
from bench.report import Check, Section, progress

UNSIGNED, SIGNED = "Unsigned", "Signed"


def measure(
    *, runs: int = 3, seconds: float = 10, warm_up: float = 1, matches: int = 64, workers: int | None = None
) -> Section:
    section = Section(f"{matches} matches, signed and unsigned", live.LABELS)
    with serving(workers) as server:
        for run in range(1, runs + 1):
            # They take turns to go first, so that a machine that speeds up or slows down favours neither.
            for name in (UNSIGNED, SIGNED) if run % 2 else (SIGNED, UNSIGNED):
                figures = live.play(server, matches, warm_up, seconds, signed=name == SIGNED)
                section.add(name, figures)
                progress(f"signed {run}/{runs}: {name}: {figures['actions_per_s']:,.0f} actions/s")
    pairs = zip(section.runs[SIGNED], section.runs[UNSIGNED], strict=True)
    ratio = statistics.median(
        signed["actions_per_s"] / unsigned["actions_per_s"] for signed, unsigned in pairs
    )
    section.checks = [Check("Signed actions/s over unsigned", ratio, "at least", 0.8)]
    return section
