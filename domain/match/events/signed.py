"""What the events share that a seat with a key must sign: moves, concessions and draws."""

from collections.abc import Sequence

from domain.match import signing
from domain.match.events.base import Event
from domain.match.fields import ACTOR_AND_JUDGE, field
from domain.match.record import Record
from domain.match.state import MatchState


class Signed(Event):
    signature: bytes | None = field(ACTOR_AND_JUDGE, in_json=False, default=None)
    """It is as secret as a choice: there are few options, so whoever holds it could try them all."""

    def statement(self, state: MatchState, records: Sequence[Record], seat: str) -> bytes:
        """What the seat signs. `state` is the match before this event."""
        raise NotImplementedError

    def require_signature(self, state: MatchState, records: Sequence[Record], seat: str) -> None:
        key = state.keys[seat]
        if key is not None or "signature" in self.stored:
            message = self.statement(state, records, seat) if key else b""
            signing.require_signature(key, message, self.signature)
