"""Time is Key's turn: count down, draw, place, battle, place again, and lose 1 time."""

from collections.abc import Sequence
from functools import partial

from domain.engine.activation import activations, pay_for
from domain.engine.continuous.dependencies import Dependencies
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext
from domain.engine.everyday import prices
from domain.engine.game import Placing, Setup
from domain.engine.obstacles import Obstacle, Occasion
from domain.games.time_is_key import battle, countdown, judging, revision_1
from domain.games.time_is_key.effects import LANGUAGE
from domain.games.time_is_key.phrases import TIME_LEFT
from domain.games.time_is_key.state import RaceState
from domain.table.face import Node
from domain.table.table import HIDDEN, OPEN, PRIVATE, Card

STARTING_TIME = 20


class Race(RaceState):
    language = LANGUAGE
    ZONES = {  # noqa: RUF012
        "deck": HIDDEN,
        "hand": PRIVATE,
        "waiting": OPEN,
        "spell": OPEN,
        "battlefield": OPEN,
        "graveyard": OPEN,
        "exile": OPEN,
    }
    FIELD = "battlefield"
    DISCARD = "graveyard"
    NOUN_ZONES = {"spell": "spell"}  # noqa: RUF012
    SHOWN = ("atk", "health")
    MARKS = judging.MARKS
    HEALTH = "health"
    LIFE = "time"
    COST = "wait"
    DERIVED = {**RaceState.DERIVED, TIME_LEFT: lambda race, card: card.marks.get("waiting", 0)}  # noqa: RUF012
    STEPS = {"place_card": "place", "attacker": "attack", "attack_unit": "attack", "attack_player": "attack"}  # noqa: RUF012
    DEPENDENCIES = Dependencies(
        zones=("battlefield", "spell"), marks=("lasting",), sums=("damage",), words=("same_kind",)
    )

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        if self.revision > 1:
            # TK-21: "when you place this card" is read of a card that has only begun to wait.
            self.triggers.felt_anywhere += ("plays",)
        self._spell_zones = [player["spell"] for player in self.players.values()]

    def set_up(self) -> Play[None]:
        if self.revision == 1:
            revision_1.deal(self, STARTING_TIME)
        else:
            self.deal()
        yield from ()

    def deal(self) -> None:
        for player in self.players.values():
            self.count("time", STARTING_TIME, player)
            self.shuffle(player)
        with self.because("TK-1"):
            self.first = self.first or self.toss()
            for player in self.players.values():
                fewer = player is self.first and self.options["first_hand"] == "one_fewer"
                for _ in range(self.options["opening_hand"] - fewer):
                    self.move(player.deck[-1], "hand")

    def take_turn(self, player: Player) -> Play[None]:
        if self.skips(player, "turn"):
            return
        self.begin_phase("placement")
        # A boost that ended with the last turn may have been all that kept a unit alive.
        yield from self.settle()
        yield from countdown.tick(self, player)
        with self.because("TK-1"):
            yield from self.draw(player, not self.skips(player, "draw"))
            yield from self.settle()
        yield from self.announce("turn_starts", player)
        yield from self.place_and_use(player, "placement", Option("to_battle"))

        self.begin_phase("battle")
        yield from battle.fight(self, player)

        self.begin_phase("end")
        yield from self.place_and_use(player, "end", Option("end_turn"))
        yield from self.announce("turn_ends", player)
        with self.because("TK-2"):
            self.adjust(player, "time", 0 if self.having(player, "timeless") else -1)
            yield from self.settle()

    def begin_phase(self, phase: str) -> None:
        with self.because("TK-9"):
            self.count("phase", phase)

    def place_and_use(self, player: Player, phase: str, done: Option) -> Play[None]:
        # ALL-3: any hand might hold a unit, so its player is asked whatever it does hold.
        while player.hand or self.abilities(player):
            with self.chosen("TK-3"):
                (chosen,) = yield from self.ask(player, Option(phase), lambda: [*self.actions(player), done])
            if chosen.card is None:
                return
            if chosen.verb == "activate":
                yield from self.use(chosen)
            else:
                with self.chosen("TK-3"):
                    countdown.start(self, chosen.card, self.use_discounts(chosen.card))
                    yield from prices.pay_extra_costs(self, chosen.card)
                    self.triggers.happen("plays", player, chosen.card)
            yield from self.settle()

    def actions(self, player: Player) -> list[Option]:
        cards = self.allowed("place_card", player.hand, partial(self._place_obstacle, player))
        for card in countdown.counting(player) if self.inquiry else ():
            if "activated" in self.continuous.printed[card]:
                self.rule_out(countdown.still_waiting(card), "activate", card)
        placings = [Option("place_card", card, detail=self.cost(card)) for card in cards]
        return placings + self.abilities(player)

    def _place_obstacle(self, player: Player, card: Card) -> Obstacle | None:
        return countdown.lack_of_room(player, card) or prices.play_obstacle(self, card, "place_card")

    def abilities(self, player: Player) -> list[Option]:
        """TK-18."""
        return activations(self, player, price=prices.price_obstacle, futile=self.revision == 1)

    def occasions(self, player: Player) -> list[Occasion]:
        return [
            Occasion(
                ("placement", "end"),
                lambda: self.actions(player),
                Obstacle(
                    "TK-9", "that is done between effects in {0:'s} own placement and end phases", player
                ),
            ),
            Occasion(
                ("attacker",),
                lambda: [Option("attacker", unit) for unit in battle.ready(self, player)],
                Obstacle(
                    "TK-6", "attackers are declared one by one as {0:'s} own battle phase begins", player
                ),
            ),
        ]

    def use(self, ability: Option) -> Play[None]:
        with self.chosen("TK-7"):
            context, action = yield from pay_for(self, ability)
            # TK-14: whoever has paid their last time does not live to see the effect.
            yield from self.between_actions()
            yield from self.resolve(context, action)

    def check(self) -> Play[None]:
        spent = [player for player in self.players.values() if self.counter("time", player) <= 0]
        if spent and (spent := (yield from self.run_out("time"))):
            with self.because("no time"):
                self.lose(spent, "{} has no time left")
        yield from self.bury()
        # TK-15
        if waiting := self.triggers.waiting:
            waiting[:] = [ability for ability in waiting if ability.context.card.zone.name != "exile"]

    def settle(self, since: int = 0) -> Play[None]:
        yield from self.between_actions()
        yield from countdown.take_effect(self)
        yield from super().settle(since)

    def resolve(self, run: EffectContext, action: Node, verb: str | None = None) -> Play[bool]:
        did = yield from super().resolve(run, action, verb)
        if verb == "triggers":
            # TK-10: what this has hastened to 0 does not wait for the other triggered abilities.
            yield from countdown.take_effect(self)
        return did

    def working(self) -> list[Card]:
        cards = super().working()
        for zone in self._spell_zones:
            if zone:
                cards += filter(countdown.is_lasting, zone)
        return cards

    def target_obstacle(self, card: Card, context: EffectContext) -> Obstacle | None:
        if card is context.card and card.face.type == "spell":
            return Obstacle("TK-17", "it is the spell that is resolving")
        return super().target_obstacle(card, context)

    def has_stat(self, card: Card, name: str) -> bool:
        return "waiting" in card.marks if name == TIME_LEFT else super().has_stat(card, name)

    def can_enter(self, card: Card, by: Player) -> bool:
        return _may_go(card, self.FIELD)

    def place(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        if zone not in ("waiting", "spell"):
            return (yield from super().place(card, zone, how, by))
        fits = countdown.has_room(self.owner(card), card)
        if fits:
            countdown.start(self, card)
        return fits

    def admit(self, card: Card, placing: Placing) -> Placing:
        return judging.admit(card, placing)

    def send(
        self,
        cards: Sequence[Card],
        zone: str,
        how: str | None = None,
        *,
        by: Player | None = None,
        event: str = "",
    ) -> Play[list[Card]]:
        cards = [card for card in cards if _may_go(card, zone)]
        for spell in filter(countdown.is_lasting, cards):
            with self.because(self.cause.source):
                self.note("over", spell)
            self.triggers.happen("ends", spell)
        return (yield from super().send(cards, zone, how, by=by, event=event))

    def destroy(self, cards: Sequence[Card]) -> Play[list[Card]]:
        """TK-16: a spell or a waiting unit can be destroyed too, but does not die."""
        early = [card for card in cards if card.zone.name in ("waiting", "spell")]
        died = yield from super().destroy(cards)
        return died + (yield from self.send(early, "graveyard")) if early else died


def _may_go(card: Card, zone: str) -> bool:
    """TK-8 and TK-13."""
    if card.zone.name == "exile" or (zone == "spell" == card.zone.name):
        return False
    return countdown.belongs(card, zone)
