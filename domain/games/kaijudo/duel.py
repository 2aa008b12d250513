"""Kaijudo's turn: untap, draw, charge, summon and cast, attack, end."""

from domain.engine.continuous.dependencies import Dependencies
from domain.engine.decision import Option, Play, Player
from domain.engine.game import Setup
from domain.engine.obstacles import Obstacle, Occasion
from domain.games.kaijudo import combat, summoning
from domain.games.kaijudo.effects import LANGUAGE
from domain.games.kaijudo.state import DuelState
from domain.games.kaijudo.traits import Also
from domain.table.table import FACE_DOWN, HIDDEN, OPEN, PRIVATE, Card

SHIELDS = 5
OPENING_HAND = 5
END_TURN = Option("end_turn")
_ORDER = (Option("go_first"), Option("go_second"))


class Duel(DuelState):
    language = LANGUAGE
    ZONES = {  # noqa: RUF012
        "deck": HIDDEN,
        "hand": PRIVATE,
        "shields": FACE_DOWN,
        "mana": OPEN,
        "battle": OPEN,
        "beneath": OPEN,
        "casting": OPEN,
        "discard": OPEN,
    }
    FIELD = "battle"
    DISCARD = "discard"
    BENEATH = "beneath"
    NOUN_ZONES = {"shield": "shields"}  # noqa: RUF012
    SHOWN = ("power",)
    HINDRANCES = ("cant_attack", "cant_block")
    MARKS = {  # noqa: RUF012
        "deck": (),
        "hand": (),
        "shields": (),
        "mana": ("tapped",),
        "battle": ("tapped", "new"),
        "discard": (),
    }
    STEPS = {"summon_from": "summon"}  # noqa: RUF012
    DEPENDENCIES = Dependencies(
        zones=("battle",),
        sums=("attacking", "blocking"),
        words=("shares", "several_civilizations", "civilizations"),
    )

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._powered_as_of = -1

    def set_up(self) -> Play[None]:
        for player in self.players.values():
            self.shuffle(player)
            for zone, count in (("shields", SHIELDS), ("hand", OPENING_HAND)):
                for _ in range(count):
                    self.move(player.deck[-1], zone)
        if self.first is None:
            chooser = self.toss()
            chosen = yield from self.ask(chooser, Option("who_starts"), lambda: _ORDER)
            self.first = chooser if chosen[0] is _ORDER[0] else chooser.opponent

    def take_turn(self, player: Player) -> Play[None]:
        self.has_attacked, self.summoned = False, 0
        with self.because("untap"):
            rested = [card for card in player["battle"] if not self.having(card, "stays_tapped")]
            self.mark(player["mana"] + rested, "tapped", None)
        yield from self.announce("turn_starts", player)
        if self.turn > 1:
            with self.because("draw"):
                yield from self.draw(player)
                yield from self.settle()
        yield from self.charge(player)
        while (yield from self.act(player)):
            yield from self.settle()
        yield from self.announce("turn_ends", player)
        self.mark(self.working(), "new", None)

    def charge(self, player: Player) -> Play[None]:
        with self.chosen("charge"):
            chosen = yield from self.choose(
                player, Option("charge"), lambda: player.hand, 0, 1, verb="charge"
            )
            yield from self.send(chosen, "mana")
            yield from self.settle()

    def act(self, player: Player) -> Play[bool]:
        """One summoning, spell or attack. False if the player ends the turn instead."""
        with self.chosen("KJ-1"):
            (chosen,) = yield from self.ask(player, Option("act"), lambda: self.actions(player))
        if chosen.card is None:
            return False
        if chosen.target is not None:
            self.has_attacked = True
            yield from combat.attack(self, chosen.card, chosen.target)
        else:
            yield from summoning.pay_and_play(self, player, chosen.card)
        return True

    def actions(self, player: Player) -> list[Option]:
        plays = summoning.plays(self, player)
        attacks, obliged = combat.attacks(self, player)
        for creature in obliged:
            duty = self.having(creature, "must_attack")[0]
            self.rule_out(self.imposed(duty, creature, "it must attack if it can"), "end_turn", creature)
        return plays + attacks if obliged else [*plays, *attacks, END_TURN]

    def occasions(self, player: Player) -> list[Occasion]:
        main = Obstacle(
            "KJ-1", "that is done in {0:'s} own turn, after the charge and between actions", player
        )
        return [
            Occasion(("act",), lambda: summoning.plays(self, player), main),
            Occasion(("act",), lambda: combat.attacks(self, player)[0], main),
            Occasion(
                ("block",),
                lambda: combat.possible_defences(self, player),
                Obstacle("block", "that is done only as an attack on {0:'s} side is declared", player),
            ),
            Occasion(
                ("charge",),
                lambda: [Option("charge", card) for card in player.hand],
                Obstacle("charge", "that is done once in {0:'s} own turn, straight after the draw", player),
            ),
        ]

    def check(self) -> Play[None]:
        self._check_decks()
        while (version := self.continuous.version()) != self._powered_as_of:
            if not (drained := self._drained()):
                self._powered_as_of = version
                return
            self.show_stats()
            with self.because("no power"):
                before = [card.moves for card in drained]
                yield from self.destroy(drained)
            # What took the place of a banishing may have emptied a deck, or left the creature there.
            self._check_decks()
            if before == [card.moves for card in drained]:
                return

    def _drained(self) -> list[Card]:
        """Only an effect can bring power to 0, unless it is printed so."""
        given = self.continuous.given()
        return [
            card
            for card in self.working()
            if (card in given or card.face.stats["power"] <= 0) and self.stat(card, "power") <= 0
        ]

    def _check_decks(self) -> None:
        if not (self.active.deck and self.active.opponent.deck):
            with self.because("KJ-2"):
                self.lose([each for each in self.players.values() if not each.deck], "{}'s deck is empty")

    def bonuses(self, card: Card, stat: str) -> list[tuple[int, str]]:
        bonuses = super().bonuses(card, stat)
        if stat == "power" and ("attacking" in card.marks or "blocking" in card.marks):
            for stance, keyword in (("attacking", "Powerful Attack"), ("blocking", "Powerful Block")):
                if stance in card.marks:
                    bonuses += [(grant.amount, keyword) for grant in self.having(card, keyword)]
        return bonuses

    def is_a(self, card: Card, trait: str) -> bool:
        if trait in card.face.descriptors:
            return True
        if trait == "shield":
            return card.zone.name == "shields"
        also = self.having(card, "also")
        return bool(also) and any(grant.as_a(Also).descriptor == trait for grant in also)

    def can_enter(self, card: Card, by: Player) -> bool:
        return summoning.can_enter(self, card, by)

    def place(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        if zone == "battle":
            return (yield from summoning.enter(self, card, by, tapped=how == "tapped"))
        if zone == "mana" and (how == "tapped" or len(card.face.stats["civilizations"]) > 1):
            self.move(card, zone, marks={"tapped": True})
            return True
        return (yield from super().place(card, zone, how, by))
