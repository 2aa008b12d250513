"""Checks, with no rules, which key signed each move, concession and draw of each seat."""

from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from domain.match.events import Crashed, Signed, read_event, state_at
from domain.match.signing import signed_by
from domain.table.seats import JUDGE, SEATS
from replay.checks.report import ALTERED, HOLDS, Report, Signing, counted
from replay.matchfile import MatchFile


class _Move(NamedTuple):
    """Or a concession or a draw: the report calls them all moves."""

    seq: int
    key: str | None
    """The seat's key at the time."""


def check_signatures(report: Report, file: MatchFile, player_keys: Collection[str]) -> None:
    readable = [seat for seat in SEATS if file.seal.viewer in (None, JUDGE, seat)]
    # Executing the events again has checked each signature, and to do it twice would double an audit's cost.
    executed = any(check.name == "rules" and check.result == HOLDS for check in report.checks)
    state = state_at(file.records, 1)
    moves: dict[str, list[_Move]] = {seat: [] for seat in SEATS}
    keys: dict[str, list[str | None]] = {seat: [] for seat in SEATS}
    forged: dict[str, int] = {}
    for record in file.records[1:]:
        seq, seat = record.header.seq, record.header.actor
        event = read_event(record.header.kind, file.body(seq))
        if (
            isinstance(event, Signed)
            and seat in SEATS
            and not (isinstance(event, Crashed) and not event.decision)
        ):
            moves[seat].append(_Move(seq, key := state.keys[seat]))
            due = seat in readable and not executed and seat not in forged
            if (
                key
                and due
                and not signed_by(key, event.statement(state, file.records, seat), event.signature or b"")
            ):
                forged[seat] = seq
        event.apply(state, record.header)
        for each in SEATS if record.header.kind != "acted" else ():
            if each in state.names and keys[each][-1:] != [state.keys[each]]:
                keys[each].append(state.keys[each])
    for seat in SEATS:
        signed = all(move.key for move in moves[seat]) and any(keys[seat]) and seat not in forged
        unknown = signed and seat not in readable
        report.signing[seat] = Signing(keys[seat], len(moves[seat]), None if unknown else signed)
        if seat in forged:
            name = report.players[seat]
            text = f"Event {forged[seat]} stands in {name}'s name, but {name}'s key did not sign it."
            report.fails("moves", text, ALTERED, forged[seat])
        elif keys[seat] or moves[seat]:
            _describe(report, seat, moves[seat], keys[seat], checked=seat in readable)
    if player_keys:
        _compare(report, moves, player_keys, readable)


def _describe(
    report: Report, seat: str, moves: list[_Move], keys: list[str | None], *, checked: bool
) -> None:
    name, count = report.players[seat], counted(len(moves), "move")
    if not any(keys):
        report.notes(
            "moves", f"{name} played unsigned ({count}): anyone with the seat's link could have moved."
        )
    elif not checked:
        report.skips(
            "moves", f"This file holds none of {name}'s signatures. The seat's keys: {_listed(keys)}"
        )
    elif len(keys) == 1 and all(move.key for move in moves):
        report.holds("moves", f"{name} signed every move ({len(moves):,}) with the key {keys[0]}")
    else:
        runs = [(key, [move.seq for move in run]) for key, run in groupby(moves, lambda move: move.key)]
        parts = [f"events {seqs[0]} to {seqs[-1]} {f'by {key}' if key else 'unsigned'}" for key, seqs in runs]
        report.notes("moves", f"{name}'s key changed: {_listed(keys)}. Moves: {'; '.join(parts) or 'none'}")


def _listed(keys: list[str | None]) -> str:
    return ", then ".join(key or "none" for key in keys)


def _compare(
    report: Report, moves: dict[str, list[_Move]], player_keys: Collection[str], readable: list[str]
) -> None:
    own = [seat for seat, signing in report.signing.items() if not set(signing.keys).isdisjoint(player_keys)]
    if not own:
        report.fails("player key", "No seat of this match has a key that you gave.", ALTERED)
    for seat in own:
        name = report.players[seat]
        if others := [move.seq for move in moves[seat] if move.key not in player_keys]:
            text = (
                f"No key that you gave signed {len(others):,} of {name}'s moves, from event {others[0]} on."
            )
            report.fails("player key", text, ALTERED, others[0])
        elif seat not in readable:
            report.skips("player key", f"It is {name}'s, whose signatures are not in this file.")
        elif report.signing[seat].all_signed:
            report.holds("player key", f"Every move of {name} is signed with a key that you gave.")
