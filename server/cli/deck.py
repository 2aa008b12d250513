"""`judgecall deck`: whether a deck file is a legal deck, and a legal deck of one's own cards."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from server.cli.cards import AsJson, CardPaths, Game, open_pool
from server.cli.terminal import DOES_NOT_HOLD, USAGE_ERROR, fail, read_file, say, say_json, write_file

if TYPE_CHECKING:
    from domain.cards.decks import DeckList
    from domain.cards.pool import Pool

app = typer.Typer(
    help="Check and make deck files.\n\nExample: judgecall deck check my-deck.txt --game kaijudo",
    no_args_is_help=True,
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


@app.command()
def make(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The deck list to write.")],
    game: Game,
    cards: Annotated[
        list[Path], typer.Option(metavar="PATH", help="Your card file, or a folder. Repeatable.")
    ],
) -> None:
    """Write a legal deck of your own cards, filled up with starter cards where it must be.

    Example: judgecall deck make my-deck.txt --game zumbi --cards my-set/
    """
    if file.exists():
        fail(f"{file} is there already, and is left as it is. Name another file.")
    pool = open_pool(game, cards)
    counted = pool.counted_deck(pool.from_files)
    decks = [counted] if counted and not pool.problems_of(counted) else pool.decks_of(pool.from_files)
    if not decks:
        fail(
            "no legal deck holds a new card of these files. `cards check` says which can be played.",
            DOES_NOT_HOLD,
        )
    listed = {face.name: copies for face, copies in decks[0].items()}
    write_file(file, "".join(f"{copies} {name}\n" for name, copies in listed.items()).encode())
    own = sum(copies for name, copies in listed.items() if name in pool.own_names)
    say(
        f"Wrote {file}: a legal {pool.rules.title} deck of {sum(listed.values())} cards, {own} of them yours."
    )
    if left_out := sorted(pool.own_names - listed.keys()):
        more = f" and {len(left_out) - 20} more" if len(left_out) > 20 else ""
        say(f"Left out, as they cannot be played or the deck has no room: {', '.join(left_out[:20])}{more}.")
