"""Says what an error from Redis means, and what to do about it."""

from contextlib import suppress

from redis import RedisError, exceptions

from server.diagnostics.failures import Failure
from server.redis.batched_connection import UnconfirmedError
from server.redis.location import Address
from server.redis.topology import NotPrimaryError, Topology, execute, links_of

_TIMEOUT = 1
_ANY_CHANNEL = "judgecall:probe"

SILENT = Failure(
    "redis_silent",
    "Redis does not answer in time.",
    "See whether its machine is frozen, swapping or cut off, or its disk is slow.",
)
UNREACHABLE = "redis_unreachable"
_CERTIFICATE = (
    "Name the certificate's authority with ?ssl_ca_certs=FILE in the URL, and use the host name that it is "
    "for. If your platform's Redis signs its own, ?ssl_cert_reqs=none keeps the encryption without the check."
)
# The first that fits counts: an error's class, or words in its message.
_KNOWN: tuple[tuple[type[RedisError] | str, str, str, str], ...] = (
    (
        "certificate verify failed",
        "redis_certificate",
        "Redis's TLS certificate is not trusted",
        _CERTIFICATE,
    ),
    (
        exceptions.AuthenticationError,
        "redis_login",
        "Redis wants another user name or password than its URL has",
        "Correct the URL, and percent-encode the password's special characters.",
    ),
    (exceptions.BusyLoadingError, "redis_loading", "Redis is loading its data", "Wait for it."),
    (
        exceptions.OutOfMemoryError,
        "redis_full",
        "Redis is at its maxmemory",
        "Make room with `judgecall archive`, or raise maxmemory.",
    ),
    ("MISCONF", "disk_full", "Redis cannot write to its disk", "Free some space there, or mend the disk."),
    (
        exceptions.NoPermissionError,
        "redis_forbidden",
        "Redis's ACL refuses a command",
        "Give the user all that it needs: ACL SETUSER NAME ~judgecall:* &judgecall:* +@all.",
    ),
    (
        "NOREPLICAS",
        "replicas_behind",
        "Redis has fewer replicas than its min-replicas-to-write",
        "Start a replica, or lower that setting.",
    ),
    (
        "WAITAOF",
        "redis_cannot_wait",
        "Redis cannot wait for its replicas",
        "Use 7.2 or newer, with appendonly yes.",
    ),
    (
        exceptions.ClusterDownError,
        "no_primary",
        "The Cluster is down",
        "Start the nodes that have failed. `CLUSTER NODES` lists them.",
    ),
    *(
        (kind, "no_primary", "Redis is a replica", "Wait for the failover, or name the primary in the URL.")
        for kind in (exceptions.ReadOnlyError, NotPrimaryError)
    ),
    (exceptions.TimeoutError, SILENT.cause, SILENT.detail.removesuffix("."), SILENT.remedy),
    (
        exceptions.ConnectionError,
        UNREACHABLE,
        "Redis does not answer",
        "Start it, or check its URL. If it has stopped by itself, its log says why: often a full disk.",
    ),
)


class DiagnosedError(RedisError):
    """Raised by code that knows best what is wrong."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


def diagnose(error: RedisError, topology: Topology) -> Failure:
    """It may ask a primary and its replicas, so it is not for a request's path."""
    while isinstance(error.__cause__, RedisError):
        error = error.__cause__
    if isinstance(error, DiagnosedError):
        return error.failure
    if isinstance(error, UnconfirmedError):
        return _unconfirmed(error, topology)
    # Redis goes on to quote a command's arguments, which may hold cards.
    said = str(error).partition(", with args")[0][:200].rstrip(". ")
    for sign, cause, detail, remedy in _KNOWN:
        if sign in str(error) if isinstance(sign, str) else isinstance(error, sign):
            return Failure(cause, f"{detail} ({said}).", remedy)
    remedy = "Use Redis or Valkey 7.2 or newer, and let nothing else write keys that begin with judgecall:."
    return Failure("redis_error", f"Redis refuses a command ({said}).", remedy)


def check_channels(topology: Topology) -> Failure | None:
    """The scripts pass over a refused PUBLISH, since the event itself is stored. So it is tried here."""
    node = topology.location.dial(topology.primary(""), _TIMEOUT)
    try:
        execute(node, "PUBLISH", _ANY_CHANNEL, "")
        execute(node, "SUBSCRIBE", _ANY_CHANNEL)
    except exceptions.ResponseError:
        return Failure(
            "no_channels",
            "Redis does not let this user publish and subscribe, so live streams lag by up to 15 seconds.",
            "Allow its channels: ACL SETUSER NAME &judgecall:* +@pubsub.",
        )
    finally:
        node.disconnect()  # type: ignore[no-untyped-call]
    return None


def _unconfirmed(error: UnconfirmedError, topology: Topology) -> Failure:
    replicas: list[Address] = []
    with suppress(RedisError):
        replicas = sorted(links_of(topology.location.dial(error.primary, _TIMEOUT)).reporting)
    for replica in replicas:
        with suppress(RedisError):
            if execute(topology.location.dial(replica, _TIMEOUT), "CONFIG", "GET", "appendonly")[1] == b"no":
                return Failure(
                    "replica_without_aof",
                    f"The replica at {_named(replica)} has appendonly no, so no write can be confirmed.",
                    "Set appendonly yes and appendfsync always there, or stop it following.",
                )
    return Failure(
        "replicas_behind",
        f"Only {error}. It hears from {', '.join(map(_named, replicas)) or 'none'}.",
        "Each needs appendonly yes. Start one that is down, or remove it with SENTINEL RESET or "
        "CLUSTER FORGET.",
    )


def _named(address: Address) -> str:
    return "{}:{}".format(*address)
