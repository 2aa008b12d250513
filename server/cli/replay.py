"""`judgecall replay`: steps through a match file, prints it, or answers one question about it."""

import io
import json
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from domain.table.seats import seat_called
from server.cli.cards import open_pool
from server.cli.terminal import DOES_NOT_HOLD, fail, say, say_json

if TYPE_CHECKING:
    from replay.matchfile import MatchFile


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match file.")],
    at: Annotated[int | None, typer.Option(metavar="N", help="The point just after event N.")] = None,
    viewer: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="VIEWER",
            help="A player's name or seat, public or judge. By default, the most there is.",
        ),
    ] = None,
    why: Annotated[
        str | None, typer.Option(metavar="FACT", help="Explain a fact, by its number in the transcript.")
    ] = None,
    history: Annotated[
        str | None, typer.Option(metavar="CARD", help="Tell a card's history, by name or handle.")
    ] = None,
    since: Annotated[int | None, typer.Option(metavar="N", help="Say what changed since event N.")] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write a page for a browser, with only what --as may see."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the view, or the answer, as JSON.")] = False,
    why_not: Annotated[
        str | None,
        typer.Option(
            metavar="CARD", help="Say what kept a card from being used at the decision open at --at."
        ),
    ] = None,
    details: Annotated[bool, typer.Option("--details", help="Print every event and every fact.")] = False,
    cards: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Card files whose art goes into the --html page. Repeatable."),
    ] = None,
) -> None:
    """Step through a match at a prompt. In a pipe, print its transcript.

    Example: judgecall replay final.match --at 40 --as Ann

    Example: judgecall replay final.match --why 41.230

    Example: judgecall replay final.match --at 40 --why-not "Reef Sentry"
    """
    from replay.matchfile import UnreadableError, load, making_sense
    from replay.sight import NoSuchError, check_known, names_of, viewers

    questions = sum(question is not None for question in (why, why_not, history, since))
    if questions > 1:
        fail("give only one of --why, --why-not, --history and --since.")
    if html is not None and (as_json or questions):
        fail("--html goes only with --as and --at, and --cards.")
    if cards and html is None:
        fail("--cards goes only with --html.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        log = load(file)
        _refuse_if_altered(file, log)
        check_known(log)
        viewer = seat_called(viewer, names_of(log)) if viewer else viewers(log)[0]
        with making_sense("what was asked for"):
            if html is not None:
                return _write_page(log, viewer, at, file, html, cards)
            if not (questions or as_json):
                return _show(log, viewer, at, details=details)
            answer, lines = _answer(log, viewer, at, why, why_not, history, since)
            json.dumps(answer, allow_nan=False)
            return say_json(answer) if as_json else _print(lines(answer))
    except NoSuchError as error:
        fail(error)
    except UnreadableError as error:
        fail(f"{file} {error}")


def _refuse_if_altered(path: Path, log: "MatchFile") -> None:
    from replay.checks.chain import check_chain, check_signature
    from replay.checks.report import FAILS, Report

    report = Report(str(path))
    check_chain(report, log)
    check_signature(report, log, ())
    for check in report.checks:
        if check.result == FAILS:
            fail(f"{path} has been altered. {check.text}", DOES_NOT_HOLD)


def _write_page(
    log: "MatchFile", viewer: str, at: int | None, file: Path, out: Path, cards: list[Path] | None
) -> None:
    from domain.cards.art import art_of
    from replay.html.page import offline_page
    from replay.sight import event_number, eyes

    event_number(log, at)
    art, _ = art_of(open_pool(log.records[0].body()["game"], cards).from_files if cards else ())
    page = offline_page(log, viewer, Path(__file__).parents[1] / "pages", at, art=art)
    try:
        if out.suffix == ".match" or (out.exists() and out.samefile(file)):
            fail(f"--html would write over a match file, {out}. Name a page, such as {file.stem}.html.")
        out.write_bytes(page.encode())
    except OSError as error:
        fail(f"cannot write {out}: {error.strerror}.")
    holds = "every hidden card" if viewer == "judge" else f"only what {eyes(log, [viewer])} saw"
    say(f"Wrote {out}. It holds {holds}.")


def _answer(
    log: "MatchFile",
    viewer: str,
    at: int | None,
    fact: str | None,
    kept: str | None,
    card: str | None,
    since: int | None,
) -> tuple[Any, Callable[[Any], Iterable[str]]]:
    from replay import why
    from replay.sight import event_number, names_of, perspective
    from replay.terminal import transcript
    from replay.why_not import why_not

    at = event_number(log, at)
    if fact is not None:
        return why.why(log, viewer, *transcript.fact_number(fact, at)), transcript.why_lines
    if kept is not None:
        return why_not(log, viewer, kept, at), partial(transcript.why_not_lines, names=names_of(log))
    if card is not None:
        return why.history(log, viewer, card, at), partial(transcript.history_lines, names=names_of(log))
    if since is not None:
        return why.difference(log, viewer, since, at), transcript.difference_lines
    return perspective(log, viewer, at).view(), list


def _show(log: "MatchFile", viewer: str, at: int | None, *, details: bool) -> None:
    from rich.console import Console

    from replay.story import Story
    from replay.terminal import transcript
    from replay.terminal.drawing import Drawing
    from replay.terminal.stepper import Stepper

    console = Console(highlight=False)
    if sys.stdin.isatty() and sys.stdout.isatty() and not details:
        return Stepper(log, viewer, 1 if at is None else at, console).run()
    story = Story(log, viewer).read_to(at)
    _print(transcript.transcript(story, details=details))
    if at is not None:
        _print(["", transcript.heading(story.seen), *transcript.state_lines(story.seen)])
        console.print(Drawing(story.seen, console.width).table())
    return None


def _print(lines: Iterable[str]) -> None:
    for line in list(lines):
        say(line)
