"""The public keys that a store's matches have been signed with. The secret ones never reach Redis."""

import hmac
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from eventsourcing.persistence import IntegrityError, StoredEvent

from domain.match.proof import key_id
from domain.match.record import pack, unpack
from server.diagnostics.failures import Failure
from server.diagnostics.logs import log
from server.diagnostics.start_errors import StartError
from server.redis.client import RedisClient
from server.redis.diagnosis import DiagnosedError
from server.store.recorder import StreamRecorder

ID_DIGITS = 20
_SIGNING = "signing"
_REPLACED = Failure(
    "store_replaced",
    "Redis holds another store than when this server started, so its new tokens would not last.",
    "Restart this server.",
)


class KeyHistory(NamedTuple):
    store: bytes
    """A random id that the store gets with its first key."""
    retired: list[str]
    events: Sequence[StoredEvent] = ()
    """As they were stored, to be written again if Redis loses them."""


def derived_id(store: bytes, kind: str, source: bytes) -> str:
    return hmac.digest(store, kind.encode() + source, "sha256").hex()[:ID_DIGITS]


def adopt_key(store: RedisClient, key: str, *, changing: bool) -> KeyHistory:
    """Refuses a key that is not the store's: players could not verify its receipts with the one they hold."""
    recorder = StreamRecorder(store, "keys")
    while True:
        events = recorder.select_events(_SIGNING)
        history = [unpack(event.state) for event in events]
        keys = [adopted["key"] for adopted in history]
        if keys[-1:] == [key]:
            return KeyHistory(history[0]["store"], keys[:-1], events)
        if key in keys:
            raise StartError(
                f"Signing key {key_id(key)} is retired, and cannot be used again. "
                f"Start with the store's key, {key_id(keys[-1])}, or with a new one and --change-key."
            )
        if keys and not changing:
            raise StartError(
                f"This store's matches are signed with key {key_id(keys[-1])}, but the server has key "
                f"{key_id(key)}. Put the right one in JUDGECALL_SIGNING_KEY or in the data folder's "
                "signing-key file. To retire it instead, which ends every seat's and judge's token, "
                "start once with --change-key."
            )
        adopted = {"key": key} if keys else {"key": key, "store": secrets.token_bytes(16)}
        try:
            recorder.insert_events([StoredEvent(_SIGNING, len(keys) + 1, "adopted", pack(adopted))])
        except IntegrityError:
            continue
        if keys:
            log.warning("signing key %s is retired in favour of %s", key_id(keys[-1]), key_id(key))


def restore_history(store: RedisClient, history: KeyHistory) -> bool:
    """Writes it again if Redis has lost it. The next start would make a new id, and end all tokens."""
    recorder = StreamRecorder(store, "keys")
    while history.events:
        if stored := recorder.select_events(_SIGNING, limit=1):
            if stored[0].state != history.events[0].state:
                raise DiagnosedError(_REPLACED)
            break
        with suppress(IntegrityError):
            recorder.insert_events(history.events)
            return True
    return False
