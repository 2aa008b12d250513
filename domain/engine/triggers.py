"""Abilities that wait for something to happen: triggered ones, delayed ones, and replacements."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext, Entity
from domain.table.face import Node
from domain.table.facts import Cause
from domain.table.seats import EVERYONE
from domain.table.table import Card

if TYPE_CHECKING:
    from domain.engine.game import Game

_FELT_ANYWHERE = ("arrives", "discards")


Replacement = tuple[Entity, Node, EffectContext]
"""An "instead" that applies: who has it, its words, and its setting."""


class Waiting(NamedTuple):
    """An ability that has triggered and has yet to resolve."""

    context: EffectContext
    action: Node
    parent: int | None
    subject: Entity | None = None


class Triggers:
    """An event has a name, a subject and perhaps another party: ("attacks", attacker, target)."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._delayed: list[tuple[Node, Node, EffectContext]] = []
        self._replacing: list[tuple[Entity, Node]] = []
        self.waiting: list[Waiting] = []
        self._tally: dict[tuple[str, Entity, int], int] = {}
        """By event, subject and the subject's moves, since a card that has moved is a new one."""
        self._past: list[tuple[str, Entity, Entity | None]] = []

    def begin_turn(self) -> None:
        self._tally.clear()
        self._past.clear()
        self._game.continuous.forget_history()

    def past(self, event: str) -> list[tuple[Entity, Entity | None]]:
        """The parties to each such event this turn."""
        self._game.continuous.historic = True
        return [(subject, other) for name, subject, other in self._past if name == event]

    def times(self, event: str, subject: Entity) -> int:
        """How often the event has happened to the subject this turn."""
        return self._tally.get((event, subject, subject.moves), 0)

    def happen(self, event: str, subject: Entity, other: Entity | None = None, **memory: Any) -> None:
        """Queues what this sets off. Call it straight after the fact that it should be blamed on."""
        continuous, key, counted = self._game.continuous, f"on_{event}", (event, subject, subject.moves)
        self._tally[counted] = nth = self._tally.get(counted, 0) + 1
        self._past.append((event, subject, other))
        if continuous.historic:
            continuous.forget_history()
        if not self._delayed and key not in continuous.ever:
            return
        parent = self._game.table.facts - 1
        listening = self._listening(key)
        if event in _FELT_ANYWHERE:
            listening += self._about_itself(key, other if isinstance(other, Card) else subject)
        for holder, grant in listening:
            for pattern in grant.trait[1]:
                if pattern[1] != event or _is_of_another(pattern, holder, subject):
                    continue
                context = grant.context(self._game, holder)
                if _meets(context, pattern, subject, other, nth, memory):
                    self.waiting.append(Waiting(context, grant.trait[2], parent, subject))
                    break
        for delayed in [each for each in self._delayed if each[0][1] == event] if self._delayed else ():
            pattern, action, context = delayed
            if context.fits(pattern[2], subject):
                self._delayed.remove(delayed)
                self.waiting.append(Waiting(context, action, parent))

    def delay(self, pattern: Node, action: Node, context: EffectContext) -> None:
        self._delayed.append((pattern, action, context))

    def _listening(self, key: str) -> list[tuple[Entity, Grant]]:
        game, continuous = self._game, self._game.continuous
        if key not in continuous.ever or not (holders := continuous.holders(key)):
            return []
        return [
            (holder, grant)
            for holder in holders
            for grant in continuous.of(holder).get(key, ())
            if isinstance(holder, Player) or game.at_work(holder, grant.trait)
        ]

    def _about_itself(self, key: str, card: Entity) -> list[tuple[Entity, Grant]]:
        """ "When you discard this creature" works although the card is not in play, once all can read it."""
        if key not in self._game.continuous.ever or not isinstance(card, Card) or card.readers != EVERYONE:
            return []
        grants = () if card in self._game.working() else self._game.continuous.printed[card].get(key, ())
        grants = [grant for grant in grants if self._game.at_work(card, grant.trait)]
        return [(card, grant) for grant in grants if all(("self",) in each[2:4] for each in grant.trait[1])]

    def replaceable(self, event: str) -> bool:
        """False if no card in this game could take such an event's place."""
        return f"instead_{event}" in self._game.continuous.ever

    def replaced(self, event: str, subject: Entity, other: Entity | None = None, **memory: Any) -> Play[bool]:
        """Lets an "instead" take the event's place."""
        game, replacements = self._game, self.replacements(event, subject, other, **memory)
        if not replacements:
            return False
        to_the_open = "to" in memory and game.active.zones[memory["to"]].readers == EVERYONE
        if to_the_open and isinstance(subject, Card) and subject.readers != EVERYONE:
            # It was about to be seen, and what befalls it instead would tell something of it anyway.
            game.show([subject])
        return (yield from self.replace(subject, replacements))

    def replacements(
        self, event: str, subject: Entity, other: Entity | None = None, **memory: Any
    ) -> list[Replacement]:
        game, key = self._game, f"instead_{event}"
        if key not in game.continuous.ever:
            return []
        offers = self._listening(key)
        if isinstance(subject, Card) and not game.in_play(subject):
            offers += [
                (subject, grant)
                for grant in game.continuous.latent(subject, key)
                if grant.trait[1][2] == ("self",) and game.at_work(subject, grant.trait)
            ]
        nth = self.times(event, subject) + 1
        return [
            (holder, grant.trait, context)
            for holder, grant in offers
            if (holder, grant.trait) not in self._replacing
            and _meets(context := grant.context(game, holder), grant.trait[1], subject, other, nth, memory)
        ]

    def replace(self, subject: Entity, replacements: list[Replacement]) -> Play[bool]:
        """Whether one of them took the event's place. The player whom it befalls picks among several."""
        game = self._game
        player = game.controller(subject) if isinstance(subject, Card) else subject
        while replacements:
            options = [
                Option("ability", context.card, detail=context.source) for _, _, context in replacements
            ]
            with game.because("ALL-8"):
                holder, trait, context = replacements.pop(
                    (yield from game.which(player, "which_replacement", options))
                )
            self._replacing.append((holder, trait))
            did = yield from game.resolve(context, trait[2], "replaces")
            self._replacing.pop()
            if did:
                return True
        return False

    def resolve(self, since: int = 0) -> Play[None]:
        """ALL-2. Resolves the waiting abilities from that index on, and those that they set off."""
        game = self._game
        while queue := self.waiting[since:]:
            mine = [each for each in queue if each.context.player is game.active] or queue
            chosen = mine[0]
            if len(mine) > 1:
                options = [_option(each) for each in mine]
                with game.because("ALL-2"):
                    chosen = mine[(yield from game.which(chosen.context.player, "which_ability", options))]
            self.waiting.remove(chosen)
            outer, game.cause = game.cause, Cause(chosen.context.source, chosen.parent)
            yield from game.resolve(chosen.context, chosen.action, "triggers")
            game.cause = outer


def _is_of_another(pattern: Node, holder: Entity, subject: Entity) -> bool:
    """Most abilities await an event of their own card's, and are passed over without being read."""
    return holder is not subject and pattern[2] == ("self",) and isinstance(holder, Card)


def _option(waiting: Waiting) -> Option:
    context = waiting.context
    if isinstance(context.source, str):
        return Option("rule", context.card, detail=context.source)
    about = (
        waiting.subject if isinstance(waiting.subject, Card) and waiting.subject is not context.card else None
    )
    return Option("ability" if about is None else "ability_for", context.card, about, detail=context.source)


def _meets(
    context: EffectContext,
    pattern: Node,
    subject: Entity,
    other: Entity | None,
    nth: int,
    memory: Mapping[str, Any],
) -> bool:
    """Whether the event is the one awaited. If so, the run learns what "it" and "that player" are."""
    _, _, who, whom, condition = pattern
    context.nth = nth
    context.memory.update(memory)
    context.number = memory.get("number", context.number)
    # The rules may read a card on its way out of a hidden place, since it is about to be seen.
    context.peek = subject if isinstance(subject, Card) else None
    if not (context.fits(who, subject) and context.fits(whom, other)):
        return False
    if isinstance(other, Card):
        context.memory["other"] = [other]
        context.hold([other])
    for words, entity in ((whom, other), (who, subject)):
        if isinstance(entity, Player):
            context.that_player = entity
        elif entity is not None and words not in (None, ("self",), ("it",)):
            context.mention([entity], words[1] if words[0] in ("cards", "that") else "card")
    if isinstance(subject, Card) and who == ("self",) and context.mentions and isinstance(other, Card):
        # In "whenever this creature blocks a creature, untap it", "it" is still this creature.
        context.mention([subject], "self")
    return condition is None or bool(context.value(condition))
