"""`judgecall selfplay`: bots play whole matches, with no server."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from server.cli.cards import AsJson, CardPaths, Game, open_pool
from server.cli.deck import open_deck
from server.cli.terminal import DOES_NOT_HOLD, USAGE_ERROR, fail, say, say_json

if TYPE_CHECKING:
    from domain.match.match import Match
    from domain.match.proof import Signer
    from domain.table.face import Deck


def selfplay(
    game: Game,
    games: Annotated[int, typer.Option(min=1, help="How many matches to play.")] = 1,
    seed: Annotated[int, typer.Option(help="The same seed, cards and decks give the same matches.")] = 1,
    cards: CardPaths = None,
    deck: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A deck to play instead of the starter decks. Repeatable."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each match here.")] = None,
    receipts: Annotated[
        bool, typer.Option("--receipts", help="With --out, save each bot's receipts.")
    ] = False,
    revision: Annotated[
        int | None, typer.Option(min=1, help="Play an earlier revision of the game's rules.")
    ] = None,
    signed: Annotated[
        bool,
        typer.Option("--signed", help="Let each bot sign its moves. Its receipt for joining has its key."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Let bots play whole matches, with no server. Exits with 1 if one does not finish.

    Example: judgecall selfplay --game kaijudo --games 10 --seed 7 --out matches
    """
    from domain.games import ruleset
    from replay.selfplay import matches, signer_for

    if receipts and out is None:
        fail("--receipts needs --out, the folder to save them in.")
    decks, signer = _decks(game, cards or [], deck or []), signer_for(seed)
    if revision is not None and revision > (newest := ruleset(game).revision):
        fail(f"--revision: the newest revision of {game} is {newest}.")
    if signed and (revision or ruleset(game).revision) == 1:
        fail("--signed: revision 1 is played in format 1, which has no signed moves.")
    wins = {"p1": 0, "p2": 0, "draw": 0}
    failures: list[dict[str, Any]] = []
    files, actions, started = [], 0, time.perf_counter()
    for number, (match, trouble) in enumerate(
        matches(game, decks, seed, games, revision=revision, signed=signed), 1
    ):
        actions += sum(record.header.kind == "acted" for record in match.records)
        if match.state.result is None:
            failures.append({"number": number, "why": trouble})
            say(f"Match {number} did not finish: {trouble}", err=True)
        else:
            wins[match.state.result.winner or "draw"] += 1
        if out is not None:
            name = f"{game}-{seed}-{number:0{len(str(games))}}"
            files.append(_save(match, signer, out, name, receipts=receipts))
    seconds, finished = round(time.perf_counter() - started, 3), games - len(failures)
    if as_json:
        totals = {"games": games, "finished": finished, "actions": actions, "seconds": seconds}
        say_json(
            {**totals, "seed": seed, "wins": wins, "failures": failures, "key": signer.key, "files": files}
        )
    else:
        say(f"{finished:,} of {games:,} finished: {actions:,} actions in {seconds:.1f} s.")
        say("p1 won {p1:,}, p2 won {p2:,}, and {draw:,} drawn.".format(**wins))
        if files:
            say(f"Saved {files[0] if games == 1 else f'in {out}'}. Anyone can derive the key that signed:")
            say(signer.key)
    if failures:
        raise typer.Exit(DOES_NOT_HOLD)


def _decks(game: str, cards: list[Path], files: list[Path]) -> "Mapping[str, Deck]":
    from domain.engine.settings import settle_options

    pool = open_pool(game, cards)
    rules = pool.rules
    decks: dict[str, Deck] = {}
    for path in files:
        listed = open_deck(path, pool)
        for warning in listed.warnings:
            say(warning, err=True)
        if problems := listed.all_problems(rules, settle_options(rules.settings, {})):
            for problem in problems:
                say(problem, err=True)
            fail(f"{path} is not a legal deck.", DOES_NOT_HOLD if listed.readable else USAGE_ERROR)
        name = path.stem.encode(errors="replace").decode()
        decks[f"{name} ({len(decks) + 1})" if name in decks else name] = listed.deck
    if not (decks or pool.starter_decks):
        fail("the card files leave no starter deck playable. Give a deck with --deck.")
    return decks or pool.starter_decks


def _save(match: "Match", signer: "Signer", folder: Path, name: str, *, receipts: bool) -> str:
    from domain.table.seats import JUDGE, SEATS
    from replay.export import export

    path = folder / f"{name}.match"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(export(match, JUDGE, signer))
        for seat in SEATS if receipts else ():
            own = (signer.receipt(r, match.state) for r in match.records if r.header.actor == seat)
            (folder / f"{name}.{seat}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in own))
    except OSError as error:
        fail(f"cannot save in {folder}: {error.strerror}.")
    return str(path)
