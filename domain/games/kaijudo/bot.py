"""A Kaijudo player that builds mana, spends it, takes good fights and goes for the shields."""

from domain.engine.bot import Bot
from domain.engine.decision import Option, Player
from domain.games.kaijudo.duel import Duel
from domain.games.kaijudo.summoning import unlocked_by
from domain.table.table import Card

ENOUGH_MANA = 7


class Duelist(Bot[Duel]):
    PLAYS = ("summon", "summon_from", "cast", "blast")
    _needs: tuple[list[Card], set[str], int] | None = None
    """The mana, the civilizations that it unlocks, and the highest level in hand."""

    def worth(self, card: Card) -> float:
        level: int = card.face.stats["level"]
        return level + 1

    def score(self, option: Option) -> float:
        card = option.card
        if card is None:
            return super().score(option)
        match option.verb:
            case "charge":
                return self._charge(card)
            case "summon" | "summon_from":
                return 20 + self.worth(card)
            case "cast":
                return 18 + self.worth(card) if self.me.opponent["battle"] or self.roll() < 0.4 else -1
            case "attack":
                return self._attack(card, option.target)
            case "block" | "protect":
                return self._block(card)
            case "blast" | "unleash":
                return 1
            case "evolve":
                return -self.worth(card) - 5 * ("tapped" in card.marks)
        return super().score(option)

    def _charge(self, card: Card) -> float:
        if self._needs is None:
            mana, levels = self.me["mana"], [each.face.stats["level"] for each in self.me.hand]
            self._needs = mana, unlocked_by(mana), max(levels)
        mana, unlocked, wanted = self._needs
        unlocks = not unlocked.issuperset(card.face.stats["civilizations"])
        if not unlocks and len(mana) >= wanted and (len(mana) >= ENOUGH_MANA or len(self.me.hand) < 3):
            return -1
        distance: int = abs(card.face.stats["level"] - len(mana) - 1)
        return 1 + 4 * unlocks + distance / 2 + self.roll()

    def _attack(self, attacker: Card, target: Card | Player | None) -> float:
        duel, enemy = self.game, self.me.opponent
        power = duel.stat(attacker, "power") + duel.amount(attacker, "Powerful Attack")
        if isinstance(target, Card):
            return 5 + self.worth(target) if power > duel.stat(target, "power") and enemy["shields"] else -2
        walls = [
            card for card in enemy["battle"] if "tapped" not in card.marks and duel.having(card, "Blocker")
        ]
        ready = len([card for card in self.me["battle"] if card.marks.keys().isdisjoint(("tapped", "new"))])
        if ready > len(walls) + len(enemy["shields"]):
            return 15
        beaten = walls and any(duel.stat(wall, "power") >= power for wall in walls)
        return 4 if not beaten or ready > len(walls) + 1 else -1

    def _block(self, blocker: Card) -> float:
        duel, attack = self.game, self.decision.prompt
        if attack.card is None:
            return -1
        power = duel.stat(blocker, "power") + duel.amount(blocker, "Powerful Block")
        if power > duel.stat(attack.card, "power") or duel.having(blocker, "Slayer"):
            return 20 - self.worth(blocker)
        desperate = attack.target is self.me and len(self.me["shields"]) < 2
        return 1 / self.worth(blocker) if desperate else -1
