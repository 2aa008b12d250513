"""Stand-ins for what each game calls its own things, and for words whose sense the whole card decides."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.cards.compiler.meaning import actions as shared
from domain.cards.compiler.meaning.parts import SELF, YOU, Bound, every
from domain.engine.everyday.traits import ATTACK, HEALTH_LEFT
from domain.table.face import Node
from domain.table.traits import Cards

UNIT, ATTACK_STAT, HEALTH, COST = "<unit>", "<attack>", "<health>", "<cost>"
FIELD, GRAVE, SPELL = "<field>", "<grave>", "<spell>"
IN_PLAY = (FIELD, "battlefield", "arena", "field")
OUT_OF_PLAY = ("hand", "deck", "graveyard", "trash", GRAVE)
BY_ATTACK = ("done_by", ATTACK)

ANY_UNIT = every(UNIT, ("is", UNIT))
ONE_UNIT = Cards("cards", UNIT, (1, 1), (("target",), ("is", UNIT)))
ATTACKER, TARGET, RIVAL, SLAIN, SACRIFICED = (
    ("the", role) for role in ("attacker", "target", "rival", "slain", "sacrificed")
)
SAME = ("same",)
"""The cards of the sentence before, in "deal 4 instead"."""
X, DEALT = ("x",), ("dealt",)
SAME_COUNTER = "of the same"
"""What is lost in "you lose 3 time, and your opponent loses 1"."""
THIS_UNIT = ("the", "one that it is compared with")
OVERKILL = ("excess", 0, ("stat_of", TARGET, HEALTH_LEFT))
BOTH, CHOSEN_SLOT = ("the", "two"), ("chosen_slot",)
COLUMNS = ("same_column", "next_column", "three_columns")
POSITIONS = (
    "next_to",
    "near",
    "around",
    "away",
    "behind",
    "in_front_of",
    "beside",
    "same_row",
    "in_line",
    *COLUMNS,
)
RELATIONS = (*POSITIONS, "opposite", "under")
"""The tests whose first argument is other cards."""
NEXT_TURN = "next turn"
"""Whose next turn that is depends on what it is said of."""
ACTOR, OWNER, DID = ("actor",), ("owner",), ("did",)
PICKED = ("recalled", "picked")
EXILED = ("among", ("recalled", "exiled"))
effect: Callable[..., Node] = shared.MEANINGS["effect"]
_ARRANGING = (("effect",), ("may",), ("if",), ("for_each",), ("one_of",), ("repeat",), ("later",))
Doing = Callable[[Node], Node]
"""What is said of a card, waiting for the words for that card."""


class Holder(tuple[Any, ...]):
    """The subject of a sentence that has none. It equals "this card"."""


class Around(tuple[Any, ...]):
    """What an "adjacent" card is next to, where the text does not say. It equals "this card"."""


class DealtByAttack(tuple[Any, ...]):
    """ "The damage that it deals with attacks". It equals `DEALT`."""


class Blocked(tuple[Any, ...]):
    """A boost that was printed as "blocks 1 more". In a battle, it is for that battle."""


class Chosen(tuple[Any, ...]):
    """ "The chosen card", in a game where it equals "that card" unless the text has said "choose"."""


class Defender(tuple[Any, ...]):
    """ "The defending card". It equals "the target", but is never a card that the text has chosen."""


class Discarded(tuple[Any, ...]):
    """ "Discarded this way". It equals "among them", unless other cards have been spoken of since."""


class Here(tuple[Any, ...]):
    """The card of "this slot". It equals "it", but is never the card that is being moved there."""


class Lure(tuple[Any, ...]):
    """Taunt that was printed as "enemies must attack" a card."""


class SoFar(tuple[Any, ...]):
    """ "Has not attacked", with no word for since when. It equals "has not attacked this turn"."""


class Its(Holder):
    """The "its" of a phrase such as "its next stage", which is the card last spoken of if there is one."""


class Doer(tuple[Any, ...]):
    """The "it" of "it steals 1 HP from an enemy", where that enemy has since been spoken of."""


class Yours(tuple[Any, ...]):
    """An action that was printed with "you", and so is yours even if another player chooses it."""


HOLDER, AROUND = Holder(SELF), Around(SELF)


def by(player: Node, action: Node) -> Node:
    done: Node = shared.MEANINGS["by"](player, action if player == YOU else with_you_named(action))
    if player != YOU:
        return done
    return ("effect", *map(Yours, done[1:])) if done[0] == "effect" else Yours(done)


def with_you_named(action: Any) -> Any:
    """For an action that another player takes, in which some steps are still yours."""
    if isinstance(action, Yours):
        return ("by", YOU, tuple(action))
    if not isinstance(action, tuple) or action[:1] not in _ARRANGING:
        return action
    return tuple(map(with_you_named, action))


def on_the_side(whose: Node, words: Node) -> Node:
    """The same words, remembering the side that was printed with them."""
    bound = Bound(words)
    bound.whose = whose
    return bound


def rewritten(node: Any, change: Callable[[Any], Any]) -> Any:
    """The node with `change` applied to each part, the innermost first. A part that stays keeps its class."""
    if isinstance(node, list):
        return [rewritten(part, change) for part in node]
    if isinstance(node, tuple):
        parts = tuple(rewritten(part, change) for part in node)
        if any(new is not old for new, old in zip(parts, node, strict=True)):
            node = node.with_parts(parts) if isinstance(node, Bound) else parts
    return change(node)


def replaced(node: Any, old: Node, new: Any) -> Any:
    return rewritten(node, lambda part: new if part == old else part)


def in_terms(node: Any, terms: Mapping[str, str]) -> Any:
    return rewritten(node, lambda part: terms.get(part, part) if isinstance(part, str) else part)
