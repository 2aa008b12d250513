"""A Time is Key player that places early, keeps spells for their targets, and races with its best unit."""

from domain.cards.compiler.sentences import parts
from domain.engine.activation import activated
from domain.engine.bot import Bot
from domain.engine.decision import Option
from domain.engine.effects.context import EffectContext, Entity
from domain.games.time_is_key import battle, countdown
from domain.games.time_is_key.race import Race
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import description

TIME_TO_SPARE = 5


class Racer(Bot[Race]):
    PLAYS = ("place_card",)

    def worth(self, card: Card) -> float:
        if countdown.is_spell(card):
            return 2 + int(card.face.stats["wait"])
        return 1 + max(0, self.game.stat(card, "atk")) + max(0, self.game.health(card)) / 4

    def score(self, option: Option) -> float:
        card = option.card
        if card is None:
            return super().score(option)
        match option.verb:
            case "place_card":
                return self._place(card)
            case "activate":
                return self._activate(card, option.detail)
            case "attacker":
                return max(self._attack(card, target) for target in battle.targets(self.game, card))
            case "attack_unit" | "attack_player":
                return self._attack(card, option.target)
        return super().score(option)

    def _place(self, card: Card) -> float:
        if not countdown.is_spell(card):
            return 20 + self.roll()
        text = tuple(ability for _, ability in card.face.abilities)
        if card.face.stats["wait"]:
            return 1 + self.roll() if self._can_afford(parts(text)) else -1
        return 10 if self._is_worth_doing(card, parts(text)) else -1

    def _activate(self, card: Card, source: tuple[str, int]) -> float:
        ability = next(
            activated(each) for each in self.game.having(card, "activated") if each.source == source
        )
        # A unit is given up only after it has had its attack.
        if any(verb == "destroy" for verb, *_ in ability.prices) and self.game.counter("phase") != "end":
            return -1
        return 5 if self._is_worth_doing(card, parts(ability)) else -1

    def _is_worth_doing(self, card: Card, text: list[Node]) -> bool:
        fleeting = any("end of turn" in part for part in text)
        if fleeting and (self.game.counter("phase") == "end" or self._is_outclassed(card)):
            return False
        return self._can_afford(text) and self._has_targets(card, text)

    def _is_outclassed(self, card: Card) -> bool:
        """Only one unit can attack the opponent, so a boost on a weaker one is mostly wasted."""
        atk = self.game.stat(card, "atk")
        rivals = self.me["battlefield"] if self.game.in_play(card) else ()
        return any(self.game.stat(unit, "atk") > atk + 1 for unit in rivals)

    def _can_afford(self, text: list[Node]) -> bool:
        if self.game.counter("time", self.me) >= TIME_TO_SPARE:
            return True
        return not any(part[:1] == ("lose",) for part in text)

    def _has_targets(self, card: Card, text: list[Node]) -> bool:
        context = EffectContext(self.game, card, self.me, "")
        return all(
            context.find(part)
            for part in text
            if part
            and (cards := description(part))
            and ("target",) in cards.filters
            and not any(test[:2] in (("in", "hand"), ("in", "deck")) for test in parts(part))
        )

    def _attack(self, attacker: Card, target: Entity | None) -> float:
        race = self.game
        atk = race.stat(attacker, "atk")
        if not isinstance(target, Card):
            return 100 + atk if atk > 0 else -1
        coming = sum(race.stat(each.attacker, "atk") for each in race.attacks if each.target is target)
        left = race.health(target) - coming
        if left <= 0 or atk <= 0:
            return -1
        gain = self.worth(target) * (1 if atk >= left else atk / left / 2)
        return gain - self.worth(attacker) * (race.stat(target, "atk") >= race.health(attacker))
