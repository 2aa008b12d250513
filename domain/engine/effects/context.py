"""One ability at work: whose it is, and what its text has spoken of so far."""

from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, Any

from domain.engine.decision import Option, Play, Player
from domain.engine.obstacles import Obstacle
from domain.table.face import Node
from domain.table.facts import Source
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import Boost, Keyword, Trait

if TYPE_CHECKING:
    from domain.engine.game import Game

Entity = Card | Player
PLAYERS = frozenset(
    {"you", "opponent", "actor", "their", "that_player", "each_player", "any_player", "owner"}
)


def source_name(source: Source) -> str:
    """The name of the card, or the id of the rule."""
    name, _ = (source, None) if isinstance(source, str) else source
    return name


class EffectContext:
    # These defaults are on the class so that a context is cheap: each static ability gets one at each change.
    did = True
    """Whether the last action was taken: what "if you do" asks."""
    times = 1
    """What "for each" multiplies by."""
    optional = False
    """The next choice of cards stands for a "may", and can be declined."""
    actor_named = False
    """Whether the clause names who acts, as "each player discards" does."""
    secret = False
    """A condition has just read a card that not everyone may read."""
    peek: Card | None = None
    """A face-down card whose own text is being read by the rules."""
    played: Card | None = None
    """The card whose playing is being asked about. It counts as what is printed on it, wherever it lies."""
    nth = 0
    """How often the trigger event that set this off has happened to its subject this turn."""
    stamp = 0
    """For what an effect has given: tells this giving from another by the same line."""
    number = 0
    name = ""
    that_player: Player | None = None
    pile: Sequence[Card] = ()
    """The cards last looked at, revealed or searched."""
    rest: Sequence[Card] = ()
    """Those of the pile that have not been chosen."""
    counted: Sequence[Card] = ()
    searched: Player | None = None

    def __init__(self, game: "Game", card: Card, player: Player, source: Source) -> None:
        self.game = game
        self.card = card
        self.player = player
        self.actor = player
        """Who is making the choices: "your opponent discards a card" changes it for that clause."""
        self.source = source
        self.mentions: list[tuple[str, Sequence[Card]]] = []
        """The cards spoken of, each group with the noun that it was called by."""
        self.memory: dict[str, Any] = {}
        self._met = {card: card.moves}
        """Each card's count of moves when the text first spoke of it."""
        self._held = {card: card.moves}
        """The same, but kept up with the moves that this ability makes itself."""

    def fork(self) -> "EffectContext":
        """A copy, for a continuous effect or a delayed trigger that outlives the ability."""
        other = copy(self)
        other.actor, other.times, other.optional, other.searched = self.player, 1, False, None
        other.mentions, other.memory = list(self.mentions), dict(self.memory)
        other._met, other._held = dict(self._met), dict(self._held)
        return other

    def mention(self, cards: Sequence[Card], noun: str = "card") -> None:
        self.mentions.append((noun, cards))
        self.hold(cards)

    def hold(self, cards: Sequence[Card]) -> None:
        """Lets the text go on speaking of these cards where they are now."""
        for card in cards:
            self._met.setdefault(card, card.moves)
            self._held[card] = card.moves

    def forget(self, cards: Sequence[Card]) -> None:
        """The text no longer speaks of these cards."""
        self.mentions = [(noun, [c for c in group if c not in cards]) for noun, group in self.mentions]
        if "chosen" in self.memory:
            self.memory["chosen"] = [card for card in self.memory["chosen"] if card not in cards]

    def held(self) -> list[Card]:
        return [card for card, moves in self._held.items() if card.moves == moves]

    def holds(self, card: Card) -> bool:
        """False once something else has moved the card: it is then no longer "it"."""
        return self._held.get(card, card.moves) == card.moves

    def moves_since(self, card: Card) -> int:
        """How often something else has moved the card since the text last spoke of it."""
        return card.moves - self._held.get(card, card.moves)

    def lay_out(self, cards: Sequence[Card]) -> None:
        self.pile = self.rest = cards
        self.hold(cards)

    def perform(self, action: Node) -> Play[bool]:
        game, held = self.game, self.held()
        outer, game.as_good_as_done = game.as_good_as_done, False
        did: bool = yield from game.language.does[action[0]](self, *action[1:])
        if game.as_good_as_done and not did:
            did = game.conventions.excuses(action)
        game.as_good_as_done = outer
        self.hold(held)
        self.did = did
        return did

    def value(self, node: Node) -> Any:
        """A condition's truth, a group's cards, a player: whatever needs no question."""
        return self.game.language.does[node[0]](self, *node[1:])

    def amount(self, amount: int | Node) -> int:
        return amount if isinstance(amount, int) else self.value(amount)

    def amount_of(self, trait: Trait) -> int:
        """The size of a boost, or a keyword's number. Any other trait counts once."""
        sized = trait.amount if isinstance(trait, (Boost, Keyword)) else None
        return 1 if sized is None else self.amount(sized)

    def quantity(self, amount: int | Node) -> int:
        return max(0, self.amount(amount)) * self.times

    def find(self, cards: Node) -> list[Card]:
        """Every card that the words could mean. Nothing is chosen."""
        found: list[Card] = self.game.language.does[cards[0]](self, *cards[1:])
        return found

    def players(self, who: Node | None) -> Sequence[Player]:
        """The active player comes first. None stands for both."""
        who = who or ("each_player",)
        found: Sequence[Player] = self.game.language.does[who[0]](self, *who[1:])
        return found

    def passes(self, card: Card, filters: Sequence[Node]) -> bool:
        does = self.game.language.does
        for test in filters:  # noqa: SIM110 - the hottest loop of the rules, and a generator doubles its cost
            if not does[test[0]](self, card, *test[1:]):
                return False
        return True

    def fits(self, words: Node | None, entity: Entity | None) -> bool:
        """Whether the words describe it, wherever it is. None describes anything."""
        if words is None:
            return True
        match words:
            case ("cards", _, _, filters):
                return isinstance(entity, Card) and self.passes(entity, filters)
            case ("both" | "either", *parts):
                return any(self.fits(part, entity) for part in parts)
        if words[0] in PLAYERS:
            return entity in self.players(words)
        return isinstance(entity, Card) and entity in self.find(words) and self.holds(entity)

    def fits_in(self, event: str, words: Node | None, other: Entity | None) -> bool:
        """The same for the other party to a trigger event."""
        self.played = other if event == "plays" and isinstance(other, Card) else None
        fits, self.played = self.fits(words, other), None
        return fits

    def readable(self, card: Card) -> bool:
        """A face-down card on the table has no name, type or number for an effect to go by."""
        if card.readers == EVERYONE:
            return True
        self.secret = True
        return card.zone.concealed or card is self.peek

    def stat(self, card: Card, name: str) -> int:
        """A card that has left play since it was spoken of counts as it last was there."""
        moves, stats = self.game.last_known.get(card, (None, {}))
        if moves == self._met.get(card, -1) and name in stats:
            return stats[name]
        derive = self.game.DERIVED.get(name)
        return derive(self.game, card) if derive else self.game.stat(card, name)

    def counters(self, card: Card, name: str) -> int:
        """Those of a designer's own kind. Like a stat, they count as they last were in play."""
        moves, stats = self.game.last_known.get(card, (None, {}))
        has_left = moves == self._met.get(card, -1) != card.moves
        count: int = (stats if has_left else card.marks).get(f"{name} counters", 0)
        return count

    def obstacle(self, words: str, *values: object) -> Obstacle:
        """One that this ability's own text sets."""
        return Obstacle(self.source, words, *values, owner=self.player)

    def pick(self, prompt: str, options: Sequence[Option], detail: Any = None) -> Play[Option]:
        """Puts a question that is not about cards to whoever is acting."""
        chosen = yield from self.game.ask(self.actor, Option(prompt, detail=detail), lambda: options)
        return chosen[0]
