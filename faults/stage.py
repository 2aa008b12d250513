"""A store, the servers on it and the play through them, with the means to time a fault to a request."""

import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from faults.clients.play import Play
from faults.ledger import Ledger, Sent
from faults.rig.embedded import Embedded, data_folder
from faults.rig.node import Node
from faults.rig.ports import HOST
from faults.rig.proxy import Ambush, Exchange, Proxy
from faults.rig.server import Server
from faults.rig.stores import Single, Store
from faults.waiting import RESUMES_WITHIN, StuckError

_KEY = re.compile(rb"\r\nIdempotency-Key: (\S+)\r\n")
_SHOTS = 50
# Seconds within which to strike, and kinds of request. Those that take several writes are rare, so they are
# singled out: a match's last event, a move into or out of the archive, and a tournament's requests.
_AIMS: list[tuple[float, tuple[str, ...]]] = [
    *[(0.008, ())] * 3,
    (0.008, ("conceded",)),
    (0.05, ("archive", "restore")),
    (0.03, ("paired", "entered", "closed", "signed_up", "dropped")),
]


class Held(NamedTuple):
    """A client's request that was never answered before, on its way to a server."""

    sent: Sent
    exchange: Exchange
    server: Server

    @property
    def stream(self) -> str:
        return stream_of(self.sent.match, "match" if self.sent.actor else "tournament")


@dataclass
class Stage:
    store: Store
    servers: list[Server]
    ledger: Ledger
    play: Play
    before_servers: Ambush
    before_redis: Ambush
    """Only a single Redis has a proxy. The others tell the servers their own addresses."""

    @contextmanager
    def held(self, *kinds: str) -> Iterator[Held]:
        seen: list[Sent] = []

        def wanted(request: bytes) -> bool:
            key = _KEY.search(request) if request.endswith(b"}") else None
            if (
                key
                and (sent := self.ledger.unanswered.get(key[1].decode()))
                and (not kinds or sent.kind in kinds)
            ):
                seen.append(sent)
            return bool(seen)

        self.before_servers.set(wanted)
        with self.before_servers.caught("a move to aim at", RESUMES_WITHIN) as exchange:
            yield Held(
                seen[0], exchange, next(each for each in self.servers if each.port == exchange.to_port)
            )

    @contextmanager
    def in_flight(self, luck: Random, aim: Callable[[Held], Callable[[], None]]) -> Iterator[Held]:
        """Strikes at a random moment while a server has a request in hand. `aim` may take its time."""
        span, kinds = luck.choice(_AIMS)
        for _ in range(_SHOTS):
            with self.held(*kinds) as held:
                strike = aim(held)
                held.exchange.send()
                time.sleep(luck.uniform(0, span))
                if not held.exchange.ends_within(0):
                    strike()
                    yield held
                    return
            span /= 2
        raise StuckError(f"{_SHOTS} moves in a row were answered before a fault could strike.")

    def a_primary_in_play(self) -> tuple[Node, str]:
        """And the stream of a match whose move is on its way there."""
        with self.held("acted") as held:
            return self.store.primary_of(held.stream), held.stream


def stream_of(id: str, kind: str = "match") -> str:
    return f"judgecall:{kind}:{{{id}}}"


@contextmanager
def staged(store: Store, folder: Path, ledger: Ledger, *flags: str) -> Iterator[Stage]:
    with ExitStack() as stack:
        url, before_servers, before_redis = stack.enter_context(store).url, Ambush(), Ambush()
        if isinstance(store, Single):
            proxy = stack.enter_context(closing(Proxy(store.nodes[0].port, before_redis)))
            url = f"redis://{HOST}:{proxy.port}"
        admin = secrets.token_hex()
        variables = {
            "REDIS_URL": url,
            "JUDGECALL_ADMIN_TOKEN": admin,
            "JUDGECALL_SIGNING_KEY": secrets.token_hex(),
        }
        servers = []
        for number in (1,) if isinstance(store, Embedded) else (1, 2):
            (data := data_folder(folder, number)).mkdir(exist_ok=True)
            own = (*flags, f"--data={data}", f"--archive={folder.absolute() / 'archive'}")
            servers.append(
                stack.enter_context(closing(Server(folder / f"server-{number}.log", variables, own)))
            )
        for server in servers:
            server.spawn()
        for server in servers:
            server.await_workers()
        proxies = [stack.enter_context(closing(Proxy(server.port, before_servers))) for server in servers]
        play = Play([proxy.port for proxy in proxies], ledger, admin)
        stack.callback(play.stop)
        yield Stage(store, servers, ledger, play, before_servers, before_redis)
