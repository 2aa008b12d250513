"""The commands that create a tournament, pair it, enter its results and publish it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from server.cli.cards import AsJson, Game
from server.cli.organising import settings
from server.cli.remote import LOCAL, Address, Remote, Token
from server.cli.terminal import fail, read_file
from server.cli.tournament.players import penalty_text
from server.cli.tournament.remote import Id, OptionalReason, Reason, RemoteTournament, page_link, report

app = typer.Typer()
_LARGEST_PAIRINGS = 2**18


@app.command()
def create(
    name: Annotated[str, Argument(metavar="NAME", show_default=False)],
    game: Game,
    rounds: Annotated[int | None, Option(metavar="N", help="Of Swiss. If left out, by the players.")] = None,
    top_cut: Annotated[int | None, Option(metavar="N", help="How many go on to single elimination.")] = None,
    best_of: Annotated[int, Option(metavar="N", help="1, 3 or 5 games.")] = 1,
    clock: Annotated[int | None, Option(metavar="SECONDS", help="Each player's time for a match.")] = None,
    increment: Annotated[int, Option(metavar="SECONDS", help="What each answer adds to the clock.")] = 0,
    option: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUE", help="A match's option, such as round_time=3000. Repeatable."),
    ] = None,
    check_in: Annotated[bool, Option("--check-in", help="Pair only those who have checked in.")] = False,
    cap: Annotated[int | None, Option(metavar="N", help="The most players.")] = None,
    late_entry: Annotated[
        bool, Option(help="Whether the sign-up link works after round 1 is paired.")
    ] = True,
    drop_no_shows: Annotated[
        bool, Option("--drop-no-shows", help="Drop whoever loses by not joining.")
    ] = False,
    auto_rounds: Annotated[
        int | None, Option(metavar="SECONDS", help="Start each later round so long after the last result.")
    ] = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Create a tournament, and print its sign-up link.

    Example: judgecall tournament create "Spring Open" --game kaijudo --best-of 3 --top-cut 8
    """
    if increment and clock is None:
        fail("--increment needs --clock.")
    body = {
        "name": name,
        "game": game,
        "rounds": rounds,
        "top_cut": top_cut,
        "best_of": best_of,
        "clock": None if clock is None else {"seconds": clock, "increment": increment},
        "options": settings("--option", option),
        "check_in": check_in,
        "cap": cap,
        "late_entry": late_entry,
        "drop_no_shows": drop_no_shows,
        "auto_rounds": auto_rounds,
    }
    made = (remote := Remote(server, token)).post("/v1/tournaments", body)
    id = made["id"]
    links = (
        f"Sign-up: {page_link(remote, id, made['tokens']['signup'])}",
        f"Public page: {page_link(remote, id)}",
    )
    report(made, as_json, f"{name} is tournament {id}.", *links)


@app.command("list")
def list_tournaments(server: Address = LOCAL, token: Token = None, as_json: AsJson = False) -> None:
    """List the tournaments, newest first.

    Example: judgecall tournament list
    """
    remote, rows, after = Remote(server, token), [], ""
    while after is not None:
        page = remote.get("/v1/tournaments", after=after)
        rows += page["tournaments"]
        after = page["next"]

    def status(row: Any) -> Any:
        path = f"/v1/tournaments/{row['id']}"
        return "published" if row["published"] else remote.get(path, brief="true")["status"]

    lines = [] if as_json else [f"{t['id']}  {t['created'][:10]}  {status(t):9}  {t['name']}" for t in rows]
    report({"tournaments": rows}, as_json, *lines)


@app.command("set")
def change_settings(
    id: Id,
    changes: Annotated[
        list[str],
        Argument(
            metavar="NAME=VALUE...", help="Of rounds, top_cut, cap, late_entry, drop_no_shows, auto_rounds."
        ),
    ],
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Change settings. The value null takes one away.

    Example: judgecall tournament set ID rounds=5 top_cut=null
    """
    tournament, given = RemoteTournament(server, token, id), settings("set", changes)
    reply = tournament.remote.post(f"{tournament.path}/settings", given)
    report(reply, as_json, f"Changed: {', '.join(given)}.")


@app.command()
def signup_link(id: Id, server: Address = LOCAL, token: Token = None, as_json: AsJson = False) -> None:
    """Replace the sign-up link. To see the one that works now, use `show`.

    Example: judgecall tournament signup-link ID
    """
    tournament = RemoteTournament(server, token, id)
    reply = tournament.remote.post(f"{tournament.path}/signup-link")
    report(reply, as_json, f"Sign-up: {tournament.link(reply['tokens']['signup'])}")


@app.command("round")
def pair_round(
    id: Id,
    pairings: Annotated[
        Path | None, Option(metavar="FILE", help="By hand: CSV with the columns Player 1 and Player 2.")
    ] = None,
    preview: Annotated[bool, Option("--preview", help="Show the round, but do not create it.")] = False,
    replace: Annotated[bool, Option("--replace", help="Pair the current round again.")] = False,
    reason: OptionalReason = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Pair the next round, of the Swiss and then of the cut.

    Example: judgecall tournament round ID --preview
    """
    tournament = RemoteTournament(server, token, id)
    body: dict[str, Any] = {"preview": preview, "replace": replace, "reason": reason}
    if pairings:
        body["pairings"] = _by_hand(tournament, pairings, replace=replace)
    paired = tournament.remote.post(f"{tournament.path}/rounds", body)
    # Read again, since someone may have signed up meanwhile.
    names = RemoteTournament(server, token, id).names
    report(paired, as_json, *_round_lines(paired, names, preview=preview))


def _by_hand(tournament: RemoteTournament, file: Path, *, replace: bool) -> list[list[str | None]]:
    from domain.match.refusal import RefusedError
    from server.organising.pairings import read_pairings

    if len(data := read_file(file, _LARGEST_PAIRINGS)) > _LARGEST_PAIRINGS:
        fail(f"{file} is over {_LARGEST_PAIRINGS:,} bytes. Save only the names, as CSV.")
    current = tournament.state["round"]
    try:
        read = read_pairings(data, (current["round"] if current else 0) + (not replace))
    except RefusedError as refusal:
        fail(f"{file}: {refusal}")
    tables: list[list[str | None]] = [
        list(map(tournament.player, table[1:])) for table in sorted(read.tables)
    ]
    return tables + [[tournament.player(name), None] for name in read.byes]


def _round_lines(paired: Any, names: dict[str, str], *, preview: bool) -> Iterator[str]:
    stage = " (the cut)" * (paired["stage"] == "cut")
    yield f"Round {paired['round']}{stage}" + (": a preview, so nothing was created." if preview else ".")
    for table in paired["tables"]:
        match = f", match {table['match']}" if table["match"] else ""
        yield f"Table {table['table']}{match}: {' against '.join(names[id] for id in table['players'])}"
    yield from (f"Bye: {names[id]}" for id in paired["byes"])
    yield from (f"Note: {note}" for note in paired["notes"])


@app.command()
def result(
    id: Id,
    games: Annotated[str, Argument(metavar="WON-LOST[-DRAWN]", help="By the table's first player.")],
    round: Annotated[int, Option(metavar="N", help="The round's number.", show_default=False)],
    table: Annotated[int, Option(metavar="N", help="The table's number.", show_default=False)],
    reason: Reason,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Enter the result of a match that was played elsewhere. For judges.

    Example: judgecall tournament result ID 2-1 --round 1 --table 4 --reason "Played on paper"
    """
    if not (found := re.fullmatch(r"([0-9])-([0-9])(?:-([0-9]))?", games.strip())):
        fail(f"give the games as 2-1, or with drawn ones as 1-1-1, not as {games}.")
    tournament = RemoteTournament(server, token, id)
    body = {"round": round, "table": table, "games": list(map(int, found.groups("0"))), "reason": reason}
    reply = tournament.remote.post(f"{tournament.path}/results", body)
    first, second = tournament.remote.get(f"{tournament.path}/rounds")["rounds"][round - 1]["tables"][
        table - 1
    ]["names"]
    report(reply, as_json, f"Round {round}, table {table}: {first} {games.strip()} {second}.")


@app.command()
def conduct(id: Id, server: Address = LOCAL, token: Token = None, as_json: AsJson = False) -> None:
    """Print the conduct report. It states facts, and accuses nobody.

    Example: judgecall tournament conduct ID
    """
    tournament = RemoteTournament(server, token, id)
    found = tournament.remote.get(f"{tournament.path}/conduct")
    sections = {
        "Penalties": [
            f"{row['name']}, {_at(each)}: {penalty_text(each)}"
            for row in found["penalties"]
            for each in row["penalties"]
        ],
        "Early concessions": [
            f"{each['name']} conceded the {each['scope']} to {each['opponent']} "
            f"after {each['moves']} moves, {_at(each)}"
            for each in found["early_concessions"]
        ],
        "Agreed draws": [
            f"{_at(each)}, after {each['moves']} moves: {'; '.join(map(_gain, each['players']))}"
            for each in found["agreed_draws"]
        ],
        "Slow play": [
            f"{each['name']}: {each['seconds_each']:.1f} s a move, {each['times_median']} times the median"
            for each in found["slow_play"]
        ],
        "Rewinds": [
            f"{row['judge']}, {_at(each)}: {each['kind']}. {each['reason']}"
            for row in found["rewinds"]
            for each in row["rewinds"]
        ],
    }
    lines = ([f"{title}:", *(f"  {row}" for row in rows or ["None."])] for title, rows in sections.items())
    report(found, as_json, *(line for section in lines for line in section))


def _at(row: Any) -> str:
    return f"round {row['round']}, table {row['table']}"


def _gain(player: Any) -> str:
    cut = ", and out of the cut" * (player["made_cut"] and player["gained"])
    return f"{player['name']} has rank {player['rank']} (with a loss, {player['rank_if_lost']}{cut})"


@app.command()
def publish(
    id: Id,
    early: Annotated[bool, Option("--early", help="End the tournament although rounds remain.")] = False,
    reason: OptionalReason = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Disclose every match and deck, for good. Then anyone can export the tournament.

    Example: judgecall tournament publish ID
    """
    tournament = RemoteTournament(server, token, id)
    state = tournament.remote.post(f"{tournament.path}/publish", {"early": early, "reason": reason})
    winner = state["winner"]["name"] if state["winner"] else "Nobody"
    report(state, as_json, f"{state['name']} is published. {winner} wins.")
