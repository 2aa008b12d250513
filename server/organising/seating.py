"""Keeps a round to one match for each table and each player, however its matches were created."""

from collections.abc import Iterable

from domain.cards.files.fields import quoted
from domain.match.refusal import StaleError
from domain.views.to_json import Json
from server.organising.names import same_name


def seated(rows: Iterable[Json]) -> dict[str, Json]:
    """Of the floor's rows of one round: the match of each paired player, unless it is void."""
    return {
        same_name(name): row
        for row in rows
        if not row["void"]
        for name in (row["event"]["players"] or {}).values()
    }


def require_free(rows: list[Json], tables: Iterable[int | None], players: Iterable[str]) -> None:
    """Refuses new matches that would share a table or a player with those that the round has."""
    at_table = {row["event"]["table"]: row for row in rows if not row["void"]}
    playing, names = seated(rows), set()
    for table in tables:
        if table is not None and table in at_table:
            raise _taken("table_taken", f"Table {table}", at_table[table])
    for player in players:
        if (name := same_name(player)) in playing:
            raise _taken("player_paired", quoted(player), playing[name])
        if name in names:
            raise StaleError("player_paired", f"{quoted(player)} is on both sides of the table.")
        names.add(name)


def _taken(code: str, what: str, row: Json) -> StaleError:
    text = f"{what} already has match {row['id']} in round {row['event']['round']}."
    return StaleError(code, f"{text} A judge must void that one first.")


def byes_left(byes: Iterable[str], rows: Iterable[Json]) -> list[str]:
    """A player who is given a table after all, against a late arrival perhaps, no longer has the bye."""
    playing = seated(rows)
    return [player for player in byes if same_name(player) not in playing]


def round_tables(paired: Iterable[Json], rows: Iterable[Json]) -> list[Json]:
    """Those of the pairings, and those added since. An added one takes the place of a void one."""
    tables = {table["table"]: table for table in paired}
    for row in rows:
        if not row["void"] and (number := row["event"]["table"]) and (players := row["event"]["players"]):
            tables[number] = {"table": number, "id": row["id"], "players": players}
    return [tables[number] for number in sorted(tables)]
