"""`judgecall serve`."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from server.cli.terminal import fail
from server.service.limits import Limits

_DEFAULT = Limits()
_FOR_EACH_TOKEN = "for a seat's token, on each worker. Other tokens get ten times as many."


def _limit(variable: str, about: str) -> object:
    return Option(metavar="N", envvar=variable, min=1, max=1_000_000, help=about)


def serve(
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, Option(metavar="N", envvar="PORT", min=0, max=65535, help="The port. 0 takes any free one.")
    ] = 8000,
    data: Annotated[
        Path, Option(metavar="DIR", help="Holds the admin token, the signing key and the embedded Redis.")
    ] = Path("data"),
    archive: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            envvar="JUDGECALL_ARCHIVE",
            help="Holds archived matches. With the embedded Redis, `archive` in the data folder by default.",
        ),
    ] = None,
    redis: Annotated[
        str | None, Option(metavar="URL", envvar="REDIS_URL", help="A Redis to use, not the embedded one.")
    ] = None,
    workers: Annotated[int, Option(metavar="N", min=1, max=256, help="How many processes serve.")] = 1,
    rate_limit: Annotated[
        int, _limit("JUDGECALL_RATE_LIMIT", f"Requests a second {_FOR_EACH_TOKEN}")
    ] = _DEFAULT.rate,
    stream_limit: Annotated[
        int, _limit("JUDGECALL_STREAM_LIMIT", f"Open streams {_FOR_EACH_TOKEN}")
    ] = _DEFAULT.streams,
    cache_limit: Annotated[
        int,
        _limit(
            "JUDGECALL_CACHE_LIMIT",
            "Matches that each worker keeps in memory, plus one for each that it streams.",
        ),
    ] = _DEFAULT.cached,
    cache_memory: Annotated[
        int, _limit("JUDGECALL_CACHE_MEMORY", "Megabytes that those matches may take in each worker.")
    ] = _DEFAULT.cache_megabytes,
    cards: Annotated[
        list[Path] | None, Option(metavar="PATH", help="A card file, or a folder of them. May be repeated.")
    ] = None,
    cors: Annotated[
        list[str] | None,
        Option(metavar="ORIGIN", help="A site whose pages may call the API, or *. May be repeated."),
    ] = None,
    demo: Annotated[bool, Option("--demo", help="Keep a match between bots going, to watch.")] = False,
    accept_data_loss: Annotated[
        bool,
        Option(
            "--accept-data-loss",
            envvar="JUDGECALL_ACCEPT_DATA_LOSS",
            help="Use a Redis even if it is set up so that it could lose moves.",
        ),
    ] = False,
    change_key: Annotated[
        bool,
        Option("--change-key", help="Retire the store's signing key. Ends all seats' and judges' tokens."),
    ] = False,
    ephemeral_disk: Annotated[
        bool,
        Option("--ephemeral-disk", help="The data folder is not kept: with --redis, make no signing key."),
    ] = False,
) -> None:
    """Run the match server.

    JUDGECALL_ADMIN_TOKEN and JUDGECALL_SIGNING_KEY take the place of the files in the data folder.

    Example: judgecall serve --port 8080 --cards my-cards.toml --demo
    """
    if sys.platform == "win32":
        fail("the server needs Linux or macOS. On Windows, run it in WSL. The other commands work here.", 1)
    # What the imports make is kept for good, so the collector would only slow the start.
    gc.disable()
    from server.diagnostics.start_errors import StartError
    from server.runtime.start import start

    gc.freeze()
    gc.enable()
    try:
        start(
            host=host,
            port=port,
            data=data,
            archive=archive,
            redis_url=redis,
            workers=workers,
            limits=Limits(rate_limit, stream_limit, cache_limit, cache_memory),
            cards=cards or [],
            cors=cors or [],
            demo=demo,
            accept_data_loss=accept_data_loss,
            change_key=change_key,
            ephemeral_disk=ephemeral_disk,
        )
    except StartError as error:
        typer.echo(error, err=True)
        raise typer.Exit(error.status) from None
