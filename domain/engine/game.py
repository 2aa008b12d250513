"""One game in progress: the rules run as a generator, which stops at each decision."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, NoReturn, TypeVar

from domain.engine.chance import Chance
from domain.engine.continuous.dependencies import Dependencies
from domain.engine.continuous.display import Display
from domain.engine.continuous.effects import ContinuousEffects, Grant
from domain.engine.dealer import Dealer, RunawayError
from domain.engine.decision import Decision, Option, Play, Player
from domain.engine.effects.context import EffectContext, Entity
from domain.engine.effects.language import Language
from domain.engine.triggers import Triggers
from domain.table.decision import StoredDecision
from domain.table.face import Deck, Node
from domain.table.facts import Cause, Fact
from domain.table.table import Card, Zone

T = TypeVar("T", bound=Entity)


@dataclass(frozen=True)
class Setup:
    decks: Mapping[str, Deck]
    key: bytes
    options: Mapping[str, Any]
    revision: int
    number: int = 1
    first: str | None = None
    """The seat that starts, if an earlier game settled it (ALL-6)."""


class Step(NamedTuple):
    """All that followed from one answer."""

    facts: tuple[Fact, ...]
    ask: StoredDecision | None
    ended: tuple[str | None, str] | None = None
    first: str | None = None
    call: str | None = None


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


class Game(Dealer):
    """Turns, questions and abilities. A game names its zones and writes `set_up` and `take_turn`."""

    language: ClassVar[Language]
    ZONES: ClassVar[Mapping[str, str]]
    """Each zone's name and kind. There must be a "deck" and a "hand"."""
    FIELD: ClassVar[str]
    """The zone whose cards are in play."""
    DISCARD: ClassVar[str]
    BENEATH: ClassVar[str | None] = None
    """The zone of cards that lie "under" one in play, and leave play with it."""
    NOUN_ZONES: ClassVar[Mapping[str, str]] = {}
    """Nouns that mean a card of some other zone: "shield"."""
    SHOWN: ClassVar[tuple[str, ...]] = ()
    """The stats that effects can change, and that the table therefore shows."""
    HINDRANCES: ClassVar[tuple[str, ...]] = ("cant_attack",)
    """The traits that are bad for a card to be given. Only bots go by it."""
    MARKS: ClassVar[Mapping[str, tuple[str, ...]] | None] = None
    """The zones that a judge may put a card in, each with the marks that they may set. None allows all."""
    TALLIES: ClassVar[tuple[str, ...]] = ()
    """A player's counters that are worked out from the table, and that a judge therefore cannot set."""
    FOOTING: ClassVar[Dependencies | None] = None
    """With none, lasting effects are worked out again after every fact: always right, and slower."""
    CONTINUOUS: ClassVar[type[ContinuousEffects]] = ContinuousEffects

    def __init__(self, setup: Setup) -> None:
        super().__init__(self.ZONES, setup.decks, Chance(setup.key))
        self.options = setup.options
        self.revision = setup.revision
        self.number = setup.number
        self.first = None if setup.first is None else self.players[setup.first]
        self.active = self.players["p1"]
        self.turn = 0
        self.decision: Decision | None = None
        self.continuous = self.CONTINUOUS(self)
        self.notice = self.continuous.notice
        self.triggers = Triggers(self)
        self.parted: dict[Card, tuple[int, dict[str, int]]] = {}
        """The stats that each card had when it last left play."""
        self._fields = [player[self.FIELD] for player in self.players.values()]
        self._resolving = 0
        self._at_once = 0
        self._first_told = False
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

    def check(self) -> Play[None]:
        """The rules that hold at all times: who has lost, what dies."""
        yield from ()

    def working(self) -> list[Card]:
        """The cards whose text is at work."""
        return self._fields[0] + self._fields[1]

    def at_work(self, card: Card, ability: Node) -> bool:
        """Whether this static, triggered or replacing ability of a working card applies where it is."""
        return True

    def bonuses(self, card: Card, stat: str) -> list[tuple[int, str]]:
        """What is added to a printed stat, and by what."""
        if not (boosts := self.continuous.of(card).get("boost")):
            return []
        return [
            (grant.amount, grant.source[0]) for grant in boosts if grant.trait[1] == stat and grant.amount
        ]

    def is_a(self, card: Card, trait: str) -> bool:
        return trait in card.face.traits

    def can_target(self, card: Card, context: EffectContext) -> bool:
        wards = self.having(card, "cant_be_targeted")
        if not wards or self.controller(card) is context.player or not self.in_play(card):
            return True
        return not any(ward.context(self, card).fits(ward.trait[1], context.card) for ward in wards)

    def can_enter(self, card: Card, by: Player) -> bool:
        """Whether an effect could put the card into play now. One that could not is never offered."""
        return True

    def place(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        """Puts one card where an effect sends it, if it can go there."""
        self.move(card, zone, bottom=how == "bottom")
        yield from ()
        return True

    def admit(self, card: Card, placing: Placing) -> Placing:
        """Adds what the rules need to a judge's correction, or raises `CorrectionError`."""
        return placing

    # Driving it

    def start(self) -> Step:
        return self._advance(None)

    def answer(self, indexes: Sequence[int]) -> Step:
        return self._advance(indexes)

    def ask_again(self) -> Step:
        """Lists the open decision's options afresh, from the table as it now is."""
        return self._advance(None)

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
        if self.first is not None and not self._first_told:
            first, self._first_told = self.first.seat, True
        return Step(facts, ask, ended, first, call)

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

    # Asking

    def ask(
        self,
        player: Player,
        prompt: Option,
        options: Callable[[], Sequence[Option]],
        least: int = 1,
        most: int = 1,
        *,
        harmful: bool = False,
    ) -> Play[list[Option]]:
        """Always asks, even with no options. They come from a function so that they can be listed
        again after a judge has corrected the table."""
        hand = player.zones["hand"]
        for card in hand.cards:
            if card.readers != hand.readers:
                # Or the opponent would watch which of the cards that they saw is chosen.
                self.hide(hand)
                break
        while True:
            self.show_stats()
            listed = options()
            count = len(listed)
            indexes = yield Decision(
                player, prompt, listed, min(least, count), min(most, count), self.cause.source, harmful
            )
            if indexes is not None:
                return [listed[index] for index in indexes]

    def choose(
        self,
        player: Player,
        prompt: Option,
        cards: Callable[[], Sequence[Card]],
        least: int = 1,
        most: int = 1,
        *,
        always: bool = False,
        harmful: bool = False,
        verb: str = "choose",
    ) -> Play[list[Card]]:
        """Asks for cards, unless there is only one answer. Pass `always` if that hangs on a secret."""
        if not most:
            return []
        if not always and len(found := cards()) <= least:
            return list(found)
        chosen = yield from self.ask(
            player, prompt, lambda: [Option(verb, card) for card in cards()], least, most, harmful=harmful
        )
        return [option.card for option in chosen if option.card is not None]

    def which(self, player: Player, prompt: str, options: Sequence[Option]) -> Play[int]:
        """The index of one of these public options. Those that are alike are offered once."""
        distinct = list(dict.fromkeys(options))
        if len(distinct) == 1:
            return 0
        chosen = yield from self.ask(player, Option(prompt), lambda: distinct)
        return options.index(chosen[0])

    # Turns

    def toss(self) -> Player:
        player = self.players[("p1", "p2")[self.chance.below(2)]]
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
            self.active = self.active.opponent
        self.cause = Cause("ALL-7", None)
        self.tie(f"the limit of {self.turn} turns (ALL-7)")

    def announce(self, event: str, subject: Entity, other: Entity | None = None) -> Play[None]:
        self.triggers.happen(event, subject, other)
        yield from self.settle()

    # Abilities

    def in_play(self, card: Card) -> bool:
        return card.zone.name == self.FIELD

    def having(self, holder: Entity, key: str) -> Sequence[Grant]:
        return self.continuous.of(holder).get(key, ()) if key in self.continuous.ever else ()

    def amount(self, holder: Entity, key: str) -> int:
        """The sum over a keyword that takes a number."""
        return sum([grant.amount for grant in grants]) if (grants := self.having(holder, key)) else 0

    def barred(self, holder: Entity, key: str, entity: Entity | None = None) -> bool:
        """Whether a trait such as "cant_attack" holds against that card or player."""
        for grant in self.having(holder, key):
            if len(grant.trait) < 2 or grant.trait[1] is None:
                return True
            context = grant.context(self, holder)
            if isinstance(holder, Card):
                context.mention([holder])
            if context.fits(grant.trait[1], entity):
                return True
        return False

    def attackable(self, attacker: Card, targets: list[T]) -> list[T]:
        """Those that no "can't" on the attacker, on its player or on them keeps it from attacking."""
        if "cant_attack" in self.continuous.ever:
            for holder in (attacker, self.controller(attacker)):
                if self.having(holder, "cant_attack"):
                    targets = [each for each in targets if not self.barred(holder, "cant_attack", each)]
        if "cant_be_attacked" in self.continuous.ever:
            targets = [each for each in targets if not self.barred(each, "cant_be_attacked", attacker)]
        return targets

    def stat(self, card: Card, name: str) -> int:
        total: int = card.face.stats.get(name, 0)
        for amount, _ in self.bonuses(card, name) if self.in_play(card) else ():
            total += amount
        return total

    def show_stats(self, *also: Card) -> None:
        """Puts on the table the sums and keywords that effects have changed, or have ceased to."""
        self._display.update(also)

    def resolve(self, context: EffectContext, action: Node, verb: str | None = None) -> Play[bool]:
        """Carries out an ability. What it sets off waits until it is done."""
        with self.because(context.source):
            if verb is not None and not isinstance(context.source, str):
                self.note(verb, context.card if context.holds(context.card) else None, detail=context.source)
            self._resolving += 1
            did = yield from context.perform(action)
            if context.searched is not None:
                # Whoever searched a deck knows each card in it until it is shuffled.
                self.shuffle(context.searched)
                context.searched = None
            self._resolving -= 1
            if verb != "replaces":
                yield from self.between_actions()
        return did

    def cast(self, card: Card, player: Player) -> Play[None]:
        """Does what a spell says, top to bottom."""
        context = EffectContext(self, card, player, self.cause.source)
        self._resolving += 1
        for grant in self.continuous.printed[card].get("spell", ()):
            context.source = grant.source
            yield from self.resolve(context, grant.trait[1])
        self._resolving -= 1

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Nobody loses and nothing dies until the block is over."""
        self._at_once += 1
        try:
            yield
        finally:
            self._at_once -= 1

    def between_actions(self) -> Play[None]:
        if not self._at_once:
            # As `at_once` does, which costs more than most checks.
            self._at_once += 1
            try:
                yield from self.check()
            finally:
                self._at_once -= 1

    def settle(self, since: int = 0) -> Play[None]:
        """Applies `check`, then resolves what has triggered, but for the first `since` that wait."""
        yield from self.between_actions()
        if self.triggers.waiting and not self._resolving:
            yield from self.triggers.resolve(since)

    # Moving cards by the rules

    def beneath(self, card: Card) -> list[Card]:
        if self.BENEATH is None:
            return []
        return [
            each for each in self.controller(card)[self.BENEATH] if each.marks.get("under") == card.handle
        ]

    def draw(self, player: Player, count: int = 1) -> Play[list[Card]]:
        drawn = []
        for _ in range(count):
            if player.deck and not (yield from self.triggers.replaced("draws", player)):
                drawn.append(player.deck[-1])
                self.move(drawn[-1], "hand")
                self.triggers.happen("draws", player)
        return drawn

    def discard(self, cards: Sequence[Card], cause: EffectContext | None = None) -> Play[list[Card]]:
        """`cause` is the ability that makes them discard, if one does."""
        gone = []
        for card in [card for card in cards if card.zone.name == "hand"]:
            player = self.owner(card)
            forced = cause is not None and cause.player is not player
            if forced and self.having(player, "cant_be_made_to_discard"):
                continue
            if forced and self.continuous.latent(card, "instead_made_to_discard"):
                # It was about to be seen anyway, and the question must not come before that.
                self.show([card])
                if (yield from self.triggers.replaced("made_to_discard", card)):
                    continue
            yield from self.send([card], self.DISCARD)
            gone.append(card)
            self.triggers.happen("discards", player, card)
        return gone

    def destroy(self, cards: Sequence[Card]) -> Play[list[Card]]:
        doomed = []
        # They go all at once, so a card that saves itself is still there to save the others.
        for card, rescues in [(card, self.triggers.replacements("destroyed", card)) for card in cards]:
            if self.can_be_destroyed(card) and not (yield from self.triggers.replace(card, rescues)):
                doomed.append(card)
        return (
            yield from self.send(
                [card for card in doomed if self.in_play(card)], self.DISCARD, event="destroyed"
            )
        )

    def can_be_destroyed(self, card: Card) -> bool:
        return self.in_play(card) and not (
            self.having(card, "cant_be_destroyed") or self.having(card, "cant_leave")
        )

    def send(
        self,
        cards: Sequence[Card],
        zone: str,
        how: str | None = None,
        *,
        by: Player | None = None,
        event: str = "",
    ) -> Play[list[Card]]:
        """Moves cards all at once, with what lies under them, and sets off what that sets off."""
        if not cards:
            return []
        cards, leaving = list(cards), list(filter(self.in_play, cards))
        if leaving:
            cards = yield from self._able_to_go(cards, zone)
            leaving = list(filter(self.in_play, cards))
        queued = len(self.triggers.waiting)
        # Cards that leave together all see each other go, so this comes before any of them moves.
        for card in leaving:
            self.parted[card] = (card.moves, {name: self.stat(card, name) for name in self.SHOWN})
            self.continuous.doubt_stats()
            if event:
                with self.because(self.cause.source):
                    self.note(event, card)
                self.triggers.happen(event, card, to=zone)
            self.triggers.happen("leaves", card, to=zone)
        watchers = self.triggers.waiting[queued:]
        moved = []
        sources = {card: card.zone.name for card in cards} if zone == self.FIELD else {}
        for card in cards:
            under = self.beneath(card) if card in leaving else []
            if (yield from self._arrive(card, zone, how, by or self.controller(card))):
                moved.append(card)
                for each in under:
                    yield from self._arrive(each, self.follows(each, zone), how, by or self.controller(each))
        for waiting in watchers:
            waiting.context.hold(leaving)
        for card in moved if zone == self.FIELD else ():
            self.triggers.happen("enters", card, None, **{"from": sources[card]})
        return moved

    def _able_to_go(self, cards: Sequence[Card], zone: str) -> Play[list[Card]]:
        """All but those that have to stay in play, and those to which something else happens instead."""
        able = [
            c for c in cards if not (self.in_play(c) and (zone == self.FIELD or self.having(c, "cant_leave")))
        ]
        for card in list(filter(self.in_play, able)) if self.triggers.replaceable("leaves") else ():
            if (yield from self.triggers.replaced("leaves", card, to=zone)):
                able.remove(card)
        return able

    def follows(self, card: Card, zone: str) -> str:
        """Where a card goes when the one that it lies under goes to that zone."""
        return zone

    def _arrive(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        route: dict[str, Any] = {"to": zone, "from": card.zone.name}
        if self.triggers.replaceable("arrives") and (
            yield from self.triggers.replaced("arrives", card, **route)
        ):
            return False
        if not (yield from self.place(card, zone, how, by)):
            return False
        self.triggers.happen("arrives", card, **route)
        return True
