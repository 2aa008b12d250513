"""The `judgecall` command. Each command imports its machinery only when it runs, so that all start fast."""

import typer

app = typer.Typer(
    help="Host card-game matches whose every outcome can be proved afterwards.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    app()
