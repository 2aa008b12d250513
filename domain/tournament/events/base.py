"""What every kind of a tournament's event declares. Its whole log is secret until it is published."""

from typing import ClassVar

from domain.match.fields import Fields, field
from domain.match.record import Body, Header
from domain.match.refusal import IllegalError, StaleError
from domain.tournament.state import TournamentState

ADMIN, JUDGE, PLAYER, SIGNUP, SERVER = "admin", "judge", "player", "signup", "server"
"""What an actor begins with. A judge's and a player's go on with a colon and their id."""
KINDS: dict[str, type["TournamentEvent"]] = {}


class TournamentEvent(Fields):
    """The body of an event. A kind sets `kind` and `sent_by`, and overrides `check` and `change`."""

    kind: ClassVar[str]
    sent_by: ClassVar[tuple[str, ...]]
    after_closing: ClassVar[bool] = False

    salt: bytes = field(init=False)
    request: tuple[bytes, bytes] | None = field(init=False, default=None)
    by: str = field(default="")
    """The judge's name, if a judge sent it."""
    reason: str = field(default="", in_receipt=True)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def admit(self, state: TournamentState, actor: str) -> None:
        """Raises a RefusedError unless it may come next. The server asks, and an audit asks again."""
        if actor.partition(":")[0] not in self.sent_by:
            raise IllegalError("wrong_actor", f"That is only for: {', '.join(self.sent_by)}.")
        if state.published or (state.closed and not self.after_closing):
            raise StaleError("tournament_published", "The tournament is published, and that is final.")
        self.check(state, actor)

    def check(self, state: TournamentState, actor: str) -> None:
        """What this kind of event requires."""

    def change(self, state: TournamentState, header: Header) -> None:
        """What it does to the state."""

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        """How an audit lists it, given the state before it. None for what is ordinary."""
        return None

    def receipt_fields(self) -> Body:
        fields = self.fields.items()
        return {name: self.stored[name] for name, each in fields if each.in_receipt and self.has(name)}


def read_event(kind: str, body: Body) -> TournamentEvent:
    return KINDS[kind].read(body)
