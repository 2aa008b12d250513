"""The judges, each on a stream of their own."""

from eventsourcing.persistence import IntegrityError, StoredEvent
from redis import Redis

from domain.match.event import pack, unpack
from domain.match.refusal import IllegalError
from server.logs import log
from server.store.matches import Request
from server.store.recorder import StreamRecorder


class Officials:
    def __init__(self, redis: Redis) -> None:
        self._recorder = StreamRecorder(redis, "official")

    def appoint(self, id: str, name: str, request: Request) -> None:
        """A retry comes with the same id, and finds its judge there."""
        event = StoredEvent(id, 1, "appointed", pack({"name": name, "request": request}))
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
        """None if there is no such judge."""
        events = self._recorder.select_events(id)
        return str(unpack(events[0].state)["name"]) if events else None
