"""An event's results and penalties as rows, and rows as CSV in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from domain.table.seats import SEATS, seat_names, with_names
from domain.views.to_json import Json
from server.organising.names import same_name
from server.organising.seating import byes_left

RESULTS = (
    *("event", "round", "table", "p1", "p2", "outcome", "winner"),
    *("p1_games", "p2_games", "drawn_games", "reason", "match"),
)
PENALTIES = ("event", "player", "round", "table", "penalty", "judge", "reason", "match", "seq")

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Also after a semicolon, where a spreadsheet that expects those would begin a new cell.
_FORMULA = re.compile('(^|;)(?=[\\s"\ufeff\u200b]*[-=+@\uff1d\uff0b\uff0d\uff20])')


def result_rows(matches: Sequence[Json], rounds: Iterable[Json]) -> list[Json]:
    """One row for each of the floor's matches, and for each of the rounds' byes. A void round's are void."""
    rows = [_result(match) for match in matches]
    for paired in rounds:
        tables = [match for match in matches if match["event"]["round"] == paired["round"]]
        stands = not all(match["void"] for match in tables)
        for player in byes_left(paired["byes"], tables):
            bye = {**dict.fromkeys(RESULTS), "event": paired["event"], "round": paired["round"], "p1": player}
            rows.append(bye | ({"outcome": "bye", "winner": player} if stands else {"outcome": "void"}))
    return sorted(rows, key=lambda row: (row["round"] or 0, row["match"] is None, row["table"] or 0))


def _result(match: Json) -> Json:
    result, players = match["result"] or {}, _players(match)
    outcome = "void" if match["void"] else (result["winner"] or "draw") if result else "unfinished"
    # A match that nobody came to has no winner, but it is no draw either.
    if outcome == "draw" and not any(match["players"].values()):
        outcome = "unplayed"
    row = {
        **_place(match),
        **players,
        "outcome": outcome,
        "winner": players.get(outcome),
        **{f"{seat}_games": wins for seat, wins in match["score"].items()},
        "drawn_games": match["drawn_games"],
        "reason": result.get("reason"),
    }
    if match["void"]:
        row.update(p1_games=None, p2_games=None, drawn_games=None)
    return {column: row[column] for column in RESULTS}


def with_named_reason(row: Json) -> Json:
    """For people: "Ann conceded", where a program is given "p1 conceded"."""
    return {**row, "reason": row["reason"] and with_names(row["reason"], seat_names(row))}


def penalty_rows(matches: Iterable[Json]) -> list[Json]:
    """Those that stand, player by player."""
    rows = [
        {**_place(match), **penalty, "player": _players(match)[penalty["seat"]], "penalty": penalty["kind"]}
        for match in matches
        for penalty in match["penalties"]
    ]
    rows.sort(key=lambda row: (same_name(row["player"] or ""), row["round"] or 0, row["seq"]))
    return [{column: row[column] for column in PENALTIES} for row in rows]


def _place(match: Json) -> Json:
    event = match["event"]
    return {"event": event["name"], "round": event["round"], "table": event["table"], "match": match["id"]}


def _players(match: Json) -> dict[str, str | None]:
    """As they were paired: a player cannot shed a penalty by joining under another name."""
    names = match["event"]["players"] or match["players"]
    return {seat: names[seat] for seat in SEATS}


def as_csv(columns: Sequence[str], rows: Iterable[Json]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    return _FORMULA.sub(r"\1'", _CONTROL.sub(" ", value)) if isinstance(value, str) else value
