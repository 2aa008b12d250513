"""Lists all in a match that was not ordinary play: rulings, calls, time limits, outages and crashes."""

from collections.abc import Iterator

from domain.match.events import KINDS, Ruled, read_event
from domain.views.to_json import with_hindsight
from replay.checks.report import Intervention
from replay.matchfile import MatchFile
from replay.sight import follow
from replay.story import since


def interventions(file: MatchFile, viewer: str) -> Iterator[Intervention]:
    kinds = {name for name, kind in KINDS.items() if kind.intervention}
    records = [record for record in file.records if record.header.kind in kinds]
    if not records:
        return
    shares = {}
    for seen, share in follow(file, viewer):
        if file.records[seen.version - 1].header.kind in kinds:
            shares[seen.version] = share, [fact["text"] for fact in seen.narrated[-1]["facts"]]
        # Only these events are put into words, which is the slow part.
        seen.narrates = seen.version < file.version and file.records[seen.version].header.kind in kinds
    marked = with_hindsight([{"seq": seq} for seq in shares], seen.state)
    for record, marks in zip(records, marked, strict=True):
        header, (share, facts) = record.header, shares[record.header.seq]
        event = read_event(header.kind, share)
        assert event.intervention is not None
        text = event.audit_text(header.actor, seen.narrator.names, facts)
        yield Intervention(
            event=header.seq,
            kind=event.intervention,
            actor=header.actor,
            ruling=event.ruling if isinstance(event, Ruled) else None,
            text=f"Event {header.seq}{since(marks)}: {text}",
            abandoned="abandoned" in marks,
            superseded_by=marks.get("superseded_by"),
        )
