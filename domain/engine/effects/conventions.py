"""How card text is carried out where its words leave that open. docs/card-text.md has each in English."""

from collections.abc import Sequence

from domain.engine.effects.context import EffectContext
from domain.table.face import Node
from domain.table.table import Card
from domain.table.traits import description

_PREPARATIONS = ("choose", "look", "reveal", "search", "shuffle")
_NEEDS = {
    "destroy": ("can_be_destroyed",),
    **dict.fromkeys(("move", "arrange", "scatter", "shuffle_in"), ("can_leave",)),
}


class Conventions:
    """They are gathered here because a match keeps those of the format that it was created in."""

    def excuses(self, action: Node) -> bool:
        """Whether "if you do" is met by an action that was replaced, or was for all of no cards.

        An "effect" only lists other actions, and each of those has answered for itself.
        """
        return bool(action[0] != "effect")

    def outcome(self, actions: Sequence[Node], done: Sequence[bool]) -> bool:
        """Whether a row of actions counts as taken. To choose a card and do nothing with it does not."""
        deeds = [did for action, did in zip(actions, done, strict=True) if action[0] not in _PREPARATIONS]
        return any(deeds or done)

    def within_reach(self, action: Node) -> Node:
        """What follows "may", without the cards that it can't be done to. Any card can still be a target."""
        match action:
            case ("effect", ("choose", cards), (verb, ("it",) | ("that", _), *_) as deed, *rest):
                return ("effect", ("choose", _able(cards, verb)), deed, *rest)
            case ("effect", first, *rest):
                return ("effect", self.within_reach(first), *rest)
            case (verb, cards, *rest) if verb in _NEEDS:
                return (verb, _able(cards, verb), *rest)
        return action

    def discardable(self, cards: Node) -> Node:
        """Nobody is asked to pick a card that they cannot be made to discard."""
        described = description(cards)
        if described is None or described.how_many is None:
            return cards
        return described._replace(filters=(*described.filters, ("can_be_discarded",)))

    def after_discard(self, context: EffectContext, kept: Sequence[Card]) -> None:
        """A card that was not discarded after all is not "that card", or the text would read a hidden one."""
        context.forget(kept)

    def means_holder(self, against: Node) -> bool:
        """Whether "it" in a "can't" is the card that is bound, as in "by creatures with less power than it".

        In "enemy creatures can't attack it", it is the card that was spoken of before.
        """
        return against[0] not in ("it", "that")

    def end_search(self, context: EffectContext) -> None:
        """Called before the order of a deck is used or set, so that a search's shuffle cannot undo that."""
        if context.searched is not None:
            context.game.shuffle(context.searched)
            context.searched = None


def _able(cards: Node, verb: str) -> Node:
    if verb not in _NEEDS:
        return cards
    if described := description(cards):
        if described.how_many is None or ("target",) in described.filters:
            return cards
        return described._replace(filters=(*described.filters, _NEEDS[verb]))
    return ("only", cards, (_NEEDS[verb],)) if cards[0] in ("self", "it", "that", "only") else cards
