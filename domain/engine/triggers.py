"""Abilities that wait for something to happen: triggered ones, delayed ones, and replacements."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from domain.engine.continuous.effects import Grant
from domain.engine.decision import Option, Play, Player
from domain.engine.effects.context import EffectContext, Entity
from domain.table.face import Node
from domain.table.facts import Cause
from domain.table.seats import EVERYONE
from domain.table.table import Card
from domain.table.traits import SELF, EventPattern, Instead, When

if TYPE_CHECKING:
    from domain.engine.game import Game

# The trigger events that a card's own abilities respond to even when it is out of play.
_FELT_ANYWHERE = ("arrives", "discards")


class Replacement(NamedTuple):
    """An "instead" that applies to what is about to happen."""

    holder: Entity
    trait: Instead
    context: EffectContext


class _Delayed(NamedTuple):
    pattern: EventPattern
    action: Node
    context: EffectContext


class Waiting(NamedTuple):
    """An ability that has triggered and has yet to resolve."""

    context: EffectContext
    action: Node
    parent: int | None
    """The number of the fact that set it off."""
    subject: Entity | None = None

    @property
    def run(self) -> EffectContext:
        """The first release's name for `context`."""
        return self.context


class Triggers:
    """A trigger event has a name, a subject and perhaps another party: ("attacks", attacker, target).

    "Event" here always means one of those. They are not stored, unlike the events of a match's log.
    """

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._delayed: list[_Delayed] = []
        self._replacing: list[tuple[Entity, Instead]] = []
        """The replacements now resolving, which must not replace what they do themselves."""
        self.waiting: list[Waiting] = []
        self._tally: dict[tuple[str, Entity, int], int] = {}
        """By event, subject and the subject's moves, since a card that has moved is a new one."""
        self._earlier: dict[int, dict[tuple[str, Entity, int], int]] = {}
        """The tallies of the last two turns, by their numbers."""
        self._attackers: set[tuple[Entity, int]] = set()
        """Those that attacked in an earlier turn, each with its count of moves then."""
        self._past: list[tuple[str, Entity, Entity | None]] = []
        self._recent = 0
        """Where in `_past` the events begin that `recently` looks through."""
        self.spent: Counter[Hashable] = Counter()
        """The uses of each ability that has a limit."""
        self.slayers: dict[Card, tuple[Card, str]] = {}
        """For a card that is about to be destroyed: by which card, and whether by "attack" or "effect"."""
        self.paid_with: dict[Card, list[Card]] = {}
        """The cards that were last given up as a card's extra cost."""
        self.created: set[Card] = set()
        """The tokens."""
        self.bound_for: dict[Card, Sequence[str]] = {}
        """For a card that an effect is putting into play: the slots that its text names."""
        self.felt_anywhere: tuple[str, ...] = _FELT_ANYWHERE

    def begin_turn(self) -> None:
        turn = self._game.turn
        self._earlier = {turn - 2: self._earlier.get(turn - 2, {}), turn - 1: self._tally}
        self._attackers.update((card, moves) for event, card, moves in self._tally if event == "attacks")
        self._tally, self._recent = {}, 0
        self._past.clear()
        self._game.continuous.notice_history()

    def past(self, event: str) -> list[tuple[Entity, Entity | None]]:
        """The parties to each such event this turn."""
        self._game.continuous.reads_history = True
        return [(subject, other) for name, subject, other in self._past if name == event]

    def times(self, event: str, subject: Entity) -> int:
        """How often the event has happened to the subject this turn."""
        return self._tally.get((event, subject, subject.moves), 0)

    def times_in(self, turn: int, event: str, subject: Entity) -> int:
        """The same for one of the two turns before this."""
        return self._earlier.get(turn, {}).get((event, subject, subject.moves), 0)

    def has_attacked(self, card: Card) -> bool:
        """In any turn since it last changed zone."""
        return (card, card.moves) in self._attackers or bool(self.times("attacks", card))

    def begin_action(self) -> None:
        """What has happened so far is no longer recent."""
        self._recent = len(self._past)

    def recently(self, context: EffectContext, patterns: Sequence[Node]) -> bool:
        """Whether such an event is recent. If so, the context learns what "it" is, as a trigger's does."""
        for event, subject, other in reversed(self._past[self._recent :]):
            if any(isinstance(each, Card) and each.readers != EVERYONE for each in (subject, other)):
                continue
            route = {"to": subject.zone.name} if isinstance(subject, Card) else {}
            for pattern in (EventPattern(*each) for each in patterns if each[1] == event):
                if _meets(context, pattern, subject, other, 1, route):
                    return True
        return False

    def happen_if_awaited(
        self, event: str, subject: Entity, other: Entity | None = None, **memory: Any
    ) -> None:
        """For an event that no text counts, so that it costs nothing unless an ability waits for it."""
        if self._delayed or f"on_{event}" in self._game.continuous.possible:
            self.happen(event, subject, other, **memory)

    def happen(self, event: str, subject: Entity, other: Entity | None = None, **memory: Any) -> None:
        """Queues the abilities that this sets off. Call it straight after the fact that causes them."""
        continuous, key, counted = self._game.continuous, f"on_{event}", (event, subject, subject.moves)
        self._tally[counted] = nth = self._tally.get(counted, 0) + 1
        self._past.append((event, subject, other))
        if continuous.reads_history:
            continuous.notice_history()
        if not self._delayed and key not in continuous.possible:
            return
        parent = self._game.table.facts - 1
        listening = self._listening(key)
        if event in self.felt_anywhere:
            listening += self._about_itself(key, other if isinstance(other, Card) else subject)
        for holder, grant in listening:
            ability = grant.as_a(When)
            for pattern in ability.patterns:
                if pattern.event != event or _is_of_another(pattern, holder, subject):
                    continue
                context = grant.context(self._game, holder)
                if _meets(context, pattern, subject, other, nth, memory):
                    self.waiting.append(Waiting(context, ability.action, parent, subject))
                    break
        for delayed in [each for each in self._delayed if each.pattern.event == event]:
            if delayed.context.fits(delayed.pattern.subject, subject):
                self._delayed.remove(delayed)
                self.waiting.append(Waiting(delayed.context, delayed.action, parent))

    def delay(self, pattern: EventPattern, action: Node, context: EffectContext) -> None:
        self._delayed.append(_Delayed(pattern, action, context))

    def _listening(self, key: str) -> list[tuple[Entity, Grant]]:
        game, continuous = self._game, self._game.continuous
        if key not in continuous.possible or not (holders := continuous.holders(key)):
            return []
        return [
            (holder, grant)
            for holder in holders
            for grant in continuous.of(holder).get(key, ())
            if isinstance(holder, Player) or game.at_work(holder, grant.trait)
        ]

    def _about_itself(self, key: str, card: Entity) -> list[tuple[Entity, Grant]]:
        """ "When you discard this creature" works although the card is not in play, once all can read it."""
        if (
            key not in self._game.continuous.possible
            or not isinstance(card, Card)
            or card.readers != EVERYONE
        ):
            return []
        grants = () if card in self._game.working() else self._game.continuous.printed[card].get(key, ())
        grants = [grant for grant in grants if self._game.at_work(card, grant.trait)]
        return [
            (card, grant)
            for grant in grants
            if all(SELF in (each.subject, each.other) for each in grant.as_a(When).patterns)
        ]

    def replaceable(self, event: str) -> bool:
        """False if no card in this game could take such an event's place."""
        return f"instead_{event}" in self._game.continuous.possible

    def replaced(self, event: str, subject: Entity, other: Entity | None = None, **memory: Any) -> Play[bool]:
        """Lets an "instead" take the event's place."""
        game, replacements = self._game, self.replacements(event, subject, other, **memory)
        if not replacements:
            return False
        to_the_open = "to" in memory and game.active.zones[memory["to"]].readers == EVERYONE
        if to_the_open and isinstance(subject, Card) and subject.readers != EVERYONE:
            # The card was about to become public, and replacing its move would hint at what it is.
            game.show([subject])
        return (yield from self.replace(subject, replacements))

    def replacements(
        self, event: str, subject: Entity, other: Entity | None = None, **memory: Any
    ) -> list[Replacement]:
        game, key = self._game, f"instead_{event}"
        if key not in game.continuous.possible:
            return []
        offers = self._listening(key)
        if isinstance(subject, Card) and not game.in_play(subject):
            offers += [
                (subject, grant)
                for grant in game.continuous.latent(subject, key)
                if grant.as_a(Instead).pattern.subject == SELF and game.at_work(subject, grant.trait)
            ]
        nth = self.times(event, subject) + 1
        found = []
        for holder, grant in offers:
            trait, context = grant.as_a(Instead), grant.context(game, holder)
            if (holder, trait) not in self._replacing and _meets(
                context, trait.pattern, subject, other, nth, memory
            ):
                found.append(Replacement(holder, trait, context))
        return found

    def replace(self, subject: Entity, replacements: list[Replacement]) -> Play[bool]:
        """Whether one of them took the event's place. The player whom it befalls picks among several."""
        game = self._game
        player = game.controller(subject) if isinstance(subject, Card) else subject
        while replacements:
            options = [
                Option("ability", each.context.card, detail=each.context.source) for each in replacements
            ]
            with game.because("ALL-8"):
                chosen = replacements.pop((yield from game.which(player, "which_replacement", options)))
            self._replacing.append((chosen.holder, chosen.trait))
            did = yield from game.resolve(chosen.context, chosen.trait.action, "replaces")
            self._replacing.pop()
            if did:
                game.as_good_as_done = True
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
                if chosen not in self.waiting:
                    # The check after a judge's correction took it away while the question was open.
                    continue
            self.waiting.remove(chosen)
            outer, game.cause = game.cause, Cause(chosen.context.source, chosen.parent)
            yield from game.resolve(chosen.context, chosen.action, "triggers")
            game.cause = outer


def _is_of_another(pattern: EventPattern, holder: Entity, subject: Entity) -> bool:
    """Whether the ability awaits its own card, and this event is another's. That saves making a context."""
    return holder is not subject and pattern.subject == SELF and isinstance(holder, Card)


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
    pattern: EventPattern,
    subject: Entity,
    other: Entity | None,
    nth: int,
    memory: Mapping[str, Any],
) -> bool:
    """Whether the event is the one awaited. If so, the context learns what "it" and "that player" are."""
    who, whom = pattern.subject, pattern.other
    context.nth = nth
    context.memory.update(memory)
    context.number = memory.get("number", context.number)
    # The rules may read a card on its way out of a hidden place, since it is about to be seen.
    context.peek = subject if isinstance(subject, Card) else None
    if not (context.fits(who, subject) and context.fits_in(pattern.event, whom, other)):
        return False
    if isinstance(other, Card):
        context.memory["other"] = [other]
        context.hold([other])
    if isinstance(subject, Card):
        context.memory["subject"] = [subject]
    for words, entity in ((whom, other), (who, subject)):
        if isinstance(entity, Player):
            context.that_player = entity
        elif entity is not None and words not in (None, SELF, ("it",)):
            context.mention([entity], words[1] if words[0] in ("cards", "that") else "card")
    if isinstance(subject, Card) and who == SELF and context.mentions and isinstance(other, Card):
        # In "whenever this creature blocks a creature, untap it", "it" is still this creature.
        context.mention([subject], "self")
    return pattern.condition is None or bool(context.value(pattern.condition))
