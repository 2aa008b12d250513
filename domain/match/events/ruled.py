"""What all of a judge's rulings share: their details, and their words. Each kind is in rulings.py."""

from collections.abc import Callable
from inspect import get_annotations
from typing import Any, ClassVar, NamedTuple, Self, cast

from domain.match.context import RefereeContext
from domain.match.events.base import Event
from domain.match.fields import EVERY_VIEWER, field
from domain.match.outcome import Outcome
from domain.match.record import Body, Header
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.signing import KEY_EXPECTED, is_key
from domain.match.state import MatchState, ScoreChange
from domain.table.seats import SEATS, Names

LONGEST_EXTENSION = 24 * 3600
RULINGS: dict[str, type["Ruled"]] = {}


class Detail(NamedTuple):
    expected: str
    allows: Callable[[Any], bool]


DETAILS = {
    "seat": Detail('"p1" or "p2"', lambda value: value in SEATS),
    "winner": Detail('"p1", "p2", or null for a draw', lambda value: value in (*SEATS, None)),
    "seconds": Detail(
        f"a whole number from 1 to {LONGEST_EXTENSION}",
        lambda value: type(value) is int and 0 < value <= LONGEST_EXTENSION,
    ),
    "to": Detail("the number of an event", lambda value: type(value) is int),
    "order": Detail('"keep" or "reshuffle"', lambda value: value in ("keep", "reshuffle")),
    "card": Detail("a card's handle", lambda value: isinstance(value, str)),
    "zone": Detail("the name of a zone", lambda value: isinstance(value, str)),
    "bottom": Detail("true or false", lambda value: isinstance(value, bool)),
    "marks": Detail("an object of marks", lambda value: isinstance(value, dict)),
    "counter": Detail("the name of a counter", lambda value: isinstance(value, str)),
    "value": Detail("a whole number, true, or null", lambda value: value is None or isinstance(value, int)),
    "key": Detail(f"{KEY_EXPECTED}, or null for none", lambda value: value is None or is_key(value)),
    "answers": Detail("the number of an open call's event", lambda value: type(value) is int),
    "supersedes": Detail("the number of an earlier ruling's event", lambda value: type(value) is int),
}
"""What a judge may send for each of the fields of `Ruled` that only some rulings have."""


class Ruled(Event):
    """A kind of ruling is a subclass. It sets `called`, and annotates the details that it needs."""

    kind = "ruled"
    sent_by = "judge"
    intervention = "ruling"
    banner = "RULING: "
    called: ClassVar[str]
    may_have: ClassVar[tuple[str, ...]] = ()
    """Its optional details, beside `supersedes`."""
    closes_calls: ClassVar[bool] = False
    _needs: ClassVar[tuple[str, ...]] = ()

    ruling: str = field(EVERY_VIEWER, in_receipt=True)
    name: str = field(EVERY_VIEWER)
    """The judge's."""
    reason: str = field(EVERY_VIEWER, in_receipt=True)
    seat: str | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    winner: str | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    seconds: int | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    to: int | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    order: str | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    # A correction's details are secret, since a handle in a deck would give its card away.
    # Viewers learn of the correction from its facts.
    card: str | None = field(in_receipt=True, default=None)
    zone: str | None = field(in_receipt=True, default=None)
    bottom: bool = field(in_receipt=True, default=False)
    marks: dict[str, Any] | None = field(in_receipt=True, default=None)
    counter: str | None = field(in_receipt=True, default=None)
    value: int | None = field(in_receipt=True, default=None)
    key: str | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    answers: int | None = field(EVERY_VIEWER, in_receipt=True, default=None)
    supersedes: int | None = field(EVERY_VIEWER, in_receipt=True, default=None)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._needs += tuple(name for name in get_annotations(cls) if name in DETAILS)
        if "called" in vars(cls):
            RULINGS[cls.called] = cls

    @classmethod
    def read(cls, stored: Body) -> Self:
        kind = RULINGS.get(stored["ruling"], Ruled)
        return cast(Self, super(Ruled, kind).read(stored))

    def follows(self, referee: RefereeContext, judge: str) -> Outcome:
        """What follows from this kind of ruling, once its details have been checked."""
        return Outcome()

    def enact(self, state: MatchState, header: Header) -> None:
        """What this kind of ruling does to the match state, beside its outcome."""

    def replaces(self, referee: RefereeContext, judge: str, change: ScoreChange) -> Outcome:
        """What follows if it supersedes a ruling whose change to the score stands, which it must undo."""
        text = f"The ruling of event {self.supersedes} changed the score, which {self.ruling} cannot mend."
        raise IllegalError("score_would_differ", f"{text} Supersede it with undo first.")

    def score_change(self, state: MatchState, seq: int) -> ScoreChange | None:
        """What it does to the score by itself, if anything. `state` is the match before it."""
        return None

    def outcome(self, referee: RefereeContext, actor: str, time: int) -> Outcome:
        self._check_details(referee.state)
        if change := self._superseded_change(referee.state):
            return self.replaces(referee, actor, change)
        return self.follows(referee, actor)

    def _superseded_change(self, state: MatchState) -> ScoreChange | None:
        if self.supersedes is None or self.supersedes in state.lifted:
            return None
        return state.score_changes.get(self.supersedes)

    def _check_details(self, state: MatchState) -> None:
        if self.ruling not in RULINGS:
            raise MalformedError("unknown_ruling", f"The kinds of ruling are {', '.join(RULINGS)}.")
        this = f"A ruling of the kind {self.ruling}"
        for name, detail in DETAILS.items():
            if self.has(name) and name not in (*self._needs, *self.may_have, "supersedes"):
                raise MalformedError("malformed", f'{this} takes no "{name}".')
            if not detail.allows(self.stored[name]) if self.has(name) else name in self._needs:
                raise MalformedError("malformed", f'{this} needs "{name}": {detail.expected}.')
        if self.supersedes is not None and self.supersedes not in state.rulings:
            raise IllegalError("no_such_ruling", f"Event {self.supersedes} is not a ruling.")
        if self.supersedes in state.superseded:
            by = state.superseded[self.supersedes]
            raise StaleError("already_superseded", f"That ruling was superseded at event {by}.")

    def change(self, state: MatchState, header: Header) -> None:
        if state.format > 1 and (change := self.score_change(state, header.seq)):
            state.score_changes[header.seq] = change
        state.rulings.append(header.seq)
        if self.supersedes is not None:
            state.superseded[self.supersedes] = header.seq
        if self.closes_calls:
            state.calls = []
        self.enact(state, header)

    def json_fields(self) -> Body:
        return {"name": self.name, **super().json_fields()}

    def title(self, names: Names) -> str:
        return self.ruling.replace("_", " ")

    def _summary(self, names: Names) -> str:
        seat = f" for {names[self.seat]}" if self.seat else ""
        superseding = f", superseding event {self.supersedes}" if self.has("supersedes") else ""
        return f"{self.title(names)}{seat}{superseding}"

    def headline(self, actor: str, names: Names) -> str:
        return f"Judge {self.name} rules: {self._summary(names)}. Reason: {self.reason}"

    def audit_text(self, actor: str, names: Names, facts: list[str]) -> str:
        # The reason comes last, so that nothing a judge types can pass for what the ruling did.
        return " ".join([f"{self._summary(names)}, by {self.name}.", *facts, f"Reason: {self.reason}"])
