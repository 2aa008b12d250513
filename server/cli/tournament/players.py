"""The commands about one player of a tournament."""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from server.cli.cards import AsJson
from server.cli.remote import LOCAL, Address, Token
from server.cli.terminal import DOES_NOT_HOLD, fail, read_file, say
from server.cli.tournament.remote import Id, OptionalReason, Reason, RemoteTournament, Who, report

app = typer.Typer()
DeckFile = Annotated[Path | None, Option("--deck", metavar="FILE", help="A deck list.")]
StarterDeck = Annotated[str | None, Option(metavar="NAME", help="One of the game's starter decks.")]
_LARGEST_DECK = 45_000
"""Bytes. In base64 that fills a request."""


def _chosen_deck(tournament: RemoteTournament, file: Path | None, starter_deck: str | None) -> dict[str, str]:
    if file is None or starter_deck is not None:
        if file is not None or starter_deck is None:
            fail("give either --deck or --starter-deck.")
        return {"starter_deck": starter_deck}
    if len(data := read_file(file, _LARGEST_DECK)) > _LARGEST_DECK:
        fail(f"{file} is over {_LARGEST_DECK:,} bytes. Save only the list of cards.")
    # The server reads the file, with its own cards, whatever the encoding or the program that saved it.
    checked = tournament.remote.post(
        f"{tournament.path}/deck-check", {"file": base64.b64encode(data).decode()}
    )
    for remark in (*checked["problems"], *checked["warnings"]):
        say(f"{file}{f', line {line}' if (line := remark['line']) else ''}: {remark['text']}", err=True)
    if not checked["legal"]:
        fail("the deck is not legal, so nothing was done.", DOES_NOT_HOLD)
    return {"deck": "\n".join(f"{copies} {name}" for name, copies in checked["cards"].items())}


@app.command()
def signup(
    id: Id,
    name: Annotated[str, Argument(metavar="NAME", help="The player's.", show_default=False)],
    deck: DeckFile = None,
    starter_deck: StarterDeck = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Sign a player up, with the sign-up token or the admin's, and print their link.

    Example: judgecall tournament signup ID "Ann Lee" --deck ann.txt
    """
    tournament = RemoteTournament(server, token, id)
    body = {"name": name, **_chosen_deck(tournament, deck, starter_deck)}
    reply = tournament.remote.post(f"{tournament.path}/players", body)
    lines = (
        f"Their link: {tournament.link(reply['token'])}",
        f"Their deck's hash: {reply['receipt']['deck_hash']}",
    )
    report(reply, as_json, f"{name} is player {reply['id']}.", *lines)


@app.command()
def change_deck(
    id: Id,
    who: Who,
    deck: DeckFile = None,
    starter_deck: StarterDeck = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Register another deck, until round 1 is paired.

    Example: judgecall tournament change-deck ID "Ann Lee" --deck ann.txt
    """
    tournament = RemoteTournament(server, token, id)
    reply = tournament.remote.post(
        tournament.player_path(who, "deck"), _chosen_deck(tournament, deck, starter_deck)
    )
    report(reply, as_json, f"The new deck's hash is {reply['receipt']['deck_hash']}.")


def penalty_text(penalty: Any) -> str:
    return f"{penalty['kind'].replace('_', ' ')} by {penalty['judge']}. {penalty['reason']}"


def deck_lines(deck: Any) -> Iterator[str]:
    yield f"# {deck['name']}"
    yield from (f"{entry['copies']} {entry['name']}" for entry in deck["deck"])


@app.command()
def look(
    id: Id, who: Who, reason: Reason, server: Address = LOCAL, token: Token = None, as_json: AsJson = False
) -> None:
    """Print a player's deck before it is published. For judges, and the look is logged.

    Example: judgecall tournament look ID "Ann Lee" --reason "A deck check"
    """
    tournament = RemoteTournament(server, token, id)
    deck = tournament.remote.post(tournament.player_path(who, "look"), {"reason": reason})
    report(deck, as_json, *deck_lines(deck))


def _tell(
    tournament: RemoteTournament, who: str, route: str, reason: str | None, as_json: bool, done: str
) -> None:
    reply = tournament.remote.post(tournament.player_path(who, route), {"reason": reason} if reason else {})
    report(reply, as_json, f"{tournament.names[tournament.player(who)]} {done}.")


@app.command()
def check_in(id: Id, who: Who, server: Address = LOCAL, token: Token = None, as_json: AsJson = False) -> None:
    """Check a player in.

    Example: judgecall tournament check-in ID "Ann Lee"
    """
    _tell(RemoteTournament(server, token, id), who, "check-in", None, as_json, "is checked in")


@app.command()
def drop(
    id: Id,
    who: Who,
    reason: OptionalReason = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Drop a player from later rounds. A match that they are in goes on.

    Example: judgecall tournament drop ID "Ann Lee"
    """
    _tell(RemoteTournament(server, token, id), who, "drop", reason, as_json, "has dropped")


@app.command()
def reinstate(
    id: Id,
    who: Who,
    reason: OptionalReason = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Undo a drop, or as a judge a disqualification.

    Example: judgecall tournament reinstate ID "Ann Lee"
    """
    _tell(RemoteTournament(server, token, id), who, "reinstate", reason, as_json, "will be paired again")


@app.command()
def disqualify(
    id: Id, who: Who, reason: Reason, server: Address = LOCAL, token: Token = None, as_json: AsJson = False
) -> None:
    """Disqualify a player, who loses any unfinished match and is ranked last. For judges.

    Example: judgecall tournament disqualify ID "Ann Lee" --reason "Outside help"
    """
    _tell(RemoteTournament(server, token, id), who, "disqualify", reason, as_json, "is disqualified")


@app.command()
def link(
    id: Id,
    who: Who,
    reason: OptionalReason = None,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Replace a player's lost link. The old one stops working.

    Example: judgecall tournament link ID "Ann Lee"
    """
    tournament = RemoteTournament(server, token, id)
    reply = tournament.remote.post(tournament.player_path(who, "link"), {"reason": reason})
    report(reply, as_json, f"Their link: {tournament.link(reply['token'])}")


@app.command()
def penalties(
    id: Id, who: Who, server: Address = LOCAL, token: Token = None, as_json: AsJson = False
) -> None:
    """Print the penalties that stand against a player in this tournament.

    Example: judgecall tournament penalties ID "Ann Lee"
    """
    tournament = RemoteTournament(server, token, id)
    found = tournament.remote.get(tournament.player_path(who, "penalties"))
    lines = [f"Round {p['round']}, table {p['table']}: {penalty_text(p)}" for p in found["penalties"]]
    report(found, as_json, *lines or [f"{found['name']} has no penalty."])
