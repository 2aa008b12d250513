"""Follows a match through one viewer's eyes, whether it is live or in a file. No rules are run."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import islice

from domain.engine.settings import FORMAT
from domain.games import GAMES, ruleset
from domain.match.events import KINDS, RULINGS, state_at
from domain.match.match import Match
from domain.match.outcome import Outcome
from domain.match.record import Body, Record, pack
from domain.match.state import MatchState
from domain.match.terms import MOST_DEALT
from domain.table.seats import JUDGE, OFFICIAL, PUBLIC, SEATS, VIEWERS, Names, seat_names
from domain.views.perspective import Perspective
from replay.matchfile import MatchFile, NewerError, UnreadableError, making_sense

Log = Match | MatchFile


class NoSuchError(Exception):
    """No such event, fact, card or viewer. What is hidden gets the same words as what does not exist."""


def viewers(log: Log) -> tuple[str, ...]:
    """Whose knowledge the log holds, the fullest first."""
    owner = log.seal.viewer if isinstance(log, MatchFile) else None
    if owner in SEATS:
        return (owner, PUBLIC)
    return (PUBLIC,) if owner == PUBLIC else (JUDGE, *SEATS, PUBLIC)


def names_of(log: Log) -> Names:
    """What the players are called by the log's end."""
    if isinstance(log, Match):
        return log.state.seat_names()
    with making_sense("a player's name"):
        joins = (record for record in log.records if record.header.kind == "joined")
        given = {record.header.actor: record.body()["name"] for record in joins}
        given = (log.records[0].body()["event"] or {}).get("players") or given
        return seat_names({seat: str(name) for seat, name in given.items()})


def eyes(log: Log, held: Sequence[str]) -> str:
    """Those viewers in words: "Ann or the public"."""
    names = names_of(log)
    return " or ".join(names.get(viewer, f"the {viewer}") for viewer in held)


def follow(log: Log, viewer: str, *, narrates: bool = False) -> Iterator[tuple[Perspective, Body]]:
    """After each event, the same perspective moved on, and the share of the body that it was given."""
    # Only a live match has a judge who has yet to look.
    asked = PUBLIC if viewer == OFFICIAL and isinstance(log, Match) else viewer
    if asked not in VIEWERS:
        raise NoSuchError(f"The viewers are {', '.join(names_of(log).values())}, {PUBLIC} and {JUDGE}.")
    if asked not in (held := viewers(log)):
        raise NoSuchError(f"This file is redacted: it can be seen only as {eyes(log, held)}.")
    owner, records = None, log.records
    if isinstance(log, MatchFile):
        check_known(log)
        owner = log.seal.viewer
        if owner not in (None, viewer):
            records = _as_if_whole(log)
    seen = Perspective(viewer, narrates=narrates)
    for record in records:
        with making_sense(f"event {record.header.seq}") if isinstance(log, MatchFile) else nullcontext():
            if owner == viewer:
                seen.fold(record.header, record.hash, share := record.body())
            else:
                share = seen.witness(record)
        yield seen, share


def perspective(log: Log, viewer: str, at: int | None = None) -> Perspective:
    """What the viewer knew after event `at`, or after the last."""
    seen, _ = next(islice(follow(log, viewer), event_number(log, at) - 1, None))
    return seen


def last_state(log: Log) -> MatchState:
    """Where the match stands after its last event, which says what was abandoned or superseded."""
    if isinstance(log, Match):
        return log.state
    with making_sense("an event"):
        return state_at(log.records, log.version)


def event_number(log: Log, at: int | None) -> int:
    if at is not None and not 1 <= at <= log.version:
        raise NoSuchError(f"The events run from 1 to {log.version}.")
    return log.version if at is None else at


def check_known(file: MatchFile) -> None:
    """Refuses a file that this version cannot draw."""
    with making_sense("event 1"):
        created = file.records[0].body()
        if created["format"] > FORMAT:
            raise NewerError(f"is in format {created['format']}")
        if created["game"] not in GAMES:
            raise NewerError(f'is of the game "{created["game"]:.60}"')
    # Loaded here, where a fault in the game's own code cannot be blamed on the file.
    ruleset(created["game"])
    dealt = 0
    for record in file.records:
        header = record.header
        if header.kind not in KINDS:
            raise NewerError(f'has an event, {header.seq}, of the kind "{header.kind:.60}"')
        if header.kind == "ruled":
            with making_sense(f"event {header.seq}"):
                if (ruling := record.body()["ruling"]) not in RULINGS:
                    raise NewerError(f'has a ruling, at event {header.seq}, of the kind "{ruling:.60}"')
        if b"deal" in record.packed_body:
            with making_sense(f"event {header.seq}"):
                dealt += _dealt(file.body(header.seq))
    if dealt > MOST_DEALT:
        raise UnreadableError(f"deals more than the limit of {MOST_DEALT:,} cards.")


def _dealt(body: Body) -> int:
    deals = (fact for fact in Outcome.read(body["then"]).facts if fact.kind == "deal")
    return sum(abs(copies) for fact in deals for _, copies in fact.names or ())


def _as_if_whole(file: MatchFile) -> list[Record]:
    """Lets the public's view be taken from a seat's file. Only a join's share has another shape."""
    records = list(file.records)
    read: dict[str, Body] = {seat: {} for seat in SEATS}
    with making_sense("a card"):
        for record in records:
            for seat, faces in record.body().get("cards", {}).items():
                read[seat].update(faces)
        for index, record in enumerate(records):
            if record.header.kind == "joined":
                share = record.body()
                body = {**share, "entropy": share["gave_entropy"], "cards": read[record.header.actor]}
                records[index] = Record(record.header, record.packed_header, pack(body))
    return records
