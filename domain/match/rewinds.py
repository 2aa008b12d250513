"""Going back to an earlier decision. It works from the stored facts, so it needs no rules."""

import hmac
import struct
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from domain.engine.chance import Chance
from domain.match.record import Body, Record
from domain.match.refusal import IllegalError, StaleError
from domain.match.state import MatchState
from domain.table.facts import Cause, Reshuffle, read_facts
from domain.table.seats import READER, SEATS
from domain.table.table import Card, Table

if TYPE_CHECKING:
    from domain.match.referee import Referee


def reshuffle_key(game_key: bytes, seq: int) -> bytes:
    """`seq` is the ruling's own number, so that no two reshuffles are alike and none can be picked."""
    return hmac.digest(game_key, b"judgecall reshuffle" + struct.pack(">I", seq), "sha256")


def state_at(records: Sequence[Record], at: int, earlier: MatchState | None = None) -> MatchState:
    """`earlier`, if it is not past that event, is brought forward, so that many rewinds cost one pass."""
    state = earlier if earlier and earlier.version <= at else MatchState(records[0].header, records[0].body())
    for record in records[state.version : at]:
        state.apply(record.header, record.body())
    return state


def reopen(referee: "Referee") -> Body:
    """A rewind to just before the end, which may also be a time when a player had yet to join."""
    if referee.state.result is None:
        raise StaleError("match_not_finished", "Only a finished match can be reopened.")
    referee.gone_to = state_at(referee.records, referee.state.finished_at - 1, referee.gone_to)
    return _back(referee.state, referee.gone_to)


def rewind(referee: "Referee", to: int, *, reshuffle: bool) -> Body:
    there = referee.gone_to = _decision_at(referee.records, to, referee.gone_to)
    then = _back(referee.state, there)
    if reshuffle and not there.between_games:
        key = reshuffle_key(referee.key(there.game_number), len(referee.records) + 1)
        then["facts"] = facts = _reshuffled(referee.records, there, Chance(key))
        renewed = {old: fact.first_handle + place for fact in facts for place, old in enumerate(fact.cards)}
        seat, prompt, least, most, options, source = then["ask"]

        def renew(parts: tuple[Any, ...]) -> tuple[Any, ...]:
            return (parts[0], renewed.get(parts[1], parts[1]), renewed.get(parts[2], parts[2]), *parts[3:])

        then["ask"] = (seat, renew(prompt), least, most, tuple(map(renew, options)), source)
    return then


def _decision_at(records: Sequence[Record], to: int, earlier: MatchState | None = None) -> MatchState:
    if not 1 <= to <= len(records):
        raise IllegalError("no_such_event", f"The events run from 1 to {len(records)}.")
    there = state_at(records, to, earlier)
    if there.asked is None:
        raise IllegalError("no_decision", f"No decision was open after event {to}.")
    return there


def _back(now: MatchState, there: MatchState) -> Body:
    then: Body = {"back": (there.version, there.game_number, there.first, tuple(there.games))}
    if there.asked is not None:
        then["ask"] = there.asked
    if now.clocks.flagged:
        # Or the flag would fall again before the judge could add time.
        then["paused"] = True
    return then


class _Whole:
    """The whole table along a line of events, and who has had sight of which card."""

    def __init__(self) -> None:
        self.table = Table()
        self.dealt: dict[Card, tuple[int, int]] = {}
        """What a card is known by in any line: its game, and its handle in the deal."""
        self.placed: set[Card] = set()
        """Those that somebody has read since they were last shuffled."""
        self._game = 0

    def follow(self, record: Record) -> Iterator[Card]:
        """Yields each card as it is moved or shown."""
        then = record.body()["then"]
        self._game = then.get("game", self._game)
        for fact in read_facts(then.get("facts", ())):
            self.table.apply(fact)
            if fact.kind == "deal":
                self.dealt.update(
                    {card: (self._game, card.handle) for card in self.table.zones[fact.zone].cards}
                )
            elif fact.kind == "shuffle":
                self.placed.difference_update(self.table.zones[fact.zone].cards)
            elif fact.kind == "move" or fact.kind == "show":
                for handle in (
                    [fact.handle] if fact.kind == "move" else [shown.handle for shown in fact.cards]
                ):
                    if handle is not None and (card := self.table.cards[handle]).readers:
                        self.placed.add(card)
                        yield card

    @classmethod
    def along(cls, records: Sequence[Record], line: Sequence[int]) -> "_Whole":
        """Of the line's last game, since each begins on a bare table."""
        whole = cls()
        starts = (n for n in reversed(range(len(line))) if "game" in records[line[n] - 1].body()["then"])
        for seq in line[next(starts, 0) :]:
            for _ in whole.follow(records[seq - 1]):
                pass
        return whole


def _reshuffled(records: Sequence[Record], there: MatchState, chance: Chance) -> tuple[Reshuffle, ...]:
    """A card whose place a player knew, such as one that they put at the bottom, stays there."""
    whole = _Whole.along(records, there.line(there.version))
    facts, handle = [], max(whole.table.cards) + 1
    for seat in SEATS:
        lying = (card for zone in whole.table.zones.values() for card in zone.cards if card.owner == seat)
        unknown = tuple(card.handle for card in lying if card not in whole.placed)
        facts.append(
            Reshuffle("reshuffle", Cause("ruling", None), seat, unknown, handle, chance.order(len(unknown)))
        )
        handle += len(unknown)
    return tuple(facts)


def preview(records: Sequence[Record], now: MatchState, to: int, *, named: bool) -> dict[str, Any]:
    """The cards that each player has read since event `to` and could not read then, in any line.

    Without `named`, which is for a judge who has not looked, it tells only where they lay.
    """
    there = _decision_at(records, to)
    whole = _Whole.along(records, there.line(to))
    lay = {whole.dealt[card]: card.zone.key for card in whole.table.cards.values()}
    read = {
        seat: {
            (whole.dealt[card], card.name)
            for card in whole.table.cards.values()
            if card.readers & READER[seat]
        }
        for seat in SEATS
    }
    seen: dict[str, list[dict[str, Any]]] = {seat: [] for seat in SEATS}
    for record in records[to:]:
        seq = record.header.seq
        if seq in now.rewinds:
            whole = _Whole.along(records, now.line(now.rewinds[seq]))
        for card in whole.follow(record):
            known_as = (whole.dealt[card], card.name)
            for seat in SEATS:
                if card.readers & READER[seat] and known_as not in read[seat]:
                    read[seat].add(known_as)
                    sight = {"event": seq, "owner": card.owner, "was_in": lay.get(known_as[0])}
                    seen[seat].append({**sight, "name": card.name} if named else sight)
    kept = set(there.line(to))
    undone = [
        seq for seq in now.line(now.version) if seq not in kept and records[seq - 1].header.kind == "acted"
    ]
    return {"to": to, "seat": there.decider, "game_number": there.game_number, "undone": undone, "seen": seen}
