"""Abilities that wait for something to happen: triggered ones, delayed ones, and replacements."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from domain.engine.decision import Option, Play, Player
from domain.engine.effects.run import Run, Thing
from domain.engine.lasting import Grant
from domain.table.face import Node
from domain.table.seats import EVERYONE
from domain.table.table import Card

if TYPE_CHECKING:
    from domain.engine.game import Game

_FELT_ANYWHERE = ("arrives", "discards")


Replacement = tuple[Thing, Node, Run]
"""An "instead" that applies: who has it, its words, and its setting."""


class Waiting(NamedTuple):
    """An ability that has triggered and has yet to resolve."""

    run: Run
    action: Node
    parent: int | None
    subject: Thing | None = None


class Triggers:
    """An event has a name, a subject and perhaps another party: ("attacks", attacker, target)."""

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._delayed: list[tuple[Node, Node, Run]] = []
        self._replacing: list[tuple[Thing, Node]] = []
        self.waiting: list[Waiting] = []
        self._tally: dict[tuple[str, Thing, int], int] = {}
        """By event, subject and the subject's moves, since a card that has moved is a new one."""
        self._past: list[tuple[str, Thing, Thing | None]] = []

    def begin_turn(self) -> None:
        self._tally.clear()
        self._past.clear()
        self._game.lasting.forget_history()

    def past(self, event: str) -> list[tuple[Thing, Thing | None]]:
        """The parties to each such event this turn."""
        self._game.lasting.historic = True
        return [(subject, other) for name, subject, other in self._past if name == event]

    def times(self, event: str, subject: Thing) -> int:
        """How often the event has happened to the subject this turn."""
        return self._tally.get((event, subject, subject.moves), 0)

    def happen(self, event: str, subject: Thing, other: Thing | None = None, **memory: Any) -> None:
        """Queues what this sets off. Call it straight after the fact that it should be blamed on."""
        lasting, key, counted = self._game.lasting, f"on_{event}", (event, subject, subject.moves)
        self._tally[counted] = nth = self._tally.get(counted, 0) + 1
        self._past.append((event, subject, other))
        if lasting.historic:
            lasting.forget_history()
        if not self._delayed and key not in lasting.ever:
            return
        parent = self._game.table.facts - 1
        listening = self._listening(key)
        if event in _FELT_ANYWHERE:
            listening += self._about_itself(key, other if isinstance(other, Card) else subject)
        for holder, grant in listening:
            for pattern in grant.trait[1]:
                if pattern[1] != event or _is_of_another(pattern, holder, subject):
                    continue
                run = grant.run(self._game, holder)
                if _meets(run, pattern, subject, other, nth, memory):
                    self.waiting.append(Waiting(run, grant.trait[2], parent, subject))
                    break
        for delayed in [each for each in self._delayed if each[0][1] == event] if self._delayed else ():
            pattern, action, run = delayed
            if run.fits(pattern[2], subject):
                self._delayed.remove(delayed)
                self.waiting.append(Waiting(run, action, parent))

    def delay(self, pattern: Node, action: Node, run: Run) -> None:
        self._delayed.append((pattern, action, run))

    def _listening(self, key: str) -> list[tuple[Thing, Grant]]:
        game, lasting = self._game, self._game.lasting
        if key not in lasting.ever or not (holders := lasting.holders(key)):
            return []
        return [
            (holder, grant)
            for holder in holders
            for grant in lasting.of(holder).get(key, ())
            if isinstance(holder, Player) or game.at_work(holder, grant.trait)
        ]

    def _about_itself(self, key: str, card: Thing) -> list[tuple[Thing, Grant]]:
        """ "When you discard this creature" works although the card is not in play, once all can read it."""
        if key not in self._game.lasting.ever or not isinstance(card, Card) or card.readers != EVERYONE:
            return []
        grants = () if card in self._game.working() else self._game.lasting.printed[card].get(key, ())
        grants = [grant for grant in grants if self._game.at_work(card, grant.trait)]
        return [(card, grant) for grant in grants if all(("self",) in each[2:4] for each in grant.trait[1])]

    def replaceable(self, event: str) -> bool:
        """False if no card in this game could take such an event's place."""
        return f"instead_{event}" in self._game.lasting.ever

    def replaced(self, event: str, subject: Thing, other: Thing | None = None, **memory: Any) -> Play[bool]:
        """Lets an "instead" take the event's place."""
        game, runs = self._game, self.replacements(event, subject, other, **memory)
        if not runs:
            return False
        to_the_open = "to" in memory and game.active.zones[memory["to"]].readers == EVERYONE
        if to_the_open and isinstance(subject, Card) and subject.readers != EVERYONE:
            # It was about to be seen, and what befalls it instead would tell something of it anyway.
            game.show([subject])
        return (yield from self.replace(subject, runs))

    def replacements(
        self, event: str, subject: Thing, other: Thing | None = None, **memory: Any
    ) -> list[Replacement]:
        game, key = self._game, f"instead_{event}"
        if key not in game.lasting.ever:
            return []
        offers = self._listening(key)
        if isinstance(subject, Card) and not game.in_play(subject):
            offers += [
                (subject, grant)
                for grant in game.lasting.latent(subject, key)
                if grant.trait[1][2] == ("self",) and game.at_work(subject, grant.trait)
            ]
        nth = self.times(event, subject) + 1
        return [
            (holder, grant.trait, run)
            for holder, grant in offers
            if (holder, grant.trait) not in self._replacing
            and _meets(run := grant.run(game, holder), grant.trait[1], subject, other, nth, memory)
        ]

    def replace(self, subject: Thing, runs: list[Replacement]) -> Play[bool]:
        """Whether one of them took the event's place. The player whom it befalls picks among several."""
        game = self._game
        player = game.controller(subject) if isinstance(subject, Card) else subject
        while runs:
            options = [Option("ability", run.card, detail=run.source) for _, _, run in runs]
            with game.because("ALL-8"):
                holder, trait, run = runs.pop((yield from game.which(player, "which_replacement", options)))
            self._replacing.append((holder, trait))
            did = yield from game.resolve(run, trait[2], "replaces")
            self._replacing.pop()
            if did:
                return True
        return False

    def resolve(self, since: int = 0) -> Play[None]:
        """ALL-2. Resolves the waiting abilities from that index on, and those that they set off."""
        game = self._game
        while queue := self.waiting[since:]:
            mine = [each for each in queue if each.run.player is game.active] or queue
            chosen = mine[0]
            if len(mine) > 1:
                options = [_option(each) for each in mine]
                with game.because("ALL-2"):
                    chosen = mine[(yield from game.which(chosen.run.player, "which_ability", options))]
            self.waiting.remove(chosen)
            outer, game.cause = game.cause, (chosen.run.source, chosen.parent)
            yield from game.resolve(chosen.run, chosen.action, "triggers")
            game.cause = outer


def _is_of_another(pattern: Node, holder: Thing, subject: Thing) -> bool:
    """Most abilities await an event of their own card's, and are passed over without being read."""
    return holder is not subject and pattern[2] == ("self",) and isinstance(holder, Card)


def _option(waiting: Waiting) -> Option:
    run = waiting.run
    if isinstance(run.source, str):
        return Option("rule", run.card, detail=run.source)
    about = waiting.subject if isinstance(waiting.subject, Card) and waiting.subject is not run.card else None
    return Option("ability" if about is None else "ability_for", run.card, about, detail=run.source)


def _meets(
    run: Run, pattern: Node, subject: Thing, other: Thing | None, nth: int, memory: Mapping[str, Any]
) -> bool:
    """Whether the event is the one awaited. If so, the run learns what "it" and "that player" are."""
    _, _, who, whom, condition = pattern
    run.nth = nth
    run.memory.update(memory)
    run.number = memory.get("number", run.number)
    # The rules may read a card on its way out of a hidden place, since it is about to be seen.
    run.peek = subject if isinstance(subject, Card) else None
    if not (run.fits(who, subject) and run.fits(whom, other)):
        return False
    if isinstance(other, Card):
        run.memory["other"] = [other]
        run.hold([other])
    for words, thing in ((whom, other), (who, subject)):
        if isinstance(thing, Player):
            run.that_player = thing
        elif thing is not None and words not in (None, ("self",), ("it",)):
            run.mention([thing], words[1] if words[0] in ("cards", "that") else "card")
    if isinstance(subject, Card) and who == ("self",) and run.mentions and isinstance(other, Card):
        # In "whenever this creature blocks a creature, untap it", "it" is still this creature.
        run.mention([subject], "self")
    return condition is None or bool(run.value(condition))
