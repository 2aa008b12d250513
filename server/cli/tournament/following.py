"""The commands that read a tournament. They need no token."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from server.cli.cards import AsJson
from server.cli.remote import LOCAL, Address, Token
from server.cli.terminal import DOES_NOT_HOLD, fail, say, write_file
from server.cli.tournament.players import deck_lines
from server.cli.tournament.remote import Id, RemoteTournament, report

app = typer.Typer()


@app.command()
def show(
    id: Id,
    follow: Annotated[
        bool, Option("--follow", help="Print it again at each change, until it is published.")
    ] = False,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Print where a tournament stands, with its current round. A player's token adds their seat's link.

    Example: judgecall tournament show ID
    """
    tournament = RemoteTournament(server, token, id, public=True)
    if not follow:
        return report(tournament.state, as_json, *_state_lines(tournament, tournament.state))
    for state in tournament.remote.follow(tournament.path, 0):
        for line in [json.dumps(state)] if as_json else [*_state_lines(tournament, state), ""]:
            say(line)
        sys.stdout.flush()
        if state["status"] == "published":
            break
    return None


def _state_lines(tournament: RemoteTournament, state: Any) -> Iterator[str]:
    cut = f", then a top {size}" if (size := state["settings"]["top_cut"]) else ""
    players = len(state["standings"]) if state["round"] else state["player_count"]
    plan = f"{players} players, {state['swiss_rounds']} Swiss rounds{cut}"
    yield f"{state['name']} ({state['game']}): {plan}. Status: {state['status']}."
    if "tokens" in state and state["signup_open"]:
        yield f"Sign-up: {tournament.link(state['tokens']['signup'])}"
    if round := state["round"]:
        names = {player["id"]: player["name"] for player in state["players"]}
        yield f"Round {round['round']}" + (
            f", until {round['ends_at'][11:19]} UTC:" if round["ends_at"] else ":"
        )
        for table in round["tables"]:
            yield f"  Table {table['table']}, match {table['match']}: {_score(table)}"
        yield from (f"  Bye: {names[id]}" for id in round["byes"])
    if state["winner"]:
        yield f"{state['winner']['name']} wins."
    if (you := state.get("you")) and you["match"]:
        yield f"Your seat, at table {you['table']}: {tournament.remote.link(you['match'], you['token'])}"


def _score(table: Any) -> str:
    (first, second), result = table["names"], table["result"]
    if result is None:
        return f"{first} against {second}"
    if result["outcome"] in ("void", "both_lose"):
        return f"{first} against {second}: {result['outcome'].replace('_', ' ')}"
    return f"{first} {'-'.join(map(str, result['games']))} {second}"


@app.command()
def standings(
    id: Id,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write them there as CSV.")] = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Print the standings.

    Example: judgecall tournament standings ID --out standings.csv
    """
    tournament = RemoteTournament(server, token, id, public=True)
    path = f"{tournament.path}/standings"
    if out:
        write_file(out, tournament.remote.fetch(path, "text/csv"))
    found = tournament.remote.get(path)
    lines = [
        f"{s['rank']:4} {s['points']:6} {s['omw']:7.2%} {s['gw']:7.2%} {s['ogw']:7.2%}  {s['name']}"
        + f" ({s['status']})" * (s["status"] != "active")
        for s in found["standings"]
    ]
    report(found, as_json, *([] if out else ["Rank Points     OMW      GW     OGW  Name", *lines]))


@app.command()
def decks(
    id: Id,
    who: Annotated[str | None, Argument(metavar="[PLAYER]", help="Only theirs: a name, or an id.")] = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Print the deck lists, once published. Before that, a player can print their own.

    Example: judgecall tournament decks ID
    """
    tournament = RemoteTournament(server, token, id, public=True)
    found = tournament.remote.get(tournament.player_path(who, "deck") if who else f"{tournament.path}/decks")
    report(
        found, as_json, *(line for deck in found.get("decks", [found]) for line in (*deck_lines(deck), ""))
    )


@app.command()
def export(
    id: Id,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A file or a folder. If left out, ID.tournament.")
    ] = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Save the signed file of a published tournament, for `judgecall verify`.

    Example: judgecall tournament export ID --out open.tournament
    """
    from replay.matchfile import UnreadableError
    from replay.tournament.file import SUFFIX, TournamentFile

    tournament = RemoteTournament(server, token, id, public=True)
    name = f"{tournament.remote.get(tournament.path, brief='true')['id']}{SUFFIX}"
    file = Path(name) if out is None else out / name if out.is_dir() else out
    # A download that fails must not take the place of a good file.
    draft = file.with_name(f"{file.name}.part")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w+b") as opened:
            tournament.remote.download(f"{tournament.path}/export", opened)
            opened.seek(0)
            TournamentFile(opened)
        draft.replace(file)
    except OSError as error:
        fail(f"{file} cannot be written: {error.strerror}.")
    except UnreadableError as error:
        fail(f"what the server sent {error} Its log says why.", DOES_NOT_HOLD)
    finally:
        if draft.exists():
            draft.unlink()
    report({"file": str(file)}, as_json, str(file))
