"""The judges, each on a stream of their own."""

from contextlib import suppress
from typing import Any

from eventsourcing.persistence import IntegrityError, StoredEvent

from domain.match.record import pack, unpack
from domain.match.refusal import IllegalError
from server.diagnostics.logs import log
from server.redis.client import RedisClient
from server.store.matches import Fingerprint
from server.store.recorder import StreamRecorder

_ALL = "judgecall:{officials}"


class Officials:
    def __init__(self, store: RedisClient) -> None:
        self._store = store
        self._recorder = StreamRecorder(store, "official")
        self.channel = self._recorder.channel

    def appoint(self, id: str, name: str, fingerprint: Fingerprint) -> None:
        """A retry comes with the same id, and finds its judge there."""
        event = StoredEvent(id, 1, "appointed", pack({"name": name, "request": fingerprint}))
        # Listed first: an id with no stream is passed over, but a judge must never go unlisted.
        self._store.ask("SADD", _ALL, id)
        try:
            self._recorder.insert_events([event])
        except IntegrityError:
            if self._recorder.select_events(id, limit=1) != [event]:
                raise IllegalError(
                    "idempotency_key_reused", "That Idempotency-Key was used for another judge."
                ) from None
        else:
            log.info("judge %s: appointed, %s", id, name)

    def name(self, id: str) -> str | None:
        """None if the judge is unknown or revoked."""
        judge = self._find(id)
        return None if judge is None or judge["revoked"] else str(judge["name"])

    def revoke(self, id: str) -> dict[str, Any] | None:
        """It cannot be undone. None if there never was such a judge."""
        if (judge := self._find(id)) is None:
            return None
        with suppress(IntegrityError):
            self._recorder.insert_events([StoredEvent(id, 2, "revoked", pack({}))])
            log.info("judge %s: revoked", id)
        return {**judge, "revoked": True}

    def all(self) -> list[dict[str, Any]]:
        ids = self._store.ask("SMEMBERS", _ALL)
        found = filter(None, (self._find(id.decode()) for id in ids))
        return sorted(found, key=lambda judge: (judge["name"].casefold(), judge["id"]))

    def list_again(self) -> None:
        for id in self._recorder.ids():
            self._store.ask("SADD", _ALL, id)

    def _find(self, id: str) -> dict[str, Any] | None:
        if not (events := self._recorder.select_events(id)):
            return None
        return {"id": id, "name": unpack(events[0].state)["name"], "revoked": events[-1].topic == "revoked"}
