"""Says what follows from a request, or refuses it. The server and an audit both ask this one referee."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from domain.engine.chance import game_key
from domain.engine.game import Game, Setup, Step
from domain.games import ruleset
from domain.match.event import Body, Record, pack
from domain.match.refusal import IllegalError, MalformedError, StaleError
from domain.match.standing import Result, Standing
from domain.table.face import Deck, Face
from domain.table.seats import OPPONENT, SEATS

SCOPES = ("match", "game")
RULINGS = ("look", "award", "note", "pause", "resume", "disclose")
_OPTION_ID = re.compile(r"o[1-9][0-9]{0,5}").fullmatch


class RulesCrashError(Exception):
    """The ruleset raised, or no longer gives the facts that it gave."""


def option_id(index: int) -> str:
    return f"o{index + 1}"


def read_deck(joined: Body) -> Deck:
    return {Face.read(name, joined["cards"][name]): copies for name, copies in joined["deck"]}


class Referee:
    def __init__(self, standing: Standing, seed: bytes) -> None:
        self.standing = standing
        self.seed = seed
        self._joins: dict[str, Record] = {}
        self._line: list[Record] = []
        """The event that began the current game, then each answer in it."""
        self._game: Game | None = None
        self._folded = 0

    def record(self, record: Record, body: Body) -> None:
        """Takes note of an event. The rules do not run until somebody needs them."""
        header = record.header
        if header.kind == "joined":
            self._joins[header.actor] = record
        if "game" in body["then"]:
            self._line = [record]
            if self._game is not None and self._game.number != body["then"]["game"]:
                self._game = None
        elif header.kind == "acted":
            self._line.append(record)
        if "ended" in body["then"] or "result" in body["then"]:
            self._game = None

    def outcome(self, kind: str, actor: str, body: Body) -> Body:
        """What follows from the event. It may advance the game, so `record` that event next."""
        if kind == "ruled":
            if not actor.startswith("judge:"):
                raise IllegalError("not_a_judge", "Only a judge can rule.")
            return self._ruled(body)
        if self.standing.result is not None:
            raise StaleError("match_finished", "The match is over.")
        if kind == "crashed":
            return {"paused": True, "call": "The rules failed, and the action was not taken."}
        if actor not in SEATS:
            raise IllegalError("not_a_seat", "Only a player can do that.")
        if kind == "acted":
            return self._acted(actor, body)
        if kind == "joined":
            return self._joined(actor, body)
        if kind == "conceded":
            return self._over(body["scope"], (OPPONENT[actor], f"{actor} conceded"))
        if kind in ("draw_offered", "draw_agreed"):
            return self._draw(kind, actor, body["scope"])
        raise MalformedError("unknown_event", f"No event is called {ascii(kind)[:60]}.")

    def game(self) -> Game:
        """The current game, refolded as far as it is behind the log."""
        if self._game is None or self._folded < len(self._line):
            self._guarded(self._catch_up)
        assert self._game is not None
        return self._game

    def _catch_up(self) -> None:
        if self._game is None:
            self._folded = 0
        for record in self._line[self._folded :]:
            body = record.body()
            if self._game is None:
                joins = {seat: join.body() for seat, join in self._joins.items()}
                step = self._begin(joins, body["then"]["game"], _starter(record.header.actor, body))
            else:
                step = self._answer(_indexes(body["choose"]))
            if (step.facts, step.ask) != (body["then"].get("facts", ()), body["then"].get("ask")):
                raise ValueError(f"the rules no longer give the facts of event {record.header.seq}")

    def _begin(self, joins: dict[str, Body], number: int, first: str | None) -> Step:
        standing = self.standing
        key = game_key(self.seed, (joins["p1"]["entropy"], joins["p2"]["entropy"]), number)
        decks = {seat: read_deck(joins[seat]) for seat in SEATS}
        setup = Setup(decks, key, standing.options, standing.revision, number, first)
        self._game, self._folded = ruleset(standing.game).game(setup), 1
        return self._game.start()

    def _answer(self, indexes: Sequence[int]) -> Step:
        assert self._game is not None
        self._folded += 1
        return self._game.answer(indexes)

    def _guarded(self, rules: Callable[..., Any], *arguments: Any) -> Any:
        try:
            step = rules(*arguments)
            # A fact that cannot be stored is a crash too, and must not leave the game ahead of the log.
            pack(step)
            return step
        except Exception as error:
            self._game = None
            raise RulesCrashError(f"{type(error).__name__}: {error}") from error

    def _joined(self, seat: str, body: Body) -> Body:
        standing = self.standing
        if seat in standing.names:
            raise StaleError("already_joined", f"Somebody has already joined as {seat}.")
        if problems := ruleset(standing.game).deck_problems(read_deck(body), standing.options):
            raise IllegalError("illegal_deck", "The deck is not legal: " + "; ".join(problems), problems)
        if OPPONENT[seat] not in standing.names:
            return {}
        joins = {seat: body, OPPONENT[seat]: self._joins[OPPONENT[seat]].body()}
        return {"game": 1, **self._stepped(self._guarded(self._begin, joins, 1, None))}

    def _acted(self, seat: str, body: Body) -> Body:
        standing = self.standing
        if standing.paused:
            raise StaleError("match_paused", "The match is paused until a judge resumes it.")
        if standing.asked is None:
            raise StaleError("match_waiting", "The match has not begun: a player has yet to join.")
        if body["decision"] != standing.decision_id:
            raise StaleError(
                "decision_closed", f"That decision is not open. The open one is {standing.decision_id}."
            )
        decider, _, least, most, options, _ = standing.asked
        if seat != decider:
            raise IllegalError(
                "not_your_decision", f"Decision {standing.decision_id} is {decider}'s to make."
            )
        indexes = _indexes(body["choose"])
        if indexes and (indexes[0] < 0 or indexes[-1] >= len(options)):
            raise IllegalError("unknown_option", "That is not one of this decision's options.")
        if len(set(indexes)) < len(indexes):
            raise IllegalError("repeated_option", "An option can be chosen only once.")
        if not least <= len(indexes) <= most:
            wanted = least if least == most else f"{least} to {most}"
            raise IllegalError("wrong_count", f"Choose {wanted} of the options, not {len(indexes)}.")
        if standing.between_games:
            joins = {seat: join.body() for seat, join in self._joins.items()}
            number = standing.game_number + 1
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
        return {**then, **self._game_over(step.ended, step.first)}

    def _draw(self, kind: str, seat: str, scope: str) -> Body:
        standing = self.standing
        if len(standing.names) < len(SEATS):
            raise StaleError("match_waiting", "The match has not begun: a player has yet to join.")
        if kind == "draw_agreed":
            if standing.draw_offer != (OPPONENT[seat], scope):
                raise StaleError("no_offer", "No such draw is on offer.")
            return self._over(scope, (None, "agreed by both players"))
        if standing.draw_offer == (seat, scope):
            raise StaleError("already_offered", "Your offer of a draw still stands.")
        self._check_scope(scope)
        return {}

    def _check_scope(self, scope: str) -> None:
        if scope not in SCOPES:
            raise MalformedError("unknown_scope", 'The scope is "match" or "game".')
        if scope == "game" and (self.standing.asked is None or self.standing.between_games):
            raise StaleError("no_game", "No game is being played just now.")

    def _over(self, scope: str, result: Result) -> Body:
        self._check_scope(scope)
        return self._game_over(result) if scope == "game" else self._match_over(result, ends_game=True)

    def _game_over(self, ended: Result, first: str | None = None) -> Body:
        """ALL-6."""
        standing = self.standing
        winner = ended[0]
        score = {seat: wins + (seat == winner) for seat, wins in standing.score.items()}
        most, fewest = max(score.values()), min(score.values())
        played = len(standing.games) + 1
        goes_on = most == fewest and standing.options["must_win"]
        if most > standing.best_of // 2 or (played >= standing.best_of and not goes_on):
            leader = None if most == fewest else max(SEATS, key=score.__getitem__)
            result = ended if played == 1 else (leader, f"games won: {most} to {fewest}")
            return {"ended": ended, **self._match_over(result)}
        # A game may be drawn before anyone has started it, while the toss's winner is still choosing.
        starter = first or standing.first or (standing.asked or SEATS)[0]
        chooser = OPPONENT[winner] if winner else starter
        options = tuple((verb, None, None, None, None) for verb in ("go_first", "go_second"))
        return {
            "ended": ended,
            "ask": (chooser, ("who_starts", None, None, None, None), 1, 1, options, "ALL-6"),
        }

    def _match_over(self, result: Result, *, ends_game: bool = False) -> Body:
        standing = self.standing
        then: Body = {"result": result}
        if ends_game and standing.asked is not None and not standing.between_games:
            then["ended"] = result
        if standing.options["disclose"] == "at_end":
            then["disclosed"] = True
        return then

    def _ruled(self, body: Body) -> Body:
        standing, ruling = self.standing, body["ruling"]
        if ruling not in RULINGS:
            raise MalformedError("unknown_ruling", f"The kinds of ruling are {', '.join(RULINGS)}.")
        if ruling in ("look", "note"):
            return {}
        if ruling == "disclose":
            if standing.result is None:
                raise StaleError("match_not_finished", "Only a finished match can be disclosed.")
            if standing.disclosed:
                raise StaleError("already_disclosed", "The match is already disclosed.")
            return {"disclosed": True}
        if standing.result is not None:
            raise StaleError("match_finished", "The match is over.")
        if ruling == "award":
            if "winner" not in body or body["winner"] not in (*SEATS, None):
                raise MalformedError(
                    "unknown_winner", 'An award needs a winner: "p1", "p2", or null for a draw.'
                )
            return self._match_over((body["winner"], "awarded by a judge"), ends_game=True)
        if ruling == "pause" and standing.paused:
            raise StaleError("match_paused", "The match is already paused.")
        if ruling == "resume" and not standing.paused:
            raise StaleError("match_not_paused", "The match is not paused.")
        return {"paused": ruling == "pause"}


def _indexes(choose: Sequence[str]) -> list[int]:
    """An answer is a set, so its order is dropped. What is no option id becomes -1."""
    return sorted(int(text[1:]) - 1 if _OPTION_ID(text) else -1 for text in choose)


def _starter(actor: str, body: Body) -> str | None:
    """Who starts the game that this event began, unless that is left to the game's own rule."""
    if "choose" not in body:
        return None
    return actor if body["choose"][0] == option_id(0) else OPPONENT[actor]
