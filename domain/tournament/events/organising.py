"""The events that begin, adjust and end a tournament."""

from typing import Any

from domain.match.fields import field
from domain.match.record import Header
from domain.match.refusal import IllegalError, StaleError
from domain.tournament.events.base import ADMIN, SERVER, TournamentEvent
from domain.tournament.settings import Settings
from domain.tournament.standings import standings, winner
from domain.tournament.state import CUT, SWISS, TournamentState


class Created(TournamentEvent):
    kind = "created"
    sent_by = ()
    format: int = field()
    name: str = field()
    terms: dict[str, Any] = field()
    check_in: bool = field()
    settings: dict[str, Any] = field()
    seed: bytes = field()
    commitment: str = field()

    def first_state(self, header: Header) -> TournamentState:
        settings = Settings().changed(self.settings)
        return TournamentState(
            header.match, self.name, self.terms, self.check_in, settings, self.seed, self.commitment
        )


class SettingsChanged(TournamentEvent):
    kind = "settings_changed"
    sent_by = (ADMIN,)
    settings: dict[str, Any] = field()
    """Only those that were given."""

    def check(self, state: TournamentState, actor: str) -> None:
        old, new = state.settings, state.settings.changed(self.settings)
        if state.stage(CUT) and (new.rounds, new.top_cut) != (old.rounds, old.top_cut):
            raise StaleError("cut_begun", "The cut has begun, so the rounds and its size are fixed.")
        if new.rounds != old.rounds and new.rounds is not None and new.rounds < len(state.stage(SWISS)):
            raise IllegalError("illegal_options", f"{len(state.stage(SWISS))} rounds are already paired.")

    def change(self, state: TournamentState, header: Header) -> None:
        state.settings, state.waiting_since = state.settings.changed(self.settings), header.time

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        old = state.settings._asdict()
        changes = [
            f"{name} from {old[name]} to {new}" for name, new in self.settings.items() if new != old[name]
        ]
        return f"changed {', '.join(changes)}" if changes and state.rounds else None


class SignupLinkReplaced(TournamentEvent):
    kind = "signup_link_replaced"
    sent_by = (ADMIN,)

    def change(self, state: TournamentState, header: Header) -> None:
        state.links_replaced += 1


class Closed(TournamentEvent):
    """Publishing begins: no round can follow, so the matches may be disclosed."""

    kind = "closed"
    sent_by = (ADMIN,)
    early: bool = field()

    def check(self, state: TournamentState, actor: str) -> None:
        if not state.rounds:
            raise StaleError("rounds_remain", "No round has been played.")
        state.require_finished_tables()
        if state.next_stage and not self.early and not (state.open_ended and state.rounds[-1].by_hand):
            remaining = "The cut" if state.next_stage == CUT else f"Round {len(state.rounds) + 1}"
            text = f"{remaining} is still to be played. To end the tournament here, publish it early."
            raise StaleError("rounds_remain", text)

    def change(self, state: TournamentState, header: Header) -> None:
        state.closed = True

    def by_hand(self, state: TournamentState, actor: str) -> str | None:
        return f"ended the tournament early, after round {len(state.rounds)}" if state.next_stage else None


class Published(TournamentEvent):
    """The last event. Every match is disclosed, so no result can change any more."""

    kind = "published"
    sent_by = (SERVER,)
    after_closing = True
    standings: tuple[tuple[str, int], ...] = field()
    """Each player and their points, by rank."""
    winner: str | None = field()

    @classmethod
    def of(cls, state: TournamentState) -> "Published":
        ranked = standings(state)
        return cls(standings=tuple((s.player, s.points) for s in ranked), winner=winner(state, ranked))

    def check(self, state: TournamentState, actor: str) -> None:
        if not state.closed:
            raise StaleError("not_closed", "The organiser has not ended the tournament.")
        state.require_finished_tables()
        due = self.of(state)
        if (self.standings, self.winner) != (due.standings, due.winner):
            raise IllegalError("wrong_standings", "These are not the standings and the winner that follow.")

    def change(self, state: TournamentState, header: Header) -> None:
        state.published = True
