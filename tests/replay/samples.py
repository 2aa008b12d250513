"""Matches and files for the replay tests, each made once, and a way to run the command."""

import json
from functools import cache

from typer.testing import CliRunner

from domain.cards.pool import load_pool
from domain.games import GAMES, ruleset
from replay import selfplay
from replay.export import export
from server.cli import app

SIGNER = selfplay.signer_for(1)
STRANGER = selfplay.signer_for(2)
GAME = next(iter(GAMES))
"""For the tests in which the game makes no difference."""


@cache
def pool(game=GAME):
    return load_pool(ruleset(game))


def seated(game=GAME, seed=1, best_of=1, **options):
    decks = list(pool(game).starter_decks.items())
    return selfplay.seated(game, [decks[0], decks[-1]], seed, 1, options, best_of)


@cache
def finished(game=GAME, disclose="at_end"):
    """Shared between tests, so never add an event to it."""
    match = seated(game, disclose=disclose)
    selfplay.play_on(match)
    assert match.state.result is not None
    return match


@cache
def short(disclose="at_end"):
    """A few actions and a concession. Shared too."""
    match = seated(disclose=disclose)
    selfplay.play_on(match, 6)
    match.concede("p2", selfplay.next_stamp(match))
    return match


def file_of(match, viewer="judge", signer=SIGNER):
    return export(match, viewer, signer)


def receipts_of(match, seat):
    own = (record for record in match.records if record.header.actor == seat)
    return [SIGNER.receipt(record, match.state) for record in own]


def save(folder, data, name="sample.match"):
    path = folder / name
    path.write_bytes(data)
    return path


def save_receipts(folder, receipts):
    return save(
        folder, "".join(json.dumps(receipt) + "\n" for receipt in receipts).encode(), "receipts.jsonl"
    )


def run(*arguments):
    """A traceback fails the test."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def verified(*arguments):
    """The exit status, and the report on the first file."""
    result = run("verify", *arguments, "--json")
    return result.exit_code, json.loads(result.stdout)[0]


def as_json(value):
    return json.loads(json.dumps(value))
