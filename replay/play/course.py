"""A game with all that it has been given. The rules are a generator, so to copy one is to play it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.engine.chance import Chance
from domain.engine.decision import Option
from domain.engine.game import Setup, Step
from domain.games import ruleset
from domain.table.face import Face
from domain.table.facts import Fact
from domain.table.table import Card
from replay.play.witness import Draw, Pick, Witness

Faces = Mapping[int, Face]
"""By alias, which is a handle that the card has had."""


@dataclass(frozen=True)
class Opening:
    game: str
    setup: Setup
    draws: Sequence[Draw] = ()
    """The first random results, which are dictated. The later ones come from the setup's key."""
    faces: Mapping[int, Faces] = field(default_factory=dict)
    """The cards that get other faces, by how many facts the game has had."""
    orders: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """Likewise, the cards of one zone that change places, so as to lie in this order."""


class _Dictated(Chance):
    """Gives the opening's results first, and tells the witnesses of each."""

    def __init__(self, course: "Course") -> None:
        super().__init__(course.opening.setup.key)
        self._course, self._dictated = course, course.opening.draws

    def below(self, limit: int, *, logged: bool = False) -> int:
        result = super().below(limit, logged=logged)
        if isinstance(given := self._given(), int):
            result = given
        for witness in self._course.witnesses.values():
            witness.drew(result)
        return result

    def order(self, size: int, *, logged: bool = False) -> tuple[int, ...]:
        result = super().order(size, logged=logged)
        for witness in self._course.witnesses.values():
            witness.drew(None)
        return tuple(range(size)) if self.draws <= len(self._dictated) else result

    def take(self, cards: list[Card]) -> Card:
        [card] = self._given_cards([cards[super().below(len(cards))]])
        # With the faces that were made up, a dictated card need not be among them.
        cards.remove(card if card in cards else cards[0])
        for witness in self._course.witnesses.values():
            witness.took(card)
        return card

    def mixed(self, cards: Sequence[Card]) -> list[Card]:
        mixed = self._given_cards([cards[index] for index in super().order(len(cards))])
        for witness in self._course.witnesses.values():
            witness.mixed(mixed)
        return mixed

    def _given(self) -> Draw:
        return self._dictated[self.draws - 1] if self.draws <= len(self._dictated) else None

    def _given_cards(self, drawn: list[Card]) -> list[Card]:
        return list(map(self._course.card, given)) if isinstance(given := self._given(), tuple) else drawn


class Course:
    def __init__(self, opening: Opening, watched_by: Sequence[str] = ()) -> None:
        self.opening = opening
        self.game = game = ruleset(opening.game).game(opening.setup)
        self.inputs: list[Sequence[int | Pick] | Faces] = []
        """Each answer, and each change of faces between two of them."""
        self._cards = dict(game.table.cards)
        chance = _Dictated(self)
        chance.log, game.chance = game.chance.log, chance
        self.witnesses = {seat: Witness(game, seat) for seat in watched_by}
        self._tell_rules, game.notice = game.notice, self._notice
        self._give(opening.faces.get(game.table.facts, {}))
        self.step: Step = game.start()

    def again(self, watched_by: Sequence[str] = ()) -> "Course":
        course = Course(self.opening, watched_by)
        for given in self.inputs:
            if isinstance(given, Mapping):
                course.change_faces(given)
            else:
                course.answer(given)
        return course

    def answer(self, chosen: Sequence[int | Pick]) -> None:
        """A `Pick` in place of an index is taken although the rules have not offered it."""
        decision = self.game.decision
        assert decision is not None
        indexes = [each if isinstance(each, int) else self._offer(each) for each in chosen]
        for witness in self.witnesses.values():
            witness.answered(decision, indexes)
        self.inputs.append(chosen)
        self.step = self.game.answer(indexes)

    def change_faces(self, faces: Faces) -> None:
        self.inputs.append(faces)
        self._give(faces)
        if self.game.decision is not None:
            self.step = self.game.ask_again()

    def card(self, alias: int) -> Card:
        return self._cards.get(alias) or self.game.table.cards[alias]

    def option(self, pick: Pick) -> Option:
        card = None if pick.card is None else self.card(pick.card)
        target = self.card(pick.target) if isinstance(pick.target, int) else None
        player = self.game.players[pick.target] if isinstance(pick.target, str) else None
        return Option(pick.verb, card, target or player, pick.slot, pick.detail)

    def _offer(self, pick: Pick) -> int:
        assert self.game.decision is not None
        options = self.game.decision.options
        assert isinstance(options, list)
        options.append(self.option(pick))
        return len(options) - 1

    def _notice(self, fact: Fact) -> None:
        table = self.game.table
        self._tell_rules(fact)
        if fact.kind == "move" and fact.handle in table.cards:
            self._cards[fact.handle] = table.cards[fact.handle]
        for witness in self.witnesses.values():
            witness.notice(fact)
        if table.facts in self.opening.faces:
            self._give(self.opening.faces[table.facts])
        if table.facts in self.opening.orders:
            self._arrange(list(map(self.card, self.opening.orders[table.facts])))

    def _arrange(self, cards: Sequence[Card]) -> None:
        zone = cards[0].zone
        cards = [card for card in cards if card.zone is zone]
        for place, card in zip(sorted(map(zone.cards.index, cards)), cards, strict=True):
            zone.cards[place] = card

    def _give(self, faces: Faces) -> None:
        if not faces:
            return
        for alias, face in faces.items():
            card = self.card(alias)
            card.face, card.name = face, face.name
            for witness in self.witnesses.values():
                witness.face_changed(card)
        continuous = self.game.continuous
        continuous.read_cards()
        continuous.possible |= type(continuous)(self.game).possible
        continuous.stale = True
