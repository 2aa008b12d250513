"""The rules with no server, on one core: `selfplay` and `verify`, in turn with the peer's reducer."""

import json
import math
import os
import statistics
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bench.baselines import boardgameio
from bench.harness.failure import BenchError
from bench.harness.processes import JUDGECALL, Ran, run, scratch
from bench.harness.table import GAME
from bench.report import Check, Figures, Section, progress

GAMES = (GAME, "time-is-key", "zumbi", "zeitgeist")
PEER = "boardgame.io"
_LABELS = {
    "selfplay_per_s": "`selfplay` or the reducer, actions/s",
    "verify_per_s": "`verify`, actions/s",
    "verify_gross_per_s": "The same with its start-up",
    "verify_one_ms": "`verify` on one match, ms",
    "import_flask_ms": '`python -c "import flask"`, ms',
}


class _Batch:
    """Matches of one game that take about so many seconds to play, and their files."""

    def __init__(self, game: str, seconds: float, folder: Path, core: int) -> None:
        self._game, self._folder, self._core = game, folder, core
        trial = self._selfplay(math.ceil(seconds * 4))
        self._games = math.ceil(seconds * trial["games"] / max(trial["seconds"], 0.001))
        self._saved = self._selfplay(self._games, "--out", str(folder))
        files = sorted(map(Path, self._saved["files"]), key=lambda file: file.stat().st_size)
        self._typical = files[len(files) // 2]

    def _selfplay(self, games: int, *flags: str) -> Any:
        command = [str(JUDGECALL), "selfplay", "--game", self._game, "--games", str(games), "--json", *flags]
        # The peer has one thread.
        command += ["--jobs", "1"]
        return json.loads(run(f"selfplay of {self._game}", command, core=self._core).output)

    def _verify(self, path: Path, files: int) -> Ran:
        command = [str(JUDGECALL), "verify", str(path), "--key", self._saved["key"], "--json"]
        ran = run(f"verify of {self._game}", command, core=self._core)
        verdicts = [report["verdict"] for report in json.loads(ran.output)]
        if verdicts != ["intact"] * files:
            raise BenchError(f"verify found {verdicts.count('intact')} of {files} {self._game} files intact.")
        return ran

    def measure(self, starts: int) -> Figures:
        played, whole = self._selfplay(self._games), self._verify(self._folder, self._games).seconds
        ones, flasks = [], []
        for _ in range(starts):
            ones.append(self._verify(self._typical, 1).seconds)
            if self._game == GAME:
                flasks.append(run("Flask", [sys.executable, "-c", "import flask"], core=self._core).seconds)
        one, actions = statistics.median(ones), self._saved["actions"]
        # Start-up is subtracted, as the peer's figure has none. But at most half the time, or noise is left.
        net = max(whole - one, whole / 2)
        figures = {
            "selfplay_per_s": played["actions"] / played["seconds"],
            "verify_per_s": actions * max(self._games - 1, 1) / self._games / net,
            "verify_gross_per_s": actions / whole,
            "verify_one_ms": one * 1000,
        }
        return figures | ({"import_flask_ms": statistics.median(flasks) * 1000} if flasks else {})


def measure(
    *,
    runs: int = 3,
    seconds: float = 2,
    only_ours: bool = False,
    games: Sequence[str] = GAMES,
    starts: int = 5,
) -> Section:
    core = max(os.sched_getaffinity(0))
    section = Section("The rules on one core", _LABELS, partial=only_ours)
    if not only_ours:
        boardgameio.install()
    with scratch() as folder:
        batches = {game: _Batch(game, seconds, folder / game, core) for game in games}
        for number in range(1, runs + 1):
            progress(f"rules {number}/{runs}")
            if not only_ours:
                section.add(PEER, {"selfplay_per_s": boardgameio.reducer(seconds, core)})
            for game, batch in batches.items():
                section.add(game, batch.measure(starts if game == GAME else 1))
    section.checks = checks(section)
    return section


def checks(section: Section) -> list[Check]:
    ours, found = section.medians(GAME), []
    for command in ("selfplay", "verify"):
        rate = f"{command}_per_s"
        if PEER in section.runs:
            ratio = ours[rate] / section.medians(PEER)["selfplay_per_s"]
            found.append(Check(f"`{command}` of {GAME} over the reducer", ratio, "at least", 1.5))
        found += [
            Check(f"`{command}` of {GAME} over {game}", section.ratio(rate, GAME, game), "at most", 3)
            for game in section.runs
            if game not in (GAME, PEER)
        ]
    start = ours["verify_one_ms"] / ours["import_flask_ms"]
    return [*found, Check("`verify` on one match over importing Flask", start, "under", 3)]
