"""Connects to Redis, and checks that it keeps what it acknowledges."""

import time
from typing import Any

from redis import BlockingConnectionPool, Redis, exceptions
from redis.backoff import NoBackoff
from redis.retry import Retry

from server.logs import log
from server.refusal import StartError, WrongCallError

DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
_TIMEOUT = 5


def connect(url: str) -> Redis:
    try:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=64,
            timeout=_TIMEOUT,
            socket_timeout=_TIMEOUT,
            socket_connect_timeout=_TIMEOUT,
            protocol=2,
            # Once, for a connection that went stale. If Redis is down, the client should hear of it now.
            retry=Retry(NoBackoff(), 1, (exceptions.ConnectionError,)),
        )
        pool.connection_class(**pool.connection_kwargs)
    except (ValueError, TypeError, exceptions.RedisError):
        # Neither the URL nor the parser's words are repeated: they may hold the password.
        raise WrongCallError(
            "The Redis URL cannot be read. Write it as redis://[:PASSWORD@]HOST:PORT/DB, rediss://... or "
            "unix:///PATH, with any special character of the password percent-encoded."
        ) from None
    return Redis.from_pool(pool)


def await_answer(redis: Redis, seconds: float) -> None:
    """Redis may have been started at the same moment as the server, and may have a long log to load."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            redis.ping()
        except exceptions.BusyLoadingError:
            deadline = time.monotonic() + seconds
        except exceptions.AuthenticationError:
            raise StartError("Redis wants another user name or password than its URL has.") from None
        except (exceptions.ConnectionError, exceptions.TimeoutError) as error:
            if time.monotonic() > deadline:
                raise StartError(
                    f"Redis does not answer: {error} Start it, or leave out --redis and REDIS_URL "
                    "to have the server run its own."
                ) from None
        else:
            return
        time.sleep(0.1)


def check_durable(redis: Redis, *, accept_loss: bool) -> None:
    if not (risks := _risks(redis)):
        return
    if not accept_loss:
        raise StartError(
            f"This Redis could lose moves that were acknowledged: {'; '.join(risks)}. Mend that, or "
            "take the risk with --accept-data-loss (JUDGECALL_ACCEPT_DATA_LOSS=1)."
        )
    log.warning("this Redis could lose moves that were acknowledged: %s", "; ".join(risks))


def _risks(redis: Redis) -> list[str]:
    found: dict[Any, Any] = {}
    try:
        for name in DURABLE:
            found.update(redis.config_get(name))
    except exceptions.ResponseError:
        return ["it does not allow CONFIG GET, so its settings cannot be checked"]
    return [
        f"{name} is {found.get(name, 'not set')} and must be {wanted}"
        for name, wanted in DURABLE.items()
        if found.get(name) != wanted
    ]
