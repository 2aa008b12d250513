"""Reads a player's receipts, and holds a match file against them."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from domain.match.events import KINDS, state_at
from domain.match.proof import key_id, receipt_claim, receipt_signed_by
from domain.table.seats import SEATS
from replay.checks.report import ALTERED, Report, counted
from replay.matchfile import MatchFile

MOST_BYTES = 16 * 2**20
MOST_LISTED = 5
_GAP = re.compile(r"[\s,\ufeff\x1a]*")
"""Files that were joined end to end keep their byte order marks."""


class ReceiptsError(Exception):
    """The message names the file and the line."""


class Receipt(NamedTuple):
    line: int
    says: dict[str, Any]


def load_receipts(path: Path) -> list[Receipt]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ReceiptsError(f"{path} cannot be opened: {error.strerror}.") from None
    return read_receipts(data, str(path))


def read_receipts(data: bytes, source: str = "receipts") -> list[Receipt]:
    """One a line; but a list of them, indented ones, and whole replies of the server are read too."""
    if len(data) > MOST_BYTES:
        raise ReceiptsError(f"{source} is larger than the limit of {MOST_BYTES >> 20} MiB.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise ReceiptsError(f"{source} is not text. Save it as UTF-8, with one receipt a line.") from None
    receipts = []
    for line, value in _values(re.sub(r"\r\n?", "\n", text), source):
        for item in value if isinstance(value, list) else [value]:
            says = item.get("receipt", item) if isinstance(item, dict) else None
            if not isinstance(says, dict) or (type(says.get("seq")), type(_subject(says))) != (int, str):
                raise ReceiptsError(
                    f'{source}, line {line}: this is not a receipt, which has a "match" and a whole "seq".'
                )
            receipts.append(Receipt(line, says))
    if not receipts:
        raise ReceiptsError(f"{source} holds no receipts.")
    return receipts


def _subject(says: dict[str, Any]) -> object:
    return says.get("match", says.get("tournament"))


def _values(text: str, source: str) -> Iterator[tuple[int, Any]]:
    decode, line, counted_to, end = json.JSONDecoder(parse_float=_number).raw_decode, 1, 0, 0
    while (gap := _GAP.match(text, end)) and (start := gap.end()) < len(text):
        line, counted_to = line + text.count("\n", counted_to, start), start
        try:
            value, end = decode(text, start)
        except (ValueError, RecursionError):
            raise ReceiptsError(
                f"{source}, line {line}: this is not whole JSON. Give each receipt as the server sent it."
            ) from None
        yield line, value


def _number(text: str) -> float:
    """Some languages have one kind of number, and write 2 back as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def receipts_for(file: MatchFile, receipts: Sequence[Receipt]) -> list[Receipt]:
    """One whose match id was tampered with is still known by its head."""
    heads = {record.hash.hex() for record in file.records}
    return [r for r in receipts if r.says.get("match") == file.seal.match or str(r.says.get("head")) in heads]


def check_receipts(
    report: Report, file: MatchFile, receipts: Sequence[Receipt], keys: Collection[str]
) -> None:
    if not (own := receipts_for(file, receipts)):
        return report.skips("receipts", "None of the receipts is for this match.")
    known = {key_id(key): key for key in keys or [file.seal.key]}
    faults: list[tuple[str, int | None]] = []
    agreed, later = set(), 0
    disclosed = any("disclosed" in file.body(seq)["then"] for seq in range(1, file.version + 1))
    for line, says in sorted(own, key=lambda receipt: receipt.says["seq"]):
        seq, key = says["seq"], known.get(str(says.get("key_id")))
        which = f"The receipt on line {line}, for event {seq},"
        if key is None:
            advice = "If the server has changed its key, give the old and the new with --key."
            faults.append((f"{which} has another signer. {advice}", None))
        elif seq < 1 or not receipt_signed_by(key, says):
            faults.append((f"{which} is false: its signature does not fit it.", None))
        elif seq <= file.version:
            if fault := _contradiction(file, says):
                faults.append((f"{which} is genuine, and {fault}", seq))
            else:
                agreed.add(seq)
        elif _cannot_follow(file, says, disclosed):
            faults.append((f"{which} is genuine, but this log ends before it.", file.version + 1))
        else:
            later += 1
    for text, event in faults[:MOST_LISTED]:
        report.fails("receipts", text, ALTERED, event)
    if len(faults) > MOST_LISTED:
        report.notes("receipts", f"{counted(len(faults) - MOST_LISTED, 'more receipt')} failed too.")
    if later:
        advice = "Export it again."
        if file.seal.over and not disclosed:
            advice += " If a move is among them, that file must show a judge reopening the match."
        report.skips("receipts", f"{counted(later, 'receipt')} came after this file was made. {advice}")
    if agreed and not faults:
        report.holds(
            "receipts", f"The log agrees with {counted(len(agreed), 'receipt')}, up to event {max(agreed)}."
        )
        _note_missing(report, file, agreed)
    return None


def is_play(actor: object, kind: object) -> bool:
    """Whether an event is one that a finished match refuses. A call can come after the end."""
    return actor in SEATS and kind not in [name for name, each in KINDS.items() if each.after_the_end]


def _cannot_follow(file: MatchFile, says: dict[str, Any], disclosed: bool) -> bool:
    """Until it is disclosed a finished match can be reopened, which takes an event of its own."""
    if not (file.whole or file.seal.over) or not is_play(says.get("actor"), says.get("kind")):
        return False
    return disclosed or says["seq"] == file.version + 1


def _contradiction(file: MatchFile, says: dict[str, Any]) -> str | None:
    claim = receipt_claim(file.records[says["seq"] - 1], state_at(file.records, 1))
    differing = [name for name in claim if name not in ("format", "head") and claim[name] != says.get(name)]
    if differing:
        name = differing[0]
        return f"gives {name} as {says.get(name)!r:.80}, where the log has {claim[name]!r:.80}."
    if claim["head"] != says.get("head"):
        return "has another hash for it: the log was rewritten at that event or before."
    return None


def _note_missing(report: Report, file: MatchFile, agreed: set[int]) -> None:
    """A move made in a player's name is one for which they have no receipt."""
    holders = {file.records[seq - 1].header.actor for seq in agreed}
    for seat in SEATS:
        made = [record.header.seq for record in file.records if record.header.actor == seat]
        if seat in holders and (missing := [seq for seq in made if seq not in agreed]):
            listed = ", ".join(map(str, missing[:10])) + (", ..." if len(missing) > 10 else "")
            events = f"{len(missing)} of {report.players[seat]}'s events"
            report.notes("receipts", f"No receipt was given for {events}: {listed}")
