"""`judgecall selfplay`: bots play whole matches, with no server."""

import sys
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from server.cli.cards import AsJson, CardPaths, Game, open_pool
from server.cli.deck import open_deck
from server.cli.terminal import DOES_NOT_HOLD, USAGE_ERROR, fail, say, say_json, write_file

if TYPE_CHECKING:
    from domain.cards.pool import Pool
    from domain.table.face import Deck
    from replay.balance.running import Played, Task
    from replay.selfplay import Series

REPORT_GAMES = 2_000
MOST_JOBS = 256
FIRST_ESTIMATE = 32
"""After this many games the time to go is told, however long the run."""


def selfplay(
    context: typer.Context,
    game: Game,
    games: Annotated[
        int,
        typer.Option(min=1, help=f"How many matches to play. With --report, {REPORT_GAMES:,} by default."),
    ] = 1,
    seed: Annotated[int, typer.Option(help="The same seed, cards and decks give the same matches.")] = 1,
    cards: CardPaths = None,
    deck: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A deck to play instead of the starter decks. Repeatable."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each match here.")] = None,
    receipts: Annotated[
        bool, typer.Option("--receipts", help="With --out, save each bot's receipts.")
    ] = False,
    revision: Annotated[
        int | None, typer.Option(min=1, help="Play an earlier revision of the game's rules.")
    ] = None,
    signed: Annotated[
        bool,
        typer.Option("--signed", help="Let each bot sign its moves. Its receipt for joining has its key."),
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="OUT.html", help="Write a balance report of the decks and cards.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_JOBS, help="How many cores to use: by default 1, or all with --report."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play whole matches, with no server. Exits with 1 if one does not finish.

    Example: judgecall selfplay --game kaijudo --games 10 --seed 7 --out matches

    Example: judgecall selfplay --game zumbi --cards set.xlsx --deck a.txt --deck b.txt --report balance.html
    """
    from domain.games import ruleset
    from replay.balance.running import Task, cores
    from replay.selfplay import Series, signer_for

    if receipts and out is None:
        fail("--receipts needs --out, the folder to save them in.")
    pool = open_pool(game, cards)
    on_trial = () if deck else pool.sheet_decks
    series = Series(game, _decks(pool, deck or []), seed, revision=revision, signed=signed, on_trial=on_trial)
    if revision is not None and revision > (newest := ruleset(game).revision):
        fail(f"--revision: the newest revision of {game} is {newest}.")
    if signed and (revision or ruleset(game).revision) == 1:
        fail("--signed: revision 1 is played in format 1, which has no signed moves.")
    if report is not None:
        _prepare_report(report, pool, series)
        if getattr(context.get_parameter_source("games"), "name", "") == "DEFAULT":
            games = REPORT_GAMES
    task = Task(series, observed=report is not None, saved=out is not None, receipts=receipts)
    started = time.perf_counter()
    played, files = _play(task, games, jobs or (cores() if report else 1), out)
    seconds = round(time.perf_counter() - started, 3)
    totals = {**_totals(series, played), "seconds": seconds, "key": signer_for(seed).key, "files": files}
    findings = [] if report is None else _write_report(report, pool, series, played)
    if as_json:
        say_json(totals)
    else:
        contests = [each for each in played if each.decks["p1"] != each.decks["p2"]]
        _tell(totals, _totals(series, contests)["decks"], out)
        for line in findings:
            say(line)
    if totals["failures"]:
        raise typer.Exit(DOES_NOT_HOLD)


def _play(task: "Task", games: int, jobs: int, out: Path | None) -> tuple[list["Played"], list[str]]:
    from replay.balance.running import WorkerLostError, results

    played, files = [], []
    progress = _Progress(games, shown=task.observed)
    try:
        if task.observed:
            say(f"Bots are playing {games:,} game{'s' * (games != 1)}. Ctrl-C stops them.", err=True)
        with closing(results(task, games, jobs)) as each:
            for result, saved in each:
                played.append(result)
                if result.trouble is not None:
                    progress.clear()
                    say(f"Match {result.number} did not finish: {result.trouble}", err=True)
                if out is not None:
                    name = f"{task.series.game}-{task.series.seed}-{result.number:0{len(str(games))}}"
                    files.append(_save(out, name, saved))
                progress.show(result.number)
    except WorkerLostError:
        progress.clear()
        fail("a process that played matches was ended, perhaps for lack of memory. Try fewer --jobs.")
    except KeyboardInterrupt:
        progress.clear()
        advice = " No report was written. For a quicker one, give fewer --games." if task.observed else ""
        say(f"Stopped after {len(played):,} of {games:,} games.{advice}", err=True)
        raise
    finally:
        progress.clear()
    return played, files


class _Progress:
    """On a terminal, one line that changes. In a log, a line for each tenth."""

    def __init__(self, total: int, *, shown: bool) -> None:
        self._total, self._shown, self._started = total, shown, time.perf_counter()
        self._steps, self._width = 100 if sys.stderr.isatty() else 10, 0

    def show(self, done: int) -> None:
        stepped = done * self._steps // self._total > (done - 1) * self._steps // self._total
        if not (self._shown and (stepped or done == FIRST_ESTIMATE)):
            return
        line = f"{done:,} of {self._total:,} games"
        if done < self._total:
            line += f", about {(time.perf_counter() - self._started) * (self._total / done - 1):,.0f} s to go"
        if sys.stderr.isatty():
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
            self._width = len(line)
        else:
            say(line, err=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


def _totals(series: "Series", played: Sequence["Played"]) -> dict[str, Any]:
    """A deck that plays itself is counted on both sides."""
    finished = [game for game in played if game.trouble is None]
    wins = Counter(game.winner or "draw" for game in finished)
    entered = Counter(name for game in finished for name in game.decks.values())
    won = Counter(game.decks[game.winner] for game in finished if game.winner)
    return {
        "games": len(played),
        "finished": len(finished),
        "actions": sum(game.actions for game in played),
        "seed": series.seed,
        "wins": {name: wins[name] for name in ("p1", "p2", "draw")},
        "decks": [{"name": name, "games": entered[name], "wins": won[name]} for name in series.decks],
        "first_player_wins": sum(game.winner == game.first for game in finished if game.winner),
        "failures": [{"number": game.number, "why": game.trouble} for game in played if game.trouble],
    }


def _tell(totals: Mapping[str, Any], decks: Sequence[Mapping[str, Any]], out: Path | None) -> None:
    """`decks` leaves out the matches in which a deck played itself."""
    say("{finished:,} of {games:,} finished: {actions:,} actions in {seconds:.1f} s.".format(**totals))
    if len(decks) > 1:
        scores = ["{name} won {wins:,} of {games:,}".format(**d) for d in decks if d["games"]]
        say(f"By deck, against the others: {'; '.join(scores) or 'none finished'}.")
    began, drawn = totals["first_player_wins"], totals["wins"]["draw"]
    lost = totals["finished"] - began - drawn
    say(f"The player who began won {began:,}, lost {lost:,} and drew {drawn:,}.")
    if files := totals["files"]:
        say(f"Saved {files[0] if len(files) == 1 else f'in {out}'}. Anyone can derive the key that signed:")
        say(totals["key"])


def _prepare_report(path: Path, pool: "Pool", series: "Series") -> None:
    """Says what is amiss before the games are played, and not minutes later."""
    from tempfile import TemporaryFile

    if path.suffix.lower() not in (".html", ".htm"):
        fail(f"--report writes a page, so name one, such as {path.stem or 'balance'}.html.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # An earlier report is left whole until the new one is ready.
        with path.open("ab") if path.exists() else TemporaryFile(dir=path.parent):
            pass
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}.")
    in_decks = {face.name for deck in series.decks.values() for face in deck}
    if pool.from_files and in_decks.isdisjoint(card.name for card in pool.from_files):
        say("warning: no deck holds a card of your files. Give decks that do, with --deck.", err=True)


def _write_report(path: Path, pool: "Pool", series: "Series", played: Sequence["Played"]) -> list[str]:
    from replay.balance.findings import Findings
    from replay.balance.page import report_page

    findings = Findings(series.decks, played, _only_opposing(pool, series))
    page = report_page(series, findings, pool, Path(__file__).parents[1] / "pages")
    write_file(path, page.encode(errors="replace"))
    return [*findings.summary(), f"Wrote {path}."]


def _only_opposing(pool: "Pool", series: "Series") -> set[str]:
    """The unchanged starter cards that no deck on trial has. Their few games would only crowd the list."""
    from domain.cards.pool import load_pool

    if not series.on_trial:
        return set()
    tried = {face.name for name in series.on_trial for face in series.decks[name]}
    starters = {name: face.pinned() for name, face in load_pool(pool.rules).faces.items()}
    return {name for name, face in pool.faces.items() if face.pinned() == starters.get(name)} - tried


def _decks(pool: "Pool", files: list[Path]) -> "Mapping[str, Deck]":
    from domain.engine.settings import settle_options

    rules = pool.rules
    decks: dict[str, Deck] = {}
    for path in files:
        listed = open_deck(path, pool)
        for warning in listed.warnings:
            say(warning, err=True)
        if problems := listed.all_problems(rules, settle_options(rules.settings, {})):
            for problem in problems:
                say(problem, err=True)
            fail(f"{path} is not a legal deck.", DOES_NOT_HOLD if listed.readable else USAGE_ERROR)
        name = path.stem.encode(errors="replace").decode()
        while name in decks:
            name = f"{name} ({len(decks) + 1})"
        decks[name] = listed.deck
    if not (decks or pool.starter_decks):
        fail("the card files leave no starter deck playable. Give a deck with --deck.")
    return decks or pool.starter_decks


def _save(folder: Path, name: str, files: Mapping[str, bytes]) -> str:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for ending, data in files.items():
            (folder / f"{name}{ending}").write_bytes(data)
    except OSError as error:
        fail(f"cannot save in {folder}: {error.strerror}.")
    return str(folder / f"{name}.match")
