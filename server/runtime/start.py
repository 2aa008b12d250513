"""Starts the server: the cards, the secrets, the port, Redis, and then the workers."""

import errno
import os
import resource
import shlex
import signal
import socket
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

from redis import RedisError

from domain.cards.files.fields import quoted
from domain.cards.pool import CardFileError
from domain.match.proof import Signer
from server.api.cors import read_origin
from server.diagnostics.logs import log, start_logging
from server.diagnostics.start_errors import StartError, UsageError
from server.redis.client import RedisClient, topology_of
from server.redis.diagnosis import diagnose
from server.redis.embedded import EmbeddedRedis
from server.redis.inspection import inspect
from server.runtime.folder import ADMIN_TOKEN, DataFolder
from server.runtime.processes import Server
from server.service.limits import MOST_CONNECTIONS, Limits
from server.service.live_cards import LiveCards
from server.service.service import Config
from server.service.tokens import Tokens
from server.store.keys import adopt_key

_ENOUGH_CONNECTIONS = 10_000
_MOST_WARNINGS = 5


def start(
    *,
    host: str,
    port: int,
    data: Path,
    archive: Path | None,
    redis_url: str | None,
    workers: int,
    limits: Limits,
    cards: Sequence[Path],
    cors: Sequence[str],
    demo: bool,
    accept_data_loss: bool,
    change_key: bool,
    ephemeral_disk: bool,
) -> None:
    """Serves until it is stopped."""
    start_logging()
    # Until gunicorn takes the signals over, a stop must still unwind, so that Redis is not left running.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    limits = limits._replace(connections=_allow_many_connections())
    origins = frozenset(map(read_origin, cors))
    pools = _load_cards(cards)
    folder, embedded = DataFolder(data), None
    # Now, since the embedded Redis may need another working directory.
    given_archive, archive = archive, archive and archive.expanduser().absolute()
    if redis_url and ephemeral_disk:
        folder.require_signing_key()
    with ExitStack() as stack:
        try:
            listener = stack.enter_context(_listen(host, port))
            admin_token, signing_key = folder.admin_token(), folder.signing_key()
            signer = Signer(signing_key)
            if not redis_url:
                if given_archive and archive:
                    folder.gather_stray_archive(given_archive, archive)
                embedded = EmbeddedRedis(folder.make())
                stack.callback(embedded.stop)
                embedded.start()
                # With an outside Redis the data folder may be disposable, so the archive has no default.
                redis_url, archive = embedded.url, archive or folder.archive
            redis_url = inspect(redis_url, accept_loss=accept_data_loss)
            with RedisClient(redis_url, waits=not accept_data_loss, batches=False) as store:
                keys = adopt_key(store, signer.key, changing=change_key)
        except OSError as error:
            where = error.filename or folder.path
            remedy = (
                "Free some space there." if error.errno == errno.ENOSPC else "Is --data a folder of yours?"
            )
            raise StartError(f"Cannot use {where}: {error.strerror}. {remedy}") from None
        except RedisError as error:
            failure = diagnose(error, topology_of(redis_url or ""))
            raise StartError(f"Redis cannot serve as the store. {failure}") from None
        tokens = Tokens(signing_key, keys.store, admin_token)
        config = Config(
            redis_url,
            signer,
            keys,
            tokens,
            pools,
            origins,
            archive,
            limits,
            accept_data_loss,
            data=folder.path if folder.path.is_dir() else None,
            why_stopped=embedded.why_stopped if embedded else None,
        )
        address = _address(listener)
        Server(
            config,
            listener,
            workers,
            ready=lambda: _greet(address, folder, config, admin_token),
            tick=embedded.revive if embedded else lambda: None,
            demo_at=address if demo else None,
        ).run()


def _load_cards(paths: Sequence[Path]) -> LiveCards:
    try:
        pools = LiveCards(paths)
    except CardFileError as error:
        raise UsageError(str(error)) from None
    report = pools.report()
    for note in report["notes"]:
        log.warning("%s", note)
    for game, pool in pools.items():
        log.info("%s: %d cards, %d starter decks", game, len(pool.faces), len(pool.starter_decks))
        if pool.unsupported:
            log.warning("%s: %d more cannot be played; `cards check` says why", game, len(pool.unsupported))
    # First those about cards that cannot be played, since one may have withdrawn a starter deck.
    for about in report["games"]:
        game, broken = about["game"], pools[about["game"]].unsupported
        warnings = sorted(
            about["warnings"],
            key=lambda each: (each["name"] not in broken, "withdrawn" not in each["warning"]),
        )
        for each in warnings[:_MOST_WARNINGS]:
            log.warning("%s: %s: %s", game, quoted(each["name"]), each["warning"])
        if warnings[_MOST_WARNINGS:]:
            log.warning("%s: `cards check` lists %d more warnings", game, len(warnings) - _MOST_WARNINGS)
    return pools


def _allow_many_connections() -> int:
    """How many a worker can hold, beside its own files and its connections to Redis."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + 200
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if not 0 <= files < wanted:
        return MOST_CONNECTIONS
    most = max(files - 200, files // 8)
    if most < _ENOUGH_CONNECTIONS:
        log.warning(
            "a worker takes only %d connections, because `ulimit -n` is %d, not %d", most, files, wanted
        )
    return most


def _listen(host: str, port: int) -> socket.socket:
    # The workers of a server that was just killed need a moment to let go.
    deadline = time.monotonic() + 1.5
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    while True:
        try:
            return socket.create_server((host.strip("[]"), port), family=family, backlog=2048)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise StartError(f"Cannot listen on {host!r}, port {port}: {error}.") from None
            if time.monotonic() > deadline:
                raise StartError(
                    f"Port {port} is in use on {host}. Stop what listens there, or name another with --port."
                ) from None
        time.sleep(0.05)


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greet(address: str, folder: DataFolder, config: Config, admin_token: str) -> None:
    """Only a terminal is shown the admin token. Other output ends up in a log, and gets where it is."""
    given = os.environ.get(ADMIN_TOKEN, "").strip()
    token = f"${ADMIN_TOKEN}" if given else f"$(cat {shlex.quote(str(folder.admin_token_file))})"
    # A container's terminal is often logged too, and whoever set the variable has the token already.
    if sys.stdout.isatty() and not given:
        page = f"Play or organise in a browser. Keep this link to yourself:\n  {address}/#admin="
        page += quote(admin_token, safe="")
    else:
        page = "To play or organise in a browser, open the link that this prints:\n"
        page += f'  echo "{address}/#admin={token}"'
    print(
        f"Judgecall is serving at {address}\n"
        f"Its public key is {config.signer.key}\n"
        f"{page}\n"
        "Or start a match from a terminal:\n"
        f'  curl {address}/v1/matches -H "Authorization: Bearer {token}" '
        f"""-H 'Content-Type: application/json' -d '{{"game": "{next(iter(config.pools))}"}}'\n"""
        f"The API is described at {address}/reference. Ctrl-C stops the server.",
        flush=True,
    )
