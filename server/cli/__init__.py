"""The `judgecall` command. Each command imports its machinery only when it runs, so that all start fast."""

import typer

from server.cli import cards, deck, replay, selfplay, serve, verify

app = typer.Typer(
    help="Host card-game matches whose every outcome can be proved afterwards.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(selfplay.selfplay)
app.command()(verify.verify)
app.command()(replay.replay)
app.add_typer(deck.app, name="deck")
app.add_typer(cards.app, name="cards")


def main() -> None:
    app()
