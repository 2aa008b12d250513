"""Holds what an organiser and the players were told against the tournament's published file."""

from collections import Counter
from collections.abc import Iterator, Mapping
from io import BytesIO

from faults.ledger import Finding, Json, Organised
from replay import matchfile
from replay.tournament.file import TournamentFile

_UNASKED = ("created", "reported", "published")
_WIN, _DRAW = 3, 1


def check_tournament(organised: Organised, export: bytes, views: Mapping[str, Json]) -> list[Finding]:
    """`views` has each match's last, by its own log."""
    try:
        found = [*_check_log(organised, TournamentFile(BytesIO(export))), *_check_points(organised, views)]
    except matchfile.UnreadableError as error:
        found = [("unverified", f"The export {error}")]
    return [Finding(kind, organised.id, text) for kind, text in found]


def _check_log(organised: Organised, file: TournamentFile) -> Iterator[tuple[str, str]]:
    records = list(file.records())
    logged = Counter(record.header.kind for record in records if record.header.kind not in _UNASKED)
    asked = Counter(sent.kind for sent in organised.sent)
    yield from (
        ("doubled", f"The log has {n} more {kind} than were sent.") for kind, n in (logged - asked).items()
    )
    yield from (("lost", f"The log lacks {n} {kind}.") for kind, n in (asked - logged).items())
    hashes = {record.header.seq: record.hash.hex() for record in records}
    for sent in organised.sent:
        if any(receipt != sent.receipts[0] for receipt in sent.receipts):
            yield "retry_differs", f"{sent.key} got differing receipts."
        if any(hashes.get(receipt["seq"]) != receipt["head"] for receipt in sent.receipts):
            yield "receipt_contradicted", f"The log's event is not the one on the receipt for {sent.key}."
    seated = [table["match"] for paired in organised.rounds for table in paired["tables"]]
    if [matchfile.read(match).seal.match for match in file.matches()] != seated:
        yield "lost", "The file's matches are not those of the rounds that were acknowledged."


def _check_points(organised: Organised, views: Mapping[str, Json]) -> Iterator[tuple[str, str]]:
    """Counts them afresh from the matches' own logs, so that no result counts twice or not at all."""
    points: Counter[str] = Counter()
    for paired in (each for each in organised.rounds if each["stage"] == "swiss"):
        points.update(dict.fromkeys(paired["byes"], _WIN))
        for table in paired["tables"]:
            result = views.get(table["match"], {}).get("result")
            for seat, player in zip(("p1", "p2"), table["players"], strict=True):
                points[player] += {seat: _WIN, None: _DRAW}.get(result["winner"], 0) if result else 0
    if +points != +Counter({row["player"]: row["points"] for row in organised.standings}):
        yield "standings", "The published points are not those that the matches' logs give."
