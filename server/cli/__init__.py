"""The `judgecall` command. Each command imports its machinery only when it runs, so that all start fast."""

import gc

import typer

from server.cli import cards, deck, floor, judging, organising, replay, selfplay, serve, tournament, verify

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

_ORGANISING, _JUDGING = "Run an event, on a running server", "Judge a match, on a running server"
app.add_typer(tournament.app, name="tournament", rich_help_panel=_ORGANISING)
app.add_typer(organising.officials, name="officials", rich_help_panel=_ORGANISING)
app.add_typer(organising.rounds, name="round", rich_help_panel=_ORGANISING)
for command in (floor.floor, floor.results, floor.penalties, organising.archive, organising.restore):
    app.command(rich_help_panel=_ORGANISING)(command)
for judges in (judging.show, judging.why_not, judging.evidence, judging.preview, judging.rule, floor.export):
    app.command(rich_help_panel=_JUDGING)(judges)


def main() -> None:
    # A match is thousands of small objects that all live to its end, so frequent collections free nothing.
    gc.set_threshold(20_000)
    app()
