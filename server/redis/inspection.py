"""Before the server starts: does Redis answer, which kind is it, and does it keep what it acknowledges?"""

import time
from contextlib import suppress

from redis import Connection, RedisError, exceptions

from server.diagnostics.logs import log
from server.diagnostics.start_errors import StartError, UsageError
from server.redis.batched_connection import TIMEOUT
from server.redis.client import DURABLE, topology_of
from server.redis.diagnosis import SILENT, UNREACHABLE, diagnose
from server.redis.location import ALONE
from server.redis.topology import Topology, execute, info

_START_TIMEOUT = 3


def inspect(url: str, *, accept_loss: bool) -> str:
    """Gives the URL to use, which says so if the one given leads to a Cluster."""
    topology = topology_of(url)
    mode = _await_answer(topology)
    if topology.location.kind == ALONE and mode == "sentinel":
        raise UsageError("That is a Sentinel. Write its URL as redis+sentinel://HOST:PORT,.../NAME.")
    if topology.location.kind == ALONE and mode == "cluster":
        return inspect(url.replace("://", "+cluster://", 1), accept_loss=accept_loss)
    for primary in topology.primaries():
        _require_scripts(topology.location.dial(primary, TIMEOUT))
    if risks := "; ".join(_risks(topology)):
        if not accept_loss:
            raise StartError(
                f"This Redis could lose moves that were acknowledged: {risks}. Mend that, or "
                "take the risk with --accept-data-loss (JUDGECALL_ACCEPT_DATA_LOSS=1)."
            )
        log.warning("this Redis could lose moves that were acknowledged: %s", risks)
    return url


def _await_answer(topology: Topology) -> str | None:
    """Its mode. Redis may have been started at the same moment as the server, with a long log to load."""
    deadline = time.monotonic() + _START_TIMEOUT
    while True:
        try:
            return _mode(topology.location.dial(topology.primary(""), TIMEOUT))
        except exceptions.BusyLoadingError:
            deadline = time.monotonic() + _START_TIMEOUT
        except (exceptions.ConnectionError, exceptions.TimeoutError) as error:
            if (failure := diagnose(error, topology)).cause not in (UNREACHABLE, SILENT.cause):
                raise StartError(str(failure)) from None
            if time.monotonic() > deadline:
                raise StartError(
                    f"{failure} Or leave out --redis and REDIS_URL, to have the server run its own."
                ) from None
        time.sleep(0.1)


def _mode(node: Connection) -> str | None:
    execute(node, "PING")
    with suppress(exceptions.ResponseError):
        fields = info(node, "server")
        return fields.get("redis_mode") or fields.get("server_mode")
    return None


def _require_scripts(node: Connection) -> None:
    """Asks for what is needed, since a Redis may hide its version, and a look-alike may claim any."""
    try:
        execute(node, "EVAL", "#!lua flags=no-writes\nreturn 1", 0)
    except exceptions.ResponseError as error:
        if "compiling" not in str(error):
            raise
        version = "of an unknown version"
        with suppress(exceptions.ResponseError):
            version = info(node, "server")["redis_version"]
        raise StartError(
            f"redis_too_old: This Redis is {version}, and cannot run the server's scripts. "
            "Use Redis or Valkey 7.2 or newer."
        ) from None


def _risks(topology: Topology) -> list[str]:
    """Of the replicas too, since each may be a primary one day."""
    nodes, risks = topology.nodes(), []
    for address in nodes:
        name = "at {}:{}".format(*address)
        try:
            found = _node_risks(topology.location.dial(address, TIMEOUT))
        except RedisError:
            if address in topology.primaries():
                raise
            log.warning("the Redis %s does not answer, so its settings are not checked", name)
        else:
            risks += [f"{name}, {risk}" if len(nodes) > 1 else risk for risk in found]
    return risks


def _node_risks(node: Connection) -> list[str]:
    try:
        found = {name: b"".join(execute(node, "CONFIG", "GET", name)[1:]).decode() for name in DURABLE}
    except exceptions.ResponseError:
        return ["it does not allow CONFIG GET, so its settings cannot be checked"]
    return [
        f"{name} is {found[name] or 'not set'} and must be {wanted}"
        for name, wanted in DURABLE.items()
        if found[name] != wanted
    ]
