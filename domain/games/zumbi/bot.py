"""A Zumbi player that spends its CP, hides its attackers behind its walls, and finishes off what it can."""

from domain.cards.compiler.sentences import parts
from domain.engine.bot import Bot
from domain.engine.decision import Option
from domain.engine.effects.context import EffectContext
from domain.games.zumbi.board import BEHIND, IN_FRONT_OF, NEIGHBOURS, ROUNDS, ZUMBI_ZONE, by_slot
from domain.games.zumbi.brawl import Brawl
from domain.games.zumbi.playing import OVERCAST_CP, is_mythical, mythicals
from domain.table.face import Node
from domain.table.seats import READER
from domain.table.table import Card
from domain.table.traits import Cards


class Brawler(Bot[Brawl]):
    PLAYS = ("play", "overcast")

    def worth(self, card: Card) -> float:
        cost: int = card.face.stats["cost"]
        return cost + 1

    def score(self, option: Option) -> float:
        card, target = option.card, option.target
        if card is None:
            if option.verb == "discard_one":
                return 25 if self._spent_mythical() else -1
            if self.decision.prompt.verb == "token_slot":
                role, slot = self._role_of_token(), option.slot or ""
                return self._stand(role, slot) - 3 * (role == "Defensive" and slot in IN_FRONT_OF)
            return super().score(option)
        if isinstance(target, Card) and option.verb in ("attack", "pierce"):
            return self._harm(target, self.game.stat(card, "atk"))
        if isinstance(target, Card) and option.verb in ("attach", "evolve", "evolve_silent"):
            return self.game.health(target) - 10 * (option.verb == "evolve_silent")
        match option.verb, self.decision.prompt.verb:
            case "play" | "overcast", _:
                return self._play(card, overcast=option.verb == "overcast")
            case "attack_with", _:
                # Before the cards are played, since a unit that has evolved must wait a turn.
                return 40 + self.game.stat(card, "atk")
            case "activate", _:
                abilities = [ability for line, ability in card.face.abilities if line == option.detail.line]
                return 5 if all(self._has_effect(card, ability) for ability in abilities) else -1
            case "stand" | "stand_silent", _:
                silent = option.verb == "stand_silent"
                return self._stand(card.face.stats["role"], option.slot or "") - 10 * silent
            case "discard", _:
                return 1 if card is self._spent_mythical() else -self.worth(card)
            case "choose", "choose_to_heal" if card.zone.owner == self.me.seat:
                return 1 + int(card.marks.get("damage", 0))
            case "choose", "choose_to_damage" if card.zone.owner != self.me.seat:
                return self._harm(card, 3)
        return super().score(option)

    def _harm(self, victim: Card, amount: int) -> float:
        left = self.game.health(victim)
        threat: float = self.game.stat(victim, "atk") * (ROUNDS - int(self.game.counter("round"))) / 4
        return 1 + min(amount, left) + (1 + threat) * min(1, amount / max(left, 1))

    def _play(self, card: Card, *, overcast: bool) -> float:
        face = card.face
        if face.type == "spell":
            useful = any(self._has_effect(card, ability) for _, ability in face.abilities)
            return 9 + self.worth(card) if useful else -1
        if overcast and self.game.options["overcast"] == "sacrifice" and not self._outgrows(card):
            return -1
        return 10 + self.worth(card) + (3 if face.stats.get("stage", 1) > 1 else 0)

    def _has_effect(self, card: Card, ability: Node) -> bool:
        """Whether the first cards that it speaks of are there to be affected."""
        context = EffectContext(self.game, card, self.me, "")
        for part in parts(ability):
            if part[:1] == ("heal",):
                return any("damage" in unit.marks for unit in self.me["arena"])
            if part[:1] == ("cards",):
                return any(not each.zone.concealed for each in context.find(part)) or _is_hidden(part)
        return True

    def _outgrows(self, card: Card) -> bool:
        return bool(card.face.stats["hp"] > 3 + sum(map(self.game.health, mythicals(self.me))))

    def _spent_mythical(self) -> Card | None:
        """One to discard, where that makes room for a better one that is too dear to overcast."""
        cp = self.game.counter("cp", self.me)
        for card in filter(is_mythical, self.me.hand):
            stats = card.face.stats
            if stats["stage"] == 1 and cp - OVERCAST_CP < stats["cost"] <= cp and self._outgrows(card):
                return next((u for u in mythicals(self.me) if not self.game.having(u, "cant_leave")), None)
        return None

    def _role_of_token(self) -> str:
        """It is not on the table yet, but the card that makes it, or that it copies, can be read."""
        read = (card.face for card in self.game.table.cards.values() if card.readers & READER[self.me.seat])
        faces = (each for face in read for each in (face, *face.tokens))
        return next((f.stats["role"] for f in faces if f.name == self.decision.prompt.detail), "Neutral")

    def _stand(self, role: str, slot: str) -> float:
        standing = by_slot(self.me["arena"])
        if slot in BEHIND:
            cover = 2 * (role != "Offensive") + 2 * (BEHIND[slot] in standing)
        else:
            cover = 3 * (IN_FRONT_OF[slot] in standing) + (role == "Offensive")
        company = sum(near in standing for near in NEIGHBOURS[slot]) / 2
        return float(cover + company - 4 * (slot in ZUMBI_ZONE))


def _is_hidden(cards: Node) -> bool:
    return any(
        test[0] == "among" or test[:2] in (("in", "hand"), ("in", "deck")) for test in Cards(*cards).filters
    )
