"""Puts the outcomes of a run into Markdown, and into JSON."""

from collections import Counter
from collections.abc import Iterable, Sequence

from faults.ledger import Json
from faults.run import Outcome

_SETBACKS = {
    "retried": "Requests retried",
    "unavailable": "503s",
    "broken": "Broken connections",
    "timeouts": "Timeouts",
    "reconnects": "Streams reopened",
    "late": "Moves streamed late",
}
_CHECKED = {
    "matches": "Matches",
    "whole": "Played out",
    "tournaments": "Tournaments",
    "rewinds": "Rewinds",
    "archivings": "Archived or restored",
    "events": "Events",
    "acknowledged": "Requests acknowledged",
    "receipts": "Receipts",
    "views": "Views",
    "streamed": "Streamed events",
}
_MOST_LISTED = 5
"""Of each kind of finding."""


def as_json(outcome: Outcome) -> Json:
    kinds = {
        kind: {
            "faults": tally.faults,
            "missed": tally.missed,
            **{name: tally.setbacks[name] for name in _SETBACKS},
            "longest_seconds": round(tally.longest, 1),
        }
        for kind, tally in outcome.tallies.items()
    }
    return {
        "store": outcome.store,
        "seed": outcome.seed,
        "seconds": round(outcome.seconds),
        "faults": sum(tally.faults for tally in outcome.tallies.values()),
        "kinds": kinds,
        "checked": {name: outcome.checked[name] for name in _CHECKED},
        "findings": [finding._asdict() for finding in outcome.findings],
    }


def as_markdown(outcomes: Sequence[Outcome]) -> str:
    runs = list(map(as_json, outcomes))
    faults = (
        (run["store"], kind, row["faults"], *map(row.get, _SETBACKS), row["longest_seconds"])
        for run in runs
        for kind, row in run["kinds"].items()
    )
    totals = (
        (
            run["store"],
            run["seed"],
            run["faults"],
            *run["checked"].values(),
            len(run["findings"]),
            run["seconds"],
        )
        for run in runs
    )
    parts = [
        _table(("Store", "Fault", "Count", *_SETBACKS.values(), "Longest, s"), faults),
        _table(("Store", "Seed", "Faults", *_CHECKED.values(), "Findings", "Seconds"), totals),
        *(_findings(outcome) for outcome in outcomes if outcome.findings),
    ]
    return "\n\n".join(parts)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _findings(outcome: Outcome) -> str:
    lines = []
    for kind, number in Counter(finding.kind for finding in outcome.findings).items():
        lines.append(f"- {outcome.store}, `{kind}`: {number}")
        listed = [finding for finding in outcome.findings if finding.kind == kind][:_MOST_LISTED]
        lines += [f"  - {f'{match}: ' if match else ''}{text}" for _, match, text in listed]
    return "\n".join(lines)
