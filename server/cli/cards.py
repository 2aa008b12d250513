"""`judgecall cards`: what in some card files can be played, and what one card does."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from server.cli.advice import advice_for, as_fields, say_advice
from server.cli.remote import LOCAL, Address, Remote, Token
from server.cli.terminal import DOES_NOT_HOLD, fail, say, say_json, write_file

if TYPE_CHECKING:
    from domain.cards.pool import Pool, PoolEntry

app = typer.Typer(
    help="Begin, check and load cards.\n\nExample: judgecall cards check sets/ --game kaijudo",
    no_args_is_help=True,
)

Game = Annotated[str, typer.Option(help="The game's id.", show_default=False)]
CardPaths = Annotated[
    list[Path] | None, typer.Option(metavar="PATH", help="A card file or a folder of them. Repeatable.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def open_pool(game: str, paths: Sequence[Path] | None) -> "Pool":
    """Or end the command, saying which game or file is wrong."""
    from domain.cards.pool import CardFileError, load_pool
    from domain.games import UnknownGameError, ruleset

    try:
        pool = load_pool(ruleset(game), paths or ())
    except (UnknownGameError, CardFileError) as error:
        fail(error)
    for note in pool.notes:
        say(f"note: {note}", err=True)
    return pool


@app.command()
def template(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The .xlsx, .csv or .tsv file to write.")],
    game: Game,
) -> None:
    """Write a spreadsheet to design cards in, with the game's columns and its starter cards.

    Example: judgecall cards template my-set/my-set.xlsx --game zumbi
    """
    from domain.cards.files.sheets.template import SUFFIXES, write_template

    if file.suffix.lower() not in SUFFIXES:
        fail(f"{file} must end in {' or '.join(SUFFIXES)}. LibreOffice opens each, and can save it as .ods.")
    if file.exists():
        fail(f"{file} is there already, and is left as it is. Name another file.")
    pool = open_pool(game, ())
    cards = [card.printed for card in pool.cards.values() if card.printed]
    write_file(file, write_template(cards, pool.rules, file.suffix.lower()))
    say(f"Wrote {file}, with the {len(cards)} starter cards of {pool.rules.title}. Add yours below.")


@app.command()
def check(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Card files, or folders of them.")],
    game: Game,
    as_json: AsJson = False,
) -> None:
    """Compile card files and say what cannot be played. Exits with 1 if any card cannot.

    Example: judgecall cards check sets/ errata.toml --game kaijudo
    """
    from domain.cards.art import art_of

    pool = open_pool(game, paths)
    _, damaged = art_of(pool.from_files)
    cards = [
        replace(card, warnings=(*card.warnings, damaged[card.name])) if card.name in damaged else card
        for card in sorted(pool.from_files, key=lambda card: card.name.casefold())
    ]
    unsupported = [card for card in cards if not card.face]
    playable = len(cards) - len(unsupported)
    advice = advice_for(pool, cards)
    if as_json:
        say_json(
            {
                "total": len(cards),
                "playable": playable,
                "unsupported": [
                    {"name": c.name, "text": c.text, "why": c.why, "unread": c.unread, "source": c.source}
                    | as_fields(advice, c)
                    for c in unsupported
                ],
                "warnings": [
                    {"name": c.name, "warning": text} | as_fields(advice, c, text)
                    for c in cards
                    for text in c.warnings
                ],
                "disagreements": [{"name": c.name, **asdict(d)} for c in cards for d in c.disagreements],
                "notes": pool.notes,
            }
        )
    else:
        for card in cards:
            for remark in _remarks(card):
                say(f"{card.name}: {remark}")
            if card.face:
                say_advice(advice, card)
        for card in unsupported:
            say(f"{card.name} ({card.source}) cannot be played: {card.why}")
            say_advice(advice, card)
        say(f"{playable:,} of {len(cards):,} cards can be played.")
    if unsupported:
        raise typer.Exit(DOES_NOT_HOLD)


@app.command()
def show(
    name: Annotated[str, typer.Argument(help="The card's name, in quotes if it has spaces.")],
    game: Game,
    cards: CardPaths = None,
    as_json: AsJson = False,
) -> None:
    """Show a card's printed text, and what the engine will do. Exits with 1 if it cannot be played.

    Example: judgecall cards show "Reef Sentry" --game kaijudo
    """
    from domain.cards.compiler.readback import read_back

    pool = open_pool(game, cards)
    name = name.encode(errors="surrogateescape").decode(errors="replace")  # As typed, in an ASCII locale too.
    card = pool.find(name)
    if card is None:
        fail(
            pool.no_such_card(name) + ("" if cards else " Only the starter cards are known without --cards.")
        )
    advice = advice_for(pool, [card])
    effects = read_back(card.face, pool.rules) if card.face else []
    type, stats = (card.printed.type, dict(card.printed.stats)) if card.printed else (None, {})
    if as_json:
        say_json(
            {
                "name": card.name,
                "type": type,
                "stats": stats,
                "text": card.text,
                "effects": effects,
                "playable": card.face is not None,
                "why": card.why or None,
                "source": card.source,
                "erratum": card.erratum or None,
                "warnings": card.warnings,
                "disagreements": [asdict(disagreement) for disagreement in card.disagreements],
                **as_fields(advice, card),
            }
        )
    else:
        say(f"{card.name} ({type}), from {card.source}" if type else f"{card.name}, from {card.source}")
        _say_under(
            "", [f"{stat}: {_worded(value)}" for stat, value in stats.items() if value not in ((), "")]
        )
        _say_under("Printed text:", card.text.strip().splitlines() or ["(none)"])
        if card.erratum:
            _say_under("Erratum, which the fields and the text above follow:", [card.erratum])
        if card.face:
            _say_under("What the engine does:", effects or ["(nothing beyond the game's rules)"])
        else:
            _say_under("It cannot be played:", [card.why])
        if remarks := _remarks(card):
            _say_under("Note:", remarks)
        say_advice(advice, card, with_effects=True)
    if not card.face:
        raise typer.Exit(DOES_NOT_HOLD)


@app.command()
def reload(
    force: Annotated[
        bool, typer.Option("--force", help="Even if a card that can be played now no longer could.")
    ] = False,
    server: Address = LOCAL,
    token: Token = None,
    as_json: AsJson = False,
) -> None:
    """Have a running server load its card files again. Exits with 1 if it refuses, or a card is unplayable.

    Example: judgecall cards reload
    """
    loaded = Remote(server, token).post("/v1/cards/reload", {"force": force})
    if as_json:
        say_json(loaded)
    else:
        for note in loaded["notes"]:
            say(f"note: {note}", err=True)
        for game in loaded["games"]:
            for card in game["warnings"]:
                say(f"{card['name']}: warning: {card['warning']}")
            for card in game["unsupported"]:
                say(f"{card['name']} ({card['source']}) cannot be played: {card['why']}")
            changes = ", ".join(f"{len(game[kind]):,} {kind}" for kind in ("added", "changed", "removed"))
            say(f"{game['game']}: {game['playable']:,} of {game['total']:,} cards can be played; {changes}.")
    if any(game["unsupported"] for game in loaded["games"]):
        raise typer.Exit(DOES_NOT_HOLD)


def _say_under(heading: str, lines: Sequence[str]) -> None:
    if heading:
        say(heading)
    for line in lines:
        say(f"  {line}")


def _worded(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return "none" if value is None else " / ".join(str(value).strip().splitlines())


def _remarks(card: "PoolEntry") -> list[str]:
    return [f"warning: {warning}" for warning in card.warnings] + [
        f'the files disagree on its {d.field}: "{_worded(d.used)}" in {d.used_from} is used,'
        f' not "{_worded(d.other)}" in {d.other_from}'
        for d in card.disagreements
    ]
