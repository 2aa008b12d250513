"""Going back to an earlier decision. It works from the stored facts, so it needs no rules."""

import hmac
import struct
from collections.abc import Iterator, Sequence
from typing import Any

from domain.engine.chance import Chance
from domain.match.context import RefereeContext
from domain.match.outcome import Back, Outcome
from domain.match.record import Record
from domain.match.refusal import IllegalError, StaleError
from domain.match.results import who_starts
from domain.match.state import MatchState
from domain.table.decision import StoredDecision, StoredOption
from domain.table.facts import Cause, Reshuffle
from domain.table.seats import READER, SEATS
from domain.table.table import Card, Table


def reshuffle_key(game_key: bytes, seq: int) -> bytes:
    """`seq` is the ruling's own number, so that no two reshuffles are alike and none can be picked."""
    return hmac.digest(game_key, b"judgecall reshuffle" + struct.pack(">I", seq), "sha256")


def reopen(referee: RefereeContext) -> Outcome:
    """A rewind to just before the end, which may also be a time when a player had yet to join."""
    now = there = referee.state
    if now.result is None:
        raise StaleError("match_not_finished", "Only a finished match can be reopened.")
    while there.result is not None:
        # The ruling that ended the match may itself have gone back, to undo another.
        there = referee.state_at(now.rewinds.get(there.finished_at, there.finished_at - 1))
    return go_back(referee, there)


def rewind(referee: RefereeContext, to: int, *, reshuffle: bool) -> Outcome:
    there = _position_at(referee, to)
    then = go_back(referee, there, reshuffle=reshuffle)
    if reshuffle and there.asked and not there.between_games:
        key = reshuffle_key(referee.key(there.game_number), len(referee.records) + 1)
        facts = _reshuffled(referee.records, there, Chance(key))
        then |= Outcome(facts=facts, ask=_with_new_handles(there.asked, facts))
    return then


def _position_at(referee: RefereeContext, to: int) -> MatchState:
    """One with an open decision, or the one just before a ruling that changed the score."""
    if not 1 <= to <= len(referee.records):
        raise IllegalError("no_such_event", f"The events run from 1 to {len(referee.records)}.")
    there, now = referee.state_at(to), referee.state
    if there.asked is None and not (
        now.format > 1 and (to + 1 in now.score_changes or to + 1 in now.rewinds)
    ):
        raise IllegalError("no_decision", f"No decision was open after event {to}.")
    return there


def require_undoable(referee: RefereeContext, at: int) -> None:
    """Going back to before that ruling must lose nothing else. A rewind is for a judge who means it to."""
    state = referee.state
    if state.disclosed:
        text = f"The match is disclosed, so what event {at} did is final. To mend it, create a new match."
        raise StaleError("match_disclosed", text)
    for seq in reversed(state.timeline(state.version)):
        if seq <= at:
            return
        record = referee.records[seq - 1]
        if record.header.kind == "acted" or any(map(_outcome(record).has, ("facts", "ended", "result"))):
            text = f"The match has gone on since event {at}, up to event {seq}."
            raise StaleError("played_on", f"{text} To undo that too, rewind to event {at - 1}.")


def go_back(
    referee: RefereeContext, there: MatchState, instead: Outcome | None = None, *, reshuffle: bool = False
) -> Outcome:
    """`instead` is what a ruling decides there, if that is not to go on as the match did."""
    now = referee.state
    then = Outcome(back=Back(there.version, there.game_number, there.first, tuple(there.games)))
    if instead is not None and instead.stored:
        then |= instead
    elif there.result is not None:
        then |= Outcome(result=there.result, void=there.void)
    elif there.asked is not None:
        then |= Outcome(ask=there.asked)
    elif len(now.names) == len(SEATS):
        # The last player has joined since, which no going back undoes.
        reshuffled_at = now.version + 1 if reshuffle else now.last_reshuffle(there.version)
        games = there.games
        then |= (
            Outcome(ask=who_starts(games[-1], None)) if games else referee.begin_match_again(reshuffled_at)
        )
    round_clock = now.clocks.round
    time_is_up = round_clock and not (round_clock.left or round_clock.call_in(there.timeline(there.version)))
    if (now.clocks.flagged or time_is_up) and not then.has("result"):
        # Otherwise the limit would be reached again before the judge could add time.
        then |= Outcome(paused=True)
    return then


def _with_new_handles(asked: StoredDecision, facts: Sequence[Reshuffle]) -> StoredDecision:
    new: dict[Any, Any] = {old: fact.first_handle + n for fact in facts for n, old in enumerate(fact.cards)}

    def renew(old: StoredOption) -> StoredOption:
        return old._replace(card=new.get(old.card, old.card), target=new.get(old.target, old.target))

    return asked._replace(prompt=renew(asked.prompt), options=tuple(map(renew, asked.options or ())))


def _outcome(record: Record) -> Outcome:
    return Outcome.read(record.body()["then"])


class _CardTracker:
    """The whole table along a timeline, and which of its cards somebody has read."""

    def __init__(self) -> None:
        self.table = Table()
        self.dealt: dict[Card, tuple[int, int]] = {}
        """What identifies a card in any timeline: its game's number, and its handle in the deal."""
        self.placed: set[Card] = set()
        """The cards that somebody has read since they were last shuffled."""
        self._game = 0

    def follow(self, record: Record) -> Iterator[Card]:
        """Yields each card that somebody can read, as it is moved or shown."""
        then, table = _outcome(record), self.table
        self._game = then.game or self._game
        for fact in then.facts:
            table.apply(fact)
            if fact.kind == "deal":
                zone = table.zones[fact.zone]
                cards = zone.cards[len(zone.cards) - fact.size :]
                self.dealt.update({card: (self._game, card.handle) for card in cards})
                self.placed.update(() if zone.concealed else cards)
            elif fact.kind == "shuffle":
                self.placed.difference_update(table.zones[fact.zone].cards)
            elif fact.kind == "move" or fact.kind == "show":
                for each in (fact,) if fact.kind == "move" else fact.cards:
                    if each.handle is not None and (card := table.cards[each.handle]).readers:
                        self.placed.add(card)
                        yield card

    @classmethod
    def along(cls, records: Sequence[Record], timeline: Sequence[int]) -> "_CardTracker":
        """Follows only the timeline's last game, since each begins on a bare table."""
        tracker = cls()
        starts = (n for n in reversed(range(len(timeline))) if _outcome(records[timeline[n] - 1]).game)
        for seq in timeline[next(starts, 0) :]:
            for _ in tracker.follow(records[seq - 1]):
                pass
        return tracker


def _reshuffled(records: Sequence[Record], there: MatchState, chance: Chance) -> tuple[Reshuffle, ...]:
    """A card whose place a player knew, such as one that they put at the bottom, stays there."""
    tracker = _CardTracker.along(records, there.timeline(there.version))
    facts, handle = [], max(tracker.table.cards) + 1
    for seat in SEATS:
        owned = (card for zone in tracker.table.zones.values() for card in zone.cards if card.owner == seat)
        unknown = tuple(card.handle for card in owned if card not in tracker.placed)
        order = chance.order(len(unknown))
        facts.append(Reshuffle("reshuffle", Cause("ruling", None), seat, unknown, handle, order))
        handle += len(unknown)
    return tuple(facts)


def preview(referee: RefereeContext, to: int, *, named: bool) -> dict[str, Any]:
    """What a rewind to that event would undo."""
    now, there = referee.state, _position_at(referee, to)
    kept = set(now.timeline(to))
    passed = {seq for seq, change in now.score_changes.items() if change.at not in kept}
    return {
        "to": to,
        "seat": there.decider,
        "game_number": there.game_number,
        "undone": actions_since(referee, to),
        "seen": seen_since(referee, to, named=named),
        "version": now.version,
        "score": there.score,
        "lifted": [penalty._asdict() for penalty in now.penalties if penalty.seq in passed],
    }


def actions_since(referee: RefereeContext, to: int) -> list[int]:
    """Those that going back to that event would abandon."""
    now, kept = referee.state, set(referee.state.timeline(to))
    moves = (seq for seq in now.timeline(now.version) if referee.records[seq - 1].header.kind == "acted")
    return [seq for seq in moves if seq not in kept]


def seen_since(referee: RefereeContext, to: int, *, named: bool) -> dict[str, list[dict[str, Any]]]:
    """The cards that each player has read since event `to` and could not read then, in any timeline.

    Without `named`, which is for a judge who has not looked, it says only where they lay.
    """
    records, now = referee.records, referee.state
    tracker = _CardTracker.along(records, now.timeline(to))
    cards = tracker.table.cards.values()
    was_in = {tracker.dealt[card]: card.zone.key for card in cards}
    read = {
        seat: {(tracker.dealt[card], card.name) for card in cards if card.readers & READER[seat]}
        for seat in SEATS
    }
    seen: dict[str, list[dict[str, Any]]] = {seat: [] for seat in SEATS}
    for record in records[to:]:
        seq = record.header.seq
        if seq in now.rewinds:
            tracker = _CardTracker.along(records, now.timeline(now.rewinds[seq]))
        for card in tracker.follow(record):
            identity = tracker.dealt[card]
            for seat in SEATS:
                if card.readers & READER[seat] and (identity, card.name) not in read[seat]:
                    read[seat].add((identity, card.name))
                    sight = {"event": seq, "owner": card.owner, "was_in": was_in.get(identity)}
                    seen[seat].append({**sight, "name": card.name} if named else sight)
    return seen
