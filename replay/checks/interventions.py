"""Lists all in a match that was not ordinary play: rulings, calls, time limits, outages and crashes."""

from collections.abc import Iterator

from domain.match.record import Body, Header
from domain.match.rulings import CORRECTIONS
from domain.views.narration import Json, ruling_words, with_hindsight
from replay.checks.report import Intervention
from replay.matchfile import MatchFile
from replay.sight import follow
from replay.terminal.transcript import duration, since

_OF_RULING = {
    "rewind": "rewind",
    "reopen": "reopening",
    "add_time": "time",
    **dict.fromkeys(CORRECTIONS, "correction"),
}
_OF_EVENT = {
    "ruled": "ruling",
    "called": "call",
    "call_withdrawn": "call",
    "timed_out": "timeout",
    "outage": "time",
    "crashed": "crash",
}


def interventions(file: MatchFile, viewer: str) -> Iterator[Intervention]:
    records = [record for record in file.records if record.header.kind in _OF_EVENT]
    if not records:
        return
    shares = {}
    for seen, share in follow(file, viewer):
        if file.records[seen.version - 1].header.kind in _OF_EVENT:
            shares[seen.version] = share, seen.told[-1]["facts"]
        # Only these events are put into words, which is the slow part.
        seen.tells = seen.version < file.version and file.records[seen.version].header.kind in _OF_EVENT
    marked = with_hindsight([{"seq": seq} for seq in shares], seen.state)
    for record, marks in zip(records, marked, strict=True):
        header, (body, facts) = record.header, shares[record.header.seq]
        ruling = str(body["ruling"]) if header.kind == "ruled" else None
        yield Intervention(
            event=header.seq,
            kind=_OF_RULING.get(ruling or "", _OF_EVENT[header.kind]),
            actor=header.actor,
            ruling=ruling,
            text=f"Event {header.seq}{since(marks)}: {_words(header, body, facts)}",
            abandoned="abandoned" in marks,
            superseded_by=marks.get("superseded_by"),
        )


def _words(header: Header, body: Body, facts: list[Json]) -> str:
    who, then = header.actor, body["then"]
    match header.kind:
        case "called":
            return f"{who} called a judge" + (f": {body['message']}" if "message" in body else ".")
        case "call_withdrawn":
            return f"{who} withdrew the call."
        case "timed_out":
            return f"a time limit ended the match: {then['result'][1]}."
        case "outage":
            down = duration(body["lost"] / 1000)
            return f"the server says that it was down for {down}, and gave that time back."
        case "crashed":
            failed = f"the server says that its rules failed on {who}'s action, which was not taken."
            return f"{failed} {body.get('error', '')}".rstrip()
    # The reason comes last, so that nothing a judge types can pass for what the ruling did.
    did = "".join(f" {fact['text']}" for fact in facts)
    if body["ruling"] == "reopen" and "back" in then:
        did = f" The match's end was undone, and it went on from event {then['back'][0]}."
    return f"{ruling_words(body)}, by {body['name']}.{did} Reason: {body['reason']}"
