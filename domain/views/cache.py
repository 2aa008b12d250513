"""Keeps each viewer's latest perspective of a live match, so that a new event is folded only once."""

from weakref import WeakKeyDictionary

from domain.match.match import Match
from domain.match.state import MatchState
from domain.views.perspective import Perspective
from domain.views.to_json import Json, with_hindsight

# Keyed by the match's state, since an aggregate cannot be hashed. An entry goes when its match does.
_LATEST: WeakKeyDictionary[MatchState, dict[str, Perspective]] = WeakKeyDictionary()


def _latest(match: Match, viewer: str) -> Perspective:
    try:
        return _LATEST[match.state][viewer]
    except KeyError:
        return _LATEST.setdefault(match.state, {}).setdefault(viewer, Perspective(viewer))


def perspective_of(match: Match, viewer: str, at: int | None = None) -> Perspective:
    """What the viewer knows after event `at`. The latest is shared, and moves on when next asked for."""
    at = match.version if at is None else at
    seen = _latest(match, viewer)
    if seen.version > at:
        seen = Perspective(viewer)
    for record in match.records[seen.version : at]:
        seen.witness(record)
    return seen


def events_for(match: Match, viewer: str, after: int, most: int) -> list[Json]:
    """The events that follow number `after`, as the viewer may see them and in words."""
    last = min(match.version, after + most)
    if after >= last:
        return []
    seen = _latest(match, viewer)
    if seen.version - len(seen.narrated) > after:
        # The cached perspective is past these events, so they are folded again.
        seen = Perspective(viewer)
    events = [event for event in seen.narrated if after < event["seq"] <= last]
    for record in match.records[seen.version : last]:
        seen.narrates = seen.narrates or record.header.seq > after
        seen.witness(record)
        if record.header.seq > after:
            events.append(seen.narrated[-1])
    return with_hindsight(events, match.state)
