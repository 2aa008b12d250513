"""Reads a Redis URL: which kind of store it names, where to ask first, and how to connect."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any
from urllib.parse import unquote, urlsplit

from redis import Connection, RedisError, SSLConnection
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry

from server.diagnostics.start_errors import UsageError

Address = tuple[str, int]
ALONE, SENTINEL, CLUSTER = "", "sentinel", "cluster"
_PORTS = {ALONE: 6379, SENTINEL: 26379, CLUSTER: 6379}
_SCHEMES = {"valkey": "redis", "valkeys": "rediss"}


@dataclass(frozen=True)
class Location:
    kind: str
    seeds: tuple[Address, ...]
    """The Sentinels, some nodes of the Cluster, or the one Redis."""
    name: str
    """What the Sentinels call the primary."""
    options: dict[str, Any] = field(repr=False)
    sentinel_login: dict[str, Any] = field(repr=False)
    host_names: dict[Address, str] = field(default_factory=dict)
    """What to dial in place of a node's address, because its certificate is for that name."""

    @property
    def certifies_names(self) -> bool:
        """Whether it is TLS to host names. A URL of IP addresses means certificates for those."""
        try:
            ip_address(self.seeds[0][0])
        except ValueError:
            return self.options.get("connection_class") is SSLConnection
        return False

    def dial(self, address: Address, timeout: float, *, sentinel: bool = False) -> Connection:
        """It connects when it is first used, and never tries again by itself."""
        options = {"socket_timeout": timeout, "socket_connect_timeout": timeout, **self.options}
        options.update(protocol=2, retry=Retry(NoBackoff(), 0), decode_responses=False)
        if sentinel:
            options.update(self.sentinel_login, db=0)
        if "path" not in options:
            options["host"], options["port"] = self.host_names.get(address, address[0]), address[1]
        connection: Connection = options.pop("connection_class", Connection)(**options)
        return connection


def read_url(url: str) -> Location:
    try:
        location = _read(url.strip())
        location.dial(location.seeds[0], 1)
    except (ValueError, TypeError, RedisError):
        # Neither the URL nor the parser's words are repeated: they may hold the password.
        raise UsageError(
            "The Redis URL cannot be read. Write it as redis://[:PASSWORD@]HOST:PORT/DB, unix:///PATH, "
            "redis+sentinel://[:PASSWORD@]HOST:PORT,HOST:PORT,.../NAME or "
            "redis+cluster://[:PASSWORD@]HOST:PORT,HOST:PORT,... For TLS begin with rediss. "
            "Percent-encode any special character of the password."
        ) from None
    return location


def _read(url: str) -> Location:
    scheme, _, rest = url.partition("://")
    scheme, _, kind = scheme.lower().partition("+")
    scheme = _SCHEMES.get(scheme, scheme)
    if kind not in _PORTS or (kind and scheme == "unix"):
        raise ValueError(kind)
    if kind == ALONE:
        options = parse_url(f"{scheme}://{rest}")  # type: ignore[no-untyped-call]
        seed = options.get("path") or options.get("host", "localhost"), options.get("port", _PORTS[kind])
        return Location(kind, (seed,), "", options, {})
    # A list of hosts is no URL to the standard library, so they are taken out and read one by one.
    authority = rest.replace("?", "/").partition("/")[0]
    login, at, hosts = authority.rpartition("@")
    path, _, query = rest.removeprefix(authority).partition("?")
    name, _, db = path.strip("/").partition("/") if kind == SENTINEL else ("", "", path.strip("/"))
    if (kind == SENTINEL and not name) or (int(db or 0) and kind == CLUSTER):
        raise ValueError(path)
    options = parse_url(f"{scheme}://{login}{at}host/{db}?{query}")  # type: ignore[no-untyped-call]
    sentinel_login = {part: options.pop(f"sentinel_{part}", None) for part in ("username", "password")}
    seeds = tuple(dict.fromkeys(_address(host.strip(), _PORTS[kind]) for host in hosts.split(",")))
    return Location(kind, seeds, unquote(name), options, sentinel_login)


def _address(text: str, usual_port: int) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError(text)
    return parts.hostname, parts.port or usual_port
