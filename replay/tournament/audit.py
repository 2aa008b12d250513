"""Audits a `.tournament` file offline: its signature, its log, every match, and players' receipts."""

import base64
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from domain.match.events import Joined
from domain.match.proof import canonical, key_id, signed_by
from domain.table.seats import SEATS
from domain.tournament.standings import standings, winner
from domain.tournament.tournament import RECEIPT, Tournament
from replay.audit import audit
from replay.checks import dealing
from replay.checks.chain import check_signer
from replay.checks.receipts import Receipt
from replay.checks.report import ALTERED, HOLDS, NEWER, UNREADABLE, Report, counted
from replay.matchfile import MatchFile, NewerError, UnreadableError, making_sense, read
from replay.tournament.file import MAGIC, SUFFIX, TournamentFile
from replay.tournament.log import check_log
from replay.tournament.report import TournamentReport
from replay.tournament.tables import check_matches


def is_tournament(path: Path) -> bool:
    """By how it begins, so that a download which lost its name is still known."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(len(MAGIC))
            if start.startswith(b"judgecall "):
                return start == MAGIC
    return path.suffix.lower() == SUFFIX


def audit_tournament(
    path: Path,
    keys: Collection[str] = (),
    receipts: Sequence[Receipt] = (),
    cards: dealing.Cards | None = None,
    *,
    player_keys: Collection[str] = (),
    commitment: str | None = None,
) -> TournamentReport:
    """As `audit`, but `player_keys` hold for all their matches, and `commitment` is the tournament's."""
    report = TournamentReport(str(path))
    try:
        with path.open("rb") as opened:
            _check(report, TournamentFile(opened), keys, receipts, cards, player_keys, commitment)
    except OSError as error:
        report.fails("file", f"The file cannot be opened: {error.strerror}.", UNREADABLE)
    except UnreadableError as error:
        report.fails("file", f"The file {error}", NEWER if isinstance(error, NewerError) else UNREADABLE)
    return report


def _check(
    report: TournamentReport,
    file: TournamentFile,
    keys: Collection[str],
    receipts: Sequence[Receipt],
    cards: dealing.Cards | None,
    player_keys: Collection[str],
    commitment: str | None,
) -> None:
    report.signer = file.key
    check_signer(report, file.key, file.is_signed, keys)
    if report.verdict == ALTERED or (log := check_log(report, file.records())) is None:
        return
    tournament, trusted = log.tournament, keys or [file.key]
    if commitment not in (None, tournament.state.commitment):
        report.fails(
            "commitment", "The tournament committed to another seed than the one you saw.", ALTERED, 1
        )
    elif commitment:
        report.holds("commitment", "The tournament's seed is the one whose commitment you saw.")
    seats = _seats_of(report, tournament, file, player_keys) if player_keys else {}
    by_match = defaultdict(list)
    for receipt in receipts:
        by_match[receipt.says.get("match")].append(receipt)
    agreed = 0

    def audit_match(match: MatchFile) -> Report:
        nonlocal agreed
        own = by_match.get(match.seal.match, [])
        came = any(
            record.header.actor == seats.get(match.seal.match) and record.header.kind == Joined.kind
            for record in match.records
        )
        found = audit(match, trusted, own, cards, player_keys=player_keys if came else ())
        agreed += len(own) * any(check.name == "receipts" and check.result == HOLDS for check in found.checks)
        return found

    check_matches(report, log, file.matches(), audit_match)
    if seats and "matches" not in report.failures:
        report.holds("player key", "Every move of that player is signed with a key that you gave.")
    with making_sense("an event that has a receipt"):
        for line, says in receipts:
            if says.get("tournament") == tournament.id:
                agreed += 1
                if fault := _receipt_fault(tournament, says, trusted):
                    report.fails(
                        "receipts", f"The receipt on line {line}, for event {says['seq']}, {fault}", ALTERED
                    )
    if agreed:
        report.concludes("receipts", f"The logs agree with {counted(agreed, 'receipt')}.")
    elif receipts:
        report.skips("receipts", "None of the receipts is for this tournament, or for a match of it.")
    with making_sense("a player or a result"):
        _describe(report, tournament)


def _seats_of(
    report: TournamentReport, tournament: Tournament, file: TournamentFile, keys: Collection[str]
) -> dict[str, str]:
    """By match, for whoever signed up with one of those keys, or else sat down with one."""
    state, seats = tournament.state, dict[str, str]()
    owners = [
        id
        for id, p in state.players.items()
        if tournament.event(p.registrations[0]).stored.get("key") in keys
    ]
    owners = owners or _sat_down_with(tournament, file, keys)
    if not owners:
        report.fails("player key", "No player signed up or sat down with a key that you gave.", ALTERED)
    for id in owners:
        seats |= {table.match: table.seat_of(id) for table in state.tables_of(id)}
    return seats


def _sat_down_with(tournament: Tournament, file: TournamentFile, keys: Collection[str]) -> list[str]:
    tables, owners = {table.match: table for table in tournament.state.tables.values()}, []
    for match in map(read, file.matches_ahead()):
        with making_sense("a join"):
            for record in dealing.joins(match):
                if record.body().get("key") in keys and (table := tables.get(match.seal.match)):
                    owners.append(table.players[SEATS.index(record.header.actor)])
    return owners


def _receipt_fault(tournament: Tournament, says: dict[str, Any], keys: Collection[str]) -> str | None:
    key = {key_id(each): each for each in keys}.get(str(says.get("key_id")))
    if key is None:
        return "has another signer. If the server has changed its key, give the old and the new with --key."
    claim = {name: value for name, value in says.items() if name != "signature"}
    try:
        signature = base64.b64decode(says["signature"], validate=True)
    except (KeyError, TypeError, ValueError):
        signature = b""
    if not signed_by(key, RECEIPT + canonical(claim), signature):
        return "is false: its signature does not fit it."
    if not 1 <= says["seq"] <= tournament.version:
        return "is genuine, but this log ends before it."
    logged = tournament.receipt_claim(tournament.records[says["seq"] - 1])
    if differing := [name for name in logged if name != "head" and logged[name] != says.get(name)]:
        name = differing[0]
        return (
            f"is genuine, and gives {name} as {says.get(name)!r:.80}, where the log has {logged[name]!r:.80}."
        )
    if logged["head"] != says.get("head"):
        return "is genuine, and has another hash for it: the log was rewritten at that event or before."
    return None


def _describe(report: TournamentReport, tournament: Tournament) -> None:
    state = tournament.state
    ranked = standings(state)
    report.over = state.published
    report.standings = [
        {"rank": s.rank, "player": s.player, "name": state.players[s.player].name, "points": s.points}
        | {"omw": float(s.omw), "gw": float(s.gw), "ogw": float(s.ogw)}
        for s in ranked
    ]
    if won := winner(state, ranked):
        report.winner = {"player": won, "name": state.players[won].name}
    for each in report.by_hand:
        report.notes("by hand", each.text)
    ending = f"{report.winner['name']} wins" if report.winner else "Nobody wins"
    size = f"{counted(len(state.players), 'player')}, {counted(len(state.rounds), 'round')}"
    report.summary = f"{state.name}: {size}. {ending}."
