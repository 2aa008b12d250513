"""A Zeitgeist player that builds Zeal, summons, marches on the Paramount, and fights on the way."""

from functools import cached_property, lru_cache

from domain.cards.compiler.sentences import parts
from domain.engine.activation import activated
from domain.engine.bot import Bot
from domain.engine.continuous.effects import printed
from domain.engine.decision import Option
from domain.engine.effects.context import EffectContext, Entity
from domain.games.zeitgeist import battle, board, revision_1, zeal
from domain.games.zeitgeist.arms import ATTACK_BONUS, DEFENCE_BONUS, Attack, Defence
from domain.games.zeitgeist.game import Zeitgeist
from domain.games.zeitgeist.keywords import zealbonds
from domain.games.zeitgeist.responses import targets
from domain.table.face import Node
from domain.table.facts import CardLine
from domain.table.table import Card
from domain.table.traits import SELF, Spell

ENOUGH_ZEAL = 4


@lru_cache(maxsize=4096)
def _decisive_parts(effect: Node) -> tuple[Node, ...]:
    """The parts of an effect that say whether it is worth using."""
    return tuple(part for part in parts(effect) if part and part[0] in ("heal", "draw", "cards", "give"))


def _is_brief(node: Node) -> bool:
    match node:
        case ("give", _, ((_, "end of turn"), *_)):
            return True
    return False


class Tactician(Bot[Zeitgeist]):
    PLAYS = ("summon", "play", "flip")

    def __init__(self, game: Zeitgeist, luck: int) -> None:
        super().__init__(game, luck)
        self._gains: dict[tuple[Card, Entity, int], float] = {}

    @cached_property
    def _enemies(self) -> dict[str, Entity]:
        return battle.enemies_of(self.me)

    @cached_property
    def _spare(self) -> int:
        return len(zeal.unrotated(self.me))

    @cached_property
    def _traps(self) -> list[int]:
        return [card.face.stats["cost"] for card in self.me["zeal"] if zeal.is_face_down(card)]

    def worth(self, card: Card) -> float:
        cost: int = card.face.stats["cost"]
        return cost + 1

    def score(self, option: Option) -> float:
        card = option.card
        if card is None:
            is_token = self.decision.prompt.verb == "token_slot"
            return self._token_slot(option.slot or "") if is_token else super().score(option)
        match option.verb:
            case "zeal" | "set":
                return self._zeal(card, face_down=option.verb == "set")
            case "summon":
                return 20 + self.worth(card)
            case "play" | "flip":
                return self._effect(
                    card, tuple(g.as_a(Spell).action for g in printed(card.face).get("spell", ())), 19
                )
            case "activate":
                grant = next(g for g in self.game.having(card, "activated") if g.source == option.detail)
                ability = activated(grant)
                return self._effect(card, ability.action, 3) if self._can_spare(ability.prices) else -1
            case "move":
                return self._move(card)
            case "retreat":
                return 1 if self._is_threatened(card) and "damage" in card.marks else -1
            case "slot":
                return self._slot(card, option.slot or "")
            case "attack" | "attack_paramount":
                assert option.target is not None
                return self._attack(card, option.target, battle.declared(option))
            case "defend":
                return self._defend(card, Defence(*option.detail[1:]))
            case "rotate":
                return -1 - (zeal.colour(card) is not None) - bool(printed(card.face).get("activated"))
            case "mount":
                return 1 if self._way(card.marks["slot"]) > 4 else -1
            case "manipulate":
                return self.roll() - 0.5 - self.worth(card) / 10
            case "choose" if self.decision.prompt.verb == "choose_to_heal":
                return card.marks.get("damage", 0) + 0.1 if card.owner == self.me.seat else -1
            case "choose" if self._would_hold_back(card):
                return self.worth(card) + 9
            case "choose" if card.owner == self.me.seat and not self.decision.harmful:
                return self.worth(card) + 9 * ("attacking" in card.marks or "attacked" in card.marks)
        return super().score(option)

    def _would_hold_back(self, card: Card) -> bool:
        """Whether a harmful effect would catch an enemy being that has its turn still before it."""
        waiting = card.zone.owner == self.game.active.seat != self.me.seat and "rotated" not in card.marks
        return waiting and self.decision.harmful and not revision_1.applies(self.game)

    def _zeal(self, card: Card, *, face_down: bool) -> float:
        held, hand = self.me["zeal"], self.me.hand
        if len(held) >= ENOUGH_ZEAL and len(hand) < 3 and max(map(self.worth, hand)) <= len(held) + 1:
            return 5 if face_down else -1
        colour = card.face.stats["colour"]
        lacking = all(zeal.colour(each) != colour for each in held)
        bonded = bool(zealbonds(card.face))
        wanted = card.face.type == "being" and card.face.stats["cost"] <= len(held) + 2
        return 40 + (3 if face_down else 2 * lacking + 2 * bonded) - 3 * wanted + 2 * self.roll()

    def _can_spare(self, prices: tuple[Node, ...]) -> bool:
        if any(price[0] == "lose" for price in prices) and self.game.counter("life", self.me) < 7:
            return False
        return self.roll() < 0.3 if any(price[0] in ("discard", "destroy") for price in prices) else True

    def _effect(self, card: Card, effect: Node, keenness: float) -> float:
        """Worth it if all that it names on the table is there, and what lasts a turn is timely."""
        context = EffectContext(self.game, card, self.me, CardLine(card.face.name, 0))
        nodes = _decisive_parts(effect)
        if any(self._is_idle(context, node) for node in nodes):
            return -1
        if brief := list(filter(_is_brief, nodes)):
            if not revision_1.applies(self.game):
                if not any(self._is_timely(context, who, t) for _, who, timed in brief for t, _ in timed):
                    return -1
            elif (score := revision_1.brief_effect_score(self.game, self.decision)) is not None:
                return score
        return keenness + self.roll() * 3

    def _is_timely(self, context: EffectContext, who: Node, trait: Node) -> bool:
        """Whether a trait that lasts this turn would make a difference in it."""
        fight, my_turn = self.game.battle, self.game.active is self.me
        match trait:
            case ("boost", stat, amount) if stat in (ATTACK_BONUS, DEFENCE_BONUS):
                if fight is None:
                    return False
                user = fight.attacker if stat == ATTACK_BONUS else fight.target
                mine = my_turn == (stat == ATTACK_BONUS)
                fights = isinstance(user, Card) and (who != SELF or user is context.card)
                return fights and mine == (context.amount(amount) > 0)
            case ("cant_move" | "cant_attack", *_):
                rested = any("rotated" not in each.marks for each in self.me.opponent["field"])
                return rested and not my_turn and self.decision.prompt.detail != "ending"
        return any(option.verb.startswith("attack") for option in self.decision.options)

    def _is_idle(self, context: EffectContext, node: Node) -> bool:
        if node[0] == "heal":
            return not any("damage" in each.marks for each in self.me["field"])
        if node[0] == "draw":
            return len(self.me.deck) < 6
        return node[0] == "cards" and targets.lies_open(node) and not context.find(node)

    def _attack(self, attacker: Card, target: Entity, attack: Attack) -> float:
        gain = self._gain(attacker, target, attack)
        return min(4 + gain - attack.cost * self._thrift(attack.cost), 60) if gain else -1

    def _thrift(self, cost: int) -> float:
        """What a Zeal is worth: more if spending it would leave a Hazard unpaid for."""
        return 1.6 if self._traps and 0 <= self._spare - min(self._traps) < cost else 0.25

    def _gain(self, attacker: Card, target: Entity, attack: Attack) -> float:
        damage = battle.total(*battle.terms(self.game, attacker, target, attack))
        if not isinstance(target, Card):
            return 99 if damage >= self.game.counter("life", target) else 1.5 * damage
        health = self.game.health(target)
        # The first defence is mostly free, and mostly blocks 1.
        damage -= target.marks.get("rotated") != 135
        return 2 + self.worth(target) / 2 if damage >= health else max(0.1, damage * 0.8)

    def _prospect(self, card: Card, slot: str) -> float:
        """The best attack that a being would have from a slot."""
        enemies, best = self._enemies, 0.0
        for reach, slots in board.IN_RANGE.items():
            for other in slots[slot]:
                if other in enemies:
                    best = max(best, self._best_gain(card, enemies[other], reach))
        return best

    def _best_gain(self, card: Card, target: Entity, reach: int) -> float:
        if (card, target, reach) not in self._gains:
            able = [a for a in battle.attacks_of(card) if a.reach == reach and a.cost <= self._spare]
            self._gains[card, target, reach] = max((self._gain(card, target, a) for a in able), default=0)
        return self._gains[card, target, reach]

    def _way(self, slot: str) -> int:
        return board.distance(slot, board.PARAMOUNT[self.me.opponent.seat])

    def _move(self, card: Card) -> float:
        slot = card.marks["slot"]
        if self._way(slot) <= 2 and self._prospect(card, slot):
            return -1
        # The same all turn, or a being would be asked until it gave in.
        muses = (self.game.turn // 2 + card.handle) % 3 and self.game.having(card, "Meditate")
        return -1 if muses else 16 - self._way(slot) / 10

    def _is_threatened(self, card: Card) -> bool:
        slot = card.marks["slot"]
        return any(board.distance(slot, each.marks["slot"]) <= 2 for each in self.me.opponent["field"])

    def _slot(self, card: Card, slot: str) -> float:
        if self.decision.prompt.verb == "zeal_slot":
            return -abs(board.COLUMNS.index(slot[0]) - 4)
        if card.owner != self.me.seat:
            return board.distance(slot, board.PARAMOUNT[self.me.seat])
        if self.game.active is not self.me:
            enemies = self.me.opponent["field"]
            return min((board.distance(slot, each.marks["slot"]) for each in enemies), default=0)
        return self._prospect(card, slot) - max(self._way(slot), 2) - 0.1 * self._way(slot)

    def _token_slot(self, slot: str) -> float:
        """Beside something that it can attack, or else as far forward as it may be."""
        return 10 * any(board.distance(slot, other) == 1 for other in self._enemies) - self._way(slot)

    def _defend(self, card: Card, defence: Defence) -> float:
        fight = self.game.battle
        assert fight is not None
        bare, left = (
            battle.total(*battle.terms(self.game, fight.attacker, card, fight.attack, chosen))
            for chosen in (None, defence)
        )
        saved = left < self.game.health(card) <= bare
        return bare - left + 3 * saved - defence.cost / 4
