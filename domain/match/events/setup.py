"""The events that set a match up: its creation, and each player's joining."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from domain.games import ruleset
from domain.match import format_1, signing
from domain.match.clocks import Clocks
from domain.match.context import RefereeContext
from domain.match.events.base import Event, read_event
from domain.match.fields import EVERY_VIEWER, JUDGE_ONLY, field
from domain.match.outcome import Outcome
from domain.match.record import Body, Header, Record, pack, unpack
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.results import who_starts
from domain.match.state import MatchState
from domain.match.terms import Options
from domain.table.face import Face
from domain.table.seats import OPPONENT, Names

_SHARED_BYTES = 4_096
"""A larger card is not cached, which bounds the cache's memory as well as its length."""


class Created(Event):
    kind = "created"
    format: int = field(EVERY_VIEWER, in_json=False)
    game: str = field(EVERY_VIEWER, in_json=False)
    revision: int = field(EVERY_VIEWER, in_json=False)
    options: dict[str, Any] = field(EVERY_VIEWER, in_json=False)
    best_of: int = field(EVERY_VIEWER, in_json=False)
    clock: dict[str, int] | None = field(EVERY_VIEWER, in_json=False)
    event: dict[str, Any] | None = field(EVERY_VIEWER, in_json=False)
    """The organised event that the match is part of."""
    seed: bytes = field()
    commitment: str = field(EVERY_VIEWER, in_json=False)

    def first_state(self, header: Header) -> MatchState:
        options = Options(self.game, self.options)
        clocks = Clocks(self.clock, options, header.time)
        return MatchState(
            header.match,
            self.format,
            self.game,
            self.revision,
            options,
            self.best_of,
            self.commitment,
            self.event,
            clocks,
        )

    def headline(self, actor: str, names: Names) -> str:
        return f"A match of {ruleset(self.game).title} is created."


class Joined(Event):
    kind = "joined"
    name: str = field(EVERY_VIEWER, in_receipt=True)
    entropy: str = field(in_receipt=True)
    deck_hash: str = field(EVERY_VIEWER, in_receipt=True, in_json=False)
    deck_salt: str = field(in_receipt=True)
    deck: tuple[tuple[str, int], ...] = field(JUDGE_ONLY, in_json=False)
    """Each card's name, with its number of copies."""
    cards: dict[str, Any] = field()
    """Each card's text and compiled effects, by name."""
    key: str | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    """The player's public key, which must then sign for the seat."""
    bot: bool = field(EVERY_VIEWER, default=False)
    """Whether the server plays this seat, and so made its entropy."""

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        state = referee.state
        state.require_unfinished()
        if actor in state.names:
            raise StaleError("already_joined", "Somebody has already taken this seat.")
        if self.has("key"):
            format_1.refuse(state, "signed moves")
            if not signing.is_key(self.key):
                raise MalformedError("malformed", f"The key must be {signing.KEY_EXPECTED}.")
        deck = {Face.read(name, self.cards[name]): copies for name, copies in self.deck}
        if problems := referee.deck_problems(deck):
            raise IllegalError("illegal_deck", "The deck is not legal: " + "; ".join(problems), problems)
        if OPPONENT[actor] not in state.names:
            return Outcome()
        if state.games:
            return Outcome(ask=who_starts(state.games[-1], None))
        return referee.begin_match(actor, self.stored)

    def change(self, state: MatchState, header: Header) -> None:
        state.names[header.actor], state.keys[header.actor] = self.name, self.key

    def headline(self, actor: str, names: Names) -> str:
        typed = (
            ""
            if names[actor] in (self.name, f"{self.name} ({actor[1]})")
            else f', under the name "{self.name}"'
        )
        return f"{names[actor]} joins{typed}."

    def share(self, role: str) -> Body:
        return {**super().share(role), "gave_entropy": bool(self.entropy)}

    def receipt_fields(self, commitment: str) -> Body:
        return {**super().receipt_fields(commitment), "commitment": commitment}

    def faces(self) -> dict[str, Face]:
        """Matches that pin the very same card share one face, and all that is worked out from its text.

        The tokens that the cards can create are among them.
        """
        return self._faces

    @cached_property
    def _faces(self) -> dict[str, Face]:
        faces = {}
        for name, card in self.cards.items():
            packed = pack((name, card))
            faces[name] = _shared_face(packed) if len(packed) <= _SHARED_BYTES else Face.read(name, card)
        return {token.name: token for face in faces.values() for token in face.tokens} | faces


@lru_cache(maxsize=2_048)
def _shared_face(packed: bytes) -> Face:
    return Face.read(*unpack(packed))


def state_at(records: Sequence[Record], at: int, earlier: MatchState | None = None) -> MatchState:
    """The state after event `at`. `earlier` is moved on in place, unless it is already past that event."""
    state = earlier
    if state is None or state.version > at:
        state = Created.read(records[0].body()).first_state(records[0].header)
    for record in records[state.version : at]:
        read_event(record.header.kind, record.body()).apply(state, record.header)
    return state
