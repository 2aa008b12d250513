"""The organiser's commands: `officials`, `round`, `archive` and `restore`."""

import base64
import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from server.cli.cards import AsJson, Game
from server.cli.remote import LOCAL, Address, RefusalError, Remote, Token, match_path
from server.cli.terminal import DOES_NOT_HOLD, fail, read_file, say, say_json, write_file

officials = typer.Typer(
    help='Appoint, list and revoke judges.\n\nExample: judgecall officials add "Jo March"',
    no_args_is_help=True,
)
rounds = typer.Typer(
    help="Create a round from its pairings, and fetch its seat links.\n\n"
    'Example: judgecall round create round1.csv --event "Spring Open" --round 1 --game kaijudo',
    no_args_is_help=True,
)
Event = Annotated[str, Option(metavar="NAME", help="The event's name.", show_default=False)]
Round = Annotated[int, Option(metavar="N", help="The round's number.", show_default=False)]
Links = Annotated[Path | None, Option(metavar="FILE", help="Write the links there as CSV, and not here.")]
_LARGEST_PAIRINGS = 45_000
"""Bytes. In base64, with the terms, that fills a request."""
_LINKS = ("event", "round", "table", "seat", "player", "opponent", "match", "link")


@officials.command("add")
def add_official(
    name: Annotated[str, Argument(metavar="NAME", help="Stands beside each of their rulings.")],
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Appoint a judge, and print their link and token. Neither is shown again.

    Example: judgecall officials add "Jo March"
    """
    remote = Remote(server, token)
    judge = remote.post("/v1/officials", {"name": name})
    if as_json:
        return say_json(judge)
    say(f"{judge.get('name', name)} is judge {judge['id']}.")
    say(f"Their desk: {remote.address}/desk#token={judge['token']}")
    return say(f"Their token: {judge['token']}")


@officials.command("list")
def list_officials(server: Address = LOCAL, token: Token = None, as_json: AsJson = False) -> None:
    """List the judges.

    Example: judgecall officials list
    """
    listed = Remote(server, token).get("/v1/officials")
    if as_json:
        say_json(listed)
    for judge in () if as_json else listed["officials"]:
        say(f"{judge['id']}  {'revoked' if judge['revoked'] else 'active '}  {judge['name']}")


@officials.command("revoke")
def revoke_official(
    judge: Annotated[str, Argument(metavar="JUDGE", help="An id, or a name.")],
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """End a judge's token, for good. Their rulings stand.

    Example: judgecall officials revoke "Jo March"
    """
    remote = Remote(server, token)
    listed = remote.get("/v1/officials")["officials"]
    named = [each for each in listed if judge.strip().casefold() in (each["id"], each["name"].casefold())]
    found = [each["id"] for each in named if not each["revoked"]] or [each["id"] for each in named[:1]]
    if not found:
        fail(f"no judge has the id or the name {judge}. See `judgecall officials list`.")
    if len(found) > 1:
        fail(f"{len(found)} judges have that name. Give one's id: {', '.join(found)}.")
    revoked = remote.post(f"/v1/officials/{found[0]}/revoke")
    return say_json(revoked) if as_json else say(f"{revoked['name']} is a judge no more.")


@rounds.command("create")
def create_round(
    file: Annotated[Path, Argument(metavar="FILE", help="CSV with the columns Table, Player 1, Player 2.")],
    event: Event,
    round: Round,
    game: Game,
    best_of: Annotated[int, Option(metavar="N", help="1, 3 or 5 games.")] = 1,
    clock: Annotated[int | None, Option(metavar="SECONDS", help="Each player's time for the match.")] = None,
    increment: Annotated[int, Option(metavar="SECONDS", help="What each answer adds to the clock.")] = 0,
    option: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="An option, such as no_show=600. Repeatable.")
    ] = None,
    preview: Annotated[
        bool, Option("--preview", help="Show how the file is read, and create nothing.")
    ] = False,
    links: Links = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Create a match for each table, or none, and print the seat links. It is safe to run twice.

    Example: judgecall round create round1.csv --event "Spring Open" --round 1 --game kaijudo --clock 1500
    """
    if increment and clock is None:
        fail("--increment needs --clock.")
    data = read_file(file, _LARGEST_PAIRINGS)
    if len(data) > _LARGEST_PAIRINGS:
        fail(f"{file} is over {_LARGEST_PAIRINGS:,} bytes. Save only the tables and the names, as CSV.")
    body = {
        "event": event,
        "round": round,
        "file": base64.b64encode(data).decode(),
        "game": game,
        "best_of": best_of,
        "clock": None if clock is None else {"seconds": clock, "increment": increment},
        "options": settings("--option", option),
    }
    remote = Remote(server, token)
    paired = remote.post("/v1/rounds/preview" if preview else "/v1/rounds", body)
    for warning in paired.get("warnings", ()):
        say(warning, err=True)
    if preview:
        return say_json(paired) if as_json else _report_preview(paired)
    return _report_round(remote, paired, links, as_json)


@rounds.command("show")
def show_round(
    event: Event,
    round: Round,
    links: Links = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Print a round's tables and seat links again.

    Example: judgecall round show --event "Spring Open" --round 1 --links links.csv
    """
    remote = Remote(server, token)
    _report_round(remote, remote.get("/v1/rounds", event=event, round=round), links, as_json)


def settings(flag: str, given: list[str] | None) -> dict[str, Any]:
    found = {}
    for name, equals, text in (each.partition("=") for each in given or ()):
        if not equals:
            fail(f"{flag} takes NAME=VALUE, not {name}.")
        found[name.strip()] = typed(text)
    return found


def typed(text: str) -> Any:
    """A number, true, false, null or a list, if it reads as one. Otherwise the word itself."""
    with suppress(ValueError, RecursionError):
        return json.loads(text.lower() if text.isalpha() else text)
    return text


def _report_preview(paired: dict[str, Any]) -> None:
    for table in paired["tables"]:
        say(f"Table {table['table']}: {' against '.join(table['players'].values())}")
    for player in paired["byes"]:
        say(f"Bye: {player}")
    say("Nothing was created. If this is right, run it again without --preview.")


def _report_round(remote: Remote, paired: dict[str, Any], file: Path | None, as_json: bool) -> None:
    rows = []
    for table in paired["tables"]:
        table["links"] = {role: remote.link(table["id"], token) for role, token in table["tokens"].items()}
        players = table["players"]
        opponents = {"p1": players["p2"], "p2": players["p1"]}
        place = (paired["event"], paired["round"], table["table"])
        for role, link in table["links"].items():
            cells = (*place, role, players.get(role), opponents.get(role), table["id"], link)
            rows.append(dict(zip(_LINKS, cells, strict=True)))
    if file:
        from server.organising.results import as_csv

        write_file(file, as_csv(_LINKS, rows), private=True)
    if as_json:
        return say_json(paired)
    for table in paired["tables"]:
        say(f"Table {table['table']}, match {table['id']}: {' against '.join(table['players'].values())}")
        for role, link in () if file else table["links"].items():
            say(f"  {table['players'].get(role, 'Spectators')}: {link}")
    for player in paired["byes"]:
        say(f"Bye: {player}")
    return None


def archive(
    matches: Annotated[
        list[str] | None, Argument(metavar="[MATCH]...", help="If none is named, every finished one.")
    ] = None,
    event: Annotated[str | None, Option(metavar="NAME", help="Only this event's finished matches.")] = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Move finished matches out of Redis, into the server's archive folder. They are still served.

    Each is written, synced and verified before it is removed. Exits with 1 if any had to stay.

    Example: judgecall archive --event "Spring Open"
    """
    _move(Remote(server, token), "archive", matches, event, as_json)


def restore(
    matches: Annotated[list[str] | None, Argument(metavar="[MATCH]...", help="Their ids.")] = None,
    event: Annotated[str | None, Option(metavar="NAME", help="All of this event's archived matches.")] = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Bring archived matches back into Redis, so that a judge can rule on them.

    Example: judgecall restore 5f0c2a9be17d44c08a31
    """
    if not matches and event is None:
        fail("name the matches to restore, or their --event.")
    _move(Remote(server, token), "restore", matches, event, as_json)


def _move(remote: Remote, verb: str, ids: list[str] | None, event: str | None, as_json: bool) -> None:
    if ids and event is not None:
        fail("name matches or an --event, not both.")
    if not ids:
        if event is not None:
            remote.get("/v1/penalties", event=event)  # Refuses a name that is no event's.
        rows, _ = remote.pages(event=event, status="finished")
        ids = [row["id"] for row in rows if row["archived"] == (verb == "restore")]
    moved, left = [], []
    for id in ids:
        try:
            moved.append(remote.attempt(match_path(id, f"/{verb}"))["id"])
        except RefusalError as refusal:
            if refusal.problem.get("code") in ("no_archive", "wrong_role", "bad_token"):
                refusal.end_command()
            left.append({"id": id, "code": refusal.problem.get("code"), "detail": str(refusal)})
            say(f"{id}: {refusal}", err=True)
    if as_json:
        say_json({f"{verb}d": moved, "left": left})
    else:
        say(f"{len(moved)} {verb}d" + (f", and {len(left)} left as they were." if left else "."))
    if left:
        raise typer.Exit(DOES_NOT_HOLD)
