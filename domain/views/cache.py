"""Keeps each viewer's latest perspective of a live match, so that a new event is folded only once."""

from weakref import WeakKeyDictionary

from domain.match.match import Match
from domain.match.state import MatchState
from domain.views.perspective import Perspective
from domain.views.to_json import Json, with_hindsight

# Keyed by the match's state, since an aggregate cannot be hashed. An entry goes when its match does.
_LATEST: WeakKeyDictionary[MatchState, dict[str, Perspective]] = WeakKeyDictionary()
NEAR = 32
"""Events. To fold so many takes a millisecond or two."""


def _latest(match: Match, viewer: str) -> Perspective:
    try:
        return _LATEST[match.state][viewer]
    except KeyError:
        return _LATEST.setdefault(match.state, {}).setdefault(viewer, Perspective(viewer))


def folded(match: Match, viewer: str) -> int:
    """The last event that the viewer's cached perspective has had."""
    return _latest(match, viewer).version


def is_near(match: Match, viewer: str, at: int) -> bool:
    """Whether `perspective_of` has only a few events to fold."""
    version = folded(match, viewer)
    return at - (version if version <= at else 0) <= NEAR


def are_near(match: Match, viewer: str, after: int) -> bool:
    """Whether `events_for` has only a few events to fold."""
    seen = _latest(match, viewer)
    first = seen.version if seen.version - len(seen.narrated) <= after else 0
    return after >= match.version or match.version - first <= NEAR


def keep_perspective(state: MatchState, seen: Perspective) -> None:
    """Takes one that was folded elsewhere, if it is further on than the cached one."""
    latest = _LATEST.setdefault(state, {})
    known = latest.setdefault(seen.viewer, seen)
    if known.version < seen.version:
        latest[seen.viewer], seen.narrates = seen, seen.narrates or known.narrates


def narrate_from_now(match: Match, viewer: str) -> None:
    """An event can be put into words only while it is folded, and a stream would have to fold it again."""
    _latest(match, viewer).narrates = True


def has_perspectives(match: Match) -> bool:
    return any(seen.version for seen in _LATEST.get(match.state, {}).values())


def forget_events(match: Match, viewer: str) -> None:
    """Frees the events that are kept in words. They are a third of a live match's memory."""
    _latest(match, viewer).narrated.clear()


def forget_perspectives(match: Match) -> None:
    _LATEST.pop(match.state, None)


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
    seen = _latest(match, viewer)
    if after >= last:
        # Whoever is up to date will ask for the next event, which their own move may fold first.
        seen.narrates = seen.narrates or seen.version == match.version
        return []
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
