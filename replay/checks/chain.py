"""Checks that a file's events are the ones that were chained and signed, and who signed them."""

from collections.abc import Collection

from domain.match.record import NO_EVENT, digest
from replay.checks.report import ALTERED, SIGNER_UNCHECKED, Report, counted
from replay.matchfile import MatchFile, event_digest


def check_chain(report: Report, file: MatchFile) -> None:
    seal, previous, since = file.seal, NO_EVENT, 0
    for seq, record in enumerate(file.records, 1):
        head = record.hash
        if fault := _fault(file, seq, head, previous, since):
            return report.fails("chain", f"Event {seq} {fault}.", ALTERED, seq)
        previous, since = head, record.header.time
    if file.version < seal.events:
        text = f"The file stops after event {file.version}, but {seal.events} were signed."
        return report.fails("chain", text, ALTERED, file.version + 1)
    if file.records[-1].hash != seal.head:
        return report.fails("chain", "The last event is not the head that was signed.", ALTERED, file.version)
    return report.holds("chain", f"{counted(file.version, 'event')}, each chained to the one before.")


def _fault(file: MatchFile, seq: int, head: bytes, previous: bytes, since: int) -> str | None:
    """`head` is the event's hash. `previous` and `since` are the hash and the time of the one before."""
    record = file.records[seq - 1]
    header, body_hash = record.header, digest(record.packed_body)
    if header.seq != seq:
        return f"is not in its place: event {header.seq} stands there"
    if header.match != file.seal.match:
        return "belongs to another match"
    if header.previous != previous:
        return "does not follow the one before it"
    if file.whole and body_hash != header.body_hash and not record.fits_header():
        return "has been changed: its body does not match its hash"
    if event_digest(head, body_hash) != file.seal.digest_of(seq):
        return "is not the one that was signed"
    if header.time < since:
        return "is dated before the one that it follows"
    return None


def check_signature(report: Report, file: MatchFile, keys: Collection[str]) -> None:
    check_signer(report, file.seal.key, file.is_signed(), keys)


def check_signer(report: Report, key: str, is_signed: bool, keys: Collection[str]) -> None:
    """`key` is the one that the file names, and `keys` those that the user trusts."""
    if not is_signed:
        report.fails("signature", "The signature does not fit the file.", ALTERED)
    elif not keys:
        text = f"The signer is unchecked: anyone could have made this file. Give --key if you trust {key}"
        report.skips("signature", text, SIGNER_UNCHECKED)
    elif key in keys:
        report.holds("signature", "Signed with a key that you gave.")
    else:
        report.fails("signature", f"Signed with another key than you gave: {key}", ALTERED)
