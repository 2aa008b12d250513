"""Zumbi's ten rounds: CP, the draw, actions in any order, and the score."""

from collections.abc import Mapping, Sequence
from typing import Any

from domain.engine.activation import activations, pay_for
from domain.engine.continuous.dependencies import Dependencies
from domain.engine.corrections import CorrectionError
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.everyday import prices
from domain.engine.game import Placing, Setup
from domain.engine.obstacles import Obstacle, Occasion
from domain.games.zumbi import combat, playing, revision_1
from domain.games.zumbi.board import ROUNDS, slot_of
from domain.games.zumbi.effects import LANGUAGE
from domain.games.zumbi.state import BrawlState
from domain.table.face import Face
from domain.table.table import HIDDEN, OPEN, PRIVATE, Card
from domain.table.traits import Static, Trait

DISCARD_ONE = Option("discard_one")
END_TURN = Option("end_turn")


class Brawl(BrawlState):
    language = LANGUAGE
    ZONES = {  # noqa: RUF012
        "deck": HIDDEN,
        "hand": PRIVATE,
        "arena": OPEN,
        "beneath": OPEN,
        "casting": OPEN,
        "trash": OPEN,
    }
    FIELD = "arena"
    DISCARD = "trash"
    BENEATH = "beneath"
    NOUN_ZONES = {"item": "beneath"}  # noqa: RUF012
    SHOWN = ("atk", "hp")
    MARKS = {"deck": (), "hand": (), "arena": ("damage", "new", "attacked", *combat.BURNS), "trash": ()}  # noqa: RUF012
    TALLIES = ("score",)
    HEALTH = "hp"
    STEPS = {"attack_with": "attack", "pierce": "attack", "evolve_silent": "evolve"}  # noqa: RUF012
    DEPENDENCIES = Dependencies(
        zones=("arena", "beneath", "casting", "trash"),
        marks=("slot", "under"),
        sums=("damage",),
        words=("attached_unit", "row", "shielded", "next_to", "behind", "in_front_of"),
        sum_words=("score",),
    )

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._scored_as_of = -1

    # The rounds

    def set_up(self) -> Play[None]:
        with self.because("ZU-1"):
            if self.revision == 1:
                revision_1.deal(self)
            else:
                self.deal()
        yield from ()

    def deal(self) -> None:
        for player in self.players.values():
            self.shuffle(player)
            self.count("cp", 0, player)
            self.count("score", 0, player)
        self.first = self.first or self.toss()
        for player in self.players.values():
            fewer = player is self.first and self.options["first_hand"] == "one_fewer"
            for _ in range(min(self.options["opening_hand"] - fewer, len(player.deck))):
                self.move(player.deck[-1], "hand")

    def take_turn(self, player: Player) -> Play[None]:
        """ZU-9."""
        with self.because("CP"):
            if player is self.first:
                self.count("round", self.counter("round") + 1)
            self.count("cp", self.counter("round"), player)
        combat.burn(self, player)
        if player is self.first:
            self.triggers.happen_if_awaited("round_starts", player)
        yield from self.settle()
        yield from self.announce("turn_starts", player)
        with self.because("ZU-1"):
            yield from self.draw(player, not self.skips(player, "draw"))
        yield from self.settle()
        while (yield from self.act(player)):
            yield from self.settle()
        yield from self.end_turn(player)
        if player is not self.first and self.counter("round") >= ROUNDS:
            self.final_count()

    def act(self, player: Player) -> Play[bool]:
        """One card played, attack, ability or discard. False if the turn ends instead."""
        if not (player.hand or player["arena"]):
            return False
        with self.chosen("ZU-9"):
            (chosen,) = yield from self.ask(player, Option("act"), lambda: self.actions(player))
        if chosen.card is None:
            if chosen is END_TURN:
                return False
            yield from playing.discard_one(self, player)
        elif chosen.verb == "attack_with":
            yield from combat.attack(self, chosen.card)
        elif chosen.verb == "activate":
            with self.chosen("ZU-17"):
                yield from self.resolve(*(yield from pay_for(self, chosen)))
        else:
            yield from playing.pay_and_play(self, chosen)
        return True

    def actions(self, player: Player) -> list[Option]:
        attacks = combat.attacks(self, player)
        options = playing.plays(self, player) + attacks
        options += activations(self, player, price=prices.price_obstacle, futile=self.revision == 1)  # ZU-18
        for unit in player["arena"] if self.inquiry else ():
            if self.continuous.silenced(unit) and "activated" in self.continuous.printed[unit]:
                self.rule_out(Obstacle("ZU-10", "it is Defensive, and in the backline"), "activate", unit)
        options += [DISCARD_ONE] if playing.spare(self, player) else []
        fresh = (each.card for each in attacks if each.card and "attacked" not in each.card.marks)
        bound = "must_attack" in self.continuous.possible and any(
            self.having(u, "must_attack") for u in fresh
        )
        return options if bound else [*options, END_TURN]

    def occasions(self, player: Player) -> list[Occasion]:
        timing = Obstacle("ZU-9", "that is done in {0:'s} own turn, between actions", player)
        return [Occasion(("act",), lambda: self.actions(player), timing)]

    def end_turn(self, player: Player) -> Play[None]:
        combat.glow(self, player)
        yield from self.settle()
        yield from self.announce("turn_ends", player)
        if player is not self.first:
            self.triggers.happen_if_awaited("round_ends", player)
            yield from self.settle()
        # Here and not between the turns, since HP that was lent until now must not be scored.
        self.continuous.expire(2 * self.turn + 1)
        yield from self.settle()
        with self.because("CP"):
            for each in self.players.values():
                if self.counter("cp", each):
                    self.count("cp", 0, each)
        with self.because("ZU-4"):
            self.mark(self.working(), "new", None)
            self.mark(player["arena"], "attacked", None)

    def final_count(self) -> None:
        self.show_stats()
        behind, ahead = sorted(self.players.values(), key=self.score)
        tally = f"{self.score(ahead)} HP to {self.score(behind)} after round {ROUNDS}"
        if self.score(ahead) == self.score(behind):
            with self.because("ZU-7"):
                self.tie(f"{tally} (ZU-7)")
        with self.because("score"):
            self.win(ahead, tally)

    def check(self) -> Play[None]:
        yield from self.bury()

    # HP

    def show_stats(self, *also: Card) -> None:
        super().show_stats(*also)
        if (version := self.continuous.version()) != self._scored_as_of:
            self._scored_as_of = version
            with self.because("score"):
                for player in self.players.values():
                    self.count("score", self.score(player), player)

    def can_be_hurt(self, victim: Entity) -> bool:
        return isinstance(victim, Card) and victim.face.type == "unit"

    def after_damage(self, source: Card, victim: Card, dealt: int) -> None:
        combat.after_damage(self, source, victim, dealt)

    def retarget(self, attacker: Card, target: Card) -> None:
        self.fight = (attacker, target)

    # Units, and what lies under them

    def in_play(self, card: Card) -> bool:
        zone = card.zone.name
        return zone == "arena" or (zone == "beneath" and card.face.type == "item")

    def working(self) -> list[Card]:
        under = [card for player in self.players.values() for card in player["beneath"]]
        return super().working() + [card for card in under if card.face.type == "item"]

    def at_work(self, card: Card, ability: Trait) -> bool:
        # A static ability is always printed. `Abilities.of` filters the others, which can also be given.
        return not isinstance(ability, Static) or not self.continuous.silenced(card)

    def follows(self, card: Card, zone: str) -> str:
        return "trash" if card.face.type == "item" else zone

    def can_enter(self, card: Card, by: Player) -> bool:
        return any(playing.places(self, card))

    def place(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        if zone == "arena":
            return playing.enter(self, card, overcast=how == "overcast")
        return super().place(card, zone, how, by)

    def token_slots(self, player: Player, face: Face, among: Sequence[str] | None) -> list[str]:
        return [slot for slot in playing.token_slots(player, face) if among is None or slot in among]

    def entry_marks(self) -> Mapping[str, Any]:
        return {"new": True}

    def admit(self, card: Card, placing: Placing) -> Placing:
        """An item that a judge puts into the arena goes onto the unit in that slot."""
        zone, marks, _ = placing
        if zone.name != "arena" or card.face.type != "item":
            return placing
        unit = next((unit for unit in zone.cards if marks == {"slot": slot_of(unit)}), None)
        if unit is None:
            raise CorrectionError('An item needs the mark "slot" of the unit that it goes on, and no other.')
        return Placing(self.controller(unit).zones["beneath"], {"under": unit.handle})
