"""The commands that see a whole event: `floor`, `results`, `penalties` and `export`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from server.cli.cards import AsJson
from server.cli.organising import Event
from server.cli.remote import LOCAL, Address, RefusalError, Remote, Token, match_path
from server.cli.terminal import DOES_NOT_HOLD, fail, say, say_json, write_file

OnlyEvent = Annotated[str | None, Option(metavar="NAME", help="Only this event.")]
OnlyRound = Annotated[int | None, Option(metavar="N", help="Only this round.")]
Out = Annotated[Path | None, Option(metavar="FILE", help="Write the CSV there.")]


def floor(
    event: OnlyEvent = None,
    round: OnlyRound = None,
    status: Annotated[str | None, Option(metavar="S", help="waiting, playing, paused or finished.")] = None,
    calls: Annotated[bool, Option("--calls", help="Only open calls, the longest waiting first.")] = False,
    follow: Annotated[bool, Option("--follow", help="Then print each change, until Ctrl-C.")] = False,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """List the matches, newest first. With --follow and --json, each is one line of JSON.

    Example: judgecall floor --event "Spring Open" --calls --follow
    """
    remote = Remote(server, token)
    rows, version = remote.pages(event=event, round=round, status=status, call=calls or None)
    if as_json and not follow:
        return say_json({"matches": rows})
    for row in rows:
        _show(row, as_json)
    if not rows:
        say("No match fits.", err=True)
    shown = {row["id"] for row in rows}
    for row in remote.follow("/v1/matches", version, event=event, round=round) if follow else ():
        fits = status in (None, row["status"]) and bool(row["calls"] or not calls)
        if fits or row["id"] in shown:
            _show(row, as_json)
        shown = shown | {row["id"]} if fits else shown - {row["id"]}
    return None


def _show(row: dict[str, Any], as_json: bool) -> None:
    if as_json:
        return print(json.dumps(row), flush=True)
    event = row["event"] or {}
    place = [event.get("name"), *(f"{each} {event[each]}" for each in ("round", "table") if event.get(each))]
    names = {seat: name or "nobody yet" for seat, name in (event.get("players") or row["players"]).items()}
    where = ", ".join(filter(None, place)) or row["game"]
    # A match that ended with no game won here, as one played on paper does, has only its result to show.
    wins = row["score"].values()
    score = "v" if row["result"] and not any(wins) else "-".join(map(str, wins))
    status = "archived" if row["archived"] else row["status"]
    say(f"{row['id']}  {status:8}  {where}: {names['p1']} {score} {names['p2']}")
    if result := row["result"]:
        say(f"    {result['text']}")
    for call in row["calls"]:
        who = names.get(call["by"], "The server")
        say(
            f"    {who} called at {call['time'][11:19]} UTC"
            + (f": {call['message']}" if call["message"] else ".")
        )
    sys.stdout.flush()
    return None


def results(
    event: Event,
    round: OnlyRound = None,
    out: Out = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Print an event's results, with its byes, as CSV.

    Example: judgecall results --event "Spring Open" --out results.csv
    """
    _report(Remote(server, token), "/v1/results", out, as_json, event=event, round=round)


def penalties(
    event: Event,
    round: OnlyRound = None,
    out: Out = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Print the penalties that stand in an event, player by player, as CSV.

    Example: judgecall penalties --event "Spring Open"
    """
    _report(Remote(server, token), "/v1/penalties", out, as_json, event=event, round=round)


def _report(remote: Remote, path: str, out: Path | None, as_json: bool, **query: object) -> None:
    if out:
        write_file(out, remote.fetch(path, "text/csv", **query))
    if as_json:
        say_json(remote.get(path, **query))
    elif not out:
        data = remote.fetch(path, "text/csv", **query)
        if sys.stdout.isatty():
            for text in data.decode("utf-8-sig").splitlines():
                say(text)
        else:
            sys.stdout.buffer.write(data)


def export(
    matches: Annotated[list[str] | None, Argument(metavar="[MATCH]...", help="Their ids.")] = None,
    event: Annotated[str | None, Option(metavar="NAME", help="All of this event's. For judges.")] = None,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the files.")] = Path(),
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Save the .match files that your token may have, for `verify` and `replay`.

    Exits with 1 if the server has lost or damaged any, after saving the others.

    Example: judgecall export --event "Spring Open" --out matches
    """
    if bool(matches) == (event is not None):
        fail("name either matches or an --event.")
    remote, files, left = Remote(server, token), [], []
    ids = matches or [
        row["match"] for row in remote.get("/v1/results", event=event)["results"] if row["match"]
    ]
    for id in ids:
        try:
            data = remote.attempt_fetch(match_path(id, "/export"), "*/*")
        except RefusalError as refusal:
            if refusal.problem.get("code") not in ("archive_unusable", "match_damaged"):
                refusal.end_command()
            left.append({"id": id, "code": refusal.problem["code"], "detail": str(refusal)})
            say(f"match {id} was not saved: {refusal}", err=True)
        else:
            files.append(out / f"{Path(id.strip()).name}.match")
            write_file(files[-1], data, private=True)
    if as_json:
        say_json({"files": list(map(str, files))} | ({"left": left} if left else {}))
    for file in () if as_json else files:
        say(file)
    if left:
        raise Exit(DOES_NOT_HOLD)
