"""`make faults`: the command line."""

import json
import shutil
import signal
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import BadParameter, Option

from faults.kinds import KINDS, STORES, kinds_for
from faults.report import as_json, as_markdown
from faults.run import CROWD, run

_FAULTS = {"embedded": 150, "single": 175, "sentinel": 98, "cluster": 84}
"""Whole rounds of each store's kinds: over 500 faults in all."""
_CONTROL_FAULTS = 2
_HELD_BACK = ["cut-replicas", "freeze-replicas"]
_TURNS, _CONTROL_TURNS = 24, 4
_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
say = partial(typer.echo, err=True)


@app.command()
def main(
    store: Annotated[
        list[str] | None, Option(metavar="NAME", help=f"{', '.join(STORES)}. Repeatable. All by default.")
    ] = None,
    count: Annotated[
        int | None,
        Option(metavar="N", min=1, max=1_000, help="Faults on each store: 84 to 175 by default."),
    ] = None,
    minutes: Annotated[
        float, Option(metavar="N", min=0.1, max=600, help="Inject no more on a store after this long.")
    ] = 60,
    only: Annotated[
        list[str] | None, Option(metavar="KIND", help=f"{', '.join(KINDS)}. Repeatable. All by default.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Of the faults' order and the players' choices.")] = 1,
    crowd: Annotated[
        int, Option(metavar="N", min=0, max=200, help="Spectators at the busiest table.")
    ] = CROWD,
    turns: Annotated[
        int | None, Option(metavar="N", min=2, max=200, help="After which a game is drawn: 24 by default.")
    ] = None,
    control: Annotated[
        bool, Option("--control", help="Set the store and the servers to lose data. The run must fail.")
    ] = False,
    json_file: Annotated[
        Path | None,
        Option("--json", metavar="FILE", dir_okay=False, help="Save the figures and findings there."),
    ] = None,
) -> None:
    """Play matches while servers and Redis fail, and check that nothing is lost. Exit 1 on a finding.

    Example: make faults ARGS="--store sentinel --only kill-primary --count 5"
    """
    if json_file and not json_file.parent.is_dir():
        raise BadParameter(f"{json_file.parent} is not a folder", param_hint="--json")
    plan = _plan(store or [], only or [])
    if control:
        if "embedded" in (store or ()):
            raise BadParameter("the embedded Redis cannot be set to lose data", param_hint="--control")
        plan.pop("embedded", None)
    if control and not only:
        plan = {name: ["kill-redis"] if name == "single" else _HELD_BACK for name in plan}
    turns = turns or (_CONTROL_TURNS if control else _TURNS)
    for ending in _ENDINGS:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, _unwind)
    folder, outcomes = Path(tempfile.mkdtemp(prefix="judgecall-faults-")), []
    try:
        for name, kinds in plan.items():
            faults = count or (_CONTROL_FAULTS if control else _FAULTS[name])
            outcomes.append(
                run(
                    name,
                    kinds,
                    faults,
                    seed,
                    folder / name,
                    turns,
                    crowd=crowd,
                    minutes=minutes,
                    control=control,
                    say=say,
                )
            )
            if not outcomes[-1].findings:
                shutil.rmtree(folder / name)
    finally:
        if outcomes:
            typer.echo(as_markdown(outcomes))
        if json_file:
            json_file.write_text(json.dumps(list(map(as_json, outcomes)), indent=2) + "\n")
        if any(folder.iterdir()):
            say(f"The logs, Redis's files and any exports are kept in {folder}")
        else:
            folder.rmdir()
    raise typer.Exit(int(any(outcome.findings for outcome in outcomes)))


def _plan(stores: list[str], only: list[str]) -> dict[str, list[str]]:
    for flag, given, known in (("--store", stores, STORES), ("--only", only, tuple(KINDS))):
        if unknown := [name for name in given if name not in known]:
            raise BadParameter(f"{unknown[0]!r} is none of {', '.join(known)}", param_hint=flag)
    plan = {name: kinds_for(name, only) for name in stores or STORES}
    if idle := [name for name in stores if not plan[name]]:
        raise BadParameter(f"none of those faults applies to the store {idle[0]}", param_hint="--only")
    return {name: kinds for name, kinds in plan.items() if kinds}


def _unwind(number: int, frame: object) -> None:
    """Once only, so that a second Ctrl-C cannot cut the cleaning up short."""
    for ending in _ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    raise SystemExit(128 + number)


if __name__ == "__main__":
    app(prog_name="python -m faults")
