"""What the balance report adds to the time of the games that it is made from, on one core."""

import json
import os
import resource
import statistics
from collections.abc import Sequence

from bench.harness.failure import BenchError
from bench.harness.processes import JUDGECALL, run, scratch
from bench.report import Check, Section, progress

GAMES = ("time-is-key", "zumbi", "zeitgeist")
_LABELS = {
    "plain_s": "`selfplay`, s",
    "report_s": "With `--report`, s",
    "ratio": "The second over the first",
    "cpu_ratio": "The same, in CPU time",
}


def measure(*, runs: int = 3, count: int = 2_000, games: Sequence[str] = GAMES) -> Section:
    section = Section(f"The balance report of {count:,} games, on one core", _LABELS)
    with scratch() as folder:
        for game in games:
            for number in range(1, runs + 1):
                progress(f"balance, {game} {number}/{runs}")
                flags = ["--game", game, "--games", str(count), "--seed", str(number)]
                plain, plain_cpu, actions = _timed(flags, count)
                report, cpu, same = _timed([*flags, "--report", str(folder / "report.html")], count)
                if same != actions:
                    raise BenchError(f"the report of {game} was not made from the same games.")
                figures = {"plain_s": plain, "report_s": report, "ratio": report / plain}
                section.add(game, {**figures, "cpu_ratio": cpu / plain_cpu})
            ratio = statistics.median(each["ratio"] for each in section.runs[game])
            section.checks.append(Check(f"The report of {game} over its games alone", ratio, "at most", 1.3))
    return section


def _timed(flags: Sequence[str], count: int) -> tuple[float, float, int]:
    """The whole command's seconds, those of them on the CPU, and how many actions it played."""
    command, before = [str(JUDGECALL), "selfplay", *flags, "--jobs", "1", "--json"], _cpu_of_children()
    ran = run("selfplay", command, core=max(os.sched_getaffinity(0)), seconds=count)
    return ran.seconds, _cpu_of_children() - before, json.loads(ran.output)["actions"]


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
