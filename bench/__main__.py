"""`python -m bench`: runs the parts that are asked for, and prints their figures and verdicts."""

import json
import resource
import signal
import sys
import time
from collections.abc import Callable, Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from bench import (
    balance,
    crowd,
    full_store,
    heavy,
    live,
    long_match,
    rules,
    signed,
    spectators,
    tournament,
    tournament_audit,
)
from bench.harness import machine
from bench.harness.failure import BenchError
from bench.harness.servers import already_serving, port_of
from bench.report import Section, holds, progress

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
Measure = Callable[[], Iterable[Section]]


class Part(StrEnum):
    LIVE = "live"
    SIGNED = "signed"
    RULES = "rules"
    BALANCE = "balance"
    GROWTH = "growth"
    CROWD = "crowd"
    TOURNAMENT = "tournament"
    MEMORY = "memory"
    SPECTATORS = "spectators"
    HEAVY = "heavy"


@app.command()
def bench(
    parts: Annotated[list[Part] | None, typer.Argument(help="Which to run. All, if none is named.")] = None,
    runs: Annotated[int, typer.Option(min=1, max=99, help="How many runs a median is taken of.")] = 3,
    seconds: Annotated[
        float | None,
        typer.Option(min=0.1, max=600, help="The length of a run of each part that runs for a time."),
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, max=256, help="For `judgecall serve`.")] = None,
    only_ours: Annotated[bool, typer.Option("--only-ours", help="Nothing to compare with.")] = False,
    first_release: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, exists=True, help="For spectators: a checkout of it."),
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="For live: a server that runs on loopback already.")
    ] = None,
    token: Annotated[
        str | None, typer.Option(envvar="JUDGECALL_ADMIN_TOKEN", help="That server's admin token.")
    ] = None,
    json_file: Annotated[
        Path | None, typer.Option("--json", metavar="FILE", dir_okay=False, help="Save every figure there.")
    ] = None,
) -> None:
    """Measure Judgecall beside boardgame.io. Exits with 1 if a measurement could not be made.

    Example: make bench ARGS="live --only-ours --runs 1"
    """
    chosen = list(dict.fromkeys(parts or Part))
    port = None if server is None else _port(server, token, chosen, workers)
    if json_file and not json_file.parent.is_dir():
        raise typer.BadParameter(f"{json_file.parent} is not a folder", param_hint="--json")
    length: dict[str, Any] = {"seconds": seconds} if seconds else {}
    measures: dict[Part, Measure] = {
        Part.LIVE: lambda: [
            live.measure(
                runs=runs,
                workers=workers,
                only_ours=only_ours,
                server=already_serving(port, token) if port and token else None,
                **length,
            )
        ],
        Part.SIGNED: lambda: [signed.measure(runs=runs, workers=workers, **length)],
        Part.RULES: lambda: [rules.measure(runs=runs, only_ours=only_ours, **length)],
        Part.BALANCE: lambda: [balance.measure(runs=runs)],
        Part.GROWTH: lambda: (each.measure(runs=runs, workers=workers) for each in (long_match, full_store)),
        Part.CROWD: lambda: [crowd.measure(workers=workers, **length)],
        Part.TOURNAMENT: lambda: _tournament(workers),
        Part.MEMORY: lambda: [
            crowd.measure(matches=5_000, pace=20, megabytes=1_536, workers=workers, **length)
        ],
        Part.SPECTATORS: lambda: [
            spectators.measure(runs=runs, workers=workers, only_ours=only_ours, release=first_release)
        ],
        Part.HEAVY: lambda: [heavy.measure(runs=runs, workers=workers, **length)],
    }
    settings = {"runs": runs, "seconds": seconds, "workers": workers}
    described = machine.describe()
    conditions = {**described, **settings}
    print("; ".join(f"{name}: {value}" for name, value in conditions.items() if value) + ".", flush=True)
    results = {part.value: _attempt(part, measures[part]) for part in chosen}
    print("\n" + "; ".join(f"{part}: {_verdict(result)}" for part, result in results.items()) + ".")
    if json_file:
        document = {"machine": described, "settings": settings, "parts": results}
        json_file.write_text(json.dumps(document, indent=2) + "\n")
    if any("failure" in result for result in results.values()):
        raise typer.Exit(1)


def _tournament(workers: int | None) -> Iterable[Section]:
    yield tournament.measure(workers=workers)
    yield tournament_audit.measure()


def _port(server: str, token: str | None, chosen: list[Part], workers: int | None) -> int:
    try:
        if chosen != [Part.LIVE] or workers or not token:
            raise ValueError("it goes with the part live alone, with --token, and without --workers")
        return port_of(server)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--server") from None


def _attempt(part: Part, measure: Measure) -> dict[str, Any]:
    started, sections, result = time.monotonic(), [], dict[str, Any]()
    try:
        for section in measure():
            sections.append(section)
            print(f"\n{section.markdown()}", flush=True)
        result["holds"] = holds(sections)
        progress(f"{part} took {time.monotonic() - started:.0f} s")
    except BenchError as error:
        result |= {"holds": None, "failure": str(error)}
        progress(f"{part} FAILED: {error}")
    return {**result, "sections": [section.json() for section in sections]}


def _verdict(result: dict[str, Any]) -> str:
    if "failure" in result:
        return "**could not be measured**"
    return {True: "holds", False: "**misses**", None: "not judged without the peer"}[result["holds"]]


def main() -> None:
    # Each must unwind as Ctrl-C does, so that the servers are stopped and their folders removed.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    app(prog_name="python -m bench")


if __name__ == "__main__":
    main()
