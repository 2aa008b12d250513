"""ZG-14: a player is asked for a response only if, for all that the opponent can see, they could give one.

Their hidden cards could be any of the server's, so a match pins the cheapest responses among those.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from domain.cards.compiler.meaning.parts import OPPONENT, YOU
from domain.cards.compiler.sentences import parts
from domain.engine.continuous.effects import printed
from domain.engine.decision import Player
from domain.engine.settings import Setting
from domain.games.zeitgeist import revision_1, zeal
from domain.games.zeitgeist.keywords import COLOURS, MOST_ZEAL
from domain.games.zeitgeist.responses import offers, targets
from domain.games.zeitgeist.state import ZeitgeistState
from domain.table.face import Face, Node
from domain.table.traits import Spell

CHEAPEST_RESPONSES = "cheapest_responses"
TRICK, HAZARD = "Trick", "Hazard"
TRAP = "Trap"
"""A Hazard that can also be activated between the opponent's actions (ZG-23)."""


class _Need(NamedTuple):
    filters: set[Node]
    """Those of a target that has this need."""
    is_met: Callable[[Player], bool]


_NEEDS = {
    "when attacked": _Need(
        {("marked", "attacking"), ("whose", OPPONENT)},
        lambda player: any("attacking" in card.marks for card in player.opponent["field"]),
    ),
    "against a card": _Need(
        {("in", "pending", None)}, lambda player: bool(player["pending"] or player.opponent["pending"])
    ),
    "with a being": _Need({("is", "being"), ("whose", YOU)}, lambda player: bool(player["field"])),
}
_WRITTEN = (
    rf"({TRICK}|{HAZARD}|{TRAP}) ([0-{MOST_ZEAL}])(?: ({'|'.join(COLOURS)}))?(?: ({'|'.join(_NEEDS)}))?"
)


class Response(NamedTuple):
    """What anyone can check of a card that is played from the hand as a Trick, or flipped as a Hazard."""

    kind: str
    cost: int
    colour: str | None
    need: str | None

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part is not None)

    def covers(self, other: "Response") -> bool:
        """Whether this one could be given whenever the other could."""
        asks_no_more = self.colour in (None, other.colour) and self.need in (None, other.need)
        return self.kind == other.kind and self.cost <= other.cost and asks_no_more


@lru_cache(maxsize=64)
def _read(pinned: tuple[str, ...]) -> tuple[Response, ...]:
    found = filter(None, (re.fullmatch(_WRITTEN, written) for written in pinned))
    return tuple(Response(each[1], int(each[2]), each[3], each[4]) for each in found)


def _responses_of(face: Face) -> list[Response]:
    kinds = [TRICK] * (TRICK in printed(face)) + [HAZARD] * (face.type == "hazard")
    kinds += [TRAP] * (face.type == "hazard" and offers.has_cue(face))
    spells = [grant.as_a(Spell).action for grant in printed(face).get("spell", ())]
    wanted = [cards.filters for spell in spells for cards in targets.required(spell)]
    need = next(filter(None, map(_need_of, wanted)), None)
    if any(part[:1] == ("costs",) for _, ability in face.abilities for part in parts(ability)):
        return [Response(kind, 0, None, need) for kind in kinds]
    return [
        Response(kind, face.stats["cost"], min(face.stats["symbols"], default=None), need) for kind in kinds
    ]


def _need_of(filters: Sequence[Node]) -> str | None:
    if any(test[0] in ("in", "among") and test[1] not in ("field", "pending") for test in filters):
        return None
    return next((name for name, need in _NEEDS.items() if need.filters <= set(filters)), None)


def cheapest(faces: Iterable[Face]) -> tuple[str, ...]:
    found = {response for face in faces for response in _responses_of(face)}
    return tuple(sorted(str(each) for each in found if not any(o != each and o.covers(each) for o in found)))


_ANY_CARD = (f"{HAZARD} 0", f"{TRAP} 0", f"{TRICK} 0")
SETTING = Setting(
    _ANY_CARD,
    "What a hidden card could be. A player who can give none of these is not asked to respond (ZG-14)."
    " A server fills it in from its cards.",
    since=2,
    pattern=_WRITTEN,
    from_cards=cheapest,
)


def unforeseen(faces: Iterable[Face], options: Mapping[str, Sequence[str]]) -> list[str]:
    """A deck's problems: it may hold no card for which its player could be passed over."""
    pinned = _read(tuple(options.get(CHEAPEST_RESPONSES, _ANY_CARD)))
    return [
        f'"{face.name}" is a "{response}", which this match\'s {CHEAPEST_RESPONSES} do not allow for'
        for face in faces
        for response in _responses_of(face)
        if not any(each.covers(response) for each in pinned)
    ]


def might_play_a_trick(game: ZeitgeistState, player: Player) -> bool:
    return bool(player.hand) and _could_give(game, player, TRICK)


def might_spring(game: ZeitgeistState, player: Player) -> bool:
    return (
        not revision_1.applies(game)
        and _could_give(game, player, TRAP)
        and offers.has_a_hazard_in_wait(player)
    )


def might_respond(game: ZeitgeistState, player: Player) -> bool:
    """With a hidden card. Effects lie open, so whether one can be used is no secret."""
    in_wait = offers.has_a_hazard_in_wait(player)
    return might_play_a_trick(game, player) or (in_wait and _could_give(game, player, HAZARD))


def _could_give(game: ZeitgeistState, player: Player, kind: str) -> bool:
    spare, discounted = zeal.unrotated(player), game.having(player, "costs")
    return any(
        each.kind == kind
        and (discounted or each.cost <= len(spare))
        and (discounted or each.colour is None or each.colour in map(zeal.colour, spare))
        and (each.need is None or _NEEDS[each.need].is_met(player))
        for each in _read(tuple(game.options[CHEAPEST_RESPONSES]))
    )
