"""The state of a match, folded from its events without running any rules.

It reads only fields that every viewer gets, so it folds a redacted log as well as a whole one.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from domain.match.clocks import Clocks
from domain.match.outcome import Outcome, Result
from domain.match.record import Header
from domain.match.refusal import StaleError
from domain.table.decision import StoredDecision
from domain.table.seats import SEATS, Names, seat_names

_PLAY = frozenset({"facts", "ask", "ended", "result"})
"""The fields of an outcome that a rewind undoes."""


class DrawOffer(NamedTuple):
    by: str
    scope: str


class Call(NamedTuple):
    seq: int
    by: str
    """A seat, or "server"."""
    message: str | None
    """A player's may name hidden cards, so only they and the judges get it."""
    time: int


class Penalty(NamedTuple):
    seq: int
    seat: str
    kind: str
    judge: str
    reason: str


class ScoreChange(NamedTuple):
    """What a ruling did to the score. It stands for as long as its event is in the timeline."""

    at: int
    """The event that made it: the ruling, or the penalty that the ruling only states again."""
    base: int
    """The event whose position it was made in, and which superseding it goes back to."""


@dataclass(slots=True, weakref_slot=True, eq=False)
class MatchState:
    id: str
    format: int
    """The revision of the match's own rules. It keeps the one that it was created with."""
    game: str
    revision: int
    options: dict[str, Any]
    best_of: int
    commitment: str
    organised_event: dict[str, Any] | None
    """Its name, and this match's round, table and paired players. The API calls it "event"."""
    clocks: Clocks
    version: int = 1
    names: dict[str, str] = field(default_factory=dict)
    status: str = "waiting"
    """Or "playing", "paused" or "finished"."""
    game_number: int = 1
    first: str | None = None
    """Who started the current game."""
    choosers: dict[int, str] = field(default_factory=dict)
    """By each event that settled who starts a game, who chose that, or else won the toss for it."""
    games: list[Result] = field(default_factory=list)
    result: Result | None = None
    finished_at: int = 0
    void: bool = False
    _asking: Outcome | None = None
    asked_in: Header | None = None
    """The event that asked the open decision, whose hash a move signs."""
    asked_at: int = 0
    decider: str | None = None
    held: bool = False
    """Paused by a judge or by a crash, rather than by an open call."""
    draw_offer: DrawOffer | None = None
    calls: list[Call] = field(default_factory=list)
    """The open ones."""
    asked_for: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How many calls and offers there have been, by seat and kind of event."""
    looked: set[str] = field(default_factory=set)
    """The judges, as actors, who may see the hidden cards."""
    disclosed: bool = False
    generations: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SEATS, 0))
    """How often each seat's token has been replaced."""
    keys: dict[str, str | None] = field(default_factory=lambda: dict.fromkeys(SEATS))
    """The public key that must sign for each seat, if it has one."""
    anchors: dict[str, Header] = field(default_factory=dict)
    """By actor, the event whose hash a concession or a draw signs: their own last one, or a later end of a
    game or going back. So the opponent's moves do not overtake it, and no signature serves twice."""
    rulings: list[int] = field(default_factory=list)
    superseded: dict[int, int] = field(default_factory=dict)
    """From a ruling's event number to that of the ruling that superseded it."""
    rewinds: dict[int, int] = field(default_factory=dict)
    """From the event number of each rewind or reopening to the event that it went back to."""
    reshuffles: set[int] = field(default_factory=set)
    """The rewinds that reshuffled."""
    all_penalties: list[Penalty] = field(default_factory=list)
    score_changes: dict[int, ScoreChange] = field(default_factory=dict)
    """By the event number of each ruling that changed the score. Format 1 keeps no such account."""
    lifted: set[int] = field(default_factory=set)
    """Those of them that going back has undone."""
    _last_play: int = 0
    _asides: list[int] = field(default_factory=list)
    """The events that are no play, and that no rewind undoes. They are few, so a checkpoint stays small."""

    @property
    def asked(self) -> StoredDecision | None:
        """The open decision. Its options are read only now, since loading a match passes most of them by."""
        return None if self._asking is None else self._asking.ask

    @property
    def paused(self) -> bool:
        return self.held or (self.options["judged"] and any(call.by in SEATS for call in self.calls))

    def _status(self) -> str:
        if self.result is not None:
            return "finished"
        if self.held or (self.calls and self.paused):
            return "paused"
        return "playing" if len(self.names) == len(SEATS) else "waiting"

    @property
    def decision_id(self) -> str:
        """Named after the event that asked it, so no id can come twice."""
        return f"d{self.asked_at}"

    @property
    def between_games(self) -> bool:
        return len(self.games) == self.game_number

    @property
    def in_game(self) -> bool:
        return self.asked is not None and not self.between_games

    @property
    def score(self) -> dict[str, int]:
        winners = [game.winner for game in self.games]
        return {seat: winners.count(seat) for seat in SEATS}

    @property
    def deadline(self) -> int | None:
        """When a time limit is reached if nothing happens, in milliseconds since 1970."""
        limit = self.clocks.limit(self.status, self.decider) if self.clocks.limited else None
        return None if limit is None else limit.at

    @property
    def time_called(self) -> bool:
        return self.clocks.round is not None and self.clocks.round.call is not None

    @property
    def penalties(self) -> list[Penalty]:
        """Those that stand."""
        return [
            penalty
            for penalty in self.all_penalties
            if penalty.seq not in self.superseded and penalty.seq not in self.lifted
        ]

    @property
    def last_play(self) -> int:
        """The last event that changed the table, the open decision or the score."""
        return max(self.asked_at, self._last_play, *self.rewinds)

    def taken_back_to(self, there: "MatchState") -> "MatchState":
        """The match as going back to that earlier state would leave it. Only to read from."""
        return replace(
            self,
            game_number=there.game_number,
            first=there.first,
            games=there.games,
            result=there.result,
            _asking=there._asking,
            decider=there.decider,
        )

    def name_of(self, seat: str) -> str | None:
        """The name on the pairings counts, as it does in the results, whatever was typed on joining."""
        paired = self.organised_event and self.organised_event["players"]
        return paired[seat] if paired else self.names.get(seat)

    def seat_names(self, joining: Mapping[str, str] | None = None) -> Names:
        """What people are told. `joining` has the name of a join that is not yet folded."""
        paired = self.organised_event and self.organised_event["players"]
        return seat_names(paired or {**self.names, **(joining or {})})

    def timeline(self, at: int) -> list[int]:
        """The events that led to the position after event `at`: all but those that a rewind undid."""
        seqs = []
        while at > 0:
            seqs.append(at)
            at = min(self.rewinds.get(at, at), at - 1)
        return seqs[::-1]

    def chooser_of(self, first: str) -> str:
        """Who has had the say, if the next event settles that this seat starts."""
        asked = self.asked
        return asked.seat if asked and asked.prompt.verb == "who_starts" else first

    def last_chooser(self) -> str:
        """Of the current game, once somebody has started it."""
        return self.choosers[max(self.choosers.keys() & self.timeline(self.version))]

    def last_reshuffle(self, at: int) -> int | None:
        """The latest ruling to reshuffle among the events that led to event `at`."""
        return max(self.reshuffles.intersection(self.timeline(at)), default=None) if self.reshuffles else None

    def abandoned(self) -> set[int]:
        """The events whose effect on the games has been undone. A look or a warning never is."""
        if not self.rewinds:
            return set()
        return set(range(1, self.version + 1)).difference(self._asides, self.timeline(self.version))

    def require_unfinished(self) -> None:
        if self.result is not None:
            raise StaleError("match_finished", "The match is over.")

    def require_begun(self) -> None:
        if len(self.names) < len(SEATS):
            raise StaleError("match_waiting", "The match has not begun: a player has yet to join.")

    def require_game(self) -> None:
        if not self.in_game:
            raise StaleError("no_game", "No game is being played just now.")

    def require_undisclosed(self) -> None:
        if self.disclosed:
            raise StaleError("match_disclosed", "The match is disclosed, and that is final.")

    def follow(self, header: Header, then: Outcome) -> None:
        """The last step of `Event.apply`: the outcome takes effect."""
        self.version, self.anchors[header.actor] = header.seq, header
        # A rewind does not undo a join, though the second one deals the first game.
        if header.kind == "joined" or _PLAY.isdisjoint(then.stored):
            self._asides.append(header.seq)
        else:
            self._last_play = header.seq
        if not then.ordinary:
            self._follow_rare(header, then)
        if (seat := then.decider) is not None:
            self._asking, self.decider, self.asked_at, self.clocks.waited = then, seat, header.seq, 0
            self.asked_in = header
        self.status = self._status()

    def _follow_rare(self, header: Header, then: Outcome) -> None:
        if back := then.back:
            self.rewinds[header.seq] = back.to
            self.game_number, self.first, self.games = back.game_number, back.first, list(back.games)
            self.void, self.clocks.waited = False, 0
            if round_clock := self.clocks.round:
                round_clock.call = round_clock.call_in(self.timeline(back.to))
            self.result = self._asking = self.decider = self.draw_offer = None
            self._follow_score_changes(header.seq)
        if back or then.ended:
            self.anchors.update(dict.fromkeys(SEATS, header))
        if number := then.game or then.forfeited:
            self.game_number, self.first = number, None
        if then.first:
            self.first, self.choosers[header.seq] = then.first, self.chooser_of(then.first)
        if then.ended:
            self.games.append(then.ended)
            self.draw_offer = None
        if then.result:
            self.result, self.finished_at, self.void = then.result, header.seq, then.void
            self._asking = self.decider = self.draw_offer = None
        if then.call is not None:
            self.calls.append(Call(header.seq, "server", then.call, header.time))
        if then.paused is not None:
            self.held = then.paused
        self.disclosed = self.disclosed or then.disclosed

    def _follow_score_changes(self, at: int) -> None:
        """Going back lifts the rulings that it passes, and restores those of a line that it returns to."""
        if not self.score_changes:
            return
        timeline = set(self.timeline(at))
        self.lifted = {seq for seq, change in self.score_changes.items() if change.at not in timeline}
        latest = {change.at: seq for seq, change in self.score_changes.items() if seq not in self.lifted}
        for seq in latest.values():
            self.superseded.pop(seq, None)
