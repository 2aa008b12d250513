"""`judgecall tournament`: runs a tournament on a running server."""

import typer

from server.cli.tournament import following, organising, players

app = typer.Typer(
    help="Run a tournament, from sign-up to its signed file.\n\n"
    'Example: judgecall tournament create "Spring Open" --game kaijudo --top-cut 8',
    no_args_is_help=True,
)
for commands in (organising.app, players.app, following.app):
    app.add_typer(commands)
