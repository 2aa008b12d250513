"""Says what follows from a request, or refuses it. The server and an audit both ask this one referee."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from domain.engine import corrections
from domain.engine.chance import game_key
from domain.engine.game import Game, Setup, Step
from domain.games import ruleset
from domain.match import requests
from domain.match.record import Body, Record, pack, unpack
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.results import game_over, who_starts
from domain.match.rewinds import reshuffle_key
from domain.match.rulings import CORRECTIONS, ruled
from domain.match.state import MatchState
from domain.match.terms import FULL_BYTES, FULL_EVENTS
from domain.table.face import Deck, Face
from domain.table.facts import read_facts
from domain.table.seats import OPPONENT, SEATS

_OPTION_ID = re.compile(r"o[1-9][0-9]{0,5}").fullmatch
_SHARED_BYTES = 4_096
"""A card that packs to more is not kept, so that the size of the cache has a bound as well as its length."""
_REQUESTS = {
    "conceded": requests.conceded,
    "draw_offered": requests.draw_offered,
    "draw_agreed": requests.draw_agreed,
    "called": requests.called,
    "call_withdrawn": requests.call_withdrawn,
}


class RulesCrashError(Exception):
    """The ruleset raised, or no longer gives the facts that it gave."""


def option_id(index: int) -> str:
    return f"o{index + 1}"


_FIRST_INDEXES = {option_id(index): index for index in range(64)}


def read_deck(joined: Body) -> Deck:
    return {Face.read(name, joined["cards"][name]): copies for name, copies in joined["deck"]}


def _shared_deck(joined: Body) -> Deck:
    faces = pinned_faces(joined)
    return {faces[name]: copies for name, copies in joined["deck"]}


def pinned_faces(joined: Body) -> dict[str, Face]:
    """Matches that pin the very same card share one face, and all that is worked out from its text."""
    faces = {}
    for name, card in joined["cards"].items():
        packed = pack((name, card))
        faces[name] = _shared_face(packed) if len(packed) <= _SHARED_BYTES else Face.read(name, card)
    return faces


@lru_cache(maxsize=2_048)
def _shared_face(packed: bytes) -> Face:
    return Face.read(*unpack(packed))


class Referee:
    def __init__(self, state: MatchState, seed: bytes) -> None:
        self.state = state
        self.seed = seed
        self.records: list[Record] = []
        self.gone_to: MatchState | None = None
        """How the match stood where the last rewind went."""
        self._joins: dict[str, Record] = {}
        self._line: list[Record] | None = []
        """The event that began the current game, then each answer, correction and reshuffle in it.
        None after a rewind, until the rules need it."""
        self._game: Game | None = None
        self._folded = 0
        self._bytes = 0

    def record(self, record: Record, body: Body) -> None:
        """Takes note of an event. The rules do not run until somebody needs them."""
        self.records.append(record)
        self._bytes += len(record.packed_header) + len(record.packed_body)
        then = body["then"]
        if record.header.kind == "joined":
            self._joins[record.header.actor] = record
        if "back" in then:
            self._game = self._line = None
            return
        if "game" in then:
            self._line = [record]
        elif self._line is not None and _is_a_step(record, body):
            self._line.append(record)
        if (
            "ended" in then
            or "result" in then
            or (self._game and self._game.number != self.state.game_number)
        ):
            self._game = None

    def _traced_line(self) -> list[Record]:
        line: list[Record] = []
        for seq in reversed(self.state.line(len(self.records))):
            record = self.records[seq - 1]
            body = record.body()
            if "game" in body["then"]:
                return [record, *reversed(line)]
            if _is_a_step(record, body):
                line.append(record)
        return line[::-1]

    def outcome(self, kind: str, actor: str, body: Body, time: int) -> Body:
        """What follows from the event. It may advance the game, so `record` that event next."""
        state = self.state
        if kind in ("timed_out", "outage"):
            if actor != "server":
                raise IllegalError("not_the_server", "Only the server keeps time.")
            if kind == "outage":
                return requests.outage(state, time, body["lost"])
            return requests.timed_out(state, time)
        if (deadline := state.deadline) is not None and time >= deadline:
            raise StaleError("time_up", "A time limit was reached first.")
        if len(self.records) >= FULL_EVENTS or self._bytes >= FULL_BYTES:
            self._require_ending(kind, actor, body)
        if kind == "ruled":
            if not actor.startswith("judge:"):
                raise IllegalError("not_a_judge", "Only a judge can rule.")
            return ruled(self, actor, body)
        if actor not in SEATS:
            raise IllegalError("not_a_seat", "Only a player can do that.")
        if kind in _REQUESTS:
            return _REQUESTS[kind](state, actor, body)
        requests.require_unfinished(state)
        if kind == "acted":
            return self._acted(actor, body)
        if kind == "joined":
            return self._joined(actor, body)
        if kind == "crashed":
            return {"paused": True, "call": "The rules failed, and the action was not taken."}
        raise MalformedError("unknown_event", f"No event is called {ascii(kind)[:60]}.")

    def _require_ending(self, kind: str, actor: str, body: Body) -> None:
        """What is allowed here can each happen only a few times."""
        first_look = body.get("ruling") == "look" and actor not in self.state.looked
        ends = body.get("ruling") in ("award", "void", "disclose")
        concedes = kind == "conceded" and body["scope"] == "match"
        if not (first_look or ends or concedes or kind in ("called", "call_withdrawn")):
            text = "The match is as long as its file may be. Concede it, or have a judge award or void it."
            raise IllegalError("match_full", text)

    def key(self, number: int, joins: dict[str, Body] | None = None) -> bytes:
        """What every random result of that game comes from."""
        joins = joins or {seat: join.body() for seat, join in self._joins.items()}
        return game_key(self.seed, (joins["p1"]["entropy"], joins["p2"]["entropy"]), number)

    def correct(self, body: Body, *, looked: bool) -> Body:
        """Carries out a correction, and asks the open decision afresh."""
        try:
            self.game()
            then = self._stepped(self._correct(body, looked))
            self.require_storable(then)
        except corrections.CorrectionError as error:
            raise IllegalError("illegal_correction", str(error)) from None
        except Exception:
            self._game = None
            text = "The rules cannot go on from that position. Rewind, award or void instead."
            raise IllegalError("illegal_correction", text) from None
        return then

    def _correct(self, body: Body, looked: bool) -> Step:
        game = self._game
        assert game is not None
        card = corrections.find(game, body["card"], looked=looked) if "card" in body else None
        if card is None or body["ruling"] == "set_counter":
            corrections.set_counter(game, card, body["counter"], body["value"])
        else:
            rules, bottom, marks = (
                ruleset(self.state.game),
                body.get("bottom", False),
                body.get("marks", {}),
            )
            corrections.move_card(game, rules, card, body["zone"], bottom=bottom, marks=marks, looked=looked)
        self._folded += 1
        return game.ask_again()

    def game(self) -> Game:
        """The current game, refolded as far as it is behind the log."""
        if self._line is None:
            self._line = self._traced_line()
        if self._game is None or self._folded < len(self._line):
            self._guarded(self._catch_up, self._line)
        assert self._game is not None
        return self._game

    def _catch_up(self, line: Sequence[Record]) -> None:
        if self._game is None:
            self._folded = 0
        for record in line[self._folded :]:
            body = record.body()
            if self._game is None:
                joins = {seat: join.body() for seat, join in self._joins.items()}
                first = _starter(record.header.actor, body)
                step = self._begin(joins, body["then"]["game"], first, record.header.seq)
            elif "choose" in body:
                step = self._answer(_indexes(body["choose"]))
            elif "back" in body["then"]:
                self._folded += 1
                step = self._game.reshuffle(read_facts(body["then"]["facts"]))
            else:
                step = self._correct(body, True)
            if (step.facts, step.ask) != (body["then"].get("facts", ()), body["then"].get("ask")):
                raise ValueError(f"the rules no longer give the facts of event {record.header.seq}")

    def _begin(self, joins: dict[str, Body], number: int, first: str | None, at: int | None = None) -> Step:
        state = self.state
        key = self.key(number, joins)
        if (ruling := state.last_reshuffle(at or state.version)) is not None:
            # Or a game that the players saw dealt in the abandoned line would be dealt the same again.
            key = reshuffle_key(key, ruling)
        decks = {seat: _shared_deck(joins[seat]) for seat in SEATS}
        setup = Setup(decks, key, state.options, state.revision, number, first)
        self._game, self._folded = ruleset(state.game).game(setup), 1
        return self._game.start()

    def _answer(self, indexes: Sequence[int]) -> Step:
        assert self._game is not None
        self._folded += 1
        return self._game.answer(indexes)

    def require_storable(self, then: Body) -> None:
        """A fact that cannot be stored is a crash too, and must not leave the game ahead of the log."""
        self._guarded(pack, then)

    def _guarded(self, rules: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return rules(*arguments)
        except Exception as error:
            self._game = None
            raise RulesCrashError(f"{type(error).__name__}: {error}") from error

    def _joined(self, seat: str, body: Body) -> Body:
        state = self.state
        if seat in state.names:
            raise StaleError("already_joined", f"Somebody has already joined as {seat}.")
        if problems := ruleset(state.game).deck_problems(read_deck(body), state.options):
            raise IllegalError("illegal_deck", "The deck is not legal: " + "; ".join(problems), problems)
        if OPPONENT[seat] not in state.names:
            return {}
        if state.games:
            return {"ask": who_starts(state.games[-1], None)}
        joins = {seat: body, OPPONENT[seat]: self._joins[OPPONENT[seat]].body()}
        return {"game": 1, **self._stepped(self._guarded(self._begin, joins, 1, None))}

    def _acted(self, seat: str, body: Body) -> Body:
        state = self.state
        if state.paused:
            raise StaleError("match_paused", "The match is paused until a judge resumes it.")
        requests.require_begun(state)
        assert state.asked is not None
        if body["decision"] != state.decision_id:
            raise StaleError(
                "decision_closed", f"That decision is not open. The open one is {state.decision_id}."
            )
        decider, _, least, most, options, _ = state.asked
        if seat != decider:
            raise IllegalError("not_your_decision", f"Decision {state.decision_id} is {decider}'s to make.")
        indexes = _indexes(body["choose"])
        if indexes and (indexes[0] < 0 or indexes[-1] >= len(options)):
            raise IllegalError("unknown_option", "That is not one of this decision's options.")
        if len(indexes) > 1 and len(set(indexes)) < len(indexes):
            raise IllegalError("repeated_option", "An option can be chosen only once.")
        if not least <= len(indexes) <= most:
            wanted = least if least == most else f"{least} to {most}"
            raise IllegalError("wrong_count", f"Choose {wanted} of the options, not {len(indexes)}.")
        if state.between_games:
            joins = {seat: join.body() for seat, join in self._joins.items()}
            number = state.game_number + 1
            step = self._guarded(self._begin, joins, number, _starter(seat, body))
            return {"game": number, **self._stepped(step)}
        self.game()
        return self._stepped(self._guarded(self._answer, indexes))

    def _stepped(self, step: Step) -> Body:
        then: Body = {"facts": step.facts} if step.facts else {}
        if step.first is not None:
            then["first"] = step.first
        if step.call is not None:
            then["call"] = step.call
        if step.ended is None:
            then["ask"] = step.ask
            return then
        return {**then, **game_over(self.state, step.ended, step.first)}


def _is_a_step(record: Record, body: Body) -> bool:
    """Whether the event is an input of the rules."""
    return record.header.kind == "acted" or "facts" in body["then"] or body.get("ruling") in CORRECTIONS


def _indexes(choose: Sequence[str]) -> list[int]:
    """An answer is a set, so its order is dropped. What is no option id becomes -1."""
    return sorted(map(_index, choose))


def _index(text: str) -> int:
    if text in _FIRST_INDEXES:
        return _FIRST_INDEXES[text]
    return int(text[1:]) - 1 if _OPTION_ID(text) else -1


def _starter(actor: str, body: Body) -> str | None:
    """Who starts the game that this event began, unless that is left to the game's own rule."""
    if "choose" not in body:
        return None
    return actor if body["choose"][0] == option_id(0) else OPPONENT[actor]
