"""`judgecall deck`: whether a deck file is a legal deck."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from server.cli.cards import AsJson, CardPaths, Game, open_pool
from server.cli.terminal import DOES_NOT_HOLD, USAGE_ERROR, fail, read_file, say, say_json

if TYPE_CHECKING:
    from domain.cards.decks import DeckList
    from domain.cards.pool import Pool

app = typer.Typer(
    help="Check deck files.\n\nExample: judgecall deck check my-deck.txt --game kaijudo", no_args_is_help=True
)


def open_deck(path: Path, pool: "Pool") -> "DeckList":
    from domain.cards.decks import LARGEST_DECK_FILE, read_deck

    return read_deck(read_file(path, LARGEST_DECK_FILE), pool, str(path))


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A text, CSV, TSV, .o8d, .cod or .dek deck.")],
    game: Game,
    cards: CardPaths = None,
    ban: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A card that no deck may hold. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read a deck file and say whether it is legal. Exits with 1 if it is not.

    Example: judgecall deck check my-deck.txt --game kaijudo --cards sets/
    """
    pool = open_pool(game, cards)
    for name in ban or ():
        if not pool.find(name):
            fail(f"--ban: {pool.no_such_card(name)}")
    listed = open_deck(file, pool)
    problems = listed.all_problems(pool.rules, {"banned": ban or ()})
    total = sum(listed.cards.values())
    if as_json:
        read = {"cards": listed.cards, "total": total, "sideboard": listed.sideboard}
        say_json({"legal": not problems, **read, "problems": problems, "warnings": listed.warnings})
    if not listed.readable:
        fail(problems[0], USAGE_ERROR)
    if not as_json:
        for name, copies in listed.cards.items():
            say(f"{copies:3} {name}")
        for line in [f"warning: {warning}" for warning in listed.warnings] + problems:
            say(line)
        say(
            f"{file} is not legal."
            if problems
            else f"{file} is a legal {pool.rules.title} deck of {total} cards."
        )
    if listed.problems and not cards:
        say("note: only the starter cards are known without --cards.", err=True)
    if problems:
        raise typer.Exit(DOES_NOT_HOLD)
