"""`judgecall verify`: audits match files offline, and says what it found in plain words."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from server.cli.terminal import fail, plain, say, say_json

if TYPE_CHECKING:
    from replay.checks.dealing import Cards
    from replay.checks.report import Report

_VERDICTS = {
    "intact": "This is the match that the key's holder signed, and it was played by the rules.",
    "signer_unchecked": "It was played by the rules, but only --key can tell who made the file.",
    "partial": "All that a redacted file can show holds.",
    "altered": "Something is not as it was signed: see what failed.",
    "unreadable": "Nothing can be concluded from it.",
    "newer": "It needs a newer Judgecall.",
    "rules_differ": "It is as it was signed, but these rules and cards do not give it.",
    "cards_unproved": "Nothing is shown to be false, but the cards' effects are not shown to be true.",
}
_READ_OTHERWISE = "It went as your cards say, but its effects are not today's: see the notes on reading."
_CHANGES = ("rewind", "reopening", "undoing", "correction", "key", "time")
_SCORING = ("game_loss", "match_loss", "award", "void")
_SUFFIXES = (".match", ".tournament")
_ONLY_OF_A_MATCH = ("match", "redacted_for", "players", "interventions", "signing", "outcomes")
_INDENT = 24


def verify(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Match or tournament files, or folders of them.")
    ],
    key: Annotated[
        list[str] | None,
        typer.Option(metavar="HEX", help="A public key to trust, from the server's /v1/key. Repeatable."),
    ] = None,
    receipts: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A player's receipts, one a line. Repeatable.")
    ] = None,
    cards: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Card files that the match's cards must agree with. Repeatable."),
    ] = None,
    player_key: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEX",
            help="A player's public key, which must have signed all of their moves. Repeatable.",
        ),
    ] = None,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that a player saw before joining.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a JSON list, one report for each file.")
    ] = False,
) -> None:
    """Audit match files: chain, signature, seed, decks, shuffles, every event, players' signatures, and receipts.

    Of a tournament, also its pairings, results, standings and winner, and that no match is missing. Files of the same match are held against each other. Exit status: 0 intact, signer_unchecked or partial; 1 altered; 2 unreadable, newer or cards_unproved; 3 rules_differ.

    Example: judgecall verify final.match --key KEY --receipts mine.jsonl
    """  # noqa: E501
    from replay.audit import audit, hold_together
    from replay.checks.receipts import ReceiptsError, load_receipts
    from replay.checks.report import EXIT_STATUS, NOT_CHECKED, gravest
    from replay.tournament.audit import audit_tournament, is_tournament

    keys = [_hex(text, "--key", 'the "key" that the server gives at /v1/key') for text in key or ()]
    own = [
        _hex(text, "--player-key", "the public key on the player's own device") for text in player_key or ()
    ]
    seen = None if commitment is None else _hex(commitment, "--commitment", "as the match showed it")
    try:
        held = [receipt for path in receipts or () for receipt in load_receipts(path)]
    except ReceiptsError as error:
        fail(error)
    faces = _cards(cards) if cards else None
    reports = [
        (audit_tournament if is_tournament(path) else audit)(
            path, keys, held, faces, player_keys=own, commitment=seen
        )
        for path in _with_progress(_match_files(files))
    ]
    hold_together([report for report in reports if report.match])
    if as_json:
        say_json([_json(report) for report in reports])
    else:
        _print_all(reports, brief=any(path.is_dir() for path in files) and len(reports) > 1)
    status = EXIT_STATUS[gravest([report.verdict for report in reports])]
    used = (c.name == "receipts" and c.result != NOT_CHECKED for report in reports for c in report.checks)
    if held and not status and not any(used):
        fail("no receipt could be checked: all are for other matches, or later than the file.")
    raise typer.Exit(status)


def _hex(text: str, flag: str, which: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", key := text.strip().strip('"').lower()):
        fail(f"{flag} takes 64 hexadecimal digits: {which}.")
    return key


def _cards(paths: list[Path]) -> "Cards":
    from domain.cards.pool import CardFileError, PoolEntry, load_pools

    try:
        pools = load_pools(paths)
    except CardFileError as error:
        fail(error)
    for note in dict.fromkeys(note for pool in pools.values() for note in pool.notes):
        say(f"note: {note}", err=True)
    uncorrected = cache(partial(load_pools, paths, errata=False))

    def entries(game: str, name: str, revision: int) -> list[PoolEntry]:
        card = pools[game].find(name)
        # The first release had no errata, so a match of its time may hold a card as its file has it.
        versions = [card, uncorrected()[game].find(name)] if card and revision == 1 else [card]
        tokens = (token for face in pools[game].faces.values() for token in face.tokens if token.name == name)
        found = [each for each in versions if each]
        if any(each.face for each in found):
            return found
        return found + [PoolEntry(name, "", "", None, token) for token in tokens]

    return entries


def _match_files(given: list[Path]) -> list[Path]:
    found = []
    for path in given:
        if not path.is_dir():
            found.append(path)
        elif inside := sorted(p for p in path.rglob("*") if p.suffix.lower() in _SUFFIXES and p.is_file()):
            # macOS leaves a "._" file beside each file that it copies to a foreign disk.
            found += [each for each in inside if not each.name.startswith("._")] or inside
        else:
            fail(f"{path} holds no .match files, and no .tournament file.")
    return list(dict.fromkeys(found))


def _with_progress(paths: list[Path]) -> Iterable[Path]:
    if len(paths) == 1 or not sys.stderr.isatty():
        return paths
    from rich.console import Console
    from rich.progress import track

    return track(paths, "Verifying", console=Console(stderr=True), transient=True)


def _json(report: "Report") -> dict[str, Any]:
    from replay.tournament.report import TournamentReport

    left_out = _ONLY_OF_A_MATCH if isinstance(report, TournamentReport) else ()
    return {name: value for name, value in report.json().items() if name not in left_out}


def _print_all(reports: "list[Report]", *, brief: bool) -> None:
    from replay.checks.report import EXIT_STATUS, NOTICE

    for report in reports:
        if brief and not EXIT_STATUS[report.verdict]:
            noted = ", ".join(dict.fromkeys(c.name for c in report.checks if c.result == NOTICE))
            say(f"{report.file}: {report.verdict}, {report.events} events{noted and f' (notes on: {noted})'}")
        else:
            _print(report)
    if len(reports) > 1:
        verdicts = [report.verdict for report in reports]
        totals = ", ".join(f"{verdicts.count(each)} {each}" for each in EXIT_STATUS if each in verdicts)
        say(f"{len(reports)} files: {totals}.")


def _print(report: "Report") -> None:
    say(report.file)
    if report.summary:
        _wrapped("  ", report.summary)
    for check in report.checks:
        _wrapped(f"  {check.result:<10}{check.name}".ljust(_INDENT), check.text)
    if report.outcomes:
        _side_by_side(report.outcomes["logged"], report.outcomes["rules"])
    where = f" at event {report.first_bad_event}" if report.first_bad_event else ""
    meaning = _VERDICTS[report.verdict].replace("match", "match" if report.match else "tournament")
    if report.verdict == "partial" and report.redacted_for is None:
        meaning = _READ_OTHERWISE
    _wrapped(
        "  ",
        f"Verdict: {report.verdict}{where}. {meaning}",
    )
    changed = [
        f"{each.kind if each.kind in _CHANGES else str(each.ruling).replace('_', ' ')} ({each.event})"
        for each in report.interventions
        if each.kind in _CHANGES or each.ruling in _SCORING
    ]
    if changed:
        _wrapped("  ", f"Not all of it was ordinary play. See the notes on: {', '.join(changed)}.")


def _wrapped(lead: str, text: str) -> None:
    """In a pipe each check stays on one line, for grep."""
    if not sys.stdout.isatty():
        return say(lead + text)
    width = max(shutil.get_terminal_size().columns - len(lead), 20)
    for number, line in enumerate(textwrap.wrap(plain(text), width, break_long_words=False)):
        # A key is too long for the column, and must not be broken if it is to be copied.
        say((" " * (len(lead) if len(line) <= width else 4) if number else lead) + line)
    return None


def _side_by_side(logged: list[str], rules: list[str]) -> None:
    half = max((shutil.get_terminal_size().columns - 7) // 2, 20)
    for pair in [("THE FILE SAYS", "THE RULES SAY"), *zip_longest(logged, rules, fillvalue="")]:
        left, right = (textwrap.wrap(plain(text), half, subsequent_indent="  ") for text in pair)
        for ours, theirs in zip_longest(left, right, fillvalue=""):
            say(f"    {ours:<{half}} | {theirs}".rstrip())
