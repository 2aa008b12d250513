"""Holds what the clients sent and were told against each match's whole log, and the floor against both."""

import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from domain.match.match import BrokenChainError, Match
from domain.match.record import Record
from domain.views.cache import events_for, perspective_of
from faults.ledger import Finding, Json, Organised, Played, Sent, Viewed, digest, event_digest
from faults.rig.server import JUDGECALL
from faults.waiting import PATIENCE
from replay.matchfile import UnreadableError, read

STATUSES = ("waiting", "playing", "paused", "finished")
_ASKED = {
    "joined": ("entropy",),
    "acted": ("decision", "choose"),
    "conceded": ("scope",),
    "ruled": ("reason",),
}
"""What tells one request of a match from all its others. The server's own hash of the key is not trusted."""
_UNASKED = {("admin", "created"), ("server", "outage"), ("judge:organiser", "ruled")}
_ALARM = re.compile(r"events_lost|store_emptied|store_replaced|_unusable|damaged|Traceback|Error at \w+\.py")
_LISTED = (
    "game",
    "status",
    "players",
    "score",
    "game_number",
    "calls",
    "penalties",
    "result",
    "disclosed",
    "archived",
)


def check_match(played: Played, export: bytes | None) -> tuple[list[Finding], Json | None]:
    """The findings, and the last view by the log. `export` is None if the server knows no such match."""
    if export is None:
        return [Finding("lost", played.id, "The match was created, and is gone.")], None
    try:
        file = read(export)
        if not file.whole:
            return [Finding("unverified", played.id, "The judge's export is not whole.")], None
        match = Match.opened_by(file.records[0])
        found = [
            *_check_requests(played.sent, file.records),
            *_check_views(played.views, match, file.records),
            *_check_streams(played, match),
        ]
    except (UnreadableError, BrokenChainError) as error:
        return [Finding("unverified", played.id, f"The export cannot be read: {error}")], None
    last = {**perspective_of(match, "public").view(), "archived": played.archived}
    return [Finding(kind, played.id, text) for kind, text in found], last


def _claim(actor: str, kind: str, body: Json) -> str:
    return f"{actor} {kind} {json.dumps([body.get(name) for name in _ASKED.get(kind, ())])}"


def _check_requests(requests: Sequence[Sent], records: Sequence[Record]) -> Iterator[tuple[str, str]]:
    logged = defaultdict(list)
    for record in records:
        header = record.header
        if (header.actor, header.kind) not in _UNASKED:
            logged[_claim(header.actor, header.kind, record.body())].append(header.seq)
    asked: Counter[str] = Counter()
    for sent in requests:
        asked[claim := _claim(sent.actor, sent.kind, sent.body)] += 1
        if not sent.receipts:
            continue
        seq, seqs = sent.receipts[0]["seq"], logged.get(claim, [])
        if any(receipt != sent.receipts[0] for receipt in sent.receipts):
            yield "retry_differs", f"{claim} got differing receipts, for {[r['seq'] for r in sent.receipts]}."
        if not seqs:
            yield "lost", f"{claim} was acknowledged as event {seq}, and is not in the log."
        elif seq not in seqs or sent.receipts[0]["head"] != records[seq - 1].hash.hex():
            yield "receipt_contradicted", f"The log's event {seq} is not the one on the receipt for {claim}."
    for claim, seqs in logged.items():
        if not asked[claim]:
            yield "never_sent", f"Event {seqs[0]} is {claim}, which no client sent."
        elif len(seqs) > asked[claim]:
            yield "doubled", f"{claim} is in the log as events {seqs}."


def _check_views(
    views: Sequence[Viewed], match: Match, records: Sequence[Record]
) -> Iterator[tuple[str, str]]:
    """Brings the match from its first event to its last on the way."""
    by_version = defaultdict(set)
    for actor, version, shown, acknowledged in views:
        by_version[version].add((actor, shown))
        if version < acknowledged:
            yield "stale_view", f"{actor} was shown version {version} after {acknowledged} was acknowledged."
    for version, record in enumerate(records, 1):
        if version > 1:
            match.apply(record)
        for actor, shown in sorted(by_version.pop(version, ())):
            if shown != digest(perspective_of(match, match.viewer(actor)).view()):
                yield "view_contradicted", f"{actor}'s view of version {version} is not what the log gives."
    for version in by_version:
        yield "view_contradicted", f"Version {version} was shown, and the log ends at {len(records)}."


def _check_streams(played: Played, match: Match) -> Iterator[tuple[str, str]]:
    for viewer, heard in played.streams.items():
        logged = {
            event["seq"]: event_digest(event)
            for event in events_for(match, match.viewer(viewer), 0, match.version)
        }
        last = 0
        for id, shown in heard:
            if id <= last:
                yield "stream_repeat", f"{viewer}'s stream gave event {id} after {last}."
            elif id > last + 1:
                yield "stream_gap", f"{viewer}'s stream went from event {last} to {id}."
            if shown != logged.get(id):
                yield "event_contradicted", f"Event {id} on {viewer}'s stream is not the log's."
            last = max(last, id)
        if last < match.version:
            yield "stream_gap", f"{viewer}'s stream stopped at event {last} of {match.version}."


def check_floor(lists: Mapping[str | None, Sequence[Json]], views: Mapping[str, Json]) -> list[Finding]:
    """`lists` is the floor by each status, and by None the whole. `views` has each match's last, by id."""
    found = []
    for status, rows in lists.items():
        which = f"The floor's list of {status or 'all'} matches"
        listed = Counter(row["id"] for row in rows)
        wanted = Counter(id for id, view in views.items() if status in (None, view["status"]))
        found += [Finding("floor", id, f"{which} lacks it.") for id in wanted - listed]
        found += [Finding("floor", id, f"{which} has it once too often.") for id in listed - wanted]
        for row in rows:
            view = views.get(row["id"], row)
            if wrong := [name for name in _LISTED if row[name] != view[name]]:
                found.append(Finding("floor", row["id"], f"{which} differs from the log in {wrong}."))
    return found


def check_logs(folder: Path) -> list[Finding]:
    """What the servers say themselves: a loss, whether true or a false alarm, or an exception."""
    lines = [
        line for log in folder.glob("server-*.log") for line in log.read_text(errors="replace").splitlines()
    ]
    return [Finding("logged", None, line[:400]) for line in lines if _ALARM.search(line)]


def verify(
    folder: Path,
    key: str,
    exports: Mapping[str, bytes],
    matches: Sequence[Played | Organised],
    suffix: str = ".match",
) -> list[Finding]:
    """Runs `judgecall verify` on the exports with every receipt, and leaves those files in the folder."""
    folder.mkdir()
    arguments = ["--json", f"--key={key}"]
    for played in matches:
        if lines := [json.dumps(receipt) + "\n" for sent in played.sent for receipt in sent.receipts]:
            (folder / f"{played.id}.jsonl").write_text("".join(lines))
            arguments.append(f"--receipts={played.id}.jsonl")
    for id, export in exports.items():
        (folder / f"{id}{suffix}").write_bytes(export)
    command = [str(JUDGECALL), "verify", *(f"{id}{suffix}" for id in exports), *arguments]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE + len(exports)
    )
    reports = {Path(report["file"]).stem: report for report in json.loads(done.stdout or "[]")}
    found = [
        Finding(
            "unverified", id, f"The verdict is {report['verdict']}, at event {report['first_bad_event']}."
        )
        for id, report in reports.items()
        if report["verdict"] != "intact"
    ]
    if reports.keys() != exports.keys() or (done.returncode and not found):
        found.append(Finding("unverified", None, f"verify exited with {done.returncode}: {done.stderr:.300}"))
    return found
