"""Zumbi's ten rounds: CP, the draw, actions in any order, and the score."""

from collections.abc import Callable, Sequence

from domain.engine.activation import activations, pay_for
from domain.engine.continuous.dependencies import Dependencies
from domain.engine.corrections import CorrectionError
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import Entity
from domain.engine.game import Placing, Setup
from domain.engine.health import GameWithHealth
from domain.games.zumbi import combat, playing
from domain.games.zumbi.abilities import Abilities
from domain.games.zumbi.board import slot_of
from domain.games.zumbi.effects import LANGUAGE
from domain.table.face import Node
from domain.table.table import HIDDEN, OPEN, PRIVATE, Card

ROUNDS = 10
DISCARD_ONE = Option("discard_one")
END_TURN = Option("end_turn")


class Brawl(GameWithHealth):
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
    FOOTING = Dependencies(
        zones=("arena", "beneath", "casting", "trash"),
        marks=("slot", "under"),
        sums=("damage",),
        words=("attached_unit", "row", "shielded", "next_to", "behind", "in_front_of"),
        sum_words=("score",),
    )
    CONTINUOUS = Abilities

    continuous: Abilities

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._scored_as_of = -1
        self._last_slot: dict[Card, str] = {}
        self._last_unit: dict[Card, Card | None] = {}

    # The rounds

    def set_up(self) -> Play[None]:
        with self.because("ZU-1"):
            for player in self.players.values():
                self.shuffle(player)
                for card in player.deck[::-1][: self.options["opening_hand"]]:
                    self.move(card, "hand")
                self.count("cp", 0, player)
                self.count("score", 0, player)
            self.first = self.first or self.toss()
        yield from ()

    def take_turn(self, player: Player) -> Play[None]:
        """ZU-9."""
        with self.because("CP"):
            if player is self.first:
                self.count("round", self.counter("round") + 1)
            self.count("cp", self.counter("round"), player)
        combat.burn(self, player)
        yield from self.settle()
        yield from self.announce("turn_starts", player)
        with self.because("ZU-1"):
            yield from self.draw(player)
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
        options = playing.plays(self, player) + combat.attacks(self, player) + activations(self, player)
        return [*options, DISCARD_ONE, END_TURN] if playing.spare(self, player) else [*options, END_TURN]

    def end_turn(self, player: Player) -> Play[None]:
        combat.glow(self, player)
        yield from self.settle()
        yield from self.announce("turn_ends", player)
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

    def pick(
        self, player: Player, prompt: Option, options: Callable[[], list[Option]]
    ) -> Play[Option | None]:
        """One of some public options, with no question unless there are several."""
        listed = options()
        if len(listed) > 1:
            listed = yield from self.ask(player, prompt, options)
        return listed[0] if listed else None

    # HP

    def stat(self, card: Card, name: str) -> int:
        """ZU-17: to a card's text, HP is what is left. The table shows the maximum, and the damage."""
        return self.health(card) if name == "hp" else super().stat(card, name)

    def health(self, card: Card) -> int:
        damage: int = card.marks.get("damage", 0)
        return self.continuous.max_hp(card) - damage

    def score(self, player: Player) -> int:
        return sum([left for left in map(self.health, player["arena"]) if left > 0])

    def show_stats(self, *also: Card) -> None:
        super().show_stats(*also)
        if (edition := self.continuous.edition()) != self._scored_as_of:
            self._scored_as_of = edition
            with self.because("score"):
                for player in self.players.values():
                    self.count("score", self.score(player), player)

    def damage(self, victim: Entity, amount: int, source: Card | None = None, kind: str | None = None) -> int:
        if not isinstance(victim, Card) or victim.face.type != "unit":
            return 0
        dealt = super().damage(victim, amount, source, kind)
        if dealt and source is not None:
            combat.after_damage(self, source, victim, dealt)
        return dealt

    # Units, and what lies under them

    def in_play(self, card: Card) -> bool:
        zone = card.zone.name
        return zone == "arena" or (zone == "beneath" and card.face.type == "item")

    def working(self) -> list[Card]:
        under = [card for player in self.players.values() for card in player["beneath"]]
        return super().working() + [card for card in under if card.face.type == "item"]

    def at_work(self, card: Card, ability: Node) -> bool:
        # A static ability is always printed. `Abilities.of` sifts the others, which can also be given.
        return ability[0] != "static" or not self.continuous.silenced(card)

    def wearer(self, item: Card) -> Card | None:
        """The unit that an item is attached to, or was when it left."""
        unit = (
            self.table.cards.get(item.marks["under"]) if "under" in item.marks else self._last_unit.get(item)
        )
        return None if unit is None or unit.zone.concealed else unit

    def stands_at(self, card: Card) -> str:
        """The slot of a unit or of an item's unit, or the one that it last had."""
        unit = card if card.face.type == "unit" else self.wearer(card) or card
        return slot_of(unit) or self._last_slot.get(unit, "")

    def send(
        self,
        cards: Sequence[Card],
        zone: str,
        how: str | None = None,
        *,
        by: Player | None = None,
        event: str = "",
    ) -> Play[list[Card]]:
        # An ability that resolves after its card has gone may still speak of where it was.
        for card in filter(self.in_play, cards):
            self._last_slot[card] = slot_of(card)
            for item in self.beneath(card) if card.face.type == "unit" else [card]:
                self._last_unit[item] = self.wearer(item) if item.face.type == "item" else None
        # Items first, or one that goes together with its unit would be moved twice.
        cards = sorted(cards, key=lambda card: card.zone.name != "beneath")
        silenced, queued = list(filter(self.continuous.silenced, cards)), len(self.triggers.waiting)
        moved = yield from super().send(cards, zone, how, by=by, event=event)
        # ZU-10: its text is back once it has left, but that is too late to see it leave.
        self.triggers.waiting[queued:] = [
            each
            for each in self.triggers.waiting[queued:]
            if each.context.card not in silenced or each.context.source[0] != each.context.card.name
        ]
        return moved

    def follows(self, card: Card, zone: str) -> str:
        return "trash" if card.face.type == "item" else zone

    def can_enter(self, card: Card, by: Player) -> bool:
        return any(playing.places(self, card))

    def place(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        if zone == "arena":
            return playing.enter(self, card, overcast=how == "overcast")
        return super().place(card, zone, how, by)

    def admit(self, card: Card, placing: Placing) -> Placing:
        """An item that a judge puts into the arena goes onto the unit in that slot."""
        zone, marks, _ = placing
        if zone.name != "arena" or card.face.type != "item":
            return placing
        unit = next((unit for unit in zone.cards if marks == {"slot": slot_of(unit)}), None)
        if unit is None:
            raise CorrectionError('An item needs the mark "slot" of the unit that it goes on, and no other.')
        return Placing(self.controller(unit).zones["beneath"], {"under": unit.handle})
