"""What every kind of event declares, and how one is read from the log."""

from collections import OrderedDict
from functools import lru_cache
from typing import Any, ClassVar, Literal

from domain.match.context import RefereeContext
from domain.match.fields import Fields, field
from domain.match.outcome import Outcome
from domain.match.record import Body, Header, Record, unpack
from domain.match.refusal import MalformedError
from domain.match.state import MatchState
from domain.table.seats import Names

KINDS: dict[str, type["Event"]] = {}
_LARGEST_SHARED = 4_000
_LARGEST_SHARED_JOIN = 40_000
_MOVES: OrderedDict[bytes, "Event"] = OrderedDict()
_MOST_MOVES = 256


class Event(Fields):
    """The body of an event. A new kind is one subclass, which `Match.submit` can then seal.

    It sets `kind`, declares its fields, and overrides `outcome`, `headline` and perhaps `change`.
    """

    kind: ClassVar[str] = "unknown"
    sent_by: ClassVar[Literal["seat", "judge", "server"]] = "seat"
    intervention: ClassVar[str | None] = None
    """What an audit lists it as. None for ordinary play."""
    banner: ClassVar[str] = ""
    """What a transcript puts before it, so that it cannot pass for ordinary play."""
    after_the_end: ClassVar[bool] = False
    """Whether a seat may still send it to a finished match. An audit of receipts needs to know."""
    fits_full_match: ClassVar[bool] = False
    """A full match has room only for what ends it, and for what can happen just a few times."""
    _receipted: ClassVar[tuple[str, ...]] = ()
    _listed: ClassVar[tuple[str, ...]] = ()

    # These three are added when the event is sealed.
    salt: bytes = field(init=False)
    then: Outcome = field(init=False, read=Outcome.read)
    request: tuple[bytes, bytes] | None = field(init=False, default=None)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._receipted = tuple(name for name, each in cls.fields.items() if each.in_receipt)
        cls._listed = tuple(name for name, each in cls.fields.items() if each.in_json and each.seen_by)
        if "kind" in vars(cls) and KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"two kinds of event are called {cls.kind!r}")

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        """What follows from it, or else a RefusedError. An audit asks again, and must get the same."""
        referee.state.require_unfinished()
        raise MalformedError("unknown_event", f"No event is called {ascii(self.kind)[:60]}.")

    def allowed_when_full(self, state: MatchState, actor: str) -> bool:
        return self.fits_full_match

    def change(self, state: MatchState, header: Header) -> None:
        """What it does to the match state, beside its outcome. It must also work on any viewer's share."""

    def headline(self, actor: str, names: Names) -> str:
        """The event in a sentence. It is called on a viewer's share, so it has no secret to leak."""
        raise NotImplementedError

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        """How an audit lists an intervention. `facts` are the sentences of its facts."""
        return self.headline(actor, names)

    def receipt_fields(self, commitment: str) -> Body:
        """What its receipt holds beside the header."""
        stored = self.stored
        return {name: _as_json(stored[name]) for name in self._receipted if name in stored}

    def json_fields(self) -> Body:
        """What the API lists of a viewer's share."""
        return {name: self.stored[name] for name in self._listed if name in self.stored}

    def downtime(self) -> int:
        """How many of the milliseconds since the last event are charged to nobody."""
        return 0

    def apply(self, state: MatchState, header: Header) -> None:
        state.clocks.run(header.time, self.downtime(), state.status, state.decider)
        self.change(state, header)
        state.follow(header, self.then)

    def complete(self, salt: bytes, then: Outcome, request: tuple[bytes, bytes] | None) -> None:
        """Adds the fields that every stored event has."""
        self.stored = {"salt": salt, **self.stored, "then": then.stored}
        self.then, self.request = then, request
        if request is not None:
            self.stored["request"] = request


def _as_json(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def read_event(kind: str, body: Body) -> Event:
    """An unknown kind is read as a bare `Event`, which has an outcome and no fields of its own."""
    return KINDS.get(kind, Event).read(body)


def shared_event(record: Record) -> Event:
    """Not to be changed. A new move is read for its receipt and by each viewer, but unpacked once."""
    kind, packed = record.header.kind, record.packed_body
    if kind == "acted" and len(packed) < _LARGEST_SHARED:
        return _MOVES.get(packed) or share_move(record, read_event(kind, unpack(packed)))
    if kind == "joined" and len(packed) < _LARGEST_SHARED_JOIN:
        return _shared_join(packed)
    return read_event(kind, record.body())


@lru_cache(maxsize=32)
def _shared_join(packed: bytes) -> Event:
    """It holds a whole deck's cards, and is read by the referee, for its receipt, and by each viewer."""
    return read_event("joined", unpack(packed))


def share_move(record: Record, event: Event) -> Event:
    """Keeps a move for `shared_event`. One that was just sealed is then never unpacked at all."""
    if len(_MOVES) >= _MOST_MOVES:
        # Only the oldest goes, since the newest are still on their way to their viewers.
        _MOVES.popitem(last=False)
    if len(record.packed_body) < _LARGEST_SHARED:
        _MOVES[record.packed_body] = event
    return event
