"""The game loop: the rules run as a generator, which stops at each decision."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, NoReturn

from domain.engine.chance import Chance
from domain.engine.continuous.dependencies import Dependencies
from domain.engine.continuous.effects import ContinuousEffects
from domain.engine.dealer import RunawayError
from domain.engine.decision import Decision, Play, Player
from domain.engine.effects.context import EffectContext
from domain.engine.effects.conventions import Conventions
from domain.engine.effects.format_1 import Format1Conventions
from domain.engine.effects.language import Language
from domain.engine.game.display import Display
from domain.engine.game.moving import Mover
from domain.engine.obstacles import Occasion
from domain.engine.settings import FORMAT
from domain.engine.tiebreak import LastTurn
from domain.engine.triggers import Triggers
from domain.table.decision import StoredDecision
from domain.table.face import Deck
from domain.table.facts import Cause, Fact, build
from domain.table.table import Card, Zone
from domain.table.traits import Spell

MOST_ANSWERS = 150
"""From one player in one turn (ALL-9)."""


@dataclass(frozen=True)
class Setup:
    decks: Mapping[str, Deck]
    key: bytes
    options: Mapping[str, Any]
    revision: int
    number: int = 1
    first: str | None = None
    """The seat that starts, if an earlier game settled it (ALL-6)."""
    match_format: int = FORMAT


class Step(NamedTuple):
    """All that followed from one answer."""

    facts: tuple[Fact, ...]
    ask: StoredDecision | None
    ended: tuple[str | None, str] | None = None
    """The winner's seat, or None for a draw, and the reason."""
    first: str | None = None
    """The seat that starts, in the step that settles it."""
    call: str | None = None
    """Why a judge should look at the game."""
    excessive: bool = False
    """Whether the answer was one more than a player needs in a turn (ALL-9)."""


class Placing(NamedTuple):
    """Where a judge puts a card, or leaves it."""

    zone: Zone
    marks: Mapping[str, Any]
    """Those that change. None clears one."""
    face_down: bool | None = None
    """Given only if the card is to be turned over."""


class GameOverError(Exception):
    def __init__(self, winner: Player | None, reason: str) -> None:
        self.result = (None if winner is None else winner.seat, reason)


class Game(Mover):
    """A game names its zones (see `Reader`) and writes `set_up` and `take_turn`."""

    language: ClassVar[Language]
    HINDRANCES: ClassVar[tuple[str, ...]] = ("cant_attack",)
    """The traits that are bad for a card to be given. Only bots go by it."""
    MARKS: ClassVar[Mapping[str, tuple[str, ...]] | None] = None
    """The zones that a judge may put a card in, each with the marks that they may set. None allows all."""
    TALLIES: ClassVar[tuple[str, ...]] = ()
    """A player's counters that are worked out from the table, and that a judge therefore cannot set."""
    STEPS: ClassVar[Mapping[str, str]] = {}
    """The verbs of options that are one action to a player, each with that action's name in a reason."""
    DEPENDENCIES: ClassVar[Dependencies | None] = None
    """With none, continuous effects are worked out again after every fact: always right, and slower."""
    FOOTING: ClassVar[Dependencies | None] = None
    """The first release's name for `DEPENDENCIES`."""
    CONTINUOUS: ClassVar[type[ContinuousEffects]] = ContinuousEffects

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.DEPENDENCIES = cls.FOOTING = vars(cls).get("FOOTING", cls.DEPENDENCIES)

    def __init__(self, setup: Setup) -> None:
        super().__init__(self.ZONES, setup.decks, Chance(setup.key))
        self.options = setup.options
        self.revision = setup.revision
        self.match_format = setup.match_format
        """What the engine's own changes of outcome go by, since each game counts its revisions itself."""
        if self.match_format > 1:
            self.chance.log = self.note_draw
        self.number = setup.number
        self.first = None if setup.first is None else self.players[setup.first]
        self.active = self.players["p1"]
        self.turn = 0
        self.last_turn: LastTurn | None = None
        """Set by the referee once the round's time is up."""
        self.decision: Decision | None = None
        self.continuous = self.CONTINUOUS(self)
        self.notice = self.continuous.notice
        self.triggers = Triggers(self)
        self.conventions = Conventions() if self.match_format > 1 else Format1Conventions()
        self.last_known = {}
        self._fields = [player[self.FIELD] for player in self.players.values()]
        self._resolving = self._at_once = 0
        self._first_reported = False
        self._answers: dict[tuple[int, Player], int] = {}
        self._display = Display(self)
        self._rules: Play[None] = self.play()

    # What a game writes

    def play(self) -> Play[None]:
        """The whole game. It ends by `win` or `tie`, never by returning."""
        yield from self.set_up()
        for player in self.turns():
            yield from self.take_turn(player)

    def set_up(self) -> Play[None]:
        """Shuffles, deals, and sets `first` unless an earlier game has."""
        raise NotImplementedError

    def take_turn(self, player: Player) -> Play[None]:
        raise NotImplementedError

    def occasions(self, player: Player) -> Sequence[Occasion] | None:
        """What the player's cards do, and when. A game that returns None has no reasons to give."""
        return None

    @classmethod
    def action_of(cls, verb: str) -> str:
        return cls.STEPS.get(verb, verb)

    def admit(self, card: Card, placing: Placing) -> Placing:
        """Adds what the rules need to a judge's correction, or raises `CorrectionError`."""
        return placing

    # Driving it

    def start(self) -> Step:
        return self._advance(None)

    def answer(self, indexes: Sequence[int]) -> Step:
        assert self.decision is not None
        turn, player = self.turn, self.decision.player
        self._answers[turn, player] = count = self._answers.get((turn, player), 0) + 1
        step = self._advance(indexes)
        if count <= MOST_ANSWERS or not turn or self.match_format < 2:
            return step
        if count == MOST_ANSWERS + 1 and step.ended is None:
            call = f"{player.seat} has answered more than {MOST_ANSWERS} times in turn {turn}"
            step = step._replace(call=f"{call}, which may be a loop. It earns no more increments (ALL-9).")
        return step._replace(excessive=True)

    def ask_again(self) -> Step:
        """Lists the open decision's options afresh, from the table as it now is."""
        return self._advance(None)

    def corrected(self) -> Step:
        """After a judge's correction: applies the rules that hold at all times, and then asks again."""
        # Before the first turn a game may have yet to give its players their life.
        self._must_check = self.match_format > 1 and self.turn > 0
        return self.ask_again()

    def reshuffle(self, facts: Sequence[Fact]) -> Step:
        self.adopt(facts)
        self.continuous.read_cards()
        return self.ask_again()

    def _advance(self, indexes: Sequence[int] | None) -> Step:
        ask = ended = call = None
        try:
            self.decision = self._rules.send(indexes)
            ask = self.decision.stored()
        except GameOverError as over:
            self.decision, ended = None, over.result
        except RunawayError:
            call = "A chain of effects ran 10,000 facts without a decision, which draws the game (ALL-5)."
            self.decision, ended = None, (None, "an endless chain of effects (ALL-5)")
        facts, self.facts = tuple(self.facts), []
        first = None
        if self.first is not None and not self._first_reported:
            first, self._first_reported = self.first.seat, True
        return build(Step, (facts, ask, ended, first, call, False))

    def win(self, player: Player, reason: str) -> NoReturn:
        self.note("wins", target=player, detail=reason)
        raise GameOverError(player, reason)

    def tie(self, reason: str) -> NoReturn:
        self.note("draw", detail=reason)
        raise GameOverError(None, reason)

    def lose(self, losers: Sequence[Player], reason: str) -> None:
        """Ends the game if there are any. `reason` has {} for the loser."""
        if len(losers) > 1:
            with self.because("ALL-4"):
                self.tie("both players lost at once")
        if losers:
            self.win(losers[0].opponent, reason.format(losers[0].seat))

    # Turns

    def toss(self) -> Player:
        player = self.players[("p1", "p2")[self.chance.below(2, logged=True)]]
        self.note("toss", target=player, detail=self.chance.draws)
        return player

    def turns(self) -> Iterator[Player]:
        """Each turn's player, from `first` on, for as long as ALL-7 allows."""
        assert self.first is not None
        self.active = self.first
        while self.turn < self.options["max_turns"]:
            self.turn += 1
            self.cause = Cause("turn", None)
            self.count("turn", self.turn)
            self.count("active", self.active.seat)
            self.triggers.begin_turn()
            self.continuous.expire(2 * self.turn)
            yield self.active
            self.continuous.expire(2 * self.turn + 1)
            if self.last_turn is not None:
                self._decide_at_time(self.last_turn)
            self.active = self.active.opponent
        self.cause = Cause("ALL-7", None)
        self.tie(f"the limit of {self.turn} turns (ALL-7)")

    def _decide_at_time(self, last_turn: LastTurn) -> None:
        """It leaves no fact unless it ends the game, so a game can be played again without its limit."""
        if (verdict := last_turn.verdict(self, self.turn, *self.players.values())) is None:
            return
        winner, reason = verdict
        self.cause = Cause("TIME-3", None)
        if winner is None:
            self.tie(reason)
        self.win(winner, reason)

    # Spells

    def cast(self, card: Card, player: Player) -> Play[None]:
        """Does what a spell says, top to bottom."""
        context = EffectContext(self, card, player, self.cause.source)
        self._resolving += 1
        for grant in self.continuous.printed[card].get("spell", ()):
            context.source = grant.source
            yield from self.resolve(context, grant.as_a(Spell).action)
        self._resolving -= 1
