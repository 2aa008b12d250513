"""Zeitgeist's turn, and what holds on its board at all times."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from domain.engine.continuous.dependencies import Dependencies
from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext, Entity
from domain.engine.everyday.traits import Takes
from domain.engine.game import Placing, Setup
from domain.engine.obstacles import Obstacle, Occasion
from domain.games.zeitgeist import battle, board, judging, moving, playing, revision_1, zeal
from domain.games.zeitgeist.arms import BOOSTED, INEVITABLE
from domain.games.zeitgeist.board import FACE_DOWN
from domain.games.zeitgeist.effects import LANGUAGE
from domain.games.zeitgeist.keywords import is_zealbond, zealbonds
from domain.games.zeitgeist.responses import offers
from domain.games.zeitgeist.state import CARRIED, ZeitgeistState
from domain.table.face import Face
from domain.table.facts import Term
from domain.table.table import HIDDEN, OPEN, PRIVATE, Card
from domain.table.traits import Trait

OPENING_HAND = 7
END_TURN = Option("end_turn")
_UNBLOCKING = (("scaled", 0, 1), ("scaled", 2, 1))
_Listing = Callable[[ZeitgeistState, Player], list[Option]]


@lru_cache(maxsize=4096)
def _kinds(colour: str, subtypes: tuple[str, ...]) -> frozenset[str]:
    """A Sky Dragon is also a Dragon."""
    spelt = [each.lower().split(" ") for each in (colour, *subtypes)]
    return frozenset(" ".join(words[at:]) for words in spelt for at in range(len(words)))


class Zeitgeist(ZeitgeistState):
    language = LANGUAGE
    ZONES = {  # noqa: RUF012
        "deck": HIDDEN,
        "hand": PRIVATE,
        "field": OPEN,
        "zeal": OPEN,
        "pending": OPEN,
        "graveyard": OPEN,
    }
    FIELD = "field"
    DISCARD = "graveyard"
    NOUN_ZONES = {"zeal": "zeal"}  # noqa: RUF012
    SHOWN = BOOSTED
    HINDRANCES = (*ZeitgeistState.HINDRANCES, "cant_defend", "cant_move", "stays_rotated")
    MARKS = judging.MARKS
    STEPS = {"attack_paramount": "attack"}  # noqa: RUF012
    STUN = (*ZeitgeistState.STUN, ("cant_move",))
    HEALTH = "hp"
    LIFE = "life"
    DEPENDENCIES = Dependencies(
        zones=("field", "zeal"),
        marks=("slot", "under", FACE_DOWN),
        sums=("damage",),
        words=("near", "zealbond"),
    )

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        # Faces and not cards, since a reshuffle gives a card another face.
        self._bonded = {card.face for card in self.table.cards.values() if zealbonds(card.face)}
        self._overdrawn: list[Player] = []

    # The turn

    def set_up(self) -> Play[None]:
        for player in self.players.values():
            self.shuffle(player)
            self.count("life", board.OPENING_LIFE, player)
            for _ in range(OPENING_HAND):
                self.move(player.deck[-1], "hand")
        self.first = self.first or self.toss()
        yield from ()

    def take_turn(self, player: Player) -> Play[None]:
        yield from self.beginning_phase(player)
        while (yield from self.act(player)):
            yield from self.settle()
            if not revision_1.applies(self):
                yield from playing.offer_tricks(self, player.opponent, "main")
        yield from self.ending_phase(player)

    def beginning_phase(self, player: Player) -> Play[None]:
        """ZG-17."""
        with self.because("ZG-6"):
            cards = player["zeal"] + player["field"]
            self.mark([card for card in cards if not self.having(card, "stays_rotated")], "rotated", None)
            self.mark(player["field"], battle.USED, None)
        self.triggers.happen("turn_starts", player)
        with self.because("ZG-10"):
            self.mark(player["field"], "meditating", None)
        yield from self.settle()
        yield from moving.offer_mounts(self, player)
        if self.triggers.waiting:
            yield from self.settle()
        yield from moving.offer_retreats(self, player.opponent)
        yield from playing.offer_tricks(self, player.opponent, "beginning")
        if self.turn > 1:
            with self.because("draw"):
                yield from self.draw(player, not self.skips(player, "draw"))
                yield from self.settle()

    def act(self, player: Player) -> Play[bool]:
        """One action of the main phase. False if the player ends it instead."""
        if not (player.hand or offers.has_a_hazard_in_wait(player)) and self.actions(player) == [END_TURN]:
            return False
        with self.chosen("main phase"):
            (chosen,) = yield from self.ask(player, Option("act"), lambda: self.actions(player))
        if chosen.card is None:
            return False
        if chosen.verb != "flip":
            self.triggers.begin_action()
        match chosen.verb:
            case "zeal" | "set":
                yield from zeal.put(self, player, chosen.card, face_down=chosen.verb == "set")
            case "move":
                yield from moving.move(self, player, chosen.card)
            case "dismount":
                yield from moving.dismount(self, chosen.card)
            case "attack" | "attack_paramount":
                yield from battle.attack(self, player, chosen)
            case _:
                yield from playing.take(self, player, chosen, "play")
        return True

    def actions(self, player: Player) -> list[Option]:
        return [
            *zeal.placings(self, player),
            *offers.from_hand(self, player),
            *offers.from_table(self, player),
            *moving.moves(self, player),
            *battle.attacks(self, player),
            END_TURN,
        ]

    def occasions(self, player: Player) -> list[Occasion]:
        def when(rule: str, words: str, prompts: tuple[str, ...], listing: _Listing) -> Occasion:
            return Occasion(prompts, partial(listing, self, player), Obstacle(rule, words, player))

        main = "that is done in {0:'s} own main phase, between actions"
        plain, tricks = (partial(offers.from_hand, tricks=tricks) for tricks in (False, True))
        return [
            when("main phase", main, ("act",), zeal.placings),
            when("main phase", main, ("act",), moving.moves),
            when("main phase", main, ("act",), battle.attacks),
            when("play", f"it has no Trick, so {main}", ("act",), plain),
            when(
                "ZG-9",
                f"{main}, or when {{0:is}} asked for a Trick or a response",
                ("act", "trick", *playing.RESPONSES),
                tricks,
            ),
            when("ZG-7", f"{main}, or as a response", ("act", *playing.RESPONSES), offers.from_table),
            when(
                "defend", "that is done in the defence step of an attack on it", ("defend",), battle.defences
            ),
            when("Mount", "that is done as {0:'s} turn begins", ("mount",), moving.mounts),
            when("Retreat", "that is done as the opponent's turn begins", ("retreat",), moving.retreats),
        ]

    def ending_phase(self, player: Player) -> Play[None]:
        self.triggers.begin_action()
        for card in list(filter(moving.is_carried, player["field"])):
            yield from moving.dismount(self, card)
        yield from self.announce("turn_ends", player)
        yield from playing.offer_tricks(self, player.opponent, "ending")
        with self.because("end step"):
            self.continuous.expire(2 * self.turn + 1)
            self.show_stats()
            self.mark(player["zeal"], zeal.JUST_SET, None)
            self.mark(player["field"], "manipulated", None)
            self.mark(player["field"], "dismounted", None)
            if self.counter(zeal.PLACED):
                self.count(zeal.PLACED, 0)
            yield from self.settle()
        with self.because("ZG-10"):
            self.mark(filter(self._meditated, player["field"]), "meditating", True)

    def _meditated(self, card: Card) -> bool:
        stirred = self.triggers.times("moves", card) or self.triggers.times("attacks", card)
        return not stirred and bool(self.having(card, "Meditate"))

    # At all times

    def check(self) -> Play[None]:
        lifeless = [player for player in self.players.values() if self.counter("life", player) <= 0]
        lifeless = lifeless and (yield from self.run_out("life"))
        if lifeless or self._overdrawn:
            with self.because("no life" if lifeless else "ZG-2"):
                losers = list(dict.fromkeys(lifeless + self._overdrawn))
                self.lose(losers, "{} has no life left" if lifeless else "{} must draw from an empty deck")
        yield from self.bury()
        for card in moving.stranded(self):
            yield from moving.dismount(self, card)

    def draw(self, player: Player, count: int = 1) -> Play[list[Card]]:
        drawn: list[Card] = []
        for _ in range(count):
            if player.deck:
                drawn += yield from super().draw(player)
            elif not (yield from self.triggers.replaced("draws", player)):
                self._overdrawn.append(player)
                break
        return drawn

    def modifiers(self, victim: Entity, amount: int, kind: str | None) -> list[Term]:
        """ZG-19. An attack comes here with its resistance and weakness already counted."""
        words = (kind or "").split()
        felt = battle.affinity_terms(self, victim, words[-1]) if words and amount > 0 else []
        if INEVITABLE in words and not self.having(victim, "cant_be_damaged"):
            return felt
        return felt + super().modifiers(victim, amount + sum(term.amount for term in felt), kind)

    def feels(self, takes: Takes, kind: str | None) -> bool:
        """ZG-19: nothing takes a part off inevitable damage."""
        lessens = takes.change[0] != "plus" or not isinstance(takes.change[1], int) or takes.change[1] < 0
        return INEVITABLE not in (kind or "") or not lessens or takes.change in _UNBLOCKING

    # The board

    def token_slots(self, player: Player, face: Face, among: Sequence[str] | None) -> list[str]:
        return sorted(set(board.SUMMONING[player.seat] if among is None else among) - set(self.taken()))

    def send(
        self,
        cards: Sequence[Card],
        zone: str,
        how: str | None = None,
        *,
        by: Player | None = None,
        event: str = "",
    ) -> Play[list[Card]]:
        if zone == "zeal":
            # Left out beforehand, or a being with nowhere to go would be said to leave the field.
            cards = [
                card
                for player in self.players.values()
                for card in [c for c in cards if c.owner == player.seat and c.zone.name != "zeal"][
                    : len(zeal.empty_slots(self, player))
                ]
            ]
        self.stood.update({card: card.marks["slot"] for card in cards if "slot" in card.marks})
        return super().send(cards, zone, how, by=by, event=event)

    def can_enter(self, card: Card, by: Player) -> bool:
        return card.face.type == "being" and bool(offers.summoning_slots(self, self.owner(card), card))

    def place(self, card: Card, zone: str, how: str | None, by: Player) -> Play[bool]:
        if zone == "field":
            return (yield from playing.enter(self, card))
        if zone == "zeal":
            if slot := (yield from zeal.choose_slot(self, self.owner(card), card)):
                self.move(card, zone, marks={"slot": slot})
            return slot is not None
        return (yield from super().place(card, zone, how, by))

    def admit(self, card: Card, placing: Placing) -> Placing:
        return judging.admit(card, placing)

    def destroy(self, cards: Sequence[Card]) -> Play[list[Card]]:
        spent = [c for c in cards if c.zone.name == "zeal" and not self.having(c, "cant_be_destroyed")]
        dead = yield from super().destroy(cards)
        return dead + (yield from self.send(spent, self.DISCARD))

    # Whose text is at work

    def working(self) -> list[Card]:
        first, second = self.players.values()
        beings = [card for card in first["field"] + second["field"] if "under" not in card.marks]
        return beings + [
            card
            for card in first["zeal"] + second["zeal"]
            if card.face in self._bonded and not zeal.is_face_down(card)
        ]

    def at_work(self, card: Card, ability: Trait) -> bool:
        if card.zone.name == "zeal":
            return not zeal.is_face_down(card) and is_zealbond(ability)
        return not moving.is_carried(card) and not (card.face in self._bonded and is_zealbond(ability))

    def having(self, holder: Entity, key: str) -> Sequence[Grant]:
        grants = self.continuous.of(holder).get(key, ()) if key in self.continuous.possible else ()
        if grants and isinstance(holder, Card) and (holder.zone.name == "zeal" or "under" in holder.marks):
            return [grant for grant in grants if grant.origin or self.at_work(holder, grant.trait)]
        return grants

    def stat(self, card: Card, name: str) -> int:
        # These are read at every check and for every attack, and most beings have no boost to add up.
        printed: int = card.face.stats.get(name, 0)
        return super().stat(card, name) if "boost" in self.continuous.of(card) else printed

    def health(self, card: Card) -> int:
        left: int = card.face.stats.get("hp", 0) - card.marks.get("damage", 0)
        return super().health(card) if "boost" in self.continuous.of(card) else left

    def is_a(self, card: Card, trait: str) -> bool:
        """Not by `Face.descriptors`, where a weakness to Sword would make a Sword of a being."""
        stats = card.face.stats
        if card.zone.name == "zeal":
            return trait == (zeal.colour(card) or "").lower()
        return trait == card.face.type or trait in _kinds(stats["colour"], stats.get("subtypes", ()))

    def target_obstacle(self, card: Card, context: EffectContext) -> Obstacle | None:
        if moving.is_carried(card):
            return CARRIED
        guards = self.having(card, "Zeitguard") if "slot" in card.marks else ()
        if guards and self.controller(card) is not context.player:
            return self.imposed(guards[0], card, "it has Zeitguard")
        return super().target_obstacle(card, context)
